//! Passes news of changed games between instances, outside the moves' own transactions.

use std::collections::HashMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use futures_util::StreamExt;
use tokio::sync::Notify;
use uuid::Uuid;

use super::hub::lock;
use super::{Answer, Service, now};
use crate::referee::Time;
use crate::store::Stored;
use crate::store::game_lists::GameHead;

pub const COALESCE_FOR: Duration = Duration::from_millis(5);
pub const RECONCILE_EVERY: Duration = Duration::from_secs(2);
/// How long before a look an event may be dated and still be committed after it.
pub const LAG_MS: i64 = 5000;

#[derive(Default)]
pub struct Relay {
    outbox: Mutex<HashMap<Uuid, GameHead>>,
    bell: Notify,
    loss_suspected: AtomicBool,
    reconciled_at: Mutex<Option<Time>>,
}

impl Relay {
    pub fn enqueue(&self, head: GameHead) {
        lock(&self.outbox).insert(head.id, head);
        self.bell.notify_one();
    }

    pub fn suspect_loss(&self) {
        self.loss_suspected.store(true, Ordering::Relaxed);
    }

    /// For storing new games. If that fails, or its caller hangs up, they may be committed with nobody told.
    pub async fn watch_over<T>(&self, storing: impl Future<Output = Stored<T>>) -> Stored<T> {
        let doubt = Doubt(self);
        storing.await.inspect(|_| std::mem::forget(doubt))
    }
}

struct Doubt<'a>(&'a Relay);

impl Drop for Doubt<'_> {
    fn drop(&mut self) {
        self.0.suspect_loss();
    }
}

impl Service {
    pub(super) async fn send_notices(&self) -> Answer<()> {
        self.relay.bell.notified().await;
        let heads: Vec<GameHead> = lock(&self.relay.outbox).drain().map(|(_, head)| head).collect();
        Ok(self.store.notify(self.uptime.instance, &heads).await?)
    }

    pub(super) async fn receive_notices(&self) -> Answer<()> {
        if self.store.is_away() {
            return Ok(());
        }
        let mut listener = self.store.listen().await?;
        let mut notices = std::pin::pin!(listener.notices(self.uptime.instance));
        while let Some(heads) = notices.next().await {
            if !heads.is_empty() {
                self.uptime.note_company();
            }
            heads.iter().for_each(|head| self.hub.publish(head));
        }
        Ok(())
    }

    /// Makes up for lost notices by reading the rows of what is watched. A lone, healthy instance loses none.
    pub(super) async fn reconcile(&self) -> Answer<()> {
        let started = now();
        if self.relay.loss_suspected.swap(false, Ordering::Relaxed) || self.uptime.has_company() {
            let since = lock(&self.relay.reconciled_at).unwrap_or(started).plus_millis(-LAG_MS);
            self.publish_watched(since).await.inspect_err(|_| self.relay.suspect_loss())?;
        }
        *lock(&self.relay.reconciled_at) = Some(started);
        Ok(())
    }

    async fn publish_watched(&self, since: Time) -> Answer<()> {
        let (games, accounts) = (self.hub.watched_games(), self.hub.watched_accounts());
        if !games.is_empty() {
            self.store.game_heads(&games).await?.iter().for_each(|head| self.hub.publish(head));
        }
        if !accounts.is_empty() {
            self.store.current_games(&accounts, since.into()).await?.iter().for_each(|head| self.hub.publish(head));
        }
        Ok(())
    }
}
