//! A field as it was drawn, of any size and with any labels.

use super::SIZE;
use super::labels::Labels;
use super::layout::Layout;
use super::marks::CellMark;
use crate::base::{Flaw, Violation};
use crate::games::Reading;
use crate::games::battleship::messages::BattleshipFlaw;
use crate::games::battleship::{Alphabet, Cell, Cells, Fleet};

pub struct DrawnField {
    /// Whether each cell is a deck.
    rows: Vec<Vec<bool>>,
    pub labels: Labels,
    /// If the rows differ in length: the number of the first that is not ten cells long, and its length.
    pub ragged_row: Option<(usize, usize)>,
}

impl DrawnField {
    pub(super) fn new(layout: &Layout, is_deck: impl Fn(&CellMark) -> bool) -> Self {
        let rows = layout.rows.iter().map(|row| row.marks.iter().map(&is_deck).collect()).collect();
        Self { rows, labels: Labels::of(layout), ragged_row: layout.ragged_row() }
    }

    /// Judges the size and the labels. The ships are not judged here.
    pub fn reading(&self, alphabet: Alphabet) -> Reading<Fleet> {
        let mut flaws: Vec<Flaw> = self.wrong_size().into_iter().collect();
        let is_deck = |cell: &Cell| self.rows[usize::from(cell.row())][usize::from(cell.column())];
        let sheet = flaws.is_empty().then(|| Fleet(Cells::FIELD.iter().filter(is_deck).collect()));
        flaws.extend(self.labels.judge(alphabet));
        let drawn = |row: &Vec<bool>| row.iter().map(|&deck| if deck { '#' } else { '.' }).collect::<String>();
        let grid = self.rows.iter().map(drawn).collect::<Vec<_>>().join("\n");
        Reading { sheet, essence: essence(&grid), flaws, note: None }
    }

    fn wrong_size(&self) -> Option<Flaw> {
        let message = match (self.ragged_row, self.rows.first()?.len(), self.rows.len()) {
            (Some((row, cells)), ..) => BattleshipFlaw::RaggedRow { row, cells },
            (None, SIZE, SIZE) => return None,
            (None, width, height) => BattleshipFlaw::WrongSize { width, height },
        };
        Some(Flaw::new(Violation::WrongSize, message))
    }
}

/// A grid in `#` and `.` without its trailing water, so that two grids compare equal if their decks are in the same
/// places.
pub fn essence(grid: &str) -> String {
    grid.lines().map(|row| row.trim_end_matches('.')).collect::<Vec<_>>().join("\n").trim_end().to_owned()
}
