//! Group commit: the changes that arrive while one statement runs are written together by the next.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures_util::future::join_all;
use tokio::sync::{Notify, oneshot};
use tokio::time::{Instant, timeout};

use super::live_game::LiveGame;
use super::{EndedGame, Engine, bot, row};
use crate::base::GameId;
use crate::service::common::{Result, lock};
use crate::store::append::Append;
use crate::store::{StoreError, StoreResult};

const MOST_IN_ONE_COMMIT: usize = 256;
/// How many statements may run at once. With two, one can execute while the other waits for the disk.
pub const LANES: usize = 2;
/// A statement's fixed cost equals that of several moves, so a second statement runs alongside the first only once this
/// many changes are waiting.
const WORTH_A_SECOND_LANE: usize = 16;
/// A shared commit that takes longer is a stall. This leaves time to answer 503 within 2 s.
const COMMIT_LIMIT: Duration = Duration::from_millis(1500);

struct Job {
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

/// The changes that wait for a commit.
#[derive(Default)]
pub(super) struct CommitQueue {
    state: Mutex<Waiting>,
    bell: Notify,
}

#[derive(Default)]
struct Waiting {
    jobs: Vec<Job>,
    busy_lanes: usize,
    /// The games in the lanes. A second change to one of them would only wait for its lock, and hold up its whole batch.
    under_way: HashSet<GameId>,
}

impl Waiting {
    fn is_ready(&self) -> bool {
        self.busy_lanes < LANES && self.jobs.len() >= if self.busy_lanes == 0 { 1 } else { WORTH_A_SECOND_LANE }
    }
}

impl CommitQueue {
    fn push(&self, job: Job) {
        let mut waiting = lock(&self.state);
        waiting.jobs.push(job);
        if waiting.is_ready() {
            drop(waiting);
            self.bell.notify_one();
        }
    }

    /// Takes a batch if a lane may start. A change to a game that is already under way stays in the queue.
    fn take_batch(&self) -> Option<Vec<Job>> {
        let waiting = &mut *lock(&self.state);
        if !waiting.is_ready() {
            return None;
        }
        let free = waiting.jobs.extract_if(.., |job| waiting.under_way.insert(job.append.game_id));
        let batch: Vec<Job> = free.take(MOST_IN_ONE_COMMIT).collect();
        waiting.busy_lanes += usize::from(!batch.is_empty());
        Some(batch).filter(|batch| !batch.is_empty())
    }

    fn end_batch(&self, games: &[GameId]) {
        let mut waiting = lock(&self.state);
        waiting.busy_lanes -= 1;
        for game in games {
            waiting.under_way.remove(game);
        }
    }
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

    async fn append(&self, append: Append, game: &Arc<LiveGame>) -> StoreResult<bool> {
        let started = Instant::now();
        let alone = if append.key.is_some() || self.failures.is_troubled(append.game_id) {
            Box::new(append)
        } else {
            let (done, outcome) = oneshot::channel();
            self.commits.push(Job { append, game: game.clone(), done });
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

    pub(in crate::service) async fn run_commits(&self) {
        join_all((0..LANES).map(|_| self.run_lane())).await;
    }

    async fn run_lane(&self) {
        loop {
            while let Some(batch) = self.commits.take_batch() {
                let games: Vec<GameId> = batch.iter().map(|job| job.append.game_id).collect();
                self.commit_together(batch).await;
                self.commits.end_batch(&games);
            }
            self.commits.bell.notified().await;
        }
    }

    async fn commit_together(&self, jobs: Vec<Job>) {
        let appends: Vec<&Append> = jobs.iter().map(|job| &job.append).collect();
        let appending = self.store.unless_lost(self.events.guard_write(self.commit_store.append(&appends)));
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
