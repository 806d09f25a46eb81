use std::io::IsTerminal;
use std::net::Ipv4Addr;
use std::process::ExitCode;

use tracing_subscriber::EnvFilter;

use super::{complain, say};
use crate::app::{self, Database, Server, StartError};
use crate::config::{DatabaseConfig, ServerConfig};

pub async fn serve(config: &ServerConfig, database: &DatabaseConfig) -> Result<ExitCode, StartError> {
    start_logging(&config.log);
    raise_file_limit();
    let stop_asked = stop_asked();
    let listener = app::listen(config)?;
    let database = Database::own(database).await?;
    let mut server = Server::start(config, listener, &database.target).await?;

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

/// Lines for a person at a terminal, and JSON for anything else.
fn start_logging(filter: &str) {
    let logs = tracing_subscriber::fmt()
        .with_env_filter(EnvFilter::new(filter))
        .with_writer(std::io::stderr)
        .log_internal_errors(false);
    if std::io::stderr().is_terminal() {
        logs.init()
    } else {
        logs.json().flatten_event(true).with_span_list(false).init()
    }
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

/// Listens from this call on, so that a signal during the start is not lost.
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
