//! The server's clock. Deadlines, expiries and the times in a log all come from it.

use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use chrono::{DateTime, TimeDelta, Utc};
use uuid::{ContextV7, Timestamp, Uuid};

use super::lock;
use crate::referee::Time;

/// A smaller step of the system's time is followed at once.
const JUMP_MS: i64 = 1000;
/// A jump is believed once it has lasted this long.
const BELIEVE_AFTER: Duration = Duration::from_secs(10);

/// The system's time without its brief jumps, plus however far a test has moved it. Clones show the same time.
#[derive(Clone)]
pub struct Clock {
    believed: Arc<Mutex<Reading>>,
    ahead_ms: Arc<AtomicI64>,
    /// Keeps ids that are made within one millisecond in order. The time is that of the last id.
    id_counter: Arc<Mutex<(ContextV7, Time)>>,
}

/// The system's time, and what the monotonic clock showed at the same moment.
#[derive(Clone, Copy)]
struct Reading(Time, Instant);

impl Reading {
    fn take() -> Self {
        Self(Utc::now().into(), Instant::now())
    }

    /// The time to use for a new reading. While a jump is not believed, the monotonic clock counts on from before it.
    fn follow(&mut self, new: Self) -> Time {
        let passed = new.1.duration_since(self.1);
        let expected = self.0.plus_millis(passed.as_millis() as i64);
        if new.0.millis_since(expected).abs() > JUMP_MS && passed < BELIEVE_AFTER {
            return expected;
        }
        *self = new;
        new.0
    }
}

impl Clock {
    pub fn system() -> Self {
        let first = Reading::take();
        let id_counter = Arc::new(Mutex::new((ContextV7::new(), first.0)));
        Self { believed: Arc::new(Mutex::new(first)), ahead_ms: Arc::default(), id_counter }
    }

    pub fn now(&self) -> Time {
        let mut believed = lock(&self.believed);
        believed.follow(Reading::take()).plus_millis(self.ahead_ms.load(Ordering::Relaxed))
    }

    /// Seconds since 1970, as a JWT counts time.
    pub fn unix_seconds(&self) -> i64 {
        DateTime::from(self.now()).timestamp()
    }

    /// A UUIDv7, which starts with the present time, so that ordering by id is ordering by creation.
    pub fn new_id(&self) -> Uuid {
        let (counter, last) = &mut *lock(&self.id_counter);
        let now = self.now();
        // The counter never goes back, so it would keep the time of a clock that has since been corrected.
        if std::mem::replace(last, now).millis_since(now) > JUMP_MS {
            *counter = ContextV7::new();
        }
        let now = DateTime::from(now);
        Uuid::new_v7(Timestamp::from_unix(&*counter, now.timestamp() as u64, now.timestamp_subsec_nanos()))
    }

    /// Lets a test reach a deadline without waiting for it.
    pub fn advance(&self, by: TimeDelta) {
        self.ahead_ms.fetch_add(by.num_milliseconds(), Ordering::Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_jump_is_believed_only_once_it_has_lasted() {
        const DAY: i64 = 86_400_000;
        let start = Reading::take();
        let mut believed = start;
        // The milliseconds that have passed, the system clock's error, and the error of the time that is used.
        for (passed, error, used) in
            [(1000, DAY, 0), (3000, -DAY, 0), (4000, 0, 0), (5000, 900, 900), (14_000, DAY, 900), (15_000, DAY, DAY)]
        {
            let reading = Reading(start.0.plus_millis(passed + error), start.1 + Duration::from_millis(passed as u64));
            assert_eq!(believed.follow(reading).millis_since(start.0) - passed, used, "after {passed} ms");
        }
    }
}
