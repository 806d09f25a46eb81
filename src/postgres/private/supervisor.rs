//! The thread that starts, watches and restarts the postmaster, which is Postgres's main process. Linux sends the
//! parent-death signal when the spawning thread ends, so every child is spawned on this thread. Only this thread reaps
//! the postmaster, so the process id that it signals cannot have been reused.

use std::convert::Infallible;
use std::process::Child;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use super::PrivateError;
use super::cluster::Cluster;
use super::folder::POLL;

const WATCH_INTERVAL: Duration = Duration::from_millis(100);
const FIRST_BACK_OFF: Duration = Duration::from_millis(100);
const LONGEST_BACK_OFF: Duration = Duration::from_secs(10);
/// A postmaster that lived this long is not in a crash loop.
const STABLE_UPTIME: Duration = Duration::from_secs(30);
const SLOW_START: Duration = Duration::from_secs(10);
/// Postgres's fast shutdown, its immediate one, and the last resort, each with the time that it gets.
const SHUTDOWN: [(Signal, Duration); 3] = [
    (Signal::SIGINT, Duration::from_secs(60)),
    (Signal::SIGQUIT, Duration::from_secs(10)),
    (Signal::SIGKILL, Duration::from_secs(10)),
];

#[derive(Debug)]
pub(super) struct Supervisor {
    /// Nothing is ever sent on this channel. Dropping it tells the thread to stop.
    keep_running: Option<Sender<Infallible>>,
    thread: Option<JoinHandle<()>>,
}

impl Supervisor {
    /// Gives the database's URL once it is ready.
    pub fn start(
        prepare: impl FnOnce() -> Result<Cluster, PrivateError> + Send + 'static,
    ) -> Result<(Self, String), PrivateError> {
        let (keep_running, stop_signal) = mpsc::channel();
        let (report, first_start) = mpsc::channel();
        let supervise = move || {
            let outcome = prepare().and_then(|cluster| Watchdog { cluster, stop_signal }.run(&report));
            if let Err(error) = outcome {
                let _ = report.send(Err(error));
            }
        };
        let thread = thread::Builder::new().name("postgres-watch".to_owned()).spawn(supervise);
        let thread = thread.map_err(|error| PrivateError::Supervisor(error.to_string()))?;
        let supervisor = Self { keep_running: Some(keep_running), thread: Some(thread) };
        let url = first_start.recv().map_err(|_| PrivateError::Supervisor("its thread ended".to_owned()))??;
        Ok((supervisor, url))
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        self.keep_running = None;
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

struct Watchdog {
    cluster: Cluster,
    stop_signal: Receiver<Infallible>,
}

impl Watchdog {
    /// Only the first start can fail; later ones are tried until we are told to stop.
    fn run(self, report: &Sender<Result<String, PrivateError>>) -> Result<(), PrivateError> {
        let mut running = self.start()?;
        let _ = report.send(Ok(self.cluster.announce()?));
        let mut back_off = FIRST_BACK_OFF;
        while let Some(mut postmaster) = running {
            let began = Instant::now();
            let exit_status = loop {
                if self.told_to_stop(WATCH_INTERVAL) {
                    return Ok(());
                }
                self.cluster.log.trim();
                if let Some(exit_status) = postmaster.exit_status() {
                    break exit_status;
                }
            };
            tracing::error!("the private Postgres ended with {exit_status}; restarting it");
            if began.elapsed() > STABLE_UPTIME {
                back_off = FIRST_BACK_OFF;
            }
            running = self.restart(&mut back_off);
        }
        Ok(())
    }

    /// `None` if we were told to stop first.
    fn restart(&self, back_off: &mut Duration) -> Option<Postmaster> {
        while !self.told_to_stop(*back_off) {
            *back_off = LONGEST_BACK_OFF.min(*back_off * 2);
            match self.start() {
                Ok(postmaster) => return postmaster.inspect(|_| tracing::info!("the private Postgres is back")),
                Err(error) => tracing::error!("{error}"),
            }
        }
        None
    }

    /// `None` if we were told to stop first. There is no time limit: a recovery cut short would only begin again.
    fn start(&self) -> Result<Option<Postmaster>, PrivateError> {
        self.cluster.log.trim();
        let since = self.cluster.log.end();
        let mut postmaster = Postmaster(self.cluster.launch()?);
        let mut warn_at = Some(Instant::now() + SLOW_START);
        while !self.cluster.is_ready(&postmaster.0) {
            if let Some(exit_status) = postmaster.exit_status() {
                return Err(self.cluster.log.failure(since, format!("it ended with {exit_status}")));
            }
            if self.told_to_stop(POLL) {
                return Ok(None);
            }
            if warn_at.take_if(|at| *at < Instant::now()).is_some() {
                tracing::warn!("still waiting for the private Postgres; see postgres.log in the data folder");
            }
        }
        Ok(Some(postmaster))
    }

    fn told_to_stop(&self, within: Duration) -> bool {
        self.stop_signal.recv_timeout(within) == Err(RecvTimeoutError::Disconnected)
    }
}

/// Shuts Postgres down when dropped.
struct Postmaster(Child);

impl Postmaster {
    /// How it ended, if it has.
    fn exit_status(&mut self) -> Option<String> {
        match self.0.try_wait() {
            Ok(status) => status.map(|status| status.to_string()),
            Err(error) => Some(error.to_string()),
        }
    }
}

impl Drop for Postmaster {
    fn drop(&mut self) {
        for (signal, timeout) in SHUTDOWN {
            if self.exit_status().is_some() {
                return;
            }
            let _ = kill(Pid::from_raw(self.0.id().cast_signed()), signal);
            let began = Instant::now();
            while self.exit_status().is_none() && began.elapsed() < timeout {
                thread::sleep(POLL);
            }
        }
    }
}
