//! A field written as text: typed, pasted from a spreadsheet, or a Markdown table.

mod labels;
mod layout;
mod lines;

use super::cells::{Cell, Cells, SIDE};
use super::fleet::Fleet;
use super::notation::Alphabet;
use crate::base::{Flaw, Violation, typed};
use crate::games::Reading;
use layout::Row;

const SIZE: usize = SIDE as usize;

#[derive(Clone, Debug, PartialEq, Eq)]
enum Mark {
    Deck,
    Water,
    /// Water, or a part of a line that only decorates the table.
    Dash,
    /// Water, or a spreadsheet's cell outside the field.
    Empty,
    Other(String),
}

impl Mark {
    fn of(text: &str) -> Self {
        match text.to_lowercase().as_str() {
            "" => Self::Empty,
            "#" | "x" | "х" | "1" | "■" => Self::Deck,
            "." | "·" | "0" | "o" | "о" | "_" | "~" => Self::Water,
            "-" => Self::Dash,
            _ => Self::Other(text.to_owned()),
        }
    }

    fn other(&self) -> Option<&str> {
        match self {
            Self::Other(text) => Some(text),
            _ => None,
        }
    }
}

/// Reads the field and judges its size and labels. The ships are not judged here.
pub fn read(alphabet: Alphabet, text: &str) -> Reading<Fleet> {
    let unreadable = |cause: String| Reading {
        sheet: None,
        essence: String::new(),
        flaws: vec![Flaw::new(Violation::UnreadableSheet, cause)],
        note: None,
    };
    let (headers, rows) = match layout::find(lines::split(text)) {
        Ok(found) => found,
        Err(cause) => return unreadable(cause),
    };
    for row in &rows {
        if let Some(mark) = row.marks.iter().find_map(Mark::other) {
            let (line, mark) = (row.line, typed::quoted(mark));
            return unreadable(format!("Line {line} has the mark {mark}, which is neither a deck (#) nor water (.)."));
        }
    }
    let mut flaws: Vec<Flaw> = wrong_size(&rows).into_iter().collect();
    let sheet = flaws.is_empty().then(|| Fleet(decks(&rows)));
    flaws.extend(labels::judge(alphabet, &headers, &rows));
    Reading { sheet, essence: essence(&rows), flaws, note: None }
}

/// Where the decks are, whatever water follows them.
fn essence(rows: &[Row]) -> String {
    let drawn = |row: &Row| {
        let marks: String = row.marks.iter().map(|mark| if *mark == Mark::Deck { '#' } else { '.' }).collect();
        marks.trim_end_matches('.').to_owned()
    };
    rows.iter().map(drawn).collect::<Vec<_>>().join("\n").trim_end().to_owned()
}

fn wrong_size(rows: &[Row]) -> Option<Flaw> {
    let odd = rows.iter().position(|row| row.marks.len() != SIZE);
    let width = rows.get(odd.unwrap_or(0))?.marks.len();
    let fact = match odd {
        None if rows.len() == SIZE => return None,
        Some(index) if rows.iter().any(|row| row.marks.len() != width) => {
            format!("Row {} has {width} cells", index + 1)
        }
        _ => format!("The field is {width} cells wide and {} high", rows.len()),
    };
    Some(Flaw::new(Violation::WrongSize, format!("{fact}, and a field must be 10 by 10.")))
}

fn decks(rows: &[Row]) -> Cells {
    let is_deck = |cell: &Cell| rows[usize::from(cell.row())].marks[usize::from(cell.column())] == Mark::Deck;
    Cells::FIELD.iter().filter(is_deck).collect()
}
