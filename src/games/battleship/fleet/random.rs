//! Drawing a fleet at random, and whether the rules leave room for that.

use rand::{Rng, RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::Fleet;
use crate::games::battleship::odds::Afloat;
use crate::games::battleship::{BattleshipRules, Cells, Field};

/// The most tries that a draw may be expected to take. The traditional fleet takes 3,900 on its own field, and
/// 2,800,000 on an 8×8 one.
const MOST_TRIES: f64 = 5e6;
/// How many fleets are sampled to estimate the tries.
const SAMPLES: usize = 4000;

impl Fleet {
    /// Draws uniformly among all legal fleets. A conflict restarts the draw, since moving one ship would bias it.
    ///
    /// It may never return unless the rules pass [`Self::can_be_drawn`].
    pub fn random(rules: &BattleshipRules, rng: &mut impl Rng) -> Self {
        let with_margin = |ship| (ship, rules.with_margin(ship));
        let places: Vec<Vec<(Cells, Cells)>> =
            (1..=rules.fleet.longest()).map(|length| rules.placements(length).map(with_margin).collect()).collect();
        let longest_first: Vec<&[(Cells, Cells)]> = rules.fleet.iter().map(|length| &places[length - 1][..]).collect();
        let mut ships = vec![Cells::NONE; longest_first.len()];
        'draw: loop {
            let mut claimed = Cells::NONE;
            for (places, drawn) in longest_first.iter().zip(&mut ships) {
                let (ship, claim) = places[rng.random_range(0..places.len())];
                if ship.meets(claimed) {
                    continue 'draw;
                }
                *drawn = ship;
                claimed |= claim;
            }
            return Self::of_ships(ships);
        }
    }

    /// Whether [`Self::random`] finds a fleet soon enough. The same rules always get the same answer.
    pub fn can_be_drawn(rules: &BattleshipRules) -> bool {
        rules.has_traditional_sheet() || Self::tries_to_draw(rules, SAMPLES) <= MOST_TRIES
    }

    /// Estimates how many tries a draw takes. It is infinite if none of the samples is a legal fleet.
    pub fn tries_to_draw(rules: &BattleshipRules, samples: usize) -> f64 {
        let (afloat, mut rng) = (Afloat::new(&Field::new(*rules)), Xoshiro256PlusPlus::seed_from_u64(0));
        // The mean weight of a sample estimates the number of legal fleets.
        let draws = (0..samples).filter_map(|_| afloat.as_ref()?.draw(&mut rng));
        let legal = draws.fold(0.0, |total, draw| total + draw.weight) / samples as f64;
        rules.fleet.iter().map(|length| rules.placements(length).count() as f64).product::<f64>() / legal
    }
}
