mod fleets;
mod grids;
mod letters;
mod lists;
mod marks;
mod notation;
mod records;
mod rule_sets;
pub mod search;
mod styles;
mod wrecks;

use std::sync::LazyLock;

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::{Value, json};

use super::{Alphabet, BattleshipRules, Cell, Cells, Fleet};
use crate::games::RulesVersion;

const TRADITIONAL: BattleshipRules = BattleshipRules::TRADITIONAL;
const CLASSIC: BattleshipRules = BattleshipRules::CLASSIC;

const GRID: &str = "\
####.###..
..........
###.##.##.
..........
##.#.#.#..
..........
.........#
..........
..........
..........";

/// A draw takes thousands of tries, so the tests share these.
static STOCK: LazyLock<Vec<Fleet>> = LazyLock::new(|| {
    let mut rng = StdRng::seed_from_u64(1);
    (0..1000).map(|_| Fleet::random(&TRADITIONAL, &mut rng)).collect()
});

fn variants() -> impl Iterator<Item = BattleshipRules> {
    (0..8).map(|bits| BattleshipRules {
        corner_touch: bits & 1 != 0,
        square_ships: bits & 2 != 0,
        bent_ships: bits & 4 != 0,
        ..TRADITIONAL
    })
}

fn rules(stated: Value) -> BattleshipRules {
    serde_json::from_value(stated).unwrap()
}

/// Any rules under which a fleet is drawn in a few thousand tries.
pub fn random_rules(rng: &mut StdRng) -> BattleshipRules {
    loop {
        let (ships, longest) = (rng.random_range(1..=15), rng.random_range(1..=6));
        let fleet: Vec<u8> = (0..ships).map(|_| rng.random_range(1..=longest)).collect();
        let rules = rules(json!({
            "alphabet": Alphabet::ALL.choose(rng),
            "size": rng.random_range(6..=10),
            "fleet": fleet,
            "side_touch": rng.random_bool(0.5),
            "corner_touch": rng.random_bool(0.3),
            "square_ships": rng.random_bool(0.3),
            "bent_ships": rng.random_bool(0.3),
            "extra_shot": rng.random_bool(0.5),
        }));
        if Fleet::tries_to_draw(&rules, 20) < 3000.0 {
            return rules;
        }
    }
}

fn cell(name: &str) -> Cell {
    Alphabet::Cyrillic.on_largest_field().parse_cell(name).unwrap().cell
}

fn cells(names: &str) -> Cells {
    names.split(' ').map(cell).collect()
}

fn codes(reading: &crate::games::Reading<Fleet>) -> Vec<&'static str> {
    let mut codes: Vec<_> = reading.flaws.iter().map(|flaw| flaw.code.as_str()).collect();
    codes.dedup();
    codes
}
