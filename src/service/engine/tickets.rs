//! Keeps a time-out from overtaking a command that came in time.
//!
//! A command takes a ticket before it reads the clock, and holds it until it is stored or has failed. Whoever finds a
//! deadline passed first waits for that game's tickets. Tickets are known to one instance only.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::{Engine, LiveGame};
use crate::base::GameId;
use crate::referee::{Outage, Time};
use crate::service::common::{Result, lock};

/// A commit ends within this time. A command that takes longer must not hold up the deadlines of other games.
const LONGEST_WAIT: Duration = Duration::from_secs(2);
/// Waits are rare, so they poll, and a move need not wake anybody.
const LOOK_EVERY: Duration = Duration::from_millis(5);

#[derive(Default)]
pub(super) struct Tickets(Mutex<Roll>);

#[derive(Default)]
struct Roll {
    next_number: u64,
    held: BTreeSet<(GameId, u64)>,
}

/// Dropping it hands it back.
pub(super) struct Ticket<'a> {
    tickets: &'a Tickets,
    key: (GameId, u64),
}

impl Engine {
    /// The time at which to decide a command on `game`, and the outages so far. There is a ticket if it came in time.
    pub(super) async fn check_in(&self, game: &LiveGame) -> Result<(Time, Arc<[Outage]>, Option<Ticket<'_>>)> {
        let (id, deadline) = (game.lifecycle().id, game.lifecycle().deadline);
        let ticket = self.tickets.take(id);
        let (now, outages) = self.heartbeat.now_with_outages(deadline).await?;
        if deadline.is_none_or(|deadline| now < deadline) {
            return Ok((now, outages, Some(ticket)));
        }
        drop(ticket);
        // The command waited for may fail, and then the time given back must include this wait.
        let after_waiting = async {
            self.tickets.wait_for_those_held(id).await;
            self.heartbeat.now_with_outages(deadline).await
        };
        let (now, outages) = Box::pin(after_waiting).await?;
        Ok((now, outages, None))
    }
}

impl Tickets {
    fn take(&self, game: GameId) -> Ticket<'_> {
        let mut roll = lock(&self.0);
        let key = (game, roll.next_number);
        roll.next_number += 1;
        roll.held.insert(key);
        Ticket { tickets: self, key }
    }

    /// Tickets that are taken meanwhile do not count, so a flood of requests cannot put off a time-out.
    async fn wait_for_those_held(&self, game: GameId) {
        let (earlier, started) = ((game, 0)..(game, lock(&self.0).next_number), Instant::now());
        let is_any_held = || lock(&self.0).held.range(earlier.clone()).next().is_some();
        while is_any_held() && started.elapsed() < LONGEST_WAIT {
            sleep(LOOK_EVERY).await;
        }
    }
}

impl Drop for Ticket<'_> {
    fn drop(&mut self) {
        lock(&self.tickets.0).held.remove(&self.key);
    }
}

#[cfg(test)]
mod tests {
    use std::pin::pin;

    use futures_util::FutureExt;
    use uuid::Uuid;

    use super::*;

    fn game(number: u128) -> GameId {
        GameId(Uuid::from_u128(number))
    }

    #[tokio::test]
    async fn a_wait_ends_with_the_earlier_tickets_of_its_own_game() {
        let tickets = Tickets::default();
        let (_other_games, first, second) =
            ([1, 3].map(|number| tickets.take(game(number))), tickets.take(game(2)), tickets.take(game(2)));
        let mut wait = pin!(tickets.wait_for_those_held(game(2)));
        assert!(wait.as_mut().now_or_never().is_none());
        let _later = tickets.take(game(2));

        for (ticket, ends_the_wait) in [(second, false), (first, true)] {
            drop(ticket);
            sleep(LOOK_EVERY * 2).await;
            assert_eq!(wait.as_mut().now_or_never().is_some(), ends_the_wait);
        }
    }

    #[tokio::test]
    async fn a_ticket_that_never_comes_back_is_given_up() {
        let tickets = Tickets::default();
        let _stuck = tickets.take(game(1));
        assert!(tokio::time::timeout(LONGEST_WAIT * 10, tickets.wait_for_those_held(game(1))).await.is_ok());
    }
}
