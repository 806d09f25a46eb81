//! The heartbeat: a row that every instance updates four times a second.
//!
//! A gap between beats is an outage, and its length is added to every deadline, so that nobody loses on time while
//! the server is down. Each beat also returns the accounts and signing keys that have changed.

use std::sync::{Arc, PoisonError, RwLock};
use std::time::Duration;

use tokio::sync::Mutex;

use crate::referee::{Outage, Time};
use crate::service::accounts::{Accounts, Keyring};
use crate::service::common::{Clock, Context, Metrics, Result, Shutdown, while_available};
use crate::service::events::Events;
use crate::store::heartbeat::{HeartbeatConnection, HeartbeatWrite, RecentChanges};
use crate::store::{Store, StoreError, StoreResult};

pub const BEAT_EVERY: Duration = Duration::from_millis(250);
/// A request must learn within 2 s that the database is unreachable. This limit plus `BEAT_EVERY` stays under that.
const BEAT_TIME_LIMIT: Duration = Duration::from_millis(1500);
/// After a start or a failed beat, a gap of this length is an outage.
const GAP_AFTER_FAILURE_MS: i64 = 600;
/// While beats succeed, a gap must be this long to count as an outage, so that a brief delay does not.
const GAP_MS: i64 = 2000;
/// A move is decided only if the last beat is at most this old. With an older one, the instance might not know of a
/// recent outage yet.
const FRESH_MS: i64 = 1000;
/// Beats report a changed account for 10 s. After a gap between beats of more than half that, a change may have been
/// missed, so the cache of accounts is cleared.
const NEWS_MS: i64 = 5000;

async fn in_time<T>(work: impl Future<Output = StoreResult<T>>) -> StoreResult<T> {
    tokio::time::timeout(BEAT_TIME_LIMIT, work).await.map_err(|_| StoreError::Away)?
}

/// The outages so far.
#[derive(Clone, Default)]
struct History {
    /// The time of the last beat. Every outage before it is in `outages`.
    until: Option<Time>,
    outages: Arc<[Outage]>,
}

pub struct Heartbeat {
    store: Store,
    clock: Clock,
    metrics: Arc<Metrics>,
    shutdown: Shutdown,
    accounts: Arc<Accounts>,
    events: Arc<Events>,
    keyring: Arc<Keyring>,
    history: RwLock<History>,
    /// The heartbeat's own connection. It is absent at the start and after a failure.
    pulse: Mutex<Option<HeartbeatConnection>>,
}

impl Heartbeat {
    pub(super) fn new(
        Context { store, clock, metrics, shutdown, .. }: Context,
        accounts: Arc<Accounts>,
        events: Arc<Events>,
        keyring: Arc<Keyring>,
    ) -> Self {
        Self {
            store,
            clock,
            metrics,
            shutdown,
            accounts,
            events,
            keyring,
            history: RwLock::default(),
            pulse: Mutex::default(),
        }
    }

    pub async fn check_ready(&self) -> Result<()> {
        Ok(self.store.ping().await?)
    }

    /// Runs `work`, but gives it up with the code `unavailable` if a beat fails meanwhile.
    pub fn while_available<T>(&self, work: impl Future<Output = T>) -> impl Future<Output = Result<T>> {
        while_available(&self.store, work)
    }

    fn history(&self) -> History {
        self.history.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// The current time, and every outage so far. If `deadline` has passed, this first makes sure that there has been a
    /// beat since then, so that nobody loses on time because of an outage that is not recorded yet.
    pub(super) async fn now_with_outages(&self, deadline: Option<Time>) -> Result<(Time, Arc<[Outage]>)> {
        let now = self.clock.now();
        let fresh = now.plus_millis(-FRESH_MS);
        let needed = deadline.filter(|&deadline| deadline <= now).map_or(fresh, |passed| passed.max(fresh));
        let mut known = self.history();
        if known.until < Some(needed) {
            if self.store.is_away() {
                return Err(StoreError::Away.into());
            }
            Box::pin(self.beat_unless_since(Some(needed))).await?;
            known = self.history();
        }
        Ok((now, known.outages))
    }

    /// Does nothing while shutting down. The instance takes no new connections then, so that time must count as an outage.
    pub(super) async fn beat(&self) -> Result<()> {
        if self.shutdown.has_begun() {
            return Ok(());
        }
        self.beat_unless_since(None).await
    }

    async fn beat_unless_since(&self, enough: Option<Time>) -> Result<()> {
        let mut slot = self.pulse.lock().await;
        let known = self.history();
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
            self.events.suspect_loss();
        }
        if news.signing_keys != self.keyring.published().keys.len() as i64 {
            self.keyring.reload().await?;
        }
        Ok(())
    }

    async fn exchange(
        &self,
        pulse: Option<HeartbeatConnection>,
        known: &History,
    ) -> StoreResult<(HeartbeatConnection, Time, RecentChanges)> {
        let (mut pulse, gap) = match pulse {
            Some(pulse) => (pulse, GAP_MS),
            // Requests are being refused anyway, so connecting may take as long as it needs.
            None if known.until.is_none() || self.store.is_away() => (self.store.pulse().await?, GAP_AFTER_FAILURE_MS),
            // The last beat was made by a request whose caller hung up, and the connection was dropped with it.
            None => (in_time(self.store.pulse()).await?, GAP_MS),
        };
        let at = self.clock.now();
        let beat = HeartbeatWrite {
            instance: self.events.instance,
            at: at.into(),
            gap_before: at.plus_millis(-gap).into(),
            known_outages: known.outages.last().map(|outage| outage.until.into()),
        };
        let (previous, news) = in_time(pulse.beat(&beat)).await?;
        if previous.is_some_and(|instance| instance != self.events.instance) {
            self.events.note_other_instance();
        }
        Ok((pulse, at, news))
    }

    fn learn(&self, before: &History, at: Time, news: &RecentChanges) {
        if before.until.is_some_and(|until| at.millis_since(until) > NEWS_MS) {
            self.accounts.forget_all();
        }
        news.changed_accounts.iter().for_each(|&account| self.accounts.account_changed(account));
        let spans = news.outage_starts.iter().zip(&news.outage_ends);
        let mut new = spans.map(|(&from, &until)| Outage { from: from.into(), until: until.into() }).peekable();
        let mut known = self.history.write().unwrap_or_else(PoisonError::into_inner);
        if new.peek().is_some() {
            known.outages = before.outages.iter().copied().chain(new).collect();
        }
        known.until = Some(at);
    }
}
