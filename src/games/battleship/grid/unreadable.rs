//! Why a text cannot be read as a field.

use super::glyphs;
use crate::base::{Message, Param, Quoted, ToParam, messages};

const MOST_NAMED: usize = 12;

messages! {
    Unreadable {
        NoField { side: usize };
        WaterLost;
        CellsCutOff;
        RowsUnplaced { side: usize };
        ColumnsUnplaced { side: usize };
        StrayMark { line: usize, mark: Quoted };
        StrayAmongLetters { line: usize, mark: Quoted };
        UnclearLetters;
        /// Ships may touch, and the decks can be split into the fleet in more than one way.
        SeveralFleets;
        UnclearMarks { problem: MarkProblem, marks: MarkCounts };
        /// The text is a list of ships, and one of them cannot be read.
        Ship { cause: Message };
    }

    /// Why the marks of a field do not show where its decks are.
    #[derive(Copy, PartialEq, Eq)]
    MarkProblem {
        NoDeck;
        TooLittleWater;
        LoneMark;
        NoWay { decks: usize };
        SeveralWays { decks: usize };
        NotSquare { side: usize };
        Ragged { row: usize, cells: usize, side: usize };
    }

    /// The parts of a list of marks.
    MarkListing {
        Blank;
        Emoji { emoji: String };
        Typed { mark: Quoted };
        InOneCell { mark: Message, row: usize };
        InCells { mark: Message, cells: usize };
        CutShort { marks: Vec<MarkCount> };
    }
}

/// A mark, and how many cells hold it.
#[derive(Clone, Debug)]
pub struct MarkCount {
    pub mark: String,
    pub cells: usize,
    /// The first row that holds it, from 1.
    pub row: usize,
}

/// All the marks of a field. A message names only the first few.
#[derive(Clone, Debug)]
pub struct MarkCounts(pub Vec<MarkCount>);

impl Unreadable {
    /// Spells the marks as they stand in `text`, so that whoever typed them can find them.
    pub(super) fn spelled_as_in(mut self, text: &str) -> Self {
        if let Self::UnclearMarks { marks: MarkCounts(marks), .. } = &mut self {
            for count in marks.iter_mut().take(MOST_NAMED) {
                count.mark = glyphs::as_typed(&count.mark, text).to_owned();
            }
        }
        self
    }
}

impl ToParam for MarkCounts {
    fn to_param(&self) -> Param {
        let marks: Vec<MarkCount> = self.0.iter().take(MOST_NAMED).cloned().collect();
        if self.0.len() > MOST_NAMED { MarkListing::CutShort { marks }.to_param() } else { marks.to_param() }
    }
}

impl ToParam for MarkCount {
    fn to_param(&self) -> Param {
        let mark = Message::from(match self.mark.as_str() {
            "" => MarkListing::Blank,
            // Quoting would spell out the invisible parts of an emoji, which are harmless.
            emoji if glyphs::is_one_emoji(emoji) => MarkListing::Emoji { emoji: emoji.to_owned() },
            mark => MarkListing::Typed { mark: mark.into() },
        });
        match self.cells {
            1 => MarkListing::InOneCell { mark, row: self.row }.to_param(),
            cells => MarkListing::InCells { mark, cells }.to_param(),
        }
    }
}
