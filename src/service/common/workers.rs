//! Slow work, kept off the HTTP workers and bounded, so that a flood of it does not slow moves.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::messages::CommonRefusal;
use super::{Result, lock, spawn_on_any_core};
use crate::base::{AccountId, Refusal};

/// Whose share of the server a piece of work counts against.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Party {
    /// An account together with its managed players.
    Owner(AccountId),
    Address(IpAddr),
    Server,
}

/// One pool for each kind of slow work, so that no kind can starve another.
pub struct WorkerPools {
    pub hashing: Workers,
    /// Runs audits, and the analysis of a player's luck.
    pub auditing: Workers,
    /// Judges the claims of a violation in running games.
    pub judging: Workers,
    pub drawing: Workers,
    /// Chooses the built-in player's sheets and moves, and makes slow random draws.
    pub thinking: Workers,
    /// Reads tournaments, and all games of a group to rate them. Either may take megabytes.
    pub reading: Workers,
    /// Compresses large answers.
    pub packing: Workers,
}

impl Default for WorkerPools {
    fn default() -> Self {
        let half_the_cores = std::thread::available_parallelism().map_or(1, |cores| (cores.get() / 2).clamp(1, 8));
        let with_queue = |places| Workers::new(half_the_cores, places);
        Self {
            hashing: with_queue(512),
            auditing: with_queue(256),
            judging: with_queue(256),
            drawing: with_queue(256),
            thinking: with_queue(2048),
            reading: with_queue(2048),
            // Each job holds its answer, and an answer that finds no place is sent as it is.
            packing: with_queue(8),
        }
    }
}

/// A party gets a place only while it holds fewer than are free, and the parties that wait take turns.
#[derive(Clone)]
pub struct Workers {
    threads: usize,
    running: Arc<Semaphore>,
    queue: Arc<Mutex<Queue>>,
}

struct Queue {
    free: usize,
    /// How many places each party holds, and the gate that lets only a few of its jobs wait for `running` at a time.
    parties: HashMap<Party, (usize, Arc<Semaphore>)>,
}

struct Place(Party, Arc<Mutex<Queue>>);

impl Drop for Place {
    fn drop(&mut self) {
        let mut queue = lock(&self.1);
        queue.free += 1;
        match queue.parties.get_mut(&self.0) {
            Some((held @ 2.., _)) => *held -= 1,
            _ => drop(queue.parties.remove(&self.0)),
        }
    }
}

/// The right to run one job. It is held until the job ends, even if the request that started the job is cancelled.
pub struct Permit {
    _turns: [OwnedSemaphorePermit; 2],
    _place: Place,
}

impl Workers {
    fn new(threads: usize, places: usize) -> Self {
        let queue = Queue { free: threads + places, parties: HashMap::new() };
        Self { threads, running: Arc::new(Semaphore::new(threads)), queue: Arc::new(Mutex::new(queue)) }
    }

    fn take_place(&self, party: Party) -> Option<(Place, Arc<Semaphore>)> {
        let mut queue = lock(&self.queue);
        if queue.parties.get(&party).map_or(0, |&(held, _)| held) >= queue.free {
            return None;
        }
        queue.free -= 1;
        let (held, gate) = queue.parties.entry(party).or_insert_with(|| (0, Arc::new(Semaphore::new(self.threads))));
        *held += 1;
        Some((Place(party, self.queue.clone()), gate.clone()))
    }

    pub async fn permit(&self, party: Party) -> Result<Permit> {
        let busy = || Refusal::from(CommonRefusal::Busy).retry_after(2);
        let (place, gate) = self.take_place(party).ok_or_else(busy)?;
        let own_turn = gate.acquire_owned().await.map_err(|_| busy())?;
        let turn = self.running.clone().acquire_owned().await.map_err(|_| busy())?;
        Ok(Permit { _turns: [turn, own_turn], _place: place })
    }

    pub async fn run<T: Send + 'static>(
        &self,
        party: Party,
        job: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.permit(party).await?.run(job).await
    }
}

impl Permit {
    pub async fn run<T: Send + 'static>(self, job: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
        let running = spawn_on_any_core(move || {
            let _held = self;
            job()
        });
        running.await.map_err(|error| {
            tracing::error!(%error, "a job failed");
            Refusal::from(CommonRefusal::JobFailed)
        })?
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn a_flood_leaves_places_free_and_a_stranger_goes_next() {
        let (workers, flooder) = (Workers::new(1, 15), Party::Owner(AccountId::default()));
        let first = workers.permit(flooder).await.unwrap();
        let mut flood: Vec<_> = (0..20).map(|_| Box::pin(workers.permit(flooder))).collect();
        flood.retain_mut(|waiting| waiting.now_or_never().is_none());
        assert_eq!(flood.len(), 7);

        let mut stranger = Box::pin(workers.permit(Party::Server));
        assert!((&mut stranger).now_or_never().is_none());
        drop(first);
        assert!(flood.iter_mut().all(|waiting| waiting.now_or_never().is_none()));
        assert!(stranger.now_or_never().unwrap().is_ok());
    }
}
