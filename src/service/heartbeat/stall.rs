//! Stalls: times in which the database answers, but moves cannot be committed.

use super::Heartbeat;
use crate::referee::Time;
use crate::service::common::lock;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Stall {
    pub since: Time,
    /// False while only a single game is known to have failed. The next beat then tries others.
    pub certain: bool,
}

impl Heartbeat {
    /// Says that an append which was decided at `since` has failed, for a reason that may hold for every game.
    pub(in crate::service) fn suspect_stall(&self, since: Time) {
        lock(&self.stall).get_or_insert(Stall { since, certain: false });
    }

    /// Says that no move could be committed since `since`. Requests are refused until a beat finds that one can.
    pub(in crate::service) fn report_stall(&self, since: Time) {
        let mut stall = lock(&self.stall);
        *stall = Some(Stall { since: stall.map_or(since, |known| known.since.min(since)), certain: true });
        self.note_away(&"moves cannot be committed");
    }

    /// Ends the stall that a beat has found to be over. Returns false if another has been reported meanwhile.
    pub(super) fn end_stall(&self, checked: Option<Stall>) -> bool {
        let mut stall = lock(&self.stall);
        stall.take_if(|stall| Some(*stall) == checked);
        let is_over = stall.is_none_or(|stall| !stall.certain);
        if is_over {
            self.note_back();
        }
        is_over
    }
}
