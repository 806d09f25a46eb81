//! Slow work, kept off the HTTP workers and bounded, so that a flood of it does not slow moves.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::Result;
use super::messages::CommonRefusal;
use crate::base::Refusal;

/// One pool for each kind of slow work, so that no kind can starve another.
pub struct WorkerPools {
    pub hashing: Workers,
    /// Runs audits, claims of a violation, and the analysis of a player's luck.
    pub judging: Workers,
    pub drawing: Workers,
    /// Chooses the built-in player's sheets and moves.
    pub thinking: Workers,
}

impl Default for WorkerPools {
    fn default() -> Self {
        let half_the_cores = std::thread::available_parallelism().map_or(1, |cores| (cores.get() / 2).clamp(1, 8));
        let with_queue = |waiting| Workers::new(half_the_cores, waiting);
        Self {
            hashing: with_queue(256),
            judging: with_queue(128),
            drawing: with_queue(128),
            thinking: with_queue(1024),
        }
    }
}

#[derive(Clone)]
pub struct Workers {
    running: Arc<Semaphore>,
    admitted: Arc<Semaphore>,
}

/// The right to run one job. It is held until the job ends, even if the request that started the job is cancelled.
pub struct Permit([OwnedSemaphorePermit; 2]);

impl Workers {
    fn new(running: usize, waiting: usize) -> Self {
        Self { running: Arc::new(Semaphore::new(running)), admitted: Arc::new(Semaphore::new(running + waiting)) }
    }

    pub async fn permit(&self) -> Result<Permit> {
        let busy = || Refusal::from(CommonRefusal::Busy).retry_after(2);
        let admitted = self.admitted.clone().try_acquire_owned().map_err(|_| busy())?;
        Ok(Permit([admitted, self.running.clone().acquire_owned().await.map_err(|_| busy())?]))
    }

    pub async fn run<T: Send + 'static>(&self, job: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
        self.permit().await?.run(job).await
    }
}

impl Permit {
    pub async fn run<T: Send + 'static>(self, job: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
        let Self(permits) = self;
        let running = tokio::task::spawn_blocking(move || {
            let _held = permits;
            job()
        });
        running.await.map_err(|error| {
            tracing::error!(%error, "a job failed");
            Refusal::from(CommonRefusal::JobFailed)
        })?
    }
}
