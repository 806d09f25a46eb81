//! `shard`.

use std::process::ExitCode;

use super::say;
use crate::app::{Database, StartError};
use crate::config::DatabaseConfig;
use crate::postgres;

pub async fn shard(config: &DatabaseConfig) -> Result<ExitCode, StartError> {
    let database = Database::share(config).await?;
    postgres::migrate(&database.target).await?;
    say(match postgres::shard::shard(&database.target).await? {
        1 => "The games are sharded, and one server holds all the shards.".to_owned(),
        servers => format!("The games are sharded over {servers} servers."),
    });
    Ok(ExitCode::SUCCESS)
}
