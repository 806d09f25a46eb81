//! Where the ships afloat may lie, if every legal fleet that fits the answers is equally likely.
//!
//! Fleets are drawn ship by ship, which alone would favour some. Weighting each by the number of choices met on the
//! way undoes that (sequential importance sampling).

use rand::{Rng, RngExt};

use super::board::Field;
use super::cells::{Cell, Cells};
use super::rules::{BattleshipRules, LONGEST_SHIP, Shape, ShipCounts};
use super::search::fitting_anchors;

pub struct Afloat {
    rules: BattleshipRules,
    left: ShipCounts,
    /// The cells that a ship afloat may cover.
    room: Cells,
    /// The hits that a draw must cover, each with the ships that could cover it and their sizes. Those with the fewest
    /// ships come first, which leads to fewer dead ends.
    wounds: Vec<(Cell, Vec<(Cells, usize)>)>,
    /// The shapes still afloat, indexed by size minus 1.
    shapes: [Vec<Shape>; LONGEST_SHIP],
}

/// One sampled placement of the ships afloat.
pub struct Draw {
    pub weight: f64,
    /// The decks of all ships except the submarines, which are the one-cell ships.
    pub decks: Cells,
    /// The cells where the last submarine could go. All submarines are averaged over these cells instead of being
    /// sampled, which takes most of the noise out of their odds.
    pub berths: Cells,
    /// The expected number of submarines in each cell of `berths`.
    pub per_berth: f64,
}

impl Afloat {
    /// `None` if the sunk ships are no part of any fleet. A sunk ship whose cells are in doubt is drawn like one afloat.
    pub fn new(field: &Field) -> Option<Self> {
        let (rules, sunk) = (field.rules, field.sunk());
        let mut left = rules.fleet.counts();
        for ship in &sunk {
            let count = left.get_mut(ship.len().checked_sub(1)?)?;
            *count = count.checked_sub(1)?;
        }
        let sunk: Cells = sunk.into_iter().collect();
        let (room, wounded) = (rules.size.cells() - field.misses - rules.with_margin(sunk), field.hits - sunk);
        let (mut over_wounds, mut shapes) = (Vec::<Cells>::new(), [const { Vec::new() }; LONGEST_SHIP]);
        for shape in rules.shapes().filter(|shape| left[shape.size() - 1] > 0) {
            shapes[shape.size() - 1].push(shape);
            if !wounded.is_empty() {
                let anchors = fitting_anchors(field, shape) & shape.anchors(room);
                over_wounds.extend(anchors.iter().map(|anchor| shape.at(anchor)).filter(|ship| ship.meets(wounded)));
            }
        }
        let over = |deck| over_wounds.iter().filter(|ship| ship.has(deck)).map(|&ship| (ship, ship.len())).collect();
        // Unless ships may touch by a side, hits that adjoin are one ship's, so one of them stands for all.
        let to_cover = if rules.side_touch { wounded } else { wounded.groups().filter_map(Cells::first).collect() };
        let mut wounds: Vec<(_, Vec<_>)> = to_cover.iter().map(|deck| (deck, over(deck))).collect();
        wounds.sort_by_key(|(_, ships)| ships.len());
        Some(Self { rules, left, room, wounds, shapes })
    }

    /// The chance of a deck at a cell not yet fired at. `None` if none of the draws fits the answers.
    pub fn chance_at(&self, cell: Cell, draws: usize, rng: &mut impl Rng) -> Option<f64> {
        let (mut there, mut total) = (0.0, 0.0);
        for draw in (0..draws).filter_map(|_| self.draw(rng)) {
            total += draw.weight;
            if draw.decks.has(cell) {
                there += draw.weight;
            } else if draw.berths.has(cell) {
                there += draw.weight * draw.per_berth;
            }
        }
        (total > 0.0).then(|| (there / total).min(1.0))
    }

    /// `None` at a dead end, which counts as a draw of no weight.
    pub fn draw(&self, rng: &mut impl Rng) -> Option<Draw> {
        let (mut left, mut room, mut decks, mut weight) = (self.left, self.room, Cells::NONE, 1.0);
        for (deck, ships) in &self.wounds {
            if decks.has(*deck) {
                continue;
            }
            let fitting = || ships.iter().filter(|&&(ship, size)| room.covers(ship) && left[size - 1] > 0);
            let choices = fitting().count();
            let &(ship, size) = fitting().nth(below(choices, rng)?)?;
            // Ships of one size count as distinct, and any of them could be this one.
            weight *= choices as f64 * f64::from(left[size - 1]);
            left[size - 1] -= 1;
            room = room - self.rules.with_margin(ship);
            decks |= ship;
        }
        for size in (2..=LONGEST_SHIP).rev() {
            for _ in 0..left[size - 1] {
                let (ship, choices) = any_ship(&self.shapes[size - 1], room, rng)?;
                weight *= choices as f64;
                room = room - self.rules.with_margin(ship);
                decks |= ship;
            }
        }
        if left[0] == 0 {
            return Some(Draw { weight, decks, berths: Cells::NONE, per_berth: 0.0 });
        }
        for _ in 1..left[0] {
            weight *= room.len() as f64;
            room = room - self.rules.with_margin(any_cell(room, rng)?.into());
        }
        let berths = room.len() as f64;
        (!room.is_empty()).then(|| Draw {
            weight: weight * berths,
            decks,
            berths: room,
            per_berth: f64::from(left[0]) / berths,
        })
    }
}

/// A random ship among those that fit into `room`, and how many fit.
fn any_ship(shapes: &[Shape], room: Cells, rng: &mut impl Rng) -> Option<(Cells, usize)> {
    let (mut chosen, mut choices) = (None, 0);
    for &shape in shapes {
        let anchors = shape.anchors(room);
        choices += anchors.len();
        if let Some(index) = below(choices, rng).filter(|&index| index < anchors.len()) {
            chosen = Some((shape, anchors, index));
        }
    }
    let (shape, anchors, index) = chosen?;
    Some((shape.at(anchors.iter().nth(index)?), choices))
}

pub fn any_cell(cells: Cells, rng: &mut impl Rng) -> Option<Cell> {
    cells.iter().nth(below(cells.len(), rng)?)
}

fn below(count: usize, rng: &mut impl Rng) -> Option<usize> {
    (count > 0).then(|| rng.random_range(0..count as u32) as usize)
}
