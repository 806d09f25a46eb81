//! `backup` and `restore`.

use std::path::Path;
use std::process::ExitCode;

use super::say;
use crate::app::{Database, StartError};
use crate::config::DatabaseConfig;
use crate::postgres::backup::{self, Backup};

pub async fn backup(file: &Path, config: &DatabaseConfig) -> Result<ExitCode, StartError> {
    let database = Database::share(config).await?;
    backup::save(&database.target, file).await?;
    say(format_args!("Saved to {}. It holds keys and unopened sheets, so keep it private.", file.display()));
    Ok(ExitCode::SUCCESS)
}

pub async fn restore(file: &Path, config: &DatabaseConfig) -> Result<ExitCode, StartError> {
    // Open the file first, so that a bad one leaves no new data folder behind.
    let backup = Backup::open(file)?;
    let database = Database::share(config).await?;
    backup.restore(&database.target).await?;
    say(format_args!("Restored the backup of {}.", backup.taken_at.format("%Y-%m-%d %H:%M:%S UTC")));
    Ok(ExitCode::SUCCESS)
}
