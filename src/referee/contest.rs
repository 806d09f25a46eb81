//! What an ended game counts as, in standings and in ratings.

use serde::{Deserialize, Serialize};

use super::kinds::HostedGame;
use super::{Lifecycle, State, Status};
use crate::base::AccountId;
use crate::games::{Outcome, Seat};
use crate::rating::{Board, Score, SeatResult};

/// All that the ratings take from a game, by seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contest {
    /// Each player, and the leaderboard on which the game counts for them.
    pub sides: [(AccountId, Board); 2],
    pub scores: [Score; 2],
}

impl Lifecycle {
    /// The seat's result, if the game counts. An aborted game counts only if the players were paired, and is then a
    /// loss for whoever did not turn up.
    pub fn seat_result(&self, seat: Seat) -> Option<SeatResult> {
        let won = match (self.status, self.result, self.aborted) {
            (Status::Finished, Some(result), _) if result.outcome == Outcome::Draw => None,
            (Status::Finished, Some(result), _) => Some(result.winner == Some(seat)),
            (_, _, Some(aborted)) if self.terms.paired => Some(aborted.seat == Some(seat.other())),
            _ => return None,
        };
        let score = won.map_or(Score::Draw, |won| if won { Score::Win } else { Score::Loss });
        Some(SeatResult { score, violated: self.violated(seat) })
    }

    pub fn counts_for_rating(&self) -> bool {
        self.status == Status::Finished && self.is_rated()
    }
}

impl<G: HostedGame> State<G> {
    /// Nothing, unless the game counts for the ratings.
    pub fn contest(&self) -> Option<Contest> {
        let lifecycle = Some(&self.lifecycle).filter(|lifecycle| lifecycle.counts_for_rating())?;
        let [zero, one] = Seat::BOTH.map(|seat| {
            let board = G::wrap_rules(self.ruleset.rules).board(self.owners().any(|owner| owner == seat));
            Some(((lifecycle.players[seat]?, board), lifecycle.seat_result(seat)?.score))
        });
        let (zero, one) = zero.zip(one)?;
        Some(Contest { sides: [zero.0, one.0], scores: [zero.1, one.1] })
    }
}
