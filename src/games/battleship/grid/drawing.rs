//! A field as it was drawn, of any size and with any labels.

use std::collections::BTreeMap;

use super::labels::Labels;
use super::layout::Layout;
use super::marks::CellMark;
use crate::base::{Flaw, Violation};
use crate::games::battleship::messages::BattleshipFlaw;
use crate::games::battleship::{Cell, Cells, Fleet, Notation};

const WATER: char = '.';
const DECK: char = '#';

pub struct DrawnField {
    /// Each cell is water, a plain deck, or the letter of its ship.
    rows: Vec<Vec<char>>,
    /// The side that the field should have.
    side: usize,
    pub labels: Labels,
    /// If the rows differ in length: the number of the first that has the wrong length, and its length.
    pub ragged_row: Option<(usize, usize)>,
}

impl DrawnField {
    pub(super) fn of_decks(layout: &Layout, is_deck: impl Fn(&CellMark) -> bool) -> Self {
        Self::new(layout, |mark| is_deck(mark).then_some(DECK))
    }

    pub(super) fn of_letters(layout: &Layout, letter: impl Fn(&str) -> Option<char>) -> Self {
        Self::new(layout, |mark| letter(mark.text()))
    }

    fn new(layout: &Layout, deck: impl Fn(&CellMark) -> Option<char>) -> Self {
        let cells = |marks: &[CellMark]| marks.iter().map(|mark| deck(mark).unwrap_or(WATER)).collect();
        let rows = layout.rows.iter().map(|row| cells(&row.marks)).collect();
        Self { rows, side: layout.side, labels: Labels::of(layout), ragged_row: layout.ragged_row() }
    }

    /// `None` if the field has the wrong size.
    pub fn decks(&self) -> Option<Cells> {
        Some(self.marked_decks()?.map(|(cell, _)| cell).collect())
    }

    /// The ships, if the field has the right size and letters that tell them apart. Ships that do not touch may share
    /// a letter, as `C` does for a carrier and a cruiser.
    pub fn lettered_fleet(&self) -> Option<Fleet> {
        let mut ships = BTreeMap::<char, Cells>::new();
        self.marked_decks()?.for_each(|(cell, letter)| *ships.entry(letter).or_default() |= cell.into());
        (!ships.is_empty() && !ships.contains_key(&DECK)).then(|| Fleet::of_ships(ships.into_values()))
    }

    fn marked_decks(&self) -> Option<impl Iterator<Item = (Cell, char)>> {
        let mark = |cell: Cell| Some((cell, *self.rows.get(usize::from(cell.row()))?.get(usize::from(cell.column()))?));
        self.wrong_size().is_none().then(|| Cells::FIELD.iter().filter_map(mark).filter(|&(_, mark)| mark != WATER))
    }

    pub fn essence(&self) -> String {
        essence(&self.rows.iter().map(String::from_iter).collect::<Vec<_>>().join("\n"))
    }

    /// Judges the size and the labels. The ships are not judged here.
    pub fn flaws(&self, notation: Notation) -> impl Iterator<Item = Flaw> {
        let wrong_size = self.wrong_size().map(|message| Flaw::new(Violation::WrongSize, message));
        wrong_size.into_iter().chain(self.labels.judge(notation))
    }

    fn wrong_size(&self) -> Option<BattleshipFlaw> {
        let (side, width, height) = (self.side, self.rows.first()?.len(), self.rows.len());
        match self.ragged_row {
            Some((row, cells)) => Some(BattleshipFlaw::RaggedRow { row, cells, side }),
            None => (width != side || height != side).then_some(BattleshipFlaw::WrongSize { width, height, side }),
        }
    }
}

/// A canonical grid without its trailing water, so that two grids compare equal if their decks are in the same places.
pub fn essence(grid: &str) -> String {
    grid.lines().map(|row| row.trim_end_matches(WATER)).collect::<Vec<_>>().join("\n").trim_end().to_owned()
}
