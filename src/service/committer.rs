//! Commits changes. Whatever arrives while a commit is under way shares the next.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use futures_util::future::join_all;
use tokio::sync::{Notify, oneshot};

use super::hub::lock;
use super::{Answer, LiveGame, Service, house, index};
use crate::store::StoreError;
use crate::store::append::Append;

const MOST_IN_ONE_COMMIT: usize = 256;
/// Commits under way at once: one can be written while the other waits for the disk.
pub const LANES: usize = 2;
/// A statement costs as much as several moves, so fewer than this wait for the commit that is under way.
const WORTH_A_SECOND_LANE: usize = 16;

struct Job {
    append: Append,
    game: Arc<LiveGame>,
    /// Whether it was appended.
    done: oneshot::Sender<Answer<bool>>,
}

/// The changes that wait for a commit.
#[derive(Default)]
pub struct Queue {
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

impl Queue {
    fn push(&self, job: Job) {
        let mut waiting = lock(&self.state);
        waiting.jobs.push(job);
        if waiting.is_ready() {
            drop(waiting);
            self.bell.notify_one();
        }
    }

    /// A statement takes each game once.
    fn take_batch(&self) -> Option<Vec<Job>> {
        let (mut waiting, mut games) = (lock(&self.state), HashSet::new());
        waiting.is_ready().then(|| {
            waiting.busy_lanes += 1;
            waiting.jobs.extract_if(.., |job| games.insert(job.append.game_id)).take(MOST_IN_ONE_COMMIT).collect()
        })
    }
}

impl Service {
    /// Returns only once the change is durable, or with nothing if the game had moved on.
    pub(super) async fn commit(&self, mut game: Arc<LiveGame>) -> Answer<Option<Arc<LiveGame>>> {
        let Some(append) = Arc::make_mut(&mut game).take_append() else { return Ok(None) };
        let (done, outcome) = oneshot::channel();
        self.commits.push(Job { append, game: game.clone(), done });
        if !outcome.await.map_err(|_| StoreError::Away)?? {
            self.metrics.conflicts.inc();
            return Ok(None);
        }
        if index::needs_settling(game.lifecycle()) {
            // The move is made either way, and the sweep tries again.
            Box::pin(self.settle(&game)).await.ok();
        }
        Ok(Some(game))
    }

    pub(super) async fn run_commits(&self) {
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
        let appended: Answer<HashSet<_>> = match self.store.unless_lost(appending).await.flatten() {
            Ok(appended) => Ok(appended.into_iter().collect()),
            Err(error) => {
                // The commit may have gone through with only its answer lost.
                self.relay.suspect_loss();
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

    /// Remembers a committed game, and tells whoever waits for it.
    pub(super) fn committed(&self, game: Arc<LiveGame>) {
        let (head, house_is_awaited) = (index::head(game.lifecycle()), house::is_awaited(&game.table));
        self.metrics.events.inc_by(game.recent.len() as u64);
        self.games.insert(head.id, game);
        self.hub.publish(&head);
        if self.uptime.has_company() {
            self.relay.enqueue(head);
        }
        if house_is_awaited {
            self.house_turns.send(head.id).ok();
        }
    }
}
