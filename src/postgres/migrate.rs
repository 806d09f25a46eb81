//! The embedded migrations.

use diesel::connection::SimpleConnection;
use diesel::migration::MigrationSource;
use diesel::pg::Pg;
use diesel::prelude::Connection as _;
use diesel_async::async_connection_wrapper::AsyncConnectionWrapper;
use diesel_migrations::{EmbeddedMigrations, MigrationHarness, embed_migrations};

use super::connect::{ConnectError, Connection, POOLER_ADVICE, Target, shows_pooler};
use super::shard::ONE_CONNECTION;

const MIGRATIONS: EmbeddedMigrations = embed_migrations!();
/// Makes instances that start together migrate one after another.
pub(super) const LOCK: &str = "SELECT pg_advisory_xact_lock(hashtextextended('paper-referee migrations', 0))";
pub(super) const IS_UTF8: &str = "current_setting('server_encoding') IN ('UTF8', 'SQL_ASCII')";

#[derive(Debug, thiserror::Error)]
pub enum MigrateError {
    #[error(transparent)]
    Connect(#[from] ConnectError),
    #[error("the database has migration {0}, so a newer release has used it; run that release or a later one")]
    Newer(String),
    #[error("the database's encoding is not UTF8; create one with ENCODING 'UTF8' and name it in DATABASE_URL")]
    Encoding,
    #[error("cannot migrate the database: {0}; use Postgres 13 or later, and a role that may create tables there")]
    Failed(String),
    #[error("cannot migrate the database: {0}; {POOLER_ADVICE}")]
    Pooler(String),
}

impl From<diesel::result::Error> for MigrateError {
    fn from(error: diesel::result::Error) -> Self {
        failed(error)
    }
}

fn failed(cause: impl ToString) -> MigrateError {
    let cause = cause.to_string().replace('\n', " ");
    if shows_pooler(&cause) { MigrateError::Pooler(cause) } else { MigrateError::Failed(cause) }
}

/// Brings the database's schema up to this release's.
pub async fn migrate(target: &Target) -> Result<(), MigrateError> {
    let mut connection = AsyncConnectionWrapper::<Connection>::from(target.connect().await?);
    tokio::task::spawn_blocking(move || connection.transaction(run_pending)).await.map_err(failed)?
}

fn run_pending(connection: &mut AsyncConnectionWrapper<Connection>) -> Result<(), MigrateError> {
    use diesel::RunQueryDsl;
    let is_utf8 = diesel::dsl::sql::<diesel::sql_types::Bool>(IS_UTF8);
    if !diesel::select(is_utf8).get_result::<bool>(connection)? {
        return Err(MigrateError::Encoding);
    }
    connection.batch_execute("SET LOCAL statement_timeout = 0; SET LOCAL lock_timeout = 0")?;
    // Otherwise Citus refuses to change a function after a sharded table. Plain Postgres ignores these settings.
    connection.batch_execute(ONE_CONNECTION)?;
    connection.batch_execute(LOCK)?;
    let known = MigrationSource::<Pg>::migrations(&MIGRATIONS).map_err(failed)?;
    let applied = connection.applied_migrations().map_err(failed)?;
    if let Some(newer) = applied.iter().find(|version| known.iter().all(|own| own.name().version() != **version)) {
        return Err(MigrateError::Newer(newer.to_string()));
    }
    connection.run_pending_migrations(MIGRATIONS).map(drop).map_err(failed)
}
