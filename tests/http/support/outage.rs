//! Ways to take the database away: a relay on loopback that can fail, and a Postgres that one test has to itself.

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use paper_referee::internal::{PrivatePostgres, Target};
use tempfile::TempDir;
use tokio::net::{TcpListener, TcpStream, UnixStream};
use tokio::runtime::Runtime;
use tokio::sync::watch;

use super::eventually;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Line {
    Open,
    /// Every connection is closed.
    Cut,
    /// Nothing arrives and nothing is closed. A connection that has met this stays so for good.
    Silent,
}

#[derive(Clone, Copy)]
struct State {
    now: Line,
    /// Counted, so that no connection misses a short one.
    breaks: usize,
    last_break: Line,
}

pub struct Relay {
    /// For `DATABASE_URL`.
    pub url: String,
    line: watch::Sender<State>,
    /// Its own, so that it runs while the test waits for a process.
    runtime: Option<Runtime>,
}

impl Relay {
    /// In front of a private Postgres.
    pub fn to(database_url: &str) -> Self {
        let config: tokio_postgres::Config = database_url.parse().unwrap();
        let tokio_postgres::config::Host::Unix(folder) = &config.get_hosts()[0] else { panic!("no socket") };
        let socket = folder.join(".s.PGSQL.5432");
        let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        let (user, name) = (config.get_user().unwrap(), config.get_dbname().unwrap());
        let url = format!("postgres://{user}@{}/{name}?sslmode=disable", listener.local_addr().unwrap());

        let (line, state) = watch::channel(State { now: Line::Open, breaks: 0, last_break: Line::Cut });
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        runtime.spawn(async move {
            let listener = TcpListener::from_std(listener).unwrap();
            while let Ok((client, _)) = listener.accept().await {
                tokio::spawn(carry(client, socket.clone(), state.clone()));
            }
        });
        Self { url, line, runtime: Some(runtime) }
    }

    pub fn set(&self, line: Line) {
        self.line.send_modify(|state| match line {
            Line::Open => state.now = line,
            _ => *state = State { now: line, breaks: state.breaks + 1, last_break: line },
        });
    }
}

async fn carry(mut client: TcpStream, socket: std::path::PathBuf, mut line: watch::Receiver<State>) {
    let breaks = line.borrow().breaks;
    client.set_nodelay(true).ok();
    let Ok(mut server) = UnixStream::connect(socket).await else { return };
    let is_silent = tokio::select! {
        biased;
        state = line.wait_for(|state| state.now != Line::Open || state.breaks > breaks) => {
            state.is_ok_and(|state| state.last_break == Line::Silent)
        }
        _ = tokio::io::copy_bidirectional(&mut client, &mut server) => false,
    };
    drop(server);
    if is_silent {
        tokio::io::copy(&mut client, &mut tokio::io::sink()).await.ok();
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.runtime.take().unwrap().shutdown_background();
    }
}

pub struct OwnPostgres {
    pub url: String,
    running: Option<PrivatePostgres>,
    folder: TempDir,
}

impl OwnPostgres {
    pub fn create() -> Self {
        let mut postgres = Self { url: String::new(), running: None, folder: tempfile::tempdir().unwrap() };
        postgres.start();
        postgres
    }

    pub fn start(&mut self) {
        let programs = std::env::var_os("REFEREE_POSTGRES_BIN").map(std::path::PathBuf::from);
        let running = PrivatePostgres::start(self.folder.path(), programs.as_deref()).unwrap();
        (self.url, self.running) = (running.url(), Some(running));
    }

    pub fn stop(&mut self) {
        self.running = None;
    }

    /// `kill -9`. Returns once it has been started again and has recovered.
    pub async fn crash(&self) {
        let postmaster = || {
            let pid_file = std::fs::read_to_string(self.folder.path().join("postgres/data/postmaster.pid")).ok()?;
            pid_file.lines().next()?.parse().ok().map(Pid::from_raw)
        };
        let killed = postmaster().unwrap();
        kill(killed, Signal::SIGKILL).unwrap();
        eventually("a new postmaster", async || postmaster().filter(|&new| new != killed)).await;
        eventually("recovery", async || Target::parse(&self.url).unwrap().connect().await.ok()).await;
    }
}
