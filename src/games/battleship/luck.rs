//! How likely a run of hits was for someone who had not seen the sheet. Advice, and never a finding.
//!
//! An imagined gambler bets on the shots at the odds that the earlier answers give. Against a uniform fleet those odds
//! are fair however cleverly the shooter aims, so the gambler's purse ever grows n-fold in at most one game of n
//! (Ville's inequality).

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use serde::Serialize;
use utoipa::ToSchema;

use super::answer::ShotAnswer;
use super::board::{BattleshipBoard, Field};
use super::odds::Afloat;
use super::rules::BattleshipRules;
use crate::games::Seat;

/// A run with a `chance` below this is suspicious. It is half the 1% of false alarms that we accept, as the odds
/// are only estimates.
pub const LUCK_THRESHOLD: f64 = 0.005;

/// How many fleets are sampled to estimate one shot's chance of a hit.
const DRAWS: usize = 1000;
/// The lowest chance that a hit is given, because sampling estimates very small chances badly.
const LONGEST_ODDS: f64 = 0.02;
/// The purse is split into pots, each of which stakes one of these shares of itself on every shot.
const STAKES: [f64; 4] = [0.15, 0.4, 0.7, 1.0];
/// The part of the purse that is in the pots from the first shot.
const OPENING: f64 = 0.6;
/// The share of the reserve that moves into the pots after each shot, to catch a shooter who starts to cheat late.
const TOP_UP: f64 = 0.03;

/// How lucky one seat's shots were.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
pub struct SeatLuck {
    /// Who fired.
    pub seat: Seat,
    pub shots: u32,
    /// The shots answered `hit` or `sunk`.
    pub hits: u32,
    /// The sum of each shot's chance to hit, given the answers before it.
    pub expected_hits: f64,
    /// At most how likely a run this good is for someone who had not seen the sheet, if the fleet was laid at random.
    pub chance: f64,
    /// `chance` is below the threshold. A fleet that is easy to guess can cause that too.
    pub suspicious: bool,
}

/// Whether the benchmark has measured the false alarms under these rules. The columns' letters and the order of turns
/// do not matter, as the figure looks at one field.
pub fn is_luck_tested(rules: &BattleshipRules) -> bool {
    let BattleshipRules { alphabet, corner_touch, extra_shot, .. } = *rules;
    rules.has_traditional_sheet()
        || *rules == BattleshipRules { alphabet, corner_touch, extra_shot, ..BattleshipRules::CLASSIC }
}

pub fn luck(board: &BattleshipBoard, shooter: Seat) -> SeatLuck {
    let fired = &board.fields[shooter.other()];
    // A named generator with a fixed seed gives a game the same figure every time.
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    let (mut known, mut gambler, mut expected_hits) = (Field::new(board.rules), Gambler::new(), 0.0);
    for &(cell, answer) in &fired.shots {
        if known.fired().has(cell) {
            continue;
        }
        let hit = answer != ShotAnswer::Miss;
        let chance = Afloat::new(&known).and_then(|afloat| afloat.chance_at(cell, DRAWS, &mut rng));
        // No bet where no deck can lie, or once no fleet fits: the owner's lie must not count against the shooter.
        match chance.filter(|&chance| chance > 0.0) {
            Some(chance) => {
                expected_hits += chance;
                gambler.bet(chance, hit);
            }
            None => expected_hits += f64::from(hit),
        }
        known.mark(cell, answer);
    }
    let chance = gambler.peak.recip();
    SeatLuck {
        seat: shooter,
        shots: known.shots.len() as u32,
        hits: known.hits.len() as u32,
        expected_hits,
        chance,
        suspicious: chance < LUCK_THRESHOLD,
    }
}

/// The imagined gambler, who starts with a purse of 1. `peak` is the most that the purse has held.
struct Gambler {
    pots: [f64; STAKES.len()],
    reserve: f64,
    peak: f64,
}

impl Gambler {
    fn new() -> Self {
        Self { pots: [OPENING / STAKES.len() as f64; STAKES.len()], reserve: 1.0 - OPENING, peak: 1.0 }
    }

    fn bet(&mut self, chance: f64, hit: bool) {
        let payout = if hit { chance.max(LONGEST_ODDS).recip() } else { 0.0 };
        let top_up = self.reserve * TOP_UP;
        self.reserve -= top_up;
        for (pot, stake) in self.pots.iter_mut().zip(STAKES) {
            *pot = *pot * (1.0 - stake + stake * payout) + top_up / STAKES.len() as f64;
        }
        self.peak = self.peak.max(self.reserve + self.pots.iter().sum::<f64>());
    }
}
