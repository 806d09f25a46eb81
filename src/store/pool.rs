//! The connections, and whether the database is there at all.

use std::sync::Arc;
use std::time::Instant;

use deadpool::managed::{self, Metrics, Object, Pool, PoolError, RecycleError, RecycleResult};
use diesel_async::pooled_connection::PoolableConnection;
use tokio::sync::watch;

use super::connect::{ConnectError, Target};
use super::{Connection, StoreError, Stored};

#[derive(Clone, Copy)]
struct Health {
    away: bool,
    /// When it last came or went.
    since: Instant,
}

pub struct Connector {
    target: Target,
    health: Arc<watch::Sender<Health>>,
}

impl managed::Manager for Connector {
    type Type = Connection;
    type Error = ConnectError;

    async fn create(&self) -> Result<Connection, ConnectError> {
        self.target.connect().await
    }

    /// A connection from before the database was lost may hang instead of failing.
    async fn recycle(&self, connection: &mut Connection, metrics: &Metrics) -> RecycleResult<ConnectError> {
        let outlived = metrics.created < self.health.borrow().since;
        if outlived || connection.is_broken() { Err(RecycleError::message("broken")) } else { Ok(()) }
    }
}

#[derive(Clone)]
pub struct Store {
    pool: Pool<Connector>,
}

impl Store {
    /// Connects only when a connection is needed.
    pub fn new(target: Target, connections: usize) -> Stored<Self> {
        let health = Arc::new(watch::Sender::new(Health { away: false, since: Instant::now() }));
        // Building fails only where time-outs are set.
        let pool = Pool::builder(Connector { target, health }).max_size(connections).build();
        pool.map(|pool| Self { pool }).map_err(|_| StoreError::Away)
    }

    pub(super) fn target(&self) -> &Target {
        &self.pool.manager().target
    }

    pub(super) async fn connection(&self) -> Stored<Object<Connector>> {
        if self.is_away() {
            return Err(StoreError::Away);
        }
        self.pool.get().await.map_err(|error| match error {
            PoolError::Backend(error) => error.into(),
            _ => StoreError::Away,
        })
    }

    pub fn is_away(&self) -> bool {
        self.pool.manager().health.borrow().away
    }

    /// Returns whether this is news.
    pub fn set_away(&self, away: bool) -> bool {
        self.pool.manager().health.send_if_modified(|health| {
            let changed = health.away != away;
            if changed {
                *health = Health { away, since: Instant::now() };
            }
            changed
        })
    }

    /// Gives `work` up if the database is lost meanwhile, as a query to a silent server would never end.
    pub async fn unless_lost<T>(&self, work: impl Future<Output = T>) -> Stored<T> {
        let mut health = self.pool.manager().health.subscribe();
        let lost = async { while health.changed().await.is_ok() && !health.borrow_and_update().away {} };
        tokio::select! {
            biased;
            done = work => Ok(done),
            () = lost => Err(StoreError::Away),
        }
    }
}
