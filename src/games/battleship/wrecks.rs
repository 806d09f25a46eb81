//! Which cells a sunk ship had, where ships may touch by a side. The hits beside a `sunk` may then be another ship's.

use super::answer::ShotAnswer;
use super::board::Field;
use super::cells::{Cell, Cells};
use super::search::Packer;
use crate::games::Search;

/// The steps that one field's searches may take together, since every view of a game runs them. What they leave
/// undecided stays in doubt.
const STEPS: u64 = 3000;

/// The sunk ships that are the same in every fleet that fits the answers, in the order of their sinking.
pub fn certain(field: &Field) -> Vec<Cells> {
    let mut packer = None;
    let only_possible = |mut ships: Vec<Cells>| {
        if ships.len() > 1 {
            let packer = packer.get_or_insert_with(|| Packer::new(field, STEPS));
            let possible = ships.into_iter().filter(|&ship| packer.search_with(ship) != Search::Impossible);
            ships = possible.take(2).collect();
        }
        (ships.len() == 1).then(|| ships[0])
    };
    candidates(field).filter_map(only_possible).collect()
}

/// Every cell that may belong to a sunk ship, judged by each `sunk` alone.
pub fn possible_cells(field: &Field) -> Cells {
    candidates(field).flatten().collect()
}

/// For each `sunk`, the ships that it could have ended: those whose other cells had all been answered `hit`.
fn candidates(field: &Field) -> impl Iterator<Item = Vec<Cells>> {
    let mut wounds = Cells::NONE;
    field.shots.iter().filter_map(move |&(cell, answer)| {
        if answer == ShotAnswer::Hit {
            wounds |= cell.into();
        }
        (answer == ShotAnswer::Sunk).then(|| ships_over(field, cell, wounds | cell.into()))
    })
}

fn ships_over(field: &Field, cell: Cell, room: Cells) -> Vec<Cells> {
    let counts = field.rules.fleet.counts();
    let shapes = field.rules.shapes().filter(|shape| counts[shape.size() - 1] > 0);
    shapes.flat_map(|shape| shape.ships_over(cell, room)).collect()
}
