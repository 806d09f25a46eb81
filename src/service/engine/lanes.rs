//! The queue of changes that wait for a commit. It has a few lanes, and each lane has one statement under way at a time.
//!
//! A lane runs on the thread that first used it, so that thread's moves never pass to another core and back. Any further
//! threads share the first lane, which belongs to the thread that made the queue.

use std::collections::HashSet;
use std::sync::{Mutex, OnceLock};
use std::thread::{self, ThreadId};
use std::time::Duration;

use tokio::runtime::Handle;
use tokio::sync::Notify;
use tokio::task::yield_now;
use tokio::time::timeout;

use crate::base::GameId;
use crate::service::common::lock;

const MOST_IN_ONE_COMMIT: usize = 256;
/// A statement's fixed cost equals that of about this many changes.
const WORTH_A_STATEMENT: usize = 20;
/// A lane whose last batch had this many changes waits a moment for its next batch to fill.
const BUSY_FROM: usize = 8;
const LONGEST_WAIT_TO_FILL: Duration = Duration::from_millis(1);
/// How many times a lane lets its thread serve the requests that have arrived, before it takes a batch.
const MOST_YIELDS: usize = 4;

pub struct Lanes<Job> {
    lanes: Vec<Lane<Job>>,
    /// The games in the statements under way. A second change to one of them would only wait for its lock, and hold up
    /// its whole batch.
    under_way: Mutex<HashSet<GameId>>,
}

struct Lane<Job> {
    home: OnceLock<(ThreadId, Handle)>,
    jobs: Mutex<Vec<(GameId, Job)>>,
    bell: Notify,
}

/// Keeps the games of a batch out of other batches, until it is dropped.
pub struct UnderWay<'a, Job> {
    queue: &'a Lanes<Job>,
    games: Vec<GameId>,
}

impl<Job> Lanes<Job> {
    pub fn new(count: usize) -> Self {
        let lane = |_| Lane { home: OnceLock::new(), jobs: Mutex::default(), bell: Notify::new() };
        let queue = Self { lanes: (0..count).map(lane).collect(), under_way: Mutex::default() };
        queue.lanes[0].claim();
        queue
    }

    pub fn push(&self, game: GameId, job: Job) {
        let lane = self.lanes.iter().find(|lane| lane.claim()).unwrap_or(&self.lanes[0]);
        lock(&lane.jobs).push((game, job));
        lane.bell.notify_one();
    }

    /// Whether a change to the game is queued or under way.
    pub fn holds(&self, game: GameId) -> bool {
        // The queues are read first, as a change passes from there to a statement.
        let is_queued = self.lanes.iter().any(|lane| lock(&lane.jobs).iter().any(|(queued, _)| *queued == game));
        is_queued || lock(&self.under_way).contains(&game)
    }

    /// Waits until a thread has claimed the lane, and returns that thread's runtime.
    pub async fn runtime_of(&self, lane: usize) -> &Handle {
        loop {
            match self.lanes[lane].home.get() {
                Some((_, runtime)) => return runtime,
                None => self.lanes[lane].bell.notified().await,
            }
        }
    }

    /// Waits for the lane's next batch. A change to a game that is under way stays in the queue.
    pub async fn next_batch(&self, lane: usize, last_batch: usize) -> (Vec<Job>, UnderWay<'_, Job>) {
        let lane = &self.lanes[lane];
        if last_batch >= BUSY_FROM {
            let expected = WORTH_A_STATEMENT.min(last_batch + lane.len());
            timeout(LONGEST_WAIT_TO_FILL, lane.fill_to(expected)).await.ok();
        }
        loop {
            lane.let_arrived_requests_in().await;
            let (games, jobs) = self.take_free_jobs(lane);
            if !jobs.is_empty() {
                return (jobs, UnderWay { queue: self, games });
            }
            lane.bell.notified().await;
        }
    }

