//! The clock, and the outages that deadlines are credited with.

use std::sync::{Arc, PoisonError, RwLock};
use std::time::Duration;

use tokio::sync::Mutex;
use uuid::Uuid;

use super::{Answer, Service};
use crate::referee::{Outage, Time};
use crate::store::heartbeat::{Beat, News, Pulse};
use crate::store::{StoreError, Stored};

pub const BEAT_EVERY: Duration = Duration::from_millis(250);
/// With the pause between beats, this stays under the 2 s in which a request must learn that the database is away.
const BEAT_TIME_LIMIT: Duration = Duration::from_millis(1500);
/// A gap between beats is an outage from this length on: soon after a start or a failure, else only beyond a hiccup.
const GAP_AFTER_FAILURE_MS: i64 = 600;
const GAP_MS: i64 = 2000;
/// Nothing is decided on a beat older than this.
const FRESH_MS: i64 = 1000;
/// Changed accounts are reported for twice this long.
const NEWS_MS: i64 = 5000;

pub fn now() -> Time {
    chrono::Utc::now().into()
}

async fn in_time<T>(work: impl Future<Output = Stored<T>>) -> Stored<T> {
    tokio::time::timeout(BEAT_TIME_LIMIT, work).await.map_err(|_| StoreError::Away)?
}

#[derive(Clone)]
struct Known {
    /// Every outage up to this moment is in `outages`.
    until: Option<Time>,
    outages: Arc<[Outage]>,
    other_instance_seen: Option<Time>,
}

pub struct Uptime {
    pub instance: Uuid,
    known: RwLock<Known>,
    /// Empty at the start and after a failure.
    pulse: Mutex<Option<Pulse>>,
}

impl Uptime {
    pub fn new() -> Self {
        let known = Known { until: None, outages: Arc::new([]), other_instance_seen: None };
        Self { instance: Uuid::new_v4(), known: RwLock::new(known), pulse: Mutex::new(None) }
    }

    fn known(&self) -> Known {
        self.known.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn has_company(&self) -> bool {
        self.known().other_instance_seen.is_some_and(|seen| now().millis_since(seen) < 60_000)
    }

    pub fn note_company(&self) {
        self.known.write().unwrap_or_else(PoisonError::into_inner).other_instance_seen = Some(now());
    }
}

impl Service {
    /// The time, and every outage so far. Nobody is late unless a beat shows that we were serving at the deadline.
    pub(super) async fn moment(&self, deadline: Option<Time>) -> Answer<(Time, Arc<[Outage]>)> {
        let now = now();
        let fresh = now.plus_millis(-FRESH_MS);
        let needed = deadline.filter(|&deadline| deadline <= now).map_or(fresh, |passed| passed.max(fresh));
        let mut known = self.uptime.known();
        if known.until < Some(needed) {
            if self.store.is_away() {
                return Err(StoreError::Away.into());
            }
            Box::pin(self.beat_unless_since(Some(needed))).await?;
            known = self.uptime.known();
        }
        Ok((now, known.outages))
    }

    /// An instance that only drains takes no new connection, so that time must count as an outage.
    pub(super) async fn beat(&self) -> Answer<()> {
        if *self.stopping.borrow() {
            return Ok(());
        }
        self.beat_unless_since(None).await
    }

    async fn beat_unless_since(&self, enough: Option<Time>) -> Answer<()> {
        let mut slot = self.uptime.pulse.lock().await;
        let known = self.uptime.known();
        if enough.is_some() && known.until >= enough {
            return Ok(());
        }
        let (pulse, at, news) = match self.exchange(slot.take(), &known).await {
            Ok(beaten) => beaten,
            Err(error) => {
                self.metrics.database_up.set(0);
                if self.store.set_away(true) {
                    tracing::error!(%error, "the database is away");
                }
                return Err(StoreError::Away.into());
            }
        };
        *slot = Some(pulse);
        self.learn(&known, at, &news);
        self.metrics.database_up.set(1);
        if self.store.set_away(false) {
            tracing::info!("the database is back");
            self.relay.suspect_loss();
        }
        if news.signing_keys != self.keyring.published().keys.len() as i64 {
            self.keyring.reload(&self.store).await?;
        }
        Ok(())
    }

    async fn exchange(&self, pulse: Option<Pulse>, known: &Known) -> Stored<(Pulse, Time, News)> {
        let (mut pulse, gap) = match pulse {
            Some(pulse) => (pulse, GAP_MS),
            // Nobody waits for this beat, so it gets all the time that connecting may take.
            None if known.until.is_none() || self.store.is_away() => (self.store.pulse().await?, GAP_AFTER_FAILURE_MS),
            // The last beat was given up with the request that made it.
            None => (in_time(self.store.pulse()).await?, GAP_MS),
        };
        let at = now();
        let beat = Beat {
            instance: self.uptime.instance,
            at: at.into(),
            gap_before: at.plus_millis(-gap).into(),
            known_outages: known.outages.last().map(|outage| outage.until.into()),
        };
        let (previous, news) = in_time(pulse.beat(&beat)).await?;
        if previous.is_some_and(|instance| instance != self.uptime.instance) {
            self.uptime.note_company();
        }
        Ok((pulse, at, news))
    }

    fn learn(&self, before: &Known, at: Time, news: &News) {
        if before.until.is_some_and(|until| at.millis_since(until) > NEWS_MS) {
            self.identities.forget_all();
        }
        news.changed_accounts.iter().for_each(|&account| self.account_changed(account));
        let spans = news.outage_starts.iter().zip(&news.outage_ends);
        let mut new = spans.map(|(&from, &until)| Outage { from: from.into(), until: until.into() }).peekable();
        let mut known = self.uptime.known.write().unwrap_or_else(PoisonError::into_inner);
        if new.peek().is_some() {
            known.outages = before.outages.iter().copied().chain(new).collect();
        }
        known.until = Some(at);
    }
}
