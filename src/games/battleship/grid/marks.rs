//! Tells the marks of a field from the other characters of its text.

use std::collections::{BTreeMap, BTreeSet};

use super::glyphs;
use super::lines::Line;
use crate::games::battleship::BattleshipRules;

/// A line with more different marks than this, counting its label, is treated as text and not as a row.
const MOST_MARKS_IN_A_ROW: usize = 6;

/// What a cell looks like. That is enough to find the field; under version 2, `meaning` then decides what it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CellMark {
    Deck(String),
    Water(String),
    /// Water, or a part of a line that only decorates the table.
    Dash,
    /// Water, or a spreadsheet's cell outside the field.
    Empty,
    Other(String),
}

impl CellMark {
    /// The meanings that need no context, and the only ones under version 1.
    pub fn usual(text: &str) -> Self {
        match text.to_lowercase().as_str() {
            "" => Self::Empty,
            "#" | "x" | "х" | "1" | "■" => Self::Deck(text.to_owned()),
            "." | "·" | "0" | "o" | "о" | "_" | "~" => Self::Water(text.to_owned()),
            "-" => Self::Dash,
            _ => Self::Other(text.to_owned()),
        }
    }

    pub fn text(&self) -> &str {
        match self {
            Self::Deck(text) | Self::Water(text) | Self::Other(text) => text,
            Self::Dash => "-",
            Self::Empty => "",
        }
    }

    pub fn other(&self) -> Option<&str> {
        match self {
            Self::Other(text) => Some(text),
            _ => None,
        }
    }
}

/// The marks that a field is expected to be drawn in.
pub enum MarkSet {
    /// Version 1.
    Usual,
    /// The usual marks, and those that recur in the rows of this text.
    Learned(BTreeMap<String, CellMark>),
}

impl MarkSet {
    pub fn learn(rules: &BattleshipRules, lines: &[Line]) -> Self {
        let (side, decks) = (rules.size.side(), rules.fleet.decks());
        // A mark in fewer cells or lines than a fleet takes may be from a title or a label.
        let (fewest_cells, fewest_lines) = (decks.clamp(3, 6), (decks / 6).clamp(1, 3));
        // A mark in this many cells is taken for water while the field is looked for.
        let surely_water = side * side * 2 / 5;
        let (mut cells, mut rows) = (BTreeMap::<&str, usize>::new(), BTreeMap::<&str, usize>::new());
        for line in lines {
            let marks = cut(line, line.pieces.len() + 2 >= side);
            let different: BTreeSet<&str> = marks.iter().copied().filter(|mark| !mark.is_empty()).collect();
            // A line that repeats one mark may be a divider or a banner, so it does not count as a row with that mark.
            let is_mixed = marks.iter().any(|mark| *mark != marks[0]);
            if marks.len() >= side / 2 && different.len() <= MOST_MARKS_IN_A_ROW {
                marks.into_iter().for_each(|mark| *cells.entry(mark).or_default() += 1);
                different.into_iter().for_each(|mark| *rows.entry(mark).or_default() += usize::from(is_mixed));
            }
        }
        cells.retain(|mark, count| *count >= fewest_cells && rows.get(mark).is_some_and(|&rows| rows >= fewest_lines));
        let most = cells.values().copied().max().unwrap_or(0);
        let look = |text: &str, count: usize| match CellMark::usual(text) {
            CellMark::Dash => CellMark::Dash,
            _ if count >= surely_water => CellMark::Water(text.to_owned()),
            // If there is only one mark, it is the decks, and the water was left blank.
            _ if cells.len() == 1 => CellMark::Deck(text.to_owned()),
            CellMark::Other(text) if count == most => CellMark::Water(text),
            CellMark::Other(text) => CellMark::Deck(text),
            usual => usual,
        };
        Self::Learned(cells.iter().map(|(&text, &count)| (text.to_owned(), look(text, count))).collect())
    }

    /// The cells of a line whose label has been taken off.
    pub fn of(&self, line: &Line, side: usize) -> Vec<CellMark> {
        match self {
            Self::Usual if line.delimiter.is_some() => line.pieces.iter().map(|piece| CellMark::usual(piece)).collect(),
            Self::Usual => {
                line.pieces.concat().chars().map(|mark| CellMark::usual(mark.encode_utf8(&mut [0; 4]))).collect()
            }
            Self::Learned(learned) => {
                let is_worded = line.pieces.iter().all(|piece| learned.contains_key(piece));
                let spaced = line.pieces.len() >= side || (is_worded && cut(line, false).len() != side);
                let mark = |text: &str| learned.get(text).cloned().unwrap_or_else(|| CellMark::usual(text));
                cut(line, spaced).into_iter().map(mark).collect()
            }
        }
    }
}

/// Cuts a line into cells. If delimiters or spaces separate them, a mark may be a word like `-1` or `true`. Otherwise
/// each glyph is a cell.
fn cut(line: &Line, spaced: bool) -> Vec<&str> {
    let pieces = line.pieces.iter().map(String::as_str);
    if spaced || line.delimiter.is_some() { pieces.collect() } else { pieces.flat_map(glyphs::split).collect() }
}
