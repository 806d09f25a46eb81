//! Why a text cannot be read as a field.

use std::fmt;

use super::glyphs;
use crate::base::{Refusal, typed};

#[derive(Debug)]
pub enum Unreadable {
    NoField,
    WaterLost,
    CellsCutOff,
    RowsUnplaced,
    ColumnsUnplaced,
    /// Version 1 knows only the usual marks.
    StrayMark {
        line: usize,
        mark: String,
    },
    Marks(Doubt, Vec<Counted>),
    /// The text is a list of ships, and one of them cannot be read.
    Ship(Refusal),
}

/// Why the marks of a field do not show where its decks are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    NoDeck,
    TooLittleWater,
    LoneMark,
    NoWay,
    SeveralWays,
    NotTenByTen,
    Ragged { row: usize, cells: usize },
}

/// A mark, and how many cells hold it.
#[derive(Clone, Debug)]
pub struct Counted {
    pub mark: String,
    pub cells: usize,
    /// The first row that holds it, from 1.
    pub row: usize,
}

impl Unreadable {
    /// Spells the marks as they stand in `text`, so that whoever typed them can find them.
    pub(super) fn as_typed_in(mut self, text: &str) -> Self {
        if let Self::Marks(_, marks) = &mut self {
            for counted in marks.iter_mut().take(MOST_NAMED) {
                counted.mark = glyphs::as_typed(&counted.mark, text).to_owned();
            }
        }
        self
    }
}

const MOST_NAMED: usize = 12;

impl fmt::Display for Unreadable {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unplaced = |what: &str, remedy: &str| {
            format!(
                "There are more than ten {what}, with empty ones at both ends, so it is unclear where the field lies. \
                 {remedy}."
            )
        };
        formatter.write_str(&match self {
            Self::NoField => {
                "No field is written here. Write ten lines of ten marks, # for a deck and . for water.".into()
            }
            Self::WaterLost => {
                "No water is written, and spaces or empty cells may have been lost. Write water as a dot.".into()
            }
            Self::CellsCutOff => {
                "The rows differ in length, so empty cells may have been cut off. Write water as a dot.".into()
            }
            Self::RowsUnplaced => unplaced("rows", "Number the rows"),
            Self::ColumnsUnplaced => unplaced("columns", "Number the rows, or write water as ."),
            Self::StrayMark { line, mark } => {
                format!("Line {line} has the mark {}, which is neither a deck (#) nor water (.).", typed::quoted(mark))
            }
            Self::Marks(doubt, marks) => {
                let named: Vec<String> = marks.iter().take(MOST_NAMED).map(Counted::to_string).collect();
                let more = if marks.len() > MOST_NAMED { " and others" } else { "" };
                format!("{doubt} Its marks are {}{more}. Write # for a deck and . for water.", named.join(", "))
            }
            Self::Ship(refusal) => refusal.detail.clone(),
        })
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Ragged { row, cells } => return write!(formatter, "Row {row} has {cells} cells, and must have 10."),
            Self::NoDeck => "The field has no deck that can be told from the water.",
            Self::TooLittleWater => "Half of the field or more would be decks, so it is unclear which mark is water.",
            Self::LoneMark => "One cell of the field has a mark that is neither a deck nor water.",
            Self::NoWay => "No way to read the field gives 20 decks.",
            Self::SeveralWays => "More than one way to read the field gives 20 decks.",
            Self::NotTenByTen => "Ten rows of ten cells cannot be made out in the field.",
        })
    }
}

impl fmt::Display for Counted {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.mark.as_str() {
            "" => formatter.write_str("a blank")?,
            // The invisible parts of an emoji are how it was typed, and steer no terminal.
            emoji if glyphs::is_one_emoji(emoji) => write!(formatter, "\"{emoji}\"")?,
            mark => formatter.write_str(&typed::quoted(mark))?,
        }
        match self.cells {
            1 => write!(formatter, " (in row {})", self.row),
            cells => write!(formatter, " ({cells} cells)"),
        }
    }
}
