//! The search for any legal fleet that fits the answers given.
//!
//! It covers the hits first, then packs the other ships in reading order. It counts steps and never time, and
//! nothing in it depends on the machine, so a replay comes to the same answer.

use std::collections::{HashMap, HashSet};

use super::answer::ShotAnswer;
use super::board::Field;
use super::cells::{Cell, Cells, STRIDE};
use super::rules::{BattleshipRules, LONGEST_SHIP, Shape, ShipCounts};
use crate::games::Search;

pub fn refute(field: &Field, steps: u64) -> Search {
    Packer::new(field, steps).search(Cells::NONE, field.rules.fleet.counts())
}

/// The anchors at which a ship of this shape agrees with the answers given, and has no other ship's hit in its margin.
pub fn fitting_anchors(field: &Field, shape: Shape) -> Cells {
    let fits = |ship: Cells| {
        let mut whole = ship;
        let answered_truly = |&(cell, answer): &(Cell, ShotAnswer)| {
            whole = whole - cell.into();
            (answer == ShotAnswer::Sunk) == whole.is_empty()
        };
        !(field.rules.with_margin(ship) - ship).meets(field.hits)
            && (!ship.meets(field.hits) || field.shots.iter().filter(|(cell, _)| ship.has(*cell)).all(answered_truly))
    };
    shape.anchors(field.rules.size.cells() - field.misses).iter().filter(|&anchor| fits(shape.at(anchor))).collect()
}

struct OutOfSteps;

/// Searches on one field, which share a budget of steps.
pub struct Packer {
    rules: BattleshipRules,
    /// The cells that were not answered `miss`.
    room: Cells,
    hits: Cells,
    shapes: Vec<(Shape, Cells)>,
    steps: u64,
    dead_ends: HashSet<(Cells, ShipCounts)>,
    coverable: HashMap<(Cells, ShipCounts), bool>,
}

impl Packer {
    pub fn new(field: &Field, steps: u64) -> Self {
        Self {
            rules: field.rules,
            room: field.rules.size.cells() - field.misses,
            hits: field.hits,
            shapes: field.rules.shapes().map(|shape| (shape, fitting_anchors(field, shape))).collect(),
            steps,
            dead_ends: HashSet::new(),
            coverable: HashMap::new(),
        }
    }

    /// Looks for a fleet that has this ship, which must itself agree with the answers and be of a length in the fleet.
    pub fn search_with(&mut self, ship: Cells) -> Search {
        self.search(ship, without(self.rules.fleet.counts(), ship))
    }

    fn search(&mut self, placed: Cells, left: ShipCounts) -> Search {
        // A position is noted as a dead end on entry, so a search that succeeded leaves false notes behind.
        self.dead_ends.clear();
        match self.fits(self.room - self.rules.with_margin(placed), self.hits - placed, left) {
            Ok(true) => Search::Fits,
            Ok(false) => Search::Impossible,
            Err(OutOfSteps) => Search::Undecided,
        }
    }

    /// Whether the ships `left` fit into `room` and cover `hits`.
    fn fits(&mut self, room: Cells, hits: Cells, left: ShipCounts) -> Result<bool, OutOfSteps> {
        if left == [0; LONGEST_SHIP] {
            return Ok(hits.is_empty());
        }
        self.step()?;
        let Some(room) = self.usable(room, left).filter(|room| room.covers(hits)) else { return Ok(false) };
        if !self.has_space(room, left) || !self.dead_ends.insert((room, left)) || !self.could_cover(hits, left)? {
            return Ok(false);
        }
        let Some(cell) = self.tightest(room, hits, left)?.or(room.first()) else { return Ok(false) };
        for ship in self.ships_over(cell, room, left) {
            if self.fits(room - self.rules.with_margin(ship), hits - ship, without(left, ship))? {
                return Ok(true);
            }
        }
        if hits.has(cell) { Ok(false) } else { self.fits(room - cell.into(), hits, left) }
    }

    fn step(&mut self) -> Result<(), OutOfSteps> {
        self.steps = self.steps.checked_sub(1).ok_or(OutOfSteps)?;
        Ok(())
    }

    fn choices(&self, room: Cells, left: ShipCounts) -> impl Iterator<Item = (Shape, Cells)> {
        let wanted = self.shapes.iter().filter(move |(shape, _)| left[shape.size() - 1] > 0);
        wanted.map(move |&(shape, fitting)| (shape, shape.anchors(room) & fitting))
    }

