//! Ways to take the database away: a relay on loopback that can fail, and a Postgres that one test has to itself.

use std::path::PathBuf;
use std::process::Command;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use paper_referee::internal::{PrivatePostgres, Target};
use tempfile::TempDir;
use tokio::net::{TcpListener, TcpStream, UnixStream};
use tokio::runtime::Runtime;
use tokio::sync::watch;

use super::eventually;

/// Makes every new event fail as it would on a full disk.
pub const FILL_DISK: &str = "
    CREATE FUNCTION fill_disk() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$;
    CREATE TRIGGER fill_disk BEFORE INSERT ON events FOR EACH ROW EXECUTE FUNCTION fill_disk()";
pub const FREE_DISK: &str = "DROP FUNCTION fill_disk CASCADE";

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
    socket: watch::Sender<PathBuf>,
    /// Its own, so that it runs while the test waits for a process.
    runtime: Option<Runtime>,
}

impl Relay {
    /// In front of a private Postgres.
    pub fn to(database_url: &str) -> Self {
        let config: tokio_postgres::Config = database_url.parse().unwrap();
        let (socket, present_socket) = watch::channel(socket_of(database_url));
        let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        let (user, name) = (config.get_user().unwrap(), config.get_dbname().unwrap());
        let url = format!("postgres://{user}@{}/{name}?sslmode=disable", listener.local_addr().unwrap());

        let (line, state) = watch::channel(State { now: Line::Open, breaks: 0, last_break: Line::Cut });
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        runtime.spawn(async move {
            let listener = TcpListener::from_std(listener).unwrap();
            while let Ok((client, _)) = listener.accept().await {
                tokio::spawn(carry(client, present_socket.borrow().clone(), state.clone()));
            }
        });
        Self { url, line, socket, runtime: Some(runtime) }
    }

    /// New connections go to this Postgres.
    pub fn point_at(&self, database_url: &str) {
        self.socket.send_replace(socket_of(database_url));
    }

    pub fn set(&self, line: Line) {
        self.line.send_modify(|state| match line {
            Line::Open => state.now = line,
            _ => *state = State { now: line, breaks: state.breaks + 1, last_break: line },
        });
    }
}

fn socket_of(database_url: &str) -> PathBuf {
    let config: tokio_postgres::Config = database_url.parse().unwrap();
    let tokio_postgres::config::Host::Unix(folder) = &config.get_hosts()[0] else { panic!("no socket") };
    folder.join(format!(".s.PGSQL.{}", config.get_ports().first().unwrap_or(&5432)))
}

async fn carry(mut client: TcpStream, socket: PathBuf, mut line: watch::Receiver<State>) {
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
        let programs = std::env::var_os("REFEREE_POSTGRES_BIN").map(PathBuf::from);
        let running = PrivatePostgres::start(self.folder.path(), programs.as_deref()).unwrap();
        (self.url, self.running) = (running.url(), Some(running));
    }

    pub fn stop(&mut self) {
        self.running = None;
    }

    /// The first value of the answer, if it has one.
    pub async fn query(&self, sql: &str) -> Option<String> {
        let (client, connection) = tokio_postgres::connect(&self.url, tokio_postgres::NoTls).await.unwrap();
        tokio::spawn(connection);
        client.simple_query(sql).await.unwrap().into_iter().find_map(|message| match message {
            tokio_postgres::SimpleQueryMessage::Row(row) => row.get(0).map(str::to_owned),
            _ => None,
        })
    }

    async fn until(&self, condition: &str) {
        eventually(condition, async || self.query(&format!("SELECT {condition}")).await.filter(|is| is == "t")).await;
    }

    pub async fn configure(&self, name: &str, value: &str) {
        self.query(&format!("ALTER SYSTEM SET {name} = '{value}'")).await;
        self.query("SELECT pg_reload_conf()").await;
        self.until(&format!("current_setting('{name}') = '{value}'")).await;
    }

    /// Makes a standby that streams from this server, which is stopped while its files are copied.
    pub async fn standby(&mut self) -> Self {
        self.stop();
        let mut standby = Self { url: String::new(), running: None, folder: tempfile::tempdir().unwrap() };
        let mut copy = Command::new("cp");
        assert!(
            copy.arg("-a")
                .arg(self.folder.path().join("postgres"))
                .arg(standby.folder.path())
                .status()
                .unwrap()
                .success()
        );
        let data = standby.folder.path().join("postgres/data");
        std::fs::write(data.join("standby.signal"), "").unwrap();
        let settings = format!("primary_conninfo = '{}'\nwal_retrieve_retry_interval = 100\n", self.url);
        std::fs::write(data.join("postgresql.auto.conf"), settings).unwrap();
        standby.start();
        self.start();
        standby.until("EXISTS (SELECT FROM pg_stat_wal_receiver WHERE status = 'streaming')").await;
        standby
    }

    /// This standby gets all that `primary` has now, and nothing later.
    pub async fn fall_behind(&self, primary: &Self) {
        let position = primary.query("SELECT pg_current_wal_flush_lsn()").await.unwrap();
        self.until(&format!("pg_last_wal_replay_lsn() >= '{position}'")).await;
        self.configure("primary_conninfo", "").await;
        self.until("NOT EXISTS (SELECT FROM pg_stat_wal_receiver)").await;
    }

    /// Cuts the line to this server, and puts `standby` in its place.
    pub async fn fail_over(&mut self, standby: Self, relay: &Relay) {
        relay.set(Line::Cut);
        standby.query("SELECT pg_promote()").await;
        *self = standby;
        relay.point_at(&self.url);
        relay.set(Line::Open);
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
