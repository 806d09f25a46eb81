//! Passes news of changed games between instances with `NOTIFY`, outside the transaction of any move.
//!
//! A notice can be lost, so the rows of the watched games are also read at intervals. That is called reconciling.

use std::collections::HashMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use futures_util::StreamExt;
use tokio::sync::Notify;

use super::Events;
use crate::base::GameId;
use crate::referee::Time;
use crate::service::common::{Result, lock};
use crate::store::StoreResult;
use crate::store::game_lists::{GameHead, HEADS_IN_A_PAGE};

pub const COALESCE_FOR: Duration = Duration::from_millis(5);
const RECONCILE_EVERY: Duration = Duration::from_secs(2);
/// Behind a pooler there are no notices, so reconciling brings all the news of other instances.
const RECONCILE_WITHOUT_NOTICES_EVERY: Duration = Duration::from_millis(250);
/// The most time that is expected between an event's timestamp and its commit. Reads by time go back this far.
pub const LAG_MS: i64 = 5000;

#[derive(Default)]
pub(super) struct RelayState {
    outbox: Mutex<HashMap<GameId, GameHead>>,
    bell: Notify,
    loss_suspected: AtomicBool,
    reconciled_at: Mutex<Option<Time>>,
}

/// Calls `suspect_loss` when it is dropped, which covers a future that is cancelled in the middle of a write.
struct LossGuard<'a>(&'a Events);

impl Drop for LossGuard<'_> {
    fn drop(&mut self) {
        self.0.suspect_loss();
    }
}

impl Events {
    pub(super) fn queue_notice(&self, head: GameHead) {
        if self.store.carries_notices() {
            lock(&self.relay.outbox).insert(head.id, head);
            self.relay.bell.notify_one();
        }
    }

    /// Says that a change may have been committed and not published, so that the next reconciliation looks for it.
    pub(in crate::service) fn suspect_loss(&self) {
        self.relay.loss_suspected.store(true, Ordering::Relaxed);
    }

    /// Awaits a write. If it fails or its caller hangs up, it may still have been committed, so a loss is suspected.
    pub(in crate::service) async fn guard_write<T>(
        &self,
        write: impl Future<Output = StoreResult<T>>,
    ) -> StoreResult<T> {
        let guard = LossGuard(self);
        write.await.inspect(|_| std::mem::forget(guard))
    }

    pub(in crate::service) async fn send_notices(&self) -> Result<()> {
        self.relay.bell.notified().await;
        let heads: Vec<GameHead> = lock(&self.relay.outbox).drain().map(|(_, head)| head).collect();
        Ok(self.store.notify(self.instance, &heads).await?)
    }

    pub(in crate::service) async fn receive_notices(&self) -> Result<()> {
        if self.store.is_away() || !self.store.carries_notices() {
            return Ok(());
        }
        let mut listener = self.store.listen().await?;
        let mut notices = std::pin::pin!(listener.notices(self.instance));
        while let Some(heads) = notices.next().await {
            if !heads.is_empty() {
                self.note_other_instance();
            }
            heads.iter().for_each(|head| self.hub.publish(head));
        }
        Ok(())
    }

    pub(in crate::service) fn reconcile_every(&self) -> Duration {
        if self.store.carries_notices() { RECONCILE_EVERY } else { RECONCILE_WITHOUT_NOTICES_EVERY }
    }

    /// Makes up for lost notices by reading the rows of the watched games and accounts. An instance skips this if it
    /// runs alone and suspects no loss.
    pub(in crate::service) async fn reconcile(&self) -> Result<()> {
        let started = self.clock.now();
        if self.relay.loss_suspected.swap(false, Ordering::Relaxed) || self.has_other_instances() {
            let since = lock(&self.relay.reconciled_at).unwrap_or(started).plus_millis(-LAG_MS);
            self.publish_watched(since).await.inspect_err(|_| self.suspect_loss())?;
        }
        *lock(&self.relay.reconciled_at) = Some(started);
        Ok(())
    }

    async fn publish_watched(&self, since: Time) -> Result<()> {
        let (games, accounts) = (self.hub.watched_games(), self.hub.watched_accounts());
        if !games.is_empty() {
            self.store.game_heads(&games).await?.iter().for_each(|head| self.hub.publish(head));
        }
        let mut next = (!accounts.is_empty()).then(GameId::default);
        while let Some(after) = next {
            let heads = self.store.current_games(&accounts, since.into(), after).await?;
            heads.iter().for_each(|head| self.hub.publish(head));
            next = heads.get(HEADS_IN_A_PAGE - 1).map(|last| last.id);
        }
        Ok(())
    }
}
