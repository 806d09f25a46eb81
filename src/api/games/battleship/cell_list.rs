//! A list of cells as people type it: `А1, Б 2; в-3 4г`, and `Д1-Д4` for a run of them.

use super::messages::BattleshipFormRefusal;
use crate::api::forms::Label;
use crate::base::{Quoted, Refusal, typed};
use crate::games::battleship::{Alphabet, Cells};

/// The cap on listed cells, which bounds the work done here. It is ten times the size of the field.
const MOST_CELLS: usize = 1000;
/// What people write in a box to say that it is empty.
const NONE: [&str; 5] = ["none", "no", "нет", "немає", "нема"];

/// Each cell's name, and the line that it stands on. The referee says whether it is on the field.
pub fn read(label: Label, text: &str) -> Result<Vec<(usize, String)>, Refusal> {
    let mut cells = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        let names = read_line(&typed::plain(line), MOST_CELLS.saturating_sub(cells.len()));
        let names = names.map_err(|cause| Refusal::from(cause).within(label.line(number)))?;
        cells.extend(names.into_iter().map(|name| (number, name)));
    }
    Ok(cells)
}

fn read_line(line: &str, room: usize) -> Result<Vec<String>, BattleshipFormRefusal> {
    let mut names: Vec<String> = Vec::new();
    let mut pieces = pieces(line).filter(|piece| !NONE.contains(piece));
    let mut after_dash = false;
    while let Some(first) = pieces.next() {
        if first == "-" {
            after_dash = true;
            continue;
        }
        let is_number = |piece: &str| piece.starts_with(char::is_numeric);
        let second = pieces.find(|&piece| piece != "-").filter(|second| is_number(second) != is_number(first));
        let no_cell = || BattleshipFormRefusal::NotACell { text: first.into() };
        let name = format!("{first}{}", second.ok_or_else(no_cell)?).to_uppercase();
        match names.last().filter(|_| after_dash) {
            Some(start) => names.extend(run(start, &name)?),
            None => names.push(name),
        }
        if names.len() > room {
            return Err(BattleshipFormRefusal::TooManyCells);
        }
        after_dash = false;
    }
    Ok(names)
}

/// The runs of letters, the runs of digits and the dashes. Everything else only separates them.
fn pieces(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|mark: char| !mark.is_alphanumeric() && mark != '-');
        let end = match rest.chars().next()? {
            '-' => Some(1),
            first if first.is_numeric() => rest.find(|mark: char| !mark.is_numeric()),
            _ => rest.find(|mark: char| !mark.is_alphabetic()),
        };
        let piece;
        (piece, rest) = rest.split_at(end.unwrap_or(rest.len()));
        Some(piece)
    })
}

/// The cells from one end to the other, with `to` last.
fn run(from: &str, to: &str) -> Result<Vec<String>, BattleshipFormRefusal> {
    // The letter A is read in both alphabets, so the one that was typed is tried first.
    let alphabets =
        if to.is_ascii() { [Alphabet::Latin, Alphabet::Cyrillic] } else { [Alphabet::Cyrillic, Alphabet::Latin] };
    let between = |alphabet: Alphabet| {
        let parse = |name| alphabet.on_largest_field().parse_cell(name).ok();
        let (from, to) = (parse(from)?.cell, parse(to)?.cell);
        let span = |one: u8, other: u8| one.min(other)..=one.max(other);
        let (columns, rows) = (span(from.column(), to.column()), span(from.row(), to.row()));
        let inside = Cells::FIELD.iter().filter(|cell| columns.contains(&cell.column()) && rows.contains(&cell.row()));
        let names = inside.filter(|&cell| cell != to).chain([to]).map(|cell| alphabet.name(cell).to_string());
        (from.column() == to.column() || from.row() == to.row()).then(|| names.collect())
    };
    alphabets
        .into_iter()
        .find_map(between)
        .ok_or_else(|| BattleshipFormRefusal::CrookedRun { text: Quoted(format!("{from}-{to}")) })
}
