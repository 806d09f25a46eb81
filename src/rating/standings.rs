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

/// By points, then by account id.
pub fn rank_by_points(tallies: BTreeMap<AccountId, Tally>) -> Vec<(AccountId, Tally)> {
    let mut rows: Vec<(AccountId, Tally)> = tallies.into_iter().collect();
    rows.sort_by_key(|(_, tally)| Reverse(tally.points));
    rows
}

/// The places of rows that are in order. Equal rows share one, as in 1, 2, 2, 4.
pub fn places<Merit: PartialEq>(merits: impl Iterator<Item = Merit>) -> Vec<i64> {
    let mut places = Vec::new();
    for tied in Vec::from_iter(merits).chunk_by(PartialEq::eq) {
        places.resize(places.len() + tied.len(), places.len() as i64 + 1);
    }
    places
}
