//! The connections, and whether the database is there at all.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::time::Instant;

use deadpool::managed::{self, Metrics, Object, Pool, PoolError, QueueMode, RecycleError, RecycleResult};
use diesel_async::pooled_connection::PoolableConnection;
use tokio::sync::watch;

use super::{Connection, StoreError, Stored};
use crate::postgres::connect::{ConnectError, Target};

#[derive(Clone, Copy)]
struct Health {
    away: bool,
    /// When it last came or went.
    since: Instant,
}

#[derive(Clone)]
pub struct Connector {
    target: Target,
    health: Arc<watch::Sender<Health>>,
}

impl managed::Manager for Connector {
    type Type = Connection;
    type Error = ConnectError;

    async fn create(&self) -> Result<Connection, ConnectError> {
        // Unboxed, this large and rare step would be part of the future of every query.
        Box::pin(self.target.connect()).await
    }

    /// A connection from before the database was lost may hang instead of failing.
    async fn recycle(&self, connection: &mut Connection, metrics: &Metrics) -> RecycleResult<ConnectError> {
        let outlived = metrics.created < self.health.borrow().since;
        if outlived || connection.is_broken() { Err(RecycleError::message("broken")) } else { Ok(()) }
    }
}

/// A connection from the pool.
pub struct Lent(Option<Object<Connector>>);

impl Deref for Lent {
    type Target = Connection;

    fn deref(&self) -> &Connection {
        self.0.as_deref().unwrap_or_else(|| unreachable!("it is empty only while it is dropped"))
    }
}

impl DerefMut for Lent {
    fn deref_mut(&mut self) -> &mut Connection {
        self.0.as_deref_mut().unwrap_or_else(|| unreachable!("it is empty only while it is dropped"))
    }
}

/// A request whose caller hangs up is dropped where it stands. Its transaction must not keep its locks in the pool.
impl Drop for Lent {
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
    pub fn new(target: Target, connections: usize) -> Stored<Self> {
        let health = Arc::new(watch::Sender::new(Health { away: false, since: Instant::now() }));
        Self::with_connector(Connector { target, health }, connections)
    }

    /// The same database through connections of its own, which no other work can use up.
    pub fn apart(&self, connections: usize) -> Stored<Self> {
        Self::with_connector(self.pool.manager().clone(), connections)
    }

    fn with_connector(connector: Connector, connections: usize) -> Stored<Self> {
        // The connection used last is handed out first, as its backend's caches are warm.
        let pool = Pool::builder(connector).max_size(connections).queue_mode(QueueMode::Lifo).build();
        // Building fails only where time-outs are set.
        pool.map(|pool| Self { pool }).map_err(|_| StoreError::Away)
    }

    pub(super) fn target(&self) -> &Target {
        &self.pool.manager().target
    }

    pub(super) async fn connection(&self) -> Stored<Lent> {
        if self.is_away() {
            return Err(StoreError::Away);
        }
        self.pool.get().await.map(|connection| Lent(Some(connection))).map_err(|error| match error {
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
