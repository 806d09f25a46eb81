//! The heartbeat: a row that every instance updates four times a second.
//!
//! A gap between beats is an outage, and its length is added to every deadline, so that nobody loses on time while
//! the server is down or cannot store moves. Each beat also returns the accounts and signing keys that have changed.

mod history;
mod stall;

use std::fmt::Display;
use std::sync::{Arc, PoisonError, RwLock};
use std::time::Duration;

use tokio::sync::Mutex;

use crate::referee::{Outage, Time};
use crate::service::accounts::{Accounts, Keyring};
use crate::service::common::{Clock, Context, Metrics, Result, Shutdown, lock, while_available};
use crate::service::events::Events;
use crate::store::heartbeat::{HeartbeatConnection, HeartbeatWrite, RecentChanges};
use crate::store::{Store, StoreError, StoreResult};
use history::History;
pub(super) use history::merged;
use stall::Stall;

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
/// The clocks of two instances may differ by this much. A time further ahead was written by a clock that had jumped.
const SKEW_MS: i64 = 5000;

async fn in_time<T>(work: impl Future<Output = StoreResult<T>>) -> StoreResult<T> {
    tokio::time::timeout(BEAT_TIME_LIMIT, work).await.map_err(|_| StoreError::Away)?
}

/// What one beat has found out.
struct Beat {
    at: Time,
    /// The time of the beat before it, by any instance.
    last_at: Option<Time>,
    news: RecentChanges,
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
    stall: std::sync::Mutex<Option<Stall>>,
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
            stall: std::sync::Mutex::default(),
            pulse: Mutex::default(),
        }
    }

    pub async fn check_ready(&self) -> Result<()> {
        if lock(&self.stall).is_some() && !self.store.is_away() {
            self.beat().await?;
        }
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
        if !known.covers(needed, now) {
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
        if enough.is_some_and(|enough| known.covers(enough, self.clock.now())) {
            return Ok(());
        }
        let stall = *lock(&self.stall);
        let exchange = async {
            let (mut pulse, gap) = self.connect(slot.take(), &known).await?;
            let is_stalled = stall.is_some() && self.is_stalled(&mut pulse).await?;
            let stalled_since = stall.filter(|stall| stall.certain || is_stalled).map(|stall| stall.since);
            let beat = in_time(self.write(&mut pulse, gap, stalled_since, &known)).await?;
            *slot = Some(pulse);
            StoreResult::Ok((beat, stalled_since.filter(|_| is_stalled)))
        };
        let (beat, still_stalled) = exchange.await.map_err(|error| {
            self.note_away(&error);
            StoreError::Away
        })?;
        self.learn(&known, &beat);
        if let Some(since) = still_stalled {
            self.report_stall(since);
        }
        if still_stalled.is_some() || !self.end_stall(stall) {
            return Err(StoreError::Away.into());
        }
        if beat.news.signing_keys != self.keyring.published().keys.len() as i64 {
            self.keyring.reload().await?;
        }
        Ok(())
    }

    /// The connection, and how long a gap before its next beat is an outage.
    async fn connect(
        &self,
        pulse: Option<HeartbeatConnection>,
        known: &History,
    ) -> StoreResult<(HeartbeatConnection, i64)> {
        Ok(match pulse {
            Some(pulse) => (pulse, GAP_MS),
            // Requests are being refused anyway, so connecting may take as long as it needs.
            None if known.until.is_none() || self.store.is_away() => (self.store.pulse().await?, GAP_AFTER_FAILURE_MS),
            // The last beat was made by a request whose caller hung up, and the connection was dropped with it.
            None => (in_time(self.store.pulse()).await?, GAP_MS),
        })
    }

    async fn is_stalled(&self, pulse: &mut HeartbeatConnection) -> StoreResult<bool> {
        let tried = in_time(async { Ok(pulse.try_appending().await) }).await?;
        Ok(tried.is_err_and(|error| error.is_transient()))
    }

    async fn write(
        &self,
        pulse: &mut HeartbeatConnection,
        gap: i64,
        stalled_since: Option<Time>,
        known: &History,
    ) -> StoreResult<Beat> {
        let at = self.clock.now();
        let beat = HeartbeatWrite {
            instance: self.events.instance,
            at: at.into(),
            gap_before: at.plus_millis(-gap).into(),
            stalled_since: stalled_since.map(Into::into),
        };
        let previous = pulse.beat(&beat).await?;
        if previous.last_instance.is_some_and(|instance| instance != self.events.instance) {
            self.events.note_other_instance();
        }
        let (mut last_at, now) = (previous.last_at.map(Time::from), self.clock.now());
        if let Some(ahead) = last_at.take_if(|last_at| last_at.millis_since(now) > SKEW_MS) {
            tracing::warn!(%ahead, "a clock was ahead, so what it recorded about later times is taken back");
            pulse.rewind(now.into()).await?;
        }
        Ok(Beat { at, last_at, news: pulse.recent_changes(known.settled_until(at).map(Into::into)).await? })
    }

    fn learn(&self, before: &History, Beat { at, last_at, news }: &Beat) {
        if before.until.is_some_and(|until| at.millis_since(until).abs() > NEWS_MS) {
            self.accounts.forget_all();
        }
        news.changed_accounts.iter().for_each(|&account| self.accounts.account_changed(account));
        let history = before.after_beat(*at, news);
        // Behind a pooler a fail-over may break no connection. It shows in a lost beat, or in another instance's outage.
        let may_have_failed_over = *last_at < before.until || history.outages.len() > before.outages.len();
        *self.history.write().unwrap_or_else(PoisonError::into_inner) = history;
        if may_have_failed_over {
            self.doubt_caches();
        }
    }

    fn note_away(&self, cause: &dyn Display) {
        self.metrics.database_up.set(0);
        if self.store.set_away(true) {
            tracing::error!(error = %cause, "the database is away");
        }
    }

    fn note_back(&self) {
        self.metrics.database_up.set(1);
        if self.store.set_away(false) {
            tracing::info!("the database is back");
            self.doubt_caches();
        }
    }

    /// The database may now be a standby that lacks the last commits.
    fn doubt_caches(&self) {
        self.accounts.forget_all();
        self.events.doubt_history();
    }
}
