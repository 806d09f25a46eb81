//! Restoring a backup into an unused database.

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::pin::pin;
use std::time::Duration;

use futures_util::SinkExt;
use tokio_postgres::{IsolationLevel, Transaction};

use super::file::BackupReader;
use super::{BackupError, MIGRATIONS, Migration, SETTINGS, SavedTable, applied, known_migrations};
use crate::postgres::connect::{DURABLE, Target};
use crate::postgres::migrate::{IS_UTF8, LOCK};
use crate::postgres::{MigrateError, shard};

const CHUNK_BYTES: usize = 64 * 1024;
/// A running server writes several heartbeats in this time.
const HEARTBEAT_WAIT: Duration = Duration::from_secs(1);

/// A backup file whose checksum has been verified.
pub struct Backup {
    path: PathBuf,
    migrations: &'static [Migration],
    pub taken_at: chrono::DateTime<chrono::Utc>,
}

impl Backup {
    pub fn open(path: &Path) -> Result<Self, BackupError> {
        let (mut file, header) = BackupReader::open(path)?;
        for _ in &header.tables {
            while file.row()?.is_some() {}
        }
        file.finish()?;
        let migrations = known_migrations(&header.migrations).ok_or_else(|| BackupError::Newer(path.to_owned()))?;
        Ok(Self { path: path.to_owned(), migrations, taken_at: header.taken_at })
    }

    /// In one transaction: builds the tables as they were, fills them, and migrates on to this release.
    pub async fn restore(&self, target: &Target) -> Result<(), BackupError> {
        let mut client = target.connect_driver().await?;
        let transaction = client.build_transaction().isolation_level(IsolationLevel::ReadCommitted).start().await?;
        transaction.batch_execute(&format!("{SETTINGS}; {DURABLE}; {LOCK}")).await?;
        if !transaction.query_one(&format!("SELECT {IS_UTF8}"), &[]).await?.get::<_, bool>(0) {
            return Err(MigrateError::Encoding.into());
        }
        let was_sharded = shard::is_sharded(&transaction).await?;
        if was_sharded {
            transaction.batch_execute(shard::ONE_CONNECTION).await?;
        }
        clear(&transaction).await?;
        migrate(&transaction, self.migrations).await?;

        let (mut file, header) = BackupReader::open(&self.path)?;
        remove_seeded_rows(&transaction).await?;
        for table in &header.tables {
            load(&transaction, table, &mut file).await?;
        }
        file.finish()?;

        migrate(&transaction, &MIGRATIONS[self.migrations.len()..]).await?;
        if was_sharded {
            shard::distribute(&transaction).await?;
        }
        Ok(transaction.commit().await?)
    }
}

/// Drops all our tables and empties the list of migrations. It refuses a database that has accounts or games, but
/// accepts one on which a server was only started.
async fn clear(transaction: &Transaction<'_>) -> Result<(), BackupError> {
    let applied = applied(transaction).await?;
    if !applied.is_empty() {
        // Only the built-in players have a name and neither a password nor an owner.
        let used = "SELECT EXISTS (SELECT 1 FROM games) OR EXISTS
            (SELECT 1 FROM accounts WHERE username IS NULL OR password_hash IS NOT NULL OR owner_id IS NOT NULL)";
        let refuse_if_used = async || match transaction.query_one(used, &[]).await?.get::<_, bool>(0) {
            true => Err(BackupError::NotEmpty),
            false => Ok(()),
        };
        // Check before taking the lock as well, because the lock would stall a server that is in use.
        refuse_if_used().await?;
        refuse_if_served(transaction).await?;
        transaction.batch_execute("LOCK accounts, games").await?;
        refuse_if_used().await?;
    }
    if shard::is_sharded(transaction).await? {
        shard::gather(transaction).await?;
    }
    for migration in applied.iter().rev() {
        transaction.batch_execute(migration.down).await?;
    }
    let versions = "CREATE TABLE IF NOT EXISTS __diesel_schema_migrations
        (version varchar(50) PRIMARY KEY NOT NULL, run_on timestamp NOT NULL DEFAULT CURRENT_TIMESTAMP);
        DELETE FROM __diesel_schema_migrations";
    Ok(transaction.batch_execute(versions).await?)
}

/// Refuses if a server is running, as it would keep using the signing keys that the restore replaces.
async fn refuse_if_served(transaction: &Transaction<'_>) -> Result<(), BackupError> {
    let last_beat = async || {
        let row = transaction.query_one("SELECT beat_at::text FROM heartbeat", &[]).await;
        row.map(|row| row.get::<_, Option<String>>(0))
    };
    let before = last_beat().await?;
    tokio::time::sleep(HEARTBEAT_WAIT).await;
    if last_beat().await? == before { Ok(()) } else { Err(BackupError::InUse) }
}

async fn migrate(transaction: &Transaction<'_>, migrations: &[Migration]) -> Result<(), BackupError> {
    for Migration { version, up, .. } in migrations {
        transaction.batch_execute(up).await?;
        transaction.execute("INSERT INTO __diesel_schema_migrations (version) VALUES ($1)", &[version]).await?;
    }
    Ok(())
}

/// Deletes the rows that migrations insert, as the backup has its own copy of them.
async fn remove_seeded_rows(transaction: &Transaction<'_>) -> Result<(), BackupError> {
    for SavedTable { name, .. } in SavedTable::all(transaction).await?.iter().rev() {
        // Skip empty tables: the trigger that protects `events` refuses even a DELETE that finds no row.
        if transaction.query_opt(&format!("SELECT 1 FROM {name} LIMIT 1"), &[]).await?.is_some() {
            transaction.batch_execute(&format!("DELETE FROM {name}")).await?;
        }
    }
    Ok(())
}

async fn load(transaction: &Transaction<'_>, table: &SavedTable, file: &mut BackupReader) -> Result<(), BackupError> {
    let mut copy = pin!(transaction.copy_in(&format!("COPY {} FROM STDIN", table.sql())).await?);
    let mut chunk = Vec::new();
    while let Some(row) = file.row()? {
        chunk.extend_from_slice(row);
        if chunk.len() >= CHUNK_BYTES {
            copy.send(Cursor::new(std::mem::take(&mut chunk))).await?;
        }
    }
    copy.send(Cursor::new(chunk)).await?;
    copy.finish().await?;

    // Make each identity column continue from the highest value that was restored.
    let statements = "SELECT format('SELECT setval(%L, max(%I)) FROM %I',
            pg_get_serial_sequence(quote_ident($1), attname), attname, $1)
        FROM pg_attribute WHERE attrelid = quote_ident($1)::regclass AND attidentity <> ''";
    for statement in transaction.query(statements, &[&table.name]).await? {
        transaction.batch_execute(statement.get(0)).await?;
    }
    Ok(transaction.batch_execute(&format!("ANALYZE {}", table.sql())).await?)
}
