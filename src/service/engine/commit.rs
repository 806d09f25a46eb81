//! Group commit: the changes that arrive while one statement runs are written together by the next.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::oneshot;
use tokio::task::JoinSet;
use tokio::time::{Instant, timeout};

use super::live_game::LiveGame;
use super::{EndedGame, Engine, bot, row};
use crate::service::common::Result;
use crate::store::append::Append;
use crate::store::{Store, StoreError, StoreResult};

/// A shared commit that takes longer is a stall. This leaves time to answer 503 within 2 s.
const COMMIT_LIMIT: Duration = Duration::from_millis(1500);

pub(super) struct Job {
    append: Append,
    game: Arc<LiveGame>,
    done: oneshot::Sender<Outcome>,
}

enum Outcome {
    /// True if the change was appended, and false if another change to the game came first.
    Decided(bool),
    /// The statement was rolled back, perhaps because of another game in it.
    TryAlone(Box<Append>),
    /// The database did not answer, so the change may or may not be stored.
    Unknown,
}

impl Engine {
    /// Returns the game once the change is durable, or `None` if another change to the game was committed first.
    pub(super) async fn commit(&self, mut game: Arc<LiveGame>) -> Result<Option<Arc<LiveGame>>> {
        let Some(mut append) = Arc::make_mut(&mut game).take_append() else { return Ok(None) };
        self.keep_hooked_seats(&mut append, &game).await?;
        if !self.append(append, &game).await? {
            self.metrics.conflicts.inc();
            return Ok(None);
        }
        if row::needs_settling(game.lifecycle()) {
            // The answer waits until the game is rated. If that fails, the move still stands and the sweep tries again.
            let (done, settled) = oneshot::channel();
            self.ended_games.send(EndedGame { game: game.clone(), done }).ok();
            settled.await.ok();
        }
        Ok(Some(game))
    }

    /// Stores the append that leads to `game`, and publishes it. Returns false if another request came first.
    pub(in crate::service) async fn append(&self, append: Append, game: &Arc<LiveGame>) -> StoreResult<bool> {
        let started = Instant::now();
        let alone = if append.key.is_some() || self.failures.is_troubled(append.game_id) {
            Box::new(append)
        } else {
            let (done, outcome) = oneshot::channel();
            self.commits.push(append.game_id, Job { append, game: game.clone(), done });
            match outcome.await.unwrap_or(Outcome::Unknown) {
                Outcome::Decided(appended) => return Ok(appended),
                Outcome::TryAlone(append) => append,
                Outcome::Unknown => return Err(StoreError::Away),
            }
        };
        let appended = Box::pin(self.append_alone(&alone, game.lifecycle().at, started)).await?;
        if appended {
            self.committed(game.clone());
        }
        Ok(appended)
    }

    pub(in crate::service) fn start_lanes(self: &Arc<Self>, tasks: &mut JoinSet<()>) {
        for lane in 0..self.commit_stores.len() {
            tasks.spawn(self.clone().run_lane(lane));
        }
    }

    /// Commits the changes in one lane, on the thread that owns it. Returns only if that fails.
    async fn run_lane(self: Arc<Self>, lane: usize) {
        let (runtime, mut task) = (self.commits.runtime_of(lane).await.clone(), JoinSet::new());
        let run = async move {
            let mut last_batch = 0;
            loop {
                let (jobs, _under_way) = self.commits.next_batch(lane, last_batch).await;
                last_batch = jobs.len();
                self.commit_together(&self.commit_stores[lane], jobs).await;
            }
        };
        task.spawn_on(run, &runtime);
        task.join_next().await;
    }

    async fn commit_together(&self, store: &Store, jobs: Vec<Job>) {
        let appends: Vec<&Append> = jobs.iter().map(|job| &job.append).collect();
        let appending = self.store.unless_lost(self.events.guard_write(store.append(&appends)));
        let appended = match timeout(COMMIT_LIMIT, appending).await {
            Ok(appended) => appended.flatten().map(HashSet::<_>::from_iter),
            Err(_) => {
                let earliest = jobs.iter().map(|job| job.game.lifecycle().at).min();
                earliest.into_iter().for_each(|since| self.heartbeat.report_stall(since));
                Err(StoreError::Away)
            }
        };
        if let Err(error) = &appended {
            tracing::warn!(%error, games = jobs.len(), "a commit failed");
        }
        self.metrics.commits.inc();
        for Job { append, game, done } in jobs {
            let outcome = match &appended {
                Ok(appended) if appended.contains(&append.game_id) => {
                    self.committed(game);
                    Outcome::Decided(true)
                }
                Ok(_) => Outcome::Decided(false),
                Err(error) if error.was_rolled_back() => Outcome::TryAlone(Box::new(append)),
                Err(_) => {
                    self.failures.note(append.game_id, append.after, game.lifecycle().at);
                    Outcome::Unknown
                }
            };
            done.send(outcome).ok();
        }
    }

    /// Awaits `insert`, which stores these new games unless it returns false, and then publishes them.
    pub(in crate::service) async fn store_new(
        &self,
        games: &[Arc<LiveGame>],
        insert: impl Future<Output = StoreResult<bool>>,
    ) -> Result<bool> {
        let stored = self.events.guard_write(insert).await?;
        if stored {
            games.iter().for_each(|game| self.committed(game.clone()));
        }
        Ok(stored)
    }

    /// Caches a committed game, wakes its streams, and asks the built-in player to move if it is its turn.
    fn committed(&self, game: Arc<LiveGame>) {
        let (head, bot_is_awaited) = (row::head(game.lifecycle()), bot::is_awaited(&game.table));
        self.metrics.events.inc_by(game.recent.events.len() as u64);
        self.games.insert(head.id, game);
        self.events.publish(head);
        if bot_is_awaited {
            self.request_bot_turn(head.id);
        }
    }
}
