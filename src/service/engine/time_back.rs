//! Gives back the time that one game has lost to the server. Time that all games lose is an outage.

use std::sync::Arc;
use std::time::Duration;

use super::{Engine, LiveGame};
use crate::referee::kinds::with_table;
use crate::referee::{Lifecycle, Outage, Time};
use crate::service::common::Result;
use crate::service::heartbeat::merged;

/// A wait for a commit is worth an event once it has taken a twentieth of the next player's time, within these bounds.
const NOTICEABLE_WAIT_MS: (i64, i64) = (100, 750);

/// Whether a commit that took this long has cost the next player time. It has not if the command left the clock running.
pub(super) fn is_worth_giving_back(waited: Duration, before: &Lifecycle, after: &Lifecycle) -> bool {
    let (least, most) = NOTICEABLE_WAIT_MS;
    if let Some(running) = after.clocks.and_then(|clocks| clocks.running()) {
        // On a clock the waits add up, so the lower bound holds. The deadline does not tell whether a turn has begun: it
        // stays the same when a player moves twice in a row without an increment.
        let started = before.clocks.and_then(|clocks| clocks.running()) != Some(running);
        return started && waited.as_millis() as i64 >= least;
    }
    let started = after.deadline.filter(|_| after.deadline != before.deadline);
    started
        .is_some_and(|deadline| waited.as_millis() as i64 >= (deadline.millis_since(after.at) / 20).clamp(least, most))
}

impl Engine {
    /// Extends the deadline by the time that the last event waited for its commit. The event stands even if this fails.
    pub(super) async fn give_back_wait(&self, game: Arc<LiveGame>, waited: Duration) -> Arc<LiveGame> {
        let lifecycle = game.lifecycle();
        let wait = Outage { from: lifecycle.at, until: lifecycle.at.plus_millis(waited.as_millis() as i64) };
        let mut extended = LiveGame::clone(&game);
        if with_table!(&mut extended.table, table => table.tick(wait.until, &[wait])).is_err() {
            return game;
        }
        self.commit(Arc::new(extended)).await.ok().flatten().unwrap_or(game)
    }

    /// `outages`, and if the deadline has passed, also the time since a command in this game could not be stored.
    pub(super) async fn lost_time(&self, game: &LiveGame, now: Time, outages: Arc<[Outage]>) -> Result<Arc<[Outage]>> {
        let lifecycle = game.lifecycle();
        if lifecycle.deadline.is_none_or(|deadline| now < deadline) {
            return Ok(outages);
        }
        self.record_failures().await?;
        let failed = self.store.first_failed_append(lifecycle.id, lifecycle.at.into()).await?.map(Time::from);
        Ok(match failed.filter(|&from| from < now) {
            Some(from) => merged(&outages, &[Outage { from, until: now }]),
            None => outages,
        })
    }
}
