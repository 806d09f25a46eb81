//! The command line.

mod audit;
mod backup;
mod mirror;
mod operator;
mod serve;
mod shard;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::api;
use crate::app::StartError;
use crate::config::{DatabaseConfig, ServerConfig};
pub use serve::raise_file_limit;

/// Hosts Battleship and Hangman, and settles disputes by replaying the log. With no command, it serves.
#[derive(Parser)]
#[command(name = "paper-referee", version)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<CliCommand>,
    #[command(flatten)]
    pub server: ServerConfig,
    #[command(flatten)]
    pub database: DatabaseConfig,
}

#[derive(Subcommand)]
enum CliCommand {
    /// Migrate the database, then serve
    Serve,
    /// Judge an exported log, a file of logs or a record, offline
    #[command(after_help = audit::EXIT_CODES)]
    Audit(audit::Options),
    /// Keep a verified copy of a server's public archive, and check its games and ratings
    #[command(after_help = mirror::EXIT_CODES)]
    Mirror(mirror::Options),
    /// Print the OpenAPI document
    Openapi {
        /// In OpenAPI 3.0, for older generators
        #[arg(long = "3.0")]
        older: bool,
    },
    /// Save everything to one file, while servers run or not
    Backup { file: PathBuf },
    /// Load a backup into a database that has no accounts or games, and no running server
    Restore { file: PathBuf },
    /// Spread the games of a new or a filled database over the workers of a Citus cluster
    Shard,
    #[command(flatten)]
    Operator(operator::OperatorCommand),
}

pub fn run() -> ExitCode {
    let Cli { command, server, database } = Cli::parse();
    match command.unwrap_or(CliCommand::Serve) {
        CliCommand::Serve => block_on(serve::serve(&server, &database)),
        CliCommand::Audit(options) => audit::run(&options),
        CliCommand::Mirror(options) => mirror::run(&options),
        CliCommand::Openapi { older } => {
            say(if older { api::document_3_0() } else { api::document() }.trim_end());
            ExitCode::SUCCESS
        }
        CliCommand::Backup { file } => block_on(backup::backup(&file, &database)),
        CliCommand::Restore { file } => block_on(backup::restore(&file, &database)),
        CliCommand::Shard => block_on(shard::shard(&database)),
        CliCommand::Operator(operator::OperatorCommand::Keys(operator::KeysCommand::Rotate))
            if server.given_key().is_some() =>
        {
            complain("REFEREE_SIGNING_KEY gives the key that signs; to rotate it, change that setting and restart");
            ExitCode::FAILURE
        }
        CliCommand::Operator(command) => block_on(operator::run(command, &database)),
    }
}

/// Runs `work` on a single-threaded runtime. That is enough for the background jobs, and HTTP has its own threads.
fn block_on(work: impl Future<Output = Result<ExitCode, StartError>>) -> ExitCode {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let outcome = runtime
        .map_err(|error| error.to_string())
        .and_then(|runtime| runtime.block_on(work).map_err(|error| error.to_string()));
    outcome.unwrap_or_else(|cause| {
        complain(cause);
        ExitCode::FAILURE
    })
}

/// Prints a line. Write errors are ignored, so that a closed pipe, as with `head`, does not cause a panic.
fn say(text: impl std::fmt::Display) {
    writeln!(std::io::stdout(), "{text}").ok();
}

fn complain(cause: impl std::fmt::Display) {
    writeln!(std::io::stderr(), "paper-referee: {cause}").ok();
}
