//! Game clocks: each seat's own time for its moves and answers, and the time that its opponent gives it.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Time;
use super::messages::PlayRefusal;
use super::terms::DAY;
use crate::games::{BySeat, Seat};

/// Each seat's own time for all its moves and answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TimeControl {
    /// The time that each seat starts with. A rated game needs 60 or more.
    #[schema(minimum = 1, maximum = 1_209_600)]
    pub seconds: u32,
    /// The seconds that a seat gains after each of its moves and answers. By default 0.
    #[serde(default)]
    #[schema(minimum = 0, maximum = 86_400)]
    pub increment: u32,
}

/// Both clocks of a game. At most one of them runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clocks {
    /// For a running clock, what it showed when it was started.
    left_ms: BySeat<i64>,
    /// Whose clock runs, and from when. A grace or an outage puts that moment later than the start of the turn.
    running: Option<(Seat, Time)>,
}

impl Clocks {
    pub(super) fn new(control: TimeControl) -> Self {
        Self { left_ms: BySeat([millis(control.seconds); 2]), running: None }
    }

    pub const fn running(&self) -> Option<(Seat, Time)> {
        self.running
    }

    /// What the clocks show at `now`. A turn ends at its `deadline`, however late the server notices that.
    pub fn remaining_ms(&self, now: Time, deadline: Option<Time>) -> BySeat<i64> {
        let mut left_ms = self.left_ms;
        if let Some((seat, since)) = self.running {
            let until = deadline.map_or(now, |deadline| now.min(deadline));
            left_ms[seat] = (left_ms[seat] - until.millis_since(since).max(0)).max(0);
        }
        left_ms
    }

    /// Returns when the clock will run out.
    pub(super) fn start(&mut self, seat: Seat, since: Time) -> Time {
        self.running = Some((seat, since));
        since.plus_millis(self.left_ms[seat])
    }

    pub(super) fn stop(&mut self, now: Time, deadline: Option<Time>) {
        *self = Self { left_ms: self.remaining_ms(now, deadline), running: None };
    }

    pub(super) fn add(&mut self, seat: Seat, seconds: u32) {
        self.left_ms[seat] += millis(seconds);
    }

    /// Takes an outage out of the running turn.
    pub(super) fn skip(&mut self, outage_ms: i64) {
        self.running = self.running.map(|(seat, since)| (seat, since.plus_millis(outage_ms)));
    }
}

/// The time that one seat has been given by its opponent.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct GivenTime {
    seconds: u32,
    gifts: u32,
    /// The seconds that had neither a clock nor a running deadline to go to. They lengthen the seat's next turn.
    pub saved_seconds: u32,
}

impl GivenTime {
    /// A day in gifts of one second would make a log too large to be sent for an audit.
    const MOST_GIFTS: u32 = 1000;

    /// Whether the seat may be given `seconds` more.
    pub fn check(&self, seconds: u32) -> Result<(), PlayRefusal> {
        let left = DAY.saturating_sub(self.seconds);
        if !(1..=DAY).contains(&seconds) {
            Err(PlayRefusal::GiftSeconds)
        } else if seconds > left {
            Err(PlayRefusal::GiftsTooLong { left })
        } else if self.gifts >= Self::MOST_GIFTS {
            Err(PlayRefusal::TooManyGifts { most: Self::MOST_GIFTS })
        } else {
            Ok(())
        }
    }

    pub const fn count(&mut self, seconds: u32) {
        (self.seconds, self.gifts) = (self.seconds.saturating_add(seconds), self.gifts + 1);
    }
}

fn millis(seconds: u32) -> i64 {
    i64::from(seconds) * 1000
}
