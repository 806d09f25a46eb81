//! The server's clock. Deadlines, expiries and the times in a log all come from it.

use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Arc, Mutex};

use chrono::{DateTime, TimeDelta, Utc};
use uuid::{ContextV7, Timestamp, Uuid};

use crate::referee::Time;

/// The system's time, plus however far a test has moved it. Clones show the same time.
#[derive(Clone)]
pub struct Clock {
    ahead_ms: Arc<AtomicI64>,
    /// Keeps ids that are made within one millisecond in order.
    id_counter: Arc<Mutex<ContextV7>>,
}

impl Clock {
    pub fn system() -> Self {
        Self { ahead_ms: Arc::default(), id_counter: Arc::new(Mutex::new(ContextV7::new())) }
    }

    pub fn now(&self) -> Time {
        Time::from(Utc::now()).plus_millis(self.ahead_ms.load(Ordering::Relaxed))
    }

    /// Seconds since 1970, as a JWT counts time.
    pub fn unix_seconds(&self) -> i64 {
        DateTime::from(self.now()).timestamp()
    }

    /// A UUIDv7, which starts with the present time, so that ordering by id is ordering by creation.
    pub fn new_id(&self) -> Uuid {
        let now = DateTime::from(self.now());
        Uuid::new_v7(Timestamp::from_unix(&*self.id_counter, now.timestamp() as u64, now.timestamp_subsec_nanos()))
    }

    /// Lets a test reach a deadline without waiting for it.
    pub fn advance(&self, by: TimeDelta) {
        self.ahead_ms.fetch_add(by.num_milliseconds(), Ordering::Relaxed);
    }
}
