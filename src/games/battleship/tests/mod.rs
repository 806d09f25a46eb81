mod fleets;
mod grids;
mod lists;
mod marks;
mod notation;
mod records;
mod search;
mod styles;

use std::sync::LazyLock;

use rand::{SeedableRng, rngs::StdRng};

use super::{Alphabet, BattleshipRules, Cell, Cells, Fleet};
use crate::games::RulesVersion;

const CLASSIC: BattleshipRules =
    BattleshipRules { alphabet: Alphabet::Cyrillic, corner_touch: false, square_ships: false, bent_ships: false };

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
    (0..1000).map(|_| Fleet::random(&CLASSIC, &mut rng)).collect()
});

fn variants() -> impl Iterator<Item = BattleshipRules> {
    (0..8).map(|bits| BattleshipRules {
        corner_touch: bits & 1 != 0,
        square_ships: bits & 2 != 0,
        bent_ships: bits & 4 != 0,
        ..CLASSIC
    })
}

fn cell(name: &str) -> Cell {
    Alphabet::Cyrillic.parse_cell(name).unwrap().cell
}

fn cells(names: &str) -> Cells {
    names.split(' ').map(cell).collect()
}

fn codes(reading: &crate::games::Reading<Fleet>) -> Vec<&'static str> {
    let mut codes: Vec<_> = reading.flaws.iter().map(|flaw| flaw.code.as_str()).collect();
    codes.dedup();
    codes
}
