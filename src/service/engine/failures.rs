//! Appends that fail. A game that causes trouble is kept out of the shared commits, so that it harms no other.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Duration;

use quick_cache::sync::Cache;
use tokio::time::{Instant, timeout_at};

use super::Engine;
use crate::base::GameId;
use crate::referee::Time;
use crate::service::common::{Result, lock};
use crate::store::append::Append;
use crate::store::{StoreError, StoreResult};

const MOST_TROUBLED_GAMES: usize = 1024;
/// A command is answered within 2 s, however its attempts fail.
const ALL_ATTEMPTS_LIMIT: Duration = Duration::from_millis(1800);
/// Another instance may hold a game's row for as long as its own slow commit takes.
const WAIT_FOR_LOCKS: Duration = Duration::from_millis(1200);

pub(super) struct Failures {
    /// The games whose last append failed.
    troubled: Cache<GameId, ()>,
    /// The first failure at each `seq` of a game, until the database has it.
    unrecorded: Mutex<HashMap<(GameId, i32), Time>>,
}

impl Default for Failures {
    fn default() -> Self {
        Self { troubled: Cache::new(MOST_TROUBLED_GAMES), unrecorded: Mutex::default() }
    }
}

impl Failures {
    pub fn is_troubled(&self, game: GameId) -> bool {
        self.troubled.contains_key(&game)
    }

    /// `at` is when the command was decided.
    pub fn note(&self, game: GameId, after: i32, at: Time) {
        self.troubled.insert(game, ());
        lock(&self.unrecorded).entry((game, after)).or_insert(at);
    }
}

impl Engine {
    /// Appends in a statement of its own. Returns false if another change to the game came first.
    pub(super) async fn append_alone(&self, append: &Append, at: Time, started: Instant) -> StoreResult<bool> {
        let appending = async {
            loop {
                match self.events.guard_write(self.store.append_alone(append)).await {
                    Err(error) if error.was_locked_out() && started.elapsed() < WAIT_FOR_LOCKS => {}
                    appended => return appended,
                }
            }
        };
        let outcome = timeout_at(started + ALL_ATTEMPTS_LIMIT, appending).await.unwrap_or(Err(StoreError::Away));
        match &outcome {
            Ok(_) => drop(self.failures.troubled.remove(&append.game_id)),
            Err(error) => {
                self.failures.note(append.game_id, append.after, at);
                if error.is_transient() {
                    self.heartbeat.suspect_stall(at);
                }
            }
        }
        outcome.map(|appended| !appended.is_empty())
    }

    /// Writes the failures down, since any instance may be the one that finds their games' deadlines passed.
    pub(in crate::service) async fn record_failures(&self) -> Result<()> {
        let failures = lock(&self.failures.unrecorded).clone();
        let rows: Vec<_> = failures.iter().map(|(&(game, _), &at)| (game, at.into())).collect();
        self.store.record_failed_appends(&rows).await?;
        lock(&self.failures.unrecorded).retain(|key, _| !failures.contains_key(key));
        Ok(())
    }
}
