//! Why a text cannot be read as a field.

use super::glyphs;
use crate::base::{Message, Param, Quoted, ToParam, messages};

const MOST_NAMED: usize = 12;

messages! {
    Unreadable {
        NoField => "No field is written here. Write ten lines of ten marks, # for a deck and . for water.";
        WaterLost => "No water is written, and spaces or empty cells may have been lost. Write water as a dot.";
        CellsCutOff => "The rows differ in length, so empty cells may have been cut off. Write water as a dot.";
        RowsUnplaced => "There are more than ten rows, with empty ones at both ends, so it is unclear where the field \
            lies. Number the rows.";
        ColumnsUnplaced => "There are more than ten columns, with empty ones at both ends, so it is unclear where the \
            field lies. Number the rows, or write water as ..";
        StrayMark { line: usize, mark: Quoted } =>
            "Line {line} has the mark {mark}, which is neither a deck (#) nor water (.).";
        UnclearMarks { problem: MarkProblem, marks: MarkCounts } =>
            "{problem} Its marks are {marks}. Write # for a deck and . for water.";
        /// The text is a list of ships, and one of them cannot be read.
        Ship { cause: Message } => "{cause}";
    }

    /// Why the marks of a field do not show where its decks are.
    #[derive(Copy, PartialEq, Eq)]
    MarkProblem {
        NoDeck => "The field has no deck that can be told from the water.";
        TooLittleWater => "Half of the field or more would be decks, so it is unclear which mark is water.";
        LoneMark => "One cell of the field has a mark that is neither a deck nor water.";
        NoWay => "No way to read the field gives 20 decks.";
        SeveralWays => "More than one way to read the field gives 20 decks.";
        NotTenByTen => "Ten rows of ten cells cannot be made out in the field.";
        Ragged { row: usize, cells: usize } => "Row {row} has {cells} cells, and must have 10.";
    }

    /// The parts of a list of marks.
    MarkListing {
        Blank => "a blank";
        Emoji { emoji: String } => "\"{emoji}\"";
        Typed { mark: Quoted } => "{mark}";
        InOneCell { mark: Message, row: usize } => "{mark} (in row {row})";
        InCells { mark: Message, cells: usize } => "{mark} ({cells} cells)";
        CutShort { marks: Vec<MarkCount> } => "{marks} and others";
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
