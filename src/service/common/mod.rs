//! The small tools that every component uses.

mod clock;
mod cores;
mod idempotency;
pub(super) mod limits;
mod messages;
mod metrics;
mod page;
pub(super) mod secrets;
mod shutdown;
mod stored;
pub(super) mod text;
mod workers;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::base::{GameId, Refusal};
use crate::store::Store;
pub use clock::Clock;
pub use cores::OwnCores;
pub(super) use cores::spawn_on_any_core;
pub(super) use idempotency::Creation;
pub use limits::Limits;
pub use metrics::Metrics;
pub use page::{Page, Paging};
pub use shutdown::Shutdown;
pub(super) use stored::{from_text, to_text, unreadable};
pub(super) use workers::Workers;
pub use workers::{Party, WorkerPools};

pub type Result<T, E = Refusal> = std::result::Result<T, E>;

/// What belongs to the instance as a whole. A component's constructor keeps only the parts that it needs.
#[derive(Clone)]
pub struct Context {
    pub store: Store,
    pub clock: Clock,
    pub limits: Limits,
    pub metrics: Arc<Metrics>,
    pub shutdown: Shutdown,
}

/// The first of the games that a request has put in the backlog. The sweeper finds them by itself within a moment, but
/// the request hands them to it, so that the answer comes after the work.
#[must_use]
pub struct DueGames(pub Vec<GameId>);

/// Locks a mutex even if a thread panicked while holding it. The data behind ours is only ever a cache or a queue.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work`, but gives it up with the code `unavailable` if the database is lost meanwhile.
pub fn while_available<T>(store: &Store, work: impl Future<Output = T>) -> impl Future<Output = Result<T>> {
    // Unboxed, each caller's future would hold a copy of this large one, which overflows the stack in a debug build.
    let work = Box::pin(work);
    async move { Ok(store.unless_lost(work).await?) }
}
