use std::io::IsTerminal;
use std::net::Ipv4Addr;
use std::process::ExitCode;

use tracing::Level;
use tracing_subscriber::EnvFilter;
use tracing_subscriber::filter::filter_fn;
use tracing_subscriber::prelude::*;

use super::{complain, say};
use crate::app::{self, Database, Server, StartError};
use crate::config::{DatabaseConfig, ServerConfig};
use crate::service::common::Clock;

pub async fn serve(config: &ServerConfig, database: &DatabaseConfig) -> Result<ExitCode, StartError> {
    start_logging(&config.log);
    raise_file_limit();
    let stop_asked = stop_asked();
    let listener = app::listen(config)?;
    let database = Database::own(database).await?;
    let mut server = Server::start(config, listener, &database.target, Clock::system()).await?;

    let mut reachable = server.address;
    if reachable.ip().is_unspecified() {
        reachable.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    say(format_args!("Listening on http://{}\nAPI docs: http://{reachable}/docs/", server.address));
    let code = tokio::select! {
        () = stop_asked => ExitCode::SUCCESS,
        () = server.failure() => {
            complain("a part of the server has failed, so it stops; start it again");
            ExitCode::FAILURE
        }
    };
    server.stop().await;
    Ok(code)
}

/// Logs readable lines to a terminal, and JSON to anything else.
fn start_logging(filter: &str) {
    let lines = tracing_subscriber::fmt::layer().with_writer(std::io::stderr).log_internal_errors(false);
    let lines = match std::io::stderr().is_terminal() {
        true => lines.boxed(),
        false => lines.json().flatten_event(true).with_span_list(false).boxed(),
    };
    // Below `info` the database driver writes out each query's values: keys, salts and unopened sheets.
    let no_secrets = filter_fn(|line| *line.level() <= Level::INFO || line.target().starts_with("paper_referee"));
    tracing_subscriber::registry().with(lines).with(EnvFilter::new(filter)).with(no_secrets).init();
}

/// Each open stream is an open file, and the usual soft limit is 1024.
pub fn raise_file_limit() {
    #[cfg(unix)]
    {
        use nix::sys::resource::{Resource, getrlimit, setrlimit};
        const ENOUGH: u64 = 200_000;
        if let Ok((soft, hard)) = getrlimit(Resource::RLIMIT_NOFILE) {
            setrlimit(Resource::RLIMIT_NOFILE, hard.min(ENOUGH).max(soft), hard).ok();
        }
    }
}

/// Completes on SIGTERM or SIGINT. The handlers are installed by the call, not by the first poll, so that a signal
/// during start-up is not lost.
#[cfg(unix)]
fn stop_asked() -> impl Future<Output = ()> {
    use tokio::signal::unix::{SignalKind, signal};
    let signals =
        signal(SignalKind::terminate()).and_then(|terminate| Ok((terminate, signal(SignalKind::interrupt())?)));
    async {
        let Ok((mut terminate, mut interrupt)) = signals else { return std::future::pending().await };
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    }
}

#[cfg(not(unix))]
async fn stop_asked() {
    tokio::signal::ctrl_c().await.ok();
}
