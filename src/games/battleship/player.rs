//! The built-in Battleship player.

use rand::Rng;

use super::board::{BattleshipBoard, Field};
use super::cells::{Cell, Cells};
use super::odds::{Afloat, any_cell};
use super::{Battleship, BattleshipRules, Fleet, Shot};
use crate::games::{Bot, BotSheet, Level, Seat};

/// How many fleets the level `hard` samples to choose one shot.
const DRAWS: usize = 800;

impl Bot for Battleship {
    /// Every level places its fleet uniformly at random, because an opponent could learn any habit.
    fn choose_sheet(rules: &BattleshipRules, _level: Level, rng: &mut impl Rng) -> BotSheet {
        BotSheet { text: Fleet::random(rules, rng).grid(), hint: None }
    }

    fn choose_move(board: &BattleshipBoard, seat: Seat, level: Level, rng: &mut impl Rng) -> Option<Shot> {
        let (rules, field) = (&board.rules, &board.fields[seat.other()]);
        let cell = match level {
            Level::Easy => careless(field, rng),
            Level::Normal => careful(rules, field, rng),
            Level::Hard => calculated(rules, field, rng).or_else(|| careful(rules, field, rng)),
        };
        // After a false answer, there may be no cell where a ship could lie.
        let cell = cell.or_else(|| any_cell(Cells::FIELD - field.fired(), rng))?;
        Some(Shot { cell: rules.alphabet.name(cell) })
    }
}

/// Fires next to a wounded ship, or else at random. It is weak on purpose: it also fires at the corners of a sunk ship.
fn careless(field: &Field, rng: &mut impl Rng) -> Option<Cell> {
    let open = Cells::FIELD - field.fired();
    any_cell(open & field.wounded().with_sides(), rng).or_else(|| any_cell(open - field.hits.with_sides(), rng))
}

/// Finishes a wounded ship, and otherwise fires at random where a ship may lie.
fn careful(rules: &BattleshipRules, field: &Field, rng: &mut impl Rng) -> Option<Cell> {
    let open = Cells::FIELD - field.fired() - rules.with_margin(field.hits - field.wounded());
    let ships = (2..=4).flat_map(|size| rules.placements(size));
    let explains = |ship: &Cells| {
        ship.meets(field.wounded())
            && (open | field.wounded()).covers(*ship)
            && !(rules.with_margin(*ship) - *ship).meets(field.hits)
    };
    let targets = ships.filter(explains).collect::<Cells>() & field.wounded().with_sides();
    any_cell(open & targets, rng).or_else(|| any_cell(open, rng))
}

fn calculated(rules: &BattleshipRules, field: &Field, rng: &mut impl Rng) -> Option<Cell> {
    let afloat = Afloat::new(rules, field)?;
    let open = Cells::FIELD - field.fired();
    let mut worth = [0.0; u128::BITS as usize];
    for draw in (0..DRAWS).filter_map(|_| afloat.draw(rng)) {
        for cell in draw.decks.iter() {
            worth[cell.bit() as usize] += draw.weight;
        }
        for cell in draw.berths.iter() {
            worth[cell.bit() as usize] += draw.weight * draw.per_berth;
        }
    }
    let worth = |cell: &Cell| worth[cell.bit() as usize];
    open.iter().filter(|cell| worth(cell) > 0.0).max_by(|one, other| worth(one).total_cmp(&worth(other)))
}
