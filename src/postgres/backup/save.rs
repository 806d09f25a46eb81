//! Writing a backup.

use std::path::Path;
use std::pin::pin;

use futures_util::TryStreamExt;
use tokio_postgres::IsolationLevel;

use super::file::{BackupHeader, BackupWriter};
use super::{BackupError, SETTINGS, SavedTable, applied};
use crate::postgres::connect::Target;

/// Copies every table from one snapshot, while servers keep running. It does not migrate, so it can be run before an
/// upgrade.
pub async fn save(target: &Target, path: &Path) -> Result<(), BackupError> {
    let mut client = target.connect_driver().await?;
    let snapshot = client.build_transaction().isolation_level(IsolationLevel::RepeatableRead).read_only(true);
    let snapshot = snapshot.start().await?;
    snapshot.batch_execute(SETTINGS).await?;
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
