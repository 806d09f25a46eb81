//! Splits plain decks into the ships of the fleet, where ships may touch by a side.

use crate::games::battleship::rules::{Shape, ShipCounts};
use crate::games::battleship::search::without;
use crate::games::battleship::{BattleshipRules, Cells};

/// The most ships that are tried. It counts steps and not time, so a sealed sheet is read alike on every machine.
const STEPS: u32 = 50_000;

pub enum Split {
    NoWay,
    OneWay(Vec<Cells>),
    /// There are several ways, or too many to try.
    Unclear,
}

pub fn split(rules: &BattleshipRules, decks: Cells) -> Split {
    if decks.len() != rules.fleet.decks() {
        return Split::NoWay;
    }
    let mut splitter = Splitter { shapes: rules.shapes().collect(), steps: STEPS, placed: Vec::new(), found: None };
    match splitter.cover(decks, rules.fleet.counts()) {
        Some(()) => splitter.found.map_or(Split::NoWay, Split::OneWay),
        None => Split::Unclear,
    }
}

struct Splitter {
    shapes: Vec<Shape>,
    steps: u32,
    placed: Vec<Cells>,
    found: Option<Vec<Cells>>,
}

impl Splitter {
    /// Tries every ship that can start at the first uncovered deck. It stops with `None` at a second way, or when it
    /// is out of steps.
    fn cover(&mut self, decks: Cells, left: ShipCounts) -> Option<()> {
        let Some(first) = decks.first() else {
            return self.found.replace(self.placed.clone()).is_none().then_some(());
        };
        for index in 0..self.shapes.len() {
            let shape = self.shapes[index];
            if left[shape.size() - 1] > 0 && shape.anchors(decks).has(first) {
                let ship = shape.at(first);
                self.steps = self.steps.checked_sub(1)?;
                self.placed.push(ship);
                self.cover(decks - ship, without(left, ship))?;
                self.placed.pop();
            }
        }
        Some(())
    }
}
