//! Points, and the ranking of standings.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;
use utoipa::ToSchema;

use super::{Score, SeatResult};
use crate::base::AccountId;

/// A player's results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, ToSchema)]
pub struct Tally {
    /// 2 for a win, 1 for a draw.
    pub points: i64,
    pub games: i64,
    pub wins: i64,
    pub draws: i64,
    /// A void game is one for both players.
    pub losses: i64,
    /// The games in which a violation by this player was established.
    pub violations: i64,
}

impl Tally {
    pub fn add(&mut self, result: SeatResult, games: i64) {
        self.points += result.score.points() * games;
        self.games += games;
        self.violations += if result.violated { games } else { 0 };
        *match result.score {
            Score::Win => &mut self.wins,
            Score::Draw => &mut self.draws,
            Score::Loss => &mut self.losses,
        } += games;
    }
}

/// A game that counts: each player with their result.
pub type Played = [(AccountId, SeatResult); 2];

/// By points, then by account id.
pub fn rank_by_points(tallies: BTreeMap<AccountId, Tally>) -> Vec<(AccountId, Tally)> {
    let mut rows: Vec<(AccountId, Tally)> = tallies.into_iter().collect();
    rows.sort_by_key(|(_, tally)| Reverse(tally.points));
    rows
}

/// Ranks by points. Ties are broken by the points won among the tied players (applied once, not recursively), then by
/// Sonneborn–Berger score, then by account id.
pub fn rank_tournament(players: &[AccountId], games: &[Played]) -> Vec<(AccountId, Tally)> {
    let sides = || games.iter().flat_map(|&[one, other]| [(one, other.0), (other, one.0)]);
    let mut tallies: BTreeMap<AccountId, Tally> = players.iter().map(|&player| (player, Tally::default())).collect();
    for ((player, result), _) in sides() {
        tallies.entry(player).or_default().add(result, 1);
    }
    let points = |player: AccountId| tallies.get(&player).map_or(0, |tally| tally.points);
    let mut tie_breaks: BTreeMap<AccountId, (i64, i64)> = BTreeMap::new();
    for ((player, result), opponent) in sides() {
        let (among_tied, sonneborn_berger) = tie_breaks.entry(player).or_default();
        *among_tied += if points(player) == points(opponent) { result.score.points() } else { 0 };
        *sonneborn_berger += result.score.points() * points(opponent);
    }
    let mut rows: Vec<(AccountId, Tally)> = tallies.into_iter().collect();
    rows.sort_by_key(|(player, tally)| Reverse((tally.points, tie_breaks.get(player).copied().unwrap_or_default())));
    rows
}
