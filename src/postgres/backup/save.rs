use std::path::Path;
use std::pin::pin;

use futures_util::TryStreamExt;
use tokio_postgres::IsolationLevel;

use super::file::{Header, Writer};
use super::{BackupError, SETTINGS, SavedTable, applied};
use crate::postgres::connect::Target;

/// Copies every table as it stood at one moment, while servers go on. It does not migrate, so it can precede an upgrade.
pub async fn save(target: &Target, path: &Path) -> Result<(), BackupError> {
    let mut client = target.connect_driver().await?;
    let snapshot = client.build_transaction().isolation_level(IsolationLevel::RepeatableRead).read_only(true);
    let snapshot = snapshot.start().await?;
    snapshot.batch_execute(SETTINGS).await?;
    let migrations: Vec<_> = applied(&snapshot).await?.iter().map(|migration| migration.version.to_owned()).collect();
    if migrations.is_empty() {
        return Err(BackupError::Unused);
    }
    let header = Header { taken_at: chrono::Utc::now(), migrations, tables: SavedTable::all(&snapshot).await? };
    // A table that a migration rewrote meanwhile would look empty to this snapshot.
    let names: Vec<&str> = header.tables.iter().map(|table| table.name.as_str()).collect();
    snapshot.batch_execute(&format!("LOCK {} IN ACCESS SHARE MODE", names.join(", "))).await?;

    let mut file = Writer::create(path, &header)?;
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
