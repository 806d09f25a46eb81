//! The operator's commands. They work while the server runs, on the private Postgres too.

use std::process::ExitCode;

use clap::Subcommand;

use super::say;
use crate::app::{self, Database, StartError};
use crate::base::GameId;
use crate::config::DatabaseConfig;
use crate::games::Seat;
use crate::postgres::backup::{self, BackupError};
use crate::service::operator::Operator;

#[derive(Subcommand)]
pub enum OperatorCommand {
    /// Set who may decide peeking claims
    #[command(subcommand)]
    Moderator(ModeratorCommand),
    /// Look after an account
    #[command(subcommand)]
    Account(AccountCommand),
    /// Remove a game's hints and notes, and if asked the text of a sheet. The log still verifies
    Redact {
        game_id: GameId,
        /// Also remove the sheet of this seat, 0 or 1. Give it twice for both
        #[arg(long = "sheet", value_name = "SEAT", value_parser = seat)]
        sheets: Vec<Seat>,
    },
    /// Look after the ratings
    #[command(subcommand)]
    Ratings(RatingsCommand),
    /// Look after the signing keys
    #[command(subcommand)]
    Keys(KeysCommand),
}

#[derive(Subcommand)]
pub enum ModeratorCommand {
    /// Give an account the role
    Grant(Named),
    /// Take the role away
    Revoke(Named),
}

#[derive(Subcommand)]
pub enum AccountCommand {
    /// Print a new password, and end the account's sessions
    ResetPassword(Named),
    /// Give the account another name. The old one stays taken
    Rename {
        #[command(flatten)]
        account: Named,
        /// [default: a neutral one is made up]
        #[arg(allow_hyphen_values = true)]
        new_username: Option<String>,
    },
    /// Remove the account's display name
    ClearDisplayName(Named),
    /// Refuse the account's tokens and sign-ins, and those of its managed players
    Suspend(Named),
    /// End a suspension
    Restore(Named),
}

#[derive(Subcommand)]
pub enum RatingsCommand {
    /// Work out every rating again from the ledger and the logs
    Rebuild,
}

#[derive(Subcommand)]
pub enum KeysCommand {
    /// Sign with a new key. The old one stays published, so its receipts still verify
    Rotate,
}

#[derive(clap::Args)]
pub struct Named {
    #[arg(allow_hyphen_values = true)]
    username: String,
}

fn seat(text: &str) -> Result<Seat, &'static str> {
    Seat::try_from(text.parse().unwrap_or(u8::MAX))
}

pub async fn run(command: OperatorCommand, config: &DatabaseConfig) -> Result<ExitCode, StartError> {
    let database = Database::share(config).await?;
    if !backup::is_used(&database.target).await? {
        return Err(BackupError::Unused.into());
    }
    let operator = Operator(app::open_store(&database.target, 2).await?);
    say(match command {
        OperatorCommand::Moderator(ModeratorCommand::Grant(Named { username })) => {
            operator.set_moderator(&username, true).await.map(|()| format!("{username} is a moderator."))
        }
        OperatorCommand::Moderator(ModeratorCommand::Revoke(Named { username })) => {
            operator.set_moderator(&username, false).await.map(|()| format!("{username} is not a moderator."))
        }
        OperatorCommand::Account(AccountCommand::ResetPassword(Named { username })) => {
            operator.reset_password(&username).await
        }
        OperatorCommand::Account(AccountCommand::Rename { account: Named { username }, new_username }) => {
            operator.rename(&username, new_username.as_deref()).await.map(|name| format!("{username} is now {name}."))
        }
        OperatorCommand::Account(AccountCommand::ClearDisplayName(Named { username })) => {
            operator.clear_display_name(&username).await.map(|()| format!("{username} has no display name."))
        }
        OperatorCommand::Account(AccountCommand::Suspend(Named { username })) => {
            operator.set_suspended(&username, true).await.map(|()| format!("{username} is suspended."))
        }
        OperatorCommand::Account(AccountCommand::Restore(Named { username })) => {
            operator.set_suspended(&username, false).await.map(|()| format!("{username} is not suspended."))
        }
        OperatorCommand::Redact { game_id, sheets } => {
            operator.redact(game_id, &sheets).await.map(|()| format!("Game {game_id} is redacted."))
        }
        OperatorCommand::Ratings(RatingsCommand::Rebuild) => {
            operator.rebuild_ratings().await.map(|games| format!("Ratings rebuilt from {games} games."))
        }
        OperatorCommand::Keys(KeysCommand::Rotate) => {
            operator.rotate_signing_key().await.map(|id| format!("Key {id} signs from now on."))
        }
    }?);
    Ok(ExitCode::SUCCESS)
}
