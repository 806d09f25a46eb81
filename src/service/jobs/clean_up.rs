//! Upkeep that is not urgent.

use std::sync::Arc;

use chrono::TimeDelta;

use crate::service::accounts::SESSION_IDLE_SECONDS;
use crate::service::common::{Clock, Context, Result};
use crate::service::engine::{load_game, row};
use crate::service::events::Events;
use crate::service::matchmaking::Matchmaking;
use crate::store::Store;

const STALE_ROWS_AT_ONCE: i64 = 100;

pub struct CleanUp {
    store: Store,
    clock: Clock,
    events: Arc<Events>,
    matchmaking: Arc<Matchmaking>,
}

impl CleanUp {
    pub(in crate::service) fn new(
        Context { store, clock, .. }: Context,
        events: Arc<Events>,
        matchmaking: Arc<Matchmaking>,
    ) -> Self {
        Self { store, clock, events, matchmaking }
    }

    pub(in crate::service) async fn run(&self) -> Result<()> {
        // An open account stream keeps its player's seeks from expiring.
        self.matchmaking.keep_seeks_alive(&self.events.hub.watched_accounts()).await?;
        self.store.merge_rating_bands().await?;
        Ok(self.store.remove_expired(self.clock.now().into(), TimeDelta::seconds(SESSION_IDLE_SECONDS.into())).await?)
    }

    /// Release 0.1.0 did not store what a game adds to `fair_play`. This works that out from the logs of its games.
    pub(super) async fn backfill_fair_play(&self) -> Result<()> {
        loop {
            let mut records = Vec::new();
            for id in self.store.games_with_stale_marks(STALE_ROWS_AT_ONCE).await? {
                records.push((id, row::seat_records(&load_game(&self.store, id, None).await?.table)));
            }
            if records.is_empty() {
                return Ok(());
            }
            self.store.replace_stale_marks(&records).await?;
        }
    }
}
