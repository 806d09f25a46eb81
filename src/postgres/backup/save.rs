//! Writing a backup.

use std::path::Path;
use std::pin::pin;

use futures_util::TryStreamExt;
use tokio_postgres::IsolationLevel;

use super::file::{BackupHeader, BackupWriter};
use super::{BackupError, SETTINGS, SavedTable, applied};
use crate::postgres::connect::Target;
use crate::postgres::shard;

/// Copies every table from one snapshot, while servers keep running. It does not migrate, so it can be run before an
/// upgrade.
pub async fn save(target: &Target, path: &Path) -> Result<(), BackupError> {
    let (mut client, mut other_client) = (target.connect_driver().await?, target.connect_driver().await?);
    // Each worker of a sharded database takes a snapshot of its own. They agree if no game changes while that is done.
    let pause = other_client.transaction().await?;
    pause.batch_execute(SETTINGS).await?;
    let is_sharded = shard::is_sharded(&pause).await?;
    if is_sharded {
        pause.batch_execute(&format!("LOCK {} IN EXCLUSIVE MODE", shard::TABLES)).await?;
    }
    let snapshot = client.build_transaction().isolation_level(IsolationLevel::RepeatableRead).read_only(true);
    let snapshot = snapshot.start().await?;
    snapshot.batch_execute(SETTINGS).await?;
    if is_sharded {
        let ask_every_worker = "SELECT count(*) FROM games WHERE sweep_at < '-infinity'";
        snapshot.batch_execute(&format!("{}; {ask_every_worker}", shard::ONE_CONNECTION)).await?;
    }
    pause.commit().await?;
    let migrations: Vec<_> = applied(&snapshot).await?.iter().map(|migration| migration.version.to_owned()).collect();
    if migrations.is_empty() {
        return Err(BackupError::Unused);
    }
    let header = BackupHeader { taken_at: chrono::Utc::now(), migrations, tables: SavedTable::all(&snapshot).await? };
    // Lock out migrations: a table that one rewrote during the backup would look empty to this snapshot.
    let names: Vec<&str> = header.tables.iter().map(|table| table.name.as_str()).collect();
    snapshot.batch_execute(&format!("LOCK {} IN ACCESS SHARE MODE", names.join(", "))).await?;

    let mut file = BackupWriter::create(path, &header)?;
    for table in &header.tables {
        let mut rows = pin!(snapshot.copy_out(&format!("COPY {} TO STDOUT", table.sql())).await?);
        while let Some(row) = rows.try_next().await? {
            file.write(&row)?;
        }
        file.end_table()?;
    }
    snapshot.commit().await?;
    file.finish()
}
