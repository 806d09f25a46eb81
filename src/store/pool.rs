//! The connection pool, and whether the database is currently reachable.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::time::{Duration, Instant};

use deadpool::managed::{self, Metrics, Object, Pool, PoolError, QueueMode, RecycleError, RecycleResult};
use tokio::sync::watch;

use super::{Connection, StoreError, StoreResult};
use crate::postgres::connect::{ConnectError, Target};

/// No query of a request takes this long, unless its connection has frozen.
const QUERY_LIMIT: Duration = Duration::from_secs(30);
const SMALL_POOL: usize = 4;

#[derive(Clone, Copy)]
struct Availability {
    /// True while the database is unreachable. Queries then fail at once.
    away: bool,
    /// When `away` last changed.
    since: Instant,
}

#[derive(Clone)]
pub struct Connector {
    target: Target,
    availability: Arc<watch::Sender<Availability>>,
}

impl managed::Manager for Connector {
    type Type = Connection;
    type Error = ConnectError;

    async fn create(&self) -> Result<Connection, ConnectError> {
        // Connecting is rare and has a large future. Boxing keeps it out of the future of every query.
        Ok(Box::pin(self.target.connect()).await?.with_query_limit(QUERY_LIMIT))
    }

    /// Refuses a connection that was opened before the last outage, as it may hang instead of failing.
    async fn recycle(&self, connection: &mut Connection, metrics: &Metrics) -> RecycleResult<ConnectError> {
        let outlived = metrics.created < self.availability.borrow().since;
        if outlived || connection.is_broken() { Err(RecycleError::message("broken")) } else { Ok(()) }
    }
}

/// A connection from the pool.
pub struct PooledConnection(Option<Object<Connector>>);

impl Deref for PooledConnection {
    type Target = Connection;

    fn deref(&self) -> &Connection {
        self.0.as_deref().unwrap_or_else(|| unreachable!("it is empty only while it is dropped"))
    }
}

impl DerefMut for PooledConnection {
    fn deref_mut(&mut self) -> &mut Connection {
        self.0.as_deref_mut().unwrap_or_else(|| unreachable!("it is empty only while it is dropped"))
    }
}

/// When a client hangs up, its request is cancelled, perhaps inside a transaction. Such a connection is closed instead
/// of being returned to the pool, which releases its locks.
impl Drop for PooledConnection {
    fn drop(&mut self) {
        drop(self.0.take_if(|connection| connection.is_broken()).map(Object::take));
    }
}

#[derive(Clone)]
pub struct Store {
    pool: Pool<Connector>,
}

impl Store {
    /// Connects only when a connection is needed.
    pub fn new(target: Target, connections: usize) -> StoreResult<Self> {
        let availability = Arc::new(watch::Sender::new(Availability { away: false, since: Instant::now() }));
        Self::with_connector(Connector { target, availability }, connections)
    }

    /// A store for the same database with a separate pool, so that other work cannot use up its connections.
    pub fn apart(&self, connections: usize) -> StoreResult<Self> {
        Self::with_connector(self.pool.manager().clone(), connections)
    }

    /// Divides the connections between a store for queries and a store for each lane of commits.
    ///
    /// The manual allows for two lanes beside the pool, so a third comes out of the pool, unless that is small.
    pub fn into_lanes(self) -> StoreResult<(Self, Vec<Self>)> {
        let size = self.pool.status().max_size;
        let (queries, lanes) = if size > SMALL_POOL { (size - 1, 3) } else { (size, 2) };
        Ok((self.apart(queries)?, (0..lanes).map(|_| self.apart(1)).collect::<StoreResult<_>>()?))
    }

    fn with_connector(connector: Connector, connections: usize) -> StoreResult<Self> {
        // The connection used last is handed out first, as its backend's caches are warm.
        let pool = Pool::builder(connector).max_size(connections).queue_mode(QueueMode::Lifo).build();
        // Building fails only where time-outs are set.
        pool.map(|pool| Self { pool }).map_err(|_| StoreError::Away)
    }

    pub(super) fn target(&self) -> &Target {
        &self.pool.manager().target
    }

    pub(super) async fn connection(&self) -> StoreResult<PooledConnection> {
        if self.is_away() {
            return Err(StoreError::Away);
        }
        self.pool.get().await.map(|connection| PooledConnection(Some(connection))).map_err(|error| match error {
            PoolError::Backend(error) => error.into(),
            _ => StoreError::Away,
        })
    }

    pub fn is_away(&self) -> bool {
        self.pool.manager().availability.borrow().away
    }

    /// Marks the database as unreachable or reachable. Returns whether that is a change.
    pub fn set_away(&self, away: bool) -> bool {
        self.pool.manager().availability.send_if_modified(|availability| {
            let changed = availability.away != away;
            if changed {
                *availability = Availability { away, since: Instant::now() };
            }
            changed
        })
    }

    /// Runs `work`, but cancels it if the database is marked unreachable meanwhile. A query to a server that has
    /// stopped answering would otherwise never end.
    pub async fn unless_lost<T>(&self, work: impl Future<Output = T>) -> StoreResult<T> {
        let mut availability = self.pool.manager().availability.subscribe();
        let lost = async { while availability.changed().await.is_ok() && !availability.borrow_and_update().away {} };
        tokio::select! {
            biased;
            done = work => Ok(done),
            () = lost => Err(StoreError::Away),
        }
    }
}
