//! What an ended game says about how each player behaved. Lateness is kept apart from cheating.

use super::judge::judge;
use super::{AbortReason, Aborted, Status, Table};
use crate::base::Violation;
use crate::games::{Game, Seat};
use crate::rating::Conduct;

impl<G: Game> Table<G> {
    pub fn conduct(&self, seat: Seat) -> Conduct {
        let case = &self.state.lifecycle.case;
        let finished = self.state.lifecycle.status == Status::Finished;
        Conduct {
            proven: finished && (case.cheated(seat) || self.open_sheet_proves_violation(seat)),
            timed_out: finished && case.holds(seat, Violation::MissedTurn),
            aborted: self.state.lifecycle.aborted.is_some_and(|aborted| self.walked_away(seat, aborted)),
        }
    }

    /// The audit judges every open sheet, also one that nobody inspected.
    fn open_sheet_proves_violation(&self, owner: Seat) -> bool {
        let is_judged = self.state.lifecycle.is_paper() && self.state.lifecycle.is_opened(owner);
        let played = self.state.play.as_ref().zip(self.reading(owner)).filter(|_| is_judged);
        played.is_some_and(|(play, reading)| !judge(&self.state.ruleset, play, owner, reading).is_empty())
    }

    fn walked_away(&self, seat: Seat, aborted: Aborted) -> bool {
        let both_were_seated = !self.state.lifecycle.players.0.contains(&None);
        let play_had_begun = self.state.play.is_some();
        let is_own_doing = match aborted.reason {
            // Once play has begun, a player can abort only because the opponent never made the first move.
            AbortReason::Abort => !play_had_begun,
            // Before play, a forfeit may come from a removal by the group's owner.
            AbortReason::Forfeit => play_had_begun,
            AbortReason::Timeout => true,
            AbortReason::Declined => false,
        };
        both_were_seated && is_own_doing && aborted.seat.is_none_or(|own| own == seat)
    }
}
