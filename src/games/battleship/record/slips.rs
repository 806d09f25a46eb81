//! What would be a violation behind a seal, but in a record is more likely the doing of whoever typed it up.

use std::fmt;

use crate::base::{Code, Refusal, typed};
use crate::games::battleship::Alphabet;
use crate::games::battleship::grid::Labels;
use crate::games::battleship::sheet::Sheet;
use crate::games::{BySeat, Seat};

enum Slip {
    Ragged { seat: Seat, field: &'static str, row: usize, cells: usize },
    SharedColumns { written: String, alphabet: Alphabet },
    SharedRows { written: String, alphabet: Alphabet },
}

/// Refuses a grid whose rows differ in length.
pub fn check_rows(seat: Seat, field: &'static str, sheet: Option<&Sheet>) -> Result<(), Refusal> {
    let Some(Sheet::Grid(drawing)) = sheet else { return Ok(()) };
    drawing.ragged_row.map_or(Ok(()), |(row, cells)| Err(Slip::Ragged { seat, field, row, cells }.into()))
}

/// Labels that both players wrote were agreed on, so they convict nobody. But the moves cannot be placed by them.
pub fn check_labels(alphabet: Alphabet, sheets: &BySeat<Option<Sheet>>) -> Result<(), Refusal> {
    let [Some(Sheet::Grid(zero)), Some(Sheet::Grid(one))] = &sheets.0 else { return Ok(()) };
    let shared = |foreign: &dyn Fn(&Labels) -> Option<String>| {
        let (written, other) = foreign(&zero.labels).zip(foreign(&one.labels))?;
        Labels::look_the_same(&written, &other).then_some(written)
    };
    let columns =
        shared(&|labels| labels.foreign_columns(alphabet)).map(|written| Slip::SharedColumns { written, alphabet });
    let rows = shared(&Labels::foreign_rows).map(|written| Slip::SharedRows { written, alphabet });
    columns.or(rows).map_or(Ok(()), |slip| Err(slip.into()))
}

impl From<Slip> for Refusal {
    fn from(slip: Slip) -> Self {
        Code::InvalidRequest.because(slip.to_string())
    }
}

impl fmt::Display for Slip {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (what, written, alphabet) = match self {
            Self::Ragged { seat, field, row, cells } => {
                return write!(
                    formatter,
                    "`players[{seat}].{field}` cannot be read. Row {row} has {cells} cells, and every row must have 10. \
                     Correct that row."
                );
            }
            Self::SharedColumns { written, alphabet } => ("columns", written, alphabet),
            Self::SharedRows { written, alphabet } => ("rows", written, alphabet),
        };
        write!(
            formatter,
            "Both sheets mark their {what} {}. The labels that are read are the columns {} (alphabet cyrillic) or {} \
             (alphabet latin), and the rows 1 to 10. This record is read as {alphabet}. Write the sheets and the moves \
             with the labels of one alphabet.",
            typed::quoted(written),
            Alphabet::Cyrillic.spaced_letters(),
            Alphabet::Latin.spaced_letters(),
        )
    }
}
