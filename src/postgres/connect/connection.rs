//! A diesel connection that assumes nothing of the server's settings, of a pooler in between, or of the network.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use diesel::connection::{CacheSize, Instrumentation};
use diesel::pg::{Pg, PgNotification};
use diesel::query_builder::{AsQuery, QueryFragment, QueryId};
use diesel::result::{DatabaseErrorKind, Error};
use diesel::{ConnectionError, ConnectionResult, QueryResult};
use diesel_async::pooled_connection::PoolableConnection;
use diesel_async::{
    AnsiTransactionManager, AsyncConnection, AsyncConnectionCore, AsyncPgConnection, SimpleAsyncConnection,
    TransactionManager,
};
use futures_util::future::BoxFuture;
use futures_util::stream::{self, BoxStream};
use futures_util::{FutureExt, Stream, StreamExt, TryStreamExt};

use super::{Route, Target};

type Row = <AsyncPgConnection as AsyncConnectionCore>::Row<'static, 'static>;

/// The locks that the queries take are enough only if each statement sees what was committed before it. And an answered
/// move must be on disk, so `synchronous_commit` is raised where it is off. A stronger value is left alone.
const SESSION_SETTINGS: &str = "SET default_transaction_isolation = 'read committed';
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'";

/// Raises `synchronous_commit` in the same way, for one transaction.
pub(in crate::postgres) const DURABLE: &str =
    "SELECT set_config('synchronous_commit', 'on', true) WHERE current_setting('synchronous_commit') = 'off'";

/// A pooler lends each transaction a different session, which lacks our settings and may hold others' statements.
pub(super) static POOLED_BEGIN: LazyLock<String> =
    LazyLock::new(|| format!("BEGIN ISOLATION LEVEL READ COMMITTED; DEALLOCATE ALL; {DURABLE}"));

/// A query that was given up after this long may never end, and the next one would wait behind it.
const STUCK_AFTER: Duration = Duration::from_secs(1);

pub struct Connection {
    inner: AsyncPgConnection,
    route: Route,
    query_limit: Option<Duration>,
    /// When the query under way began. It stays set if the query is cancelled.
    busy_since: Option<Instant>,
}

impl Connection {
    /// Behind a pooler, `inner` must be in a transaction that [`POOLED_BEGIN`] began.
    pub(super) async fn prepare(mut inner: AsyncPgConnection, route: Route) -> QueryResult<Self> {
        match route {
            Route::Direct => inner.batch_execute(SESSION_SETTINGS).await?,
            Route::Pooler => {
                inner.batch_execute("COMMIT").await?;
                inner.set_prepared_statement_cache_size(CacheSize::Disabled);
            }
        }
        Ok(Self { inner, route, query_limit: None, busy_since: None })
    }

    /// Makes each query fail after this long. The limit is kept here, since a frozen server cannot keep one.
    pub fn with_query_limit(self, limit: Duration) -> Self {
        Self { query_limit: Some(limit), ..self }
    }

    /// Whether the connection is closed, stuck, or left inside a transaction.
    pub fn is_broken(&mut self) -> bool {
        let is_unfit = |since: Instant| self.route == Route::Pooler || since.elapsed() >= STUCK_AFTER;
        self.busy_since.is_some_and(is_unfit) || self.inner.is_broken()
    }

    pub fn notifications(&mut self) -> impl Stream<Item = QueryResult<PgNotification>> {
        self.inner.notifications_stream()
    }

    /// Behind a pooler, preparing a statement and running it reach the same session only inside a transaction.
    fn needs_own_transaction(&mut self) -> bool {
        let status = AnsiTransactionManager::transaction_manager_status_mut(&mut self.inner);
        self.route == Route::Pooler && matches!(status.transaction_depth(), Ok(None))
    }
}

async fn in_own_transaction<T>(
    mut connection: &AsyncPgConnection,
    needed: bool,
    query: impl Future<Output = QueryResult<T>>,
) -> QueryResult<T> {
    if !needed {
        return query.await;
    }
    connection.batch_execute(&POOLED_BEGIN).await?;
    let outcome = query.await;
    // After an error, COMMIT rolls back.
    let committed = connection.batch_execute("COMMIT").await;
    outcome.and_then(|value| committed.map(|()| value))
}

