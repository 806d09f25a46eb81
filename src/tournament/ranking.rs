//! A tournament's standings.

use std::cmp::Reverse;

use super::knockout::{self, Match, MatchState};
use super::{Draw, Schedule};
use crate::rating::{Score, SeatResult, Tally, places};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    pub player: usize,
    /// Shared by those whom no tie-break parts.
    pub place: i64,
    pub tally: Tally,
    /// In the order in which they are applied. A knock-out has none.
    pub tie_breaks: Option<[i64; 2]>,
}

impl Draw {
    /// Best first, and by seed within a place.
    pub fn standings(&self) -> Vec<Row> {
        let tallies = self.tallies();
        let mut rows: Vec<Row> = (self.starters().into_iter())
            .map(|player| Row { player, place: 0, tally: tallies[player], tie_breaks: None })
            .collect();
        if let Schedule::Knockout { best_of } = self.schedule {
            let bracket = knockout::bracket(self, best_of);
            let reached = self.rounds_reached(&bracket);
            assign_places(&mut rows, |row| reached[row.player]);
            if bracket.last().is_some_and(|last| last[0].state == MatchState::Decided(None)) {
                // Nobody has won, so nobody is first.
                rows.iter_mut().for_each(|row| row.place = row.place.max(2));
            }
        } else {
            let tie_breaks = self.tie_breaks(&tallies);
            rows.iter_mut().for_each(|row| row.tie_breaks = Some(tie_breaks[row.player]));
            assign_places(&mut rows, |row| (row.tally.points, row.tie_breaks));
        }
        rows
    }

    /// A bye is a win of each game that it replaces, except in a knock-out, where points decide nothing.
    pub(super) fn tallies(&self) -> Vec<Tally> {
        let mut tallies = vec![Tally::default(); self.entries.len()];
        self.sides().for_each(|(player, result, _)| tallies[player].add(result, 1));
        let games = match self.schedule {
            Schedule::RoundRobin { .. } => 1,
            Schedule::Swiss { .. } => self.games_a_pairing() as i64,
            Schedule::Knockout { .. } => 0,
        };
        for &player in self.rounds.iter().flat_map(|round| &round.byes) {
            tallies[player].add(SeatResult { score: Score::Win, violated: false }, games);
        }
        tallies
    }

    /// Each ended game twice: a player, that player's result, and the opponent.
    fn sides(&self) -> impl Iterator<Item = (usize, SeatResult, usize)> {
        let ended = self.games().filter_map(|game| Some((game.players, game.results?)));
        ended.flat_map(|([one, other], results)| [(one, results[0], other), (other, results[1], one)])
    }

    /// First Buchholz in a Swiss, or the points won among the tied in a round robin. Then Sonneborn–Berger.
    fn tie_breaks(&self, tallies: &[Tally]) -> Vec<[i64; 2]> {
        let mut tie_breaks = vec![[0; 2]; tallies.len()];
        for (player, result, opponent) in self.sides() {
            let (won, opponents_points) = (result.score.points(), tallies[opponent].points);
            tie_breaks[player][0] += match self.schedule {
                Schedule::Swiss { .. } => opponents_points,
                _ if tallies[player].points == opponents_points => won,
                _ => 0,
            };
            tie_breaks[player][1] += won * opponents_points;
        }
        tie_breaks
    }

    /// How many rounds each player has come through.
    fn rounds_reached(&self, bracket: &[Vec<Match>]) -> Vec<usize> {
        let mut reached = vec![0; self.entries.len()];
        bracket.iter().flatten().filter_map(Match::winner).for_each(|winner| reached[winner] += 1);
        reached
    }
}

fn assign_places<Merit: Ord>(rows: &mut [Row], merit: impl Fn(&Row) -> Merit) {
    rows.sort_by_key(|row| Reverse(merit(row)));
    let places = places(rows.iter().map(&merit));
    rows.iter_mut().zip(places).for_each(|(row, place)| row.place = place);
}
