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
        BotSheet { text: Fleet::random(rules, rng).grid(rules), hint: None }
    }

    fn choose_move(board: &BattleshipBoard, seat: Seat, level: Level, rng: &mut impl Rng) -> Option<Shot> {
        let (rules, field) = (&board.rules, &board.fields[seat.other()]);
        let cell = match level {
            Level::Easy => careless(field, rng),
            Level::Normal => careful(field, rng),
            Level::Hard => calculated(field, rng).or_else(|| careful(field, rng)),
        };
        // After a false answer, there may be no cell where a ship could lie.
        let cell = cell.or_else(|| any_cell(field.open(), rng))?;
        Some(Shot { cell: rules.alphabet.name(cell) })
    }
}

/// Fires next to a wounded ship, or else at random. It is weak on purpose: it also fires at the corners of a sunk ship.
fn careless(field: &Field, rng: &mut impl Rng) -> Option<Cell> {
    let (open, ruled_out) = (field.open(), if field.rules.side_touch { Cells::NONE } else { field.hits.with_sides() });
    any_cell(open & field.wounded().with_sides(), rng).or_else(|| any_cell(open - ruled_out, rng))
}

/// Finishes a wounded ship, and otherwise fires at random where a ship may lie.
fn careful(field: &Field, rng: &mut impl Rng) -> Option<Cell> {
    let (rules, wounded) = (field.rules, field.wounded());
    let open = field.open() - rules.with_margin(field.hits - wounded);
    let ships = (2..=rules.fleet.longest()).flat_map(|size| rules.placements(size));
    let explains = |&ship: &Cells| {
        ship.meets(wounded) && (open | wounded).covers(ship) && !(rules.with_margin(ship) - ship).meets(field.hits)
    };
    let ships: Vec<Cells> = ships.filter(explains).filter(|ship| ship.meets(open)).collect();
    // Where ships may touch, a row of hits could be several ships. It is first tried as one.
    let hits_on = |ship: &Cells| if rules.side_touch { (*ship & wounded).len() } else { 0 };
    let most_hits = ships.iter().map(hits_on).max();
    let likely = ships.iter().filter(|ship| Some(hits_on(ship)) == most_hits);
    let targets = likely.copied().collect::<Cells>() & wounded.with_sides();
    // A ship of two cells or more always has one on the dark squares of a chessboard.
    let is_searched = |cell: &Cell| rules.fleet.counts()[0] > 0 || (cell.column() + cell.row()).is_multiple_of(2);
    let searched = open.iter().filter(is_searched).collect();
    [open & targets, searched, open & field.hits.with_sides(), open].into_iter().find_map(|cells| any_cell(cells, rng))
}

fn calculated(field: &Field, rng: &mut impl Rng) -> Option<Cell> {
    let (afloat, open) = (Afloat::new(field)?, field.open());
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