    /// The part of `room` that some remaining ship can cover. `None` if some size has fewer places than ships left.
    fn usable(&self, room: Cells, left: ShipCounts) -> Option<Cells> {
        let (mut usable, mut places) = (Cells::NONE, [0; LONGEST_SHIP]);
        for (shape, anchors) in self.choices(room, left) {
            usable |= shape.spread(anchors);
            places[shape.size() - 1] += anchors.len();
        }
        places.iter().zip(left).all(|(&places, left)| places >= usize::from(left)).then_some(usable)
    }

    /// The remaining ships that could cover `cell`. The largest come first, as they are the hardest to place later.
    fn ships_over(&self, cell: Cell, room: Cells, left: ShipCounts) -> Vec<Cells> {
        let mut ships = Vec::new();
        for (shape, anchors) in self.choices(room, left) {
            ships.extend((anchors & shape.anchors_over(cell)).iter().map(|anchor| shape.at(anchor)));
        }
        ships.sort_by_key(|ship| std::cmp::Reverse(ship.len()));
        ships
    }

    /// The hit that the fewest ships can cover.
    fn tightest(&mut self, room: Cells, hits: Cells, left: ShipCounts) -> Result<Option<Cell>, OutOfSteps> {
        let mut tightest = None;
        for cell in hits.groups().filter_map(Cells::first) {
            self.step()?;
            let ships: usize =
                self.choices(room, left).map(|(shape, anchors)| (anchors & shape.anchors_over(cell)).len()).sum();
            if tightest.is_none_or(|(fewest, _)| ships < fewest) {
                tightest = Some((ships, cell));
            }
        }
        Ok(tightest.map(|(_, cell)| cell))
    }

    /// Whether the remaining ships could cover the hits if they were allowed to touch and overlap each other.
    fn could_cover(&mut self, hits: Cells, left: ShipCounts) -> Result<bool, OutOfSteps> {
        let Some(cell) = hits.first() else { return Ok(true) };
        if let Some(&known) = self.coverable.get(&(hits, left)) {
            return Ok(known);
        }
        let mut possible = false;
        for ship in self.ships_over(cell, Cells::FIELD, left) {
            self.step()?;
            if self.could_cover(hits - ship, without(left, ship))? {
                possible = true;
                break;
            }
        }
        self.coverable.insert((hits, left), possible);
        Ok(possible)
    }

    /// Two quick tests for pruning: `room` must have enough area for the remaining ships, and take enough tiles to
    /// cover.
    fn has_space(&self, room: Cells, left: ShipCounts) -> bool {
        let need = |each: [usize; LONGEST_SHIP]| {
            each.iter().zip(left).map(|(each, left)| each * usize::from(left)).sum::<usize>()
        };
        let BattleshipRules { side_touch, corner_touch, square_ships, bent_ships, .. } = self.rules;
        let holds_decks = || room.len() >= need([1, 2, 3, 4, 5, 6]);
        if side_touch {
            return holds_decks();
        }
        if corner_touch {
            // Two adjacent cells never hold decks of two different ships, so each ship needs dominoes of its own.
            return holds_decks() && tiles(room, &[0b11, 1 | 1 << STRIDE]) >= need([1, 1, 2, 2, 3, 3]);
        }
        // Without corner contact, the same holds for a 2×2 block. Also, ships that are grown by one cell to the right
        // and down still do not overlap, so their grown areas must fit.
        let block = 0b11 | 0b11 << STRIDE;
        let wide = room.0 | room.0 << 1;
        Cells(wide | wide << STRIDE).len() >= need([4, 6, 8, if square_ships { 9 } else { 10 }, 12, 14])
            && tiles(room, &[block, block >> 1])
                >= need([1, 1, 2 - usize::from(bent_ships), 2 - usize::from(square_ships), 3, 3])
    }
}

/// How many tiles a greedy cover of `room` takes. Each is laid at the first uncovered cell, in whichever of the two
/// `ways` covers more.
fn tiles(mut room: Cells, ways: &[u128; 2]) -> usize {
    let mut count = 0;
    while let Some(cell) = room.first() {
        let [one, other] = ways.map(|tile| room & Cells(tile << cell.bit()));
        room = room - if one.len() >= other.len() { one } else { other };
        count += 1;
    }
    count
}

pub fn without(mut left: ShipCounts, ship: Cells) -> ShipCounts {
    left[ship.len() - 1] -= 1;
    left
}