    fn take_free_jobs(&self, lane: &Lane<Job>) -> (Vec<GameId>, Vec<Job>) {
        let (mut jobs, mut under_way) = (lock(&lane.jobs), lock(&self.under_way));
        jobs.extract_if(.., |(game, _)| under_way.insert(*game)).take(MOST_IN_ONE_COMMIT).unzip()
    }
}

impl<Job> Lane<Job> {
    /// Gives the lane to the current thread if it is free. Returns whether it is that thread's.
    fn claim(&self) -> bool {
        let current = thread::current().id();
        self.home.get_or_init(|| (current, Handle::current())).0 == current
    }

    fn len(&self) -> usize {
        lock(&self.jobs).len()
    }

    async fn fill_to(&self, jobs: usize) {
        while self.len() < jobs {
            self.bell.notified().await;
        }
    }

    async fn let_arrived_requests_in(&self) {
        for _ in 0..MOST_YIELDS {
            let before = self.len();
            yield_now().await;
            if self.len() == before {
                return;
            }
        }
    }
}

impl<Job> Drop for UnderWay<'_, Job> {
    fn drop(&mut self) {
        let mut under_way = lock(&self.queue.under_way);
        for game in &self.games {
            under_way.remove(game);
        }
        drop(under_way);
        // Another lane may have held back a change to one of these games.
        self.queue.lanes.iter().filter(|lane| lane.len() > 0).for_each(|lane| lane.bell.notify_one());
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;
    use uuid::Uuid;

    use super::*;

    fn game(number: u128) -> GameId {
        GameId(Uuid::from_u128(number))
    }

    fn push_from_a_new_thread(queue: &Lanes<char>, game: GameId, job: char) {
        let runtime = Handle::current();
        thread::scope(|scope| drop(scope.spawn(|| runtime.block_on(async { queue.push(game, job) }))));
    }

    #[tokio::test]
    async fn threads_beyond_the_lanes_share_the_first() {
        let queue = Lanes::new(3);
        assert!(queue.runtime_of(1).now_or_never().is_none());
        for (number, job) in (1..).zip("abcd".chars()) {
            push_from_a_new_thread(&queue, game(number), job);
        }
        queue.push(game(5), 'e');

        assert!(queue.runtime_of(1).now_or_never().is_some());
        assert_eq!(queue.next_batch(0, 0).await.0, ['c', 'd', 'e']);
        assert_eq!(queue.next_batch(1, 0).await.0, ['a']);
        assert_eq!(queue.next_batch(2, 0).await.0, ['b']);
    }

    #[tokio::test]
    async fn a_change_waits_until_its_game_has_left_another_lane() {
        let queue = Lanes::new(3);
        push_from_a_new_thread(&queue, game(1), 'a');
        let (_, under_way) = queue.next_batch(1, 0).await;
        queue.push(game(1), 'b');
        queue.push(game(2), 'c');
        assert_eq!(queue.next_batch(0, 0).await.0, ['c']);

        let mut next = std::pin::pin!(queue.next_batch(0, 0));
        assert!(timeout(Duration::from_millis(20), &mut next).await.is_err());
        drop(under_way);
        assert_eq!(next.await.0, ['b']);
    }

    #[tokio::test]
    async fn a_game_is_held_from_its_push_until_its_statement_has_ended() {
        let queue = Lanes::new(3);
        push_from_a_new_thread(&queue, game(1), 'a');
        assert!(queue.holds(game(1)) && !queue.holds(game(2)));
        let (_, under_way) = queue.next_batch(1, 0).await;
        assert!(queue.holds(game(1)));
        drop(under_way);
        assert!(!queue.holds(game(1)));
    }

    #[tokio::test]
    async fn a_busy_lane_does_not_wait_for_changes_that_never_come() {
        let queue = Lanes::new(3);
        queue.push(game(1), 'a');
        assert_eq!(queue.next_batch(0, MOST_IN_ONE_COMMIT).await.0, ['a']);
    }
}
