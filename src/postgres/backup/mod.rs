//! Backup and restore by COPY, as a fetched Postgres has no `pg_dump`.

mod file;
mod restore;
mod save;

use std::path::PathBuf;

use tokio_postgres::GenericClient;

pub use restore::Backup;
pub use save::save;

use super::MigrateError;
use super::connect::{ConnectError, Target, root_cause};

/// Every table that any release has had, each after the tables that it refers to. `rating_bands` is left out, because
/// triggers fill it again during a restore.
const TABLES: &[&str] = &[
    "names",
    "accounts",
    "credentials",
    "refresh_tokens",
    "sign_in_attempts",
    "signing_keys",
    "games",
    "events",
    "sheets",
    "remarks",
    "rematches",
    "idempotency_keys",
    "heartbeat",
    "outages",
    "ratings",
    "rating_ledger",
    "rated_pairings",
    "seeks",
    "groups",
    "members",
    "tournaments",
    "blocks",
    "departures",
    "stale_marks",
    "failed_appends",
    "backlog",
    "known_addresses",
    "archive",
    "archive_entries",
    "archive_tiles",
    "webhooks",
    "deliveries",
    "authorizations",
];

/// Fixes the text format of values and lifts the time limits, whatever the server's own settings are. A session that a
/// pooler lends may also hold others' prepared statements, under names that we would use.
const SETTINGS: &str =
    "DEALLOCATE ALL; SET LOCAL DateStyle = ISO; SET LOCAL TimeZone = UTC; SET LOCAL extra_float_digits = 3;
    SET LOCAL bytea_output = hex; SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0";

struct Migration {
    version: &'static str,
    up: &'static str,
    down: &'static str,
}

/// Oldest first.
const MIGRATIONS: &[Migration] = include!(concat!(env!("OUT_DIR"), "/migrations.rs"));

/// Each message is one line that says what to do.
#[derive(Debug, thiserror::Error)]
pub enum BackupError {
    #[error("cannot write {0:?}: {1}; choose another place for the backup")]
    Write(PathBuf, std::io::Error),
    #[error("cannot read {0:?}: {1}; name a file that `paper-referee backup` wrote")]
    Read(PathBuf, std::io::Error),
    #[error("{0:?} is not a backup; name a file that `paper-referee backup` wrote")]
    Foreign(PathBuf),
    #[error("{0:?} is cut short or damaged, so nothing was restored; use another copy")]
    Damaged(PathBuf),
    #[error("{0:?} was written by a newer release; restore it with that release or a later one")]
    Newer(PathBuf),
    #[error("no server has used this database; check DATABASE_URL or --data-dir")]
    Unused,
    #[error("this database has accounts or games, so nothing was restored; use a new database or data folder")]
    NotEmpty,
    #[error("a server is running on this database, so nothing was restored; stop it first")]
    InUse,
    #[error(transparent)]
    Connect(#[from] ConnectError),
    #[error(transparent)]
    Migrate(#[from] MigrateError),
    #[error("the database failed: {}; see its log, and try again", root_cause(.0))]
    Query(#[from] tokio_postgres::Error),
}

/// The migrations that have been applied to the database. They must be a prefix of [`MIGRATIONS`].
async fn applied(client: &impl GenericClient) -> Result<&'static [Migration], BackupError> {
    if !client.query_one("SELECT to_regclass('__diesel_schema_migrations') IS NOT NULL", &[]).await?.get::<_, bool>(0) {
        return Ok(&[]);
    }
    let rows = client.query("SELECT version::text FROM __diesel_schema_migrations ORDER BY 1", &[]).await?;
    let versions: Vec<String> = rows.iter().map(|row| row.get(0)).collect();
    Ok(known_migrations(&versions).ok_or_else(|| MigrateError::Newer(versions.last().cloned().unwrap_or_default()))?)
}

/// Whether any migration has been applied. If none has, a mistyped setting may have led to the wrong database.
pub async fn is_used(target: &Target) -> Result<bool, BackupError> {
    let mut client = target.connect_driver().await?;
    let transaction = client.transaction().await?;
    transaction.batch_execute(SETTINGS).await?;
    Ok(!applied(&transaction).await?.is_empty())
}

/// The migrations with these versions, or `None` if one of them comes from a newer release.
fn known_migrations(versions: &[String]) -> Option<&'static [Migration]> {
    MIGRATIONS.get(..versions.len()).filter(|own| own.iter().map(|migration| migration.version).eq(versions))
}

/// A table, and those of its columns that a backup holds.
#[derive(serde::Serialize, serde::Deserialize)]
struct SavedTable {
    name: String,
    columns: Vec<String>,
}

impl SavedTable {
    /// Those of [`TABLES`] that the database has, without their generated columns.
    async fn all(client: &impl GenericClient) -> Result<Vec<Self>, BackupError> {
        let query = "SELECT name, array_agg(attname::text ORDER BY attnum)
            FROM unnest($1::text[]) WITH ORDINALITY AS tables (name, place)
            JOIN pg_attribute ON attrelid = to_regclass(name) AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
            GROUP BY name, place ORDER BY place";
        let rows = client.query(query, &[&TABLES]).await?;
        Ok(rows.iter().map(|row| Self { name: row.get(0), columns: row.get(1) }).collect())
    }

    /// The table and its columns, quoted for a COPY statement.
    fn sql(&self) -> String {
        let quoted = |name: &String| format!("\"{}\"", name.replace('"', "\"\""));
        format!("{} ({})", quoted(&self.name), self.columns.iter().map(quoted).collect::<Vec<_>>().join(", "))
    }
}
