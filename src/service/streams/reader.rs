//! What streams and long polls share: counting towards the caps on open streams, and waiting for news.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, sleep_until};

use super::Streams;
use super::messages::StreamRefusal;
use crate::base::{AccountId, Refusal};
use crate::service::accounts::Caller;
use crate::service::common::{Result, limits, lock};

pub const KEEP_ALIVE: Duration = Duration::from_secs(10);

pub const AFTER_FAILURE: Duration = Duration::from_secs(1);

const MOST_READERS: i64 = 50_000;

/// Counts as one open stream, of the instance and of its account, until it is dropped.
pub struct Reader {
    pub streams: Arc<Streams>,
    account: Option<AccountId>,
}

impl Reader {
    pub fn admit(streams: &Arc<Streams>, viewer: Option<&Caller>) -> Result<Self> {
        if streams.metrics.streams.get() >= MOST_READERS {
            return Err(Refusal::from(StreamRefusal::TooManyStreams).retry_after(5));
        }
        let account = viewer.map(Caller::id).filter(|_| streams.limits.enforced);
        if let Some(account) = account {
            let mut readers = lock(&streams.readers);
            let open = readers.entry(account).or_default();
            limits::STREAMS.check(*open)?;
            *open += 1;
        }
        streams.metrics.streams.inc();
        Ok(Self { streams: streams.clone(), account })
    }

    /// Waits for `news`, at most until `until`. Returns false if the server is shutting down.
    pub async fn wait(&self, news: impl Future, until: Instant) -> bool {
        tokio::select! {
            biased;
            () = self.streams.shutdown.wait() => false,
            _ = news => true,
            () = sleep_until(until) => true,
        }
    }
}

impl Drop for Reader {
    fn drop(&mut self) {
        self.streams.metrics.streams.dec();
        let mut readers = lock(&self.streams.readers);
        if let Some((account, open)) = self.account.and_then(|account| Some((account, readers.get_mut(&account)?))) {
            *open -= 1;
            if *open == 0 {
                readers.remove(&account);
            }
        }
    }
}