async fn watched<T>(
    busy_since: &mut Option<Instant>,
    limit: Option<Duration>,
    query: impl Future<Output = QueryResult<T>>,
) -> QueryResult<T> {
    let no_answer = || Error::DatabaseError(DatabaseErrorKind::ClosedConnection, Box::new("no answer".to_owned()));
    // This keeps a rollback from waiting behind the query that it follows.
    if busy_since.is_some_and(|since| limit.is_some_and(|limit| since.elapsed() >= limit)) {
        return Err(no_answer());
    }
    busy_since.get_or_insert_with(Instant::now);
    let outcome = match limit {
        Some(limit) => tokio::time::timeout(limit, query).await.map_err(|_| no_answer())?,
        None => query.await,
    };
    *busy_since = None;
    outcome
}

impl SimpleAsyncConnection for Connection {
    async fn batch_execute(&mut self, query: &str) -> QueryResult<()> {
        let query = if self.route == Route::Pooler && query == "BEGIN" { &POOLED_BEGIN } else { query };
        watched(&mut self.busy_since, self.query_limit, self.inner.batch_execute(query)).await
    }
}

impl AsyncConnectionCore for Connection {
    type ExecuteFuture<'conn, 'query> = BoxFuture<'conn, QueryResult<usize>>;
    type LoadFuture<'conn, 'query> = BoxFuture<'conn, QueryResult<Self::Stream<'conn, 'query>>>;
    type Stream<'conn, 'query> = BoxStream<'static, QueryResult<Row>>;
    type Row<'conn, 'query> = Row;
    type Backend = Pg;

    /// Reads the whole answer before it gives a row, since a commit can still fail after the last one.
    fn load<'conn, 'query, T>(&'conn mut self, source: T) -> Self::LoadFuture<'conn, 'query>
    where
        T: AsQuery + 'query,
        T::Query: QueryFragment<Pg> + QueryId + 'query,
    {
        let needed = self.needs_own_transaction();
        let answer = AsyncConnectionCore::load(&mut &self.inner, source);
        let rows = read_all(answer);
        watched(&mut self.busy_since, self.query_limit, in_own_transaction(&self.inner, needed, rows)).boxed()
    }

    fn execute_returning_count<'conn, 'query, T>(&'conn mut self, source: T) -> Self::ExecuteFuture<'conn, 'query>
    where
        T: QueryFragment<Pg> + QueryId + 'query,
    {
        let needed = self.needs_own_transaction();
        let count = AsyncConnectionCore::execute_returning_count(&mut &self.inner, source);
        watched(&mut self.busy_since, self.query_limit, in_own_transaction(&self.inner, needed, count)).boxed()
    }
}

type Rows = BoxStream<'static, QueryResult<Row>>;

async fn read_all(answer: BoxFuture<'_, QueryResult<Rows>>) -> QueryResult<Rows> {
    let rows: Vec<Row> = answer.await?.try_collect().await?;
    Ok(stream::iter(rows.into_iter().map(Ok)).boxed())
}

impl AsyncConnection for Connection {
    type TransactionManager = AnsiTransactionManager;

    async fn establish(url: &str) -> ConnectionResult<Self> {
        let connected = async { Target::parse(url)?.connect().await }.await;
        connected.map_err(|error| ConnectionError::BadConnection(error.to_string()))
    }

    fn transaction_state(&mut self) -> &mut AnsiTransactionManager {
        self.inner.transaction_state()
    }

    fn instrumentation(&mut self) -> &mut dyn Instrumentation {
        self.inner.instrumentation()
    }

    fn set_instrumentation(&mut self, instrumentation: impl Instrumentation) {
        self.inner.set_instrumentation(instrumentation);
    }

    fn set_prepared_statement_cache_size(&mut self, size: CacheSize) {
        self.inner.set_prepared_statement_cache_size(size);
    }
}
