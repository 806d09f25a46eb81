//! A command that arrives before its deadline is in time, however long the server then takes over it.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::tickets::Ticket;
use super::{Engine, LiveGame};
use crate::base::GameId;
use crate::referee::kinds::with_table;
use crate::referee::{Outage, Time};
use crate::service::common::Result;
use crate::store::StoreError;

/// How long a time-out waits for earlier commands. It holds up the sweep, and so the time-outs of other games.
const LONGEST_WAIT: Duration = Duration::from_secs(2);
/// Such waits are rare, so they poll, and a move need not wake anybody.
const LOOK_EVERY: Duration = Duration::from_millis(5);

/// A command under way. Until it is dropped or found late, the game's time-out waits for it.
pub(super) struct Arrival<'a> {
    at: Time,
    ticket: Option<Ticket<'a>>,
}

/// When a command is taken to be made.
pub(super) struct Moment {
    pub now: Time,
    pub outages: Arc<[Outage]>,
    /// How far `now` lies behind the clock.
    pub behind: Duration,
}

impl Engine {
    pub(super) fn arrive(&self, game: GameId) -> Arrival<'_> {
        // The ticket comes first, so whoever reads a later time sees it.
        let ticket = Some(self.tickets.take(game));
        Arrival { at: self.clock.now(), ticket }
    }

    /// The present, or the command's arrival if the deadline has passed since then.
    pub(super) async fn moment_of<'a>(&'a self, arrival: &mut Arrival<'a>, game: &LiveGame) -> Result<Moment> {
        let lifecycle = game.lifecycle();
        let (now, outages) = self.heartbeat.now_with_outages(lifecycle.deadline).await?;
        let is_past = lifecycle.deadline.is_some_and(|deadline| now >= deadline);
        let made_at = if is_past { arrival.at.max(lifecycle.at).min(now) } else { now };
        if is_past && with_table!(&game.table, table => table.is_due(made_at, &outages)) {
            // Otherwise two late commands would wait for each other.
            arrival.ticket = None;
            return Box::pin(self.moment_after_earlier_commands(lifecycle.id, lifecycle.deadline)).await;
        }
        arrival.ticket.get_or_insert_with(|| self.tickets.take(lifecycle.id));
        Ok(Moment { now: made_at, outages, behind: Duration::from_millis(now.millis_since(made_at) as u64) })
    }

    async fn moment_after_earlier_commands(&self, game: GameId, deadline: Option<Time>) -> Result<Moment> {
        let (is_any_under_way, started) = (self.tickets.watch(game), Instant::now());
        // A change stays in its lane even if its caller has hung up.
        while (is_any_under_way() || self.commits.holds(game)) && started.elapsed() < LONGEST_WAIT {
            sleep(LOOK_EVERY).await;
        }
        if started.elapsed() >= LONGEST_WAIT && self.commits.holds(game) {
            return Err(StoreError::Away.into());
        }
        // One of those commands may have failed, and then the time given back must include this wait.
        let (now, outages) = self.heartbeat.now_with_outages(deadline).await?;
        Ok(Moment { now, outages, behind: Duration::ZERO })
    }
}
