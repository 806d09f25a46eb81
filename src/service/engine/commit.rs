//! Group commit: the changes that arrive while one statement runs are written together by the next.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use futures_util::future::join_all;
use tokio::sync::{Notify, oneshot};

use super::live_game::LiveGame;
use super::{EndedGame, Engine, bot, row};
use crate::service::common::{Result, lock};
use crate::store::append::Append;
use crate::store::{StoreError, StoreResult};

const MOST_IN_ONE_COMMIT: usize = 256;
/// How many statements may run at once. With two, one can execute while the other waits for the disk.
pub const LANES: usize = 2;
/// A statement's fixed cost equals that of several moves, so a second statement runs alongside the first only once this
/// many changes are waiting.
const WORTH_A_SECOND_LANE: usize = 16;

struct Job {
    append: Append,
    game: Arc<LiveGame>,
    /// Receives true if the change was appended, and false if another change to the game came first.
    done: oneshot::Sender<Result<bool>>,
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

    /// Takes a batch if a lane may start. A batch has at most one change for each game; further ones stay in the queue.
    fn take_batch(&self) -> Option<Vec<Job>> {
        let (mut waiting, mut games) = (lock(&self.state), HashSet::new());
        waiting.is_ready().then(|| {
            waiting.busy_lanes += 1;
            waiting.jobs.extract_if(.., |job| games.insert(job.append.game_id)).take(MOST_IN_ONE_COMMIT).collect()
        })
    }
}

impl Engine {
    /// Returns the game once the change is durable, or `None` if another change to the game was committed first.
    pub(super) async fn commit(&self, mut game: Arc<LiveGame>) -> Result<Option<Arc<LiveGame>>> {
        let Some(append) = Arc::make_mut(&mut game).take_append() else { return Ok(None) };
        let (done, outcome) = oneshot::channel();
        self.commits.push(Job { append, game: game.clone(), done });
        if !outcome.await.map_err(|_| StoreError::Away)?? {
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

    pub(in crate::service) async fn run_commits(&self) {
        join_all((0..LANES).map(|_| self.run_lane())).await;
    }

    async fn run_lane(&self) {
        loop {
            while let Some(batch) = self.commits.take_batch() {
                self.commit_together(batch).await;
                lock(&self.commits.state).busy_lanes -= 1;
            }
            self.commits.bell.notified().await;
        }
    }

    async fn commit_together(&self, jobs: Vec<Job>) {
        let appends: Vec<&Append> = jobs.iter().map(|job| &job.append).collect();
        let appending = self.commit_store.append(&appends);
        let appended: Result<HashSet<_>> = match self.store.unless_lost(appending).await.flatten() {
            Ok(appended) => Ok(appended.into_iter().collect()),
            Err(error) => {
                // The commit may have succeeded and only its reply been lost, so have the next reconciliation look for
                // it.
                self.events.suspect_loss();
                Err(error.into())
            }
        };
        self.metrics.commits.inc();
        for Job { append, game, done } in jobs {
            let outcome = appended.as_ref().map(|appended| appended.contains(&append.game_id)).map_err(Clone::clone);
            if outcome == Ok(true) {
                self.committed(game);
            }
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
        self.metrics.events.inc_by(game.recent.len() as u64);
        self.games.insert(head.id, game);
        self.events.publish(head);
        if bot_is_awaited {
            self.request_bot_turn(head.id);
        }
    }
}
