//! Makes sure that nothing of an earlier Postgres still runs.
//!
//! Every process that we start inherits a locked handle on Postgres's folder and passes it on to its own children.
//! So the lock is free exactly when the last of them has gone, and no recorded process id need be believed.

use std::fs::File;
use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use super::error::{PrivateError, at};
use super::folder::{POLL, try_lock};
use super::user::PostgresUser;

/// What is sent to the leftovers, and how long they then get. Most are on their way out already, but a busy backend
/// does not notice that its postmaster has died.
const STEPS: [(Option<Signal>, Duration); 3] = [
    (None, Duration::from_secs(1)),
    (Some(Signal::SIGQUIT), Duration::from_secs(2)),
    (Some(Signal::SIGKILL), Duration::from_secs(30)),
];

/// The locked handle on `home`, for the next child to inherit.
pub(super) fn clear_out(home: &Path, data: &Path, user: PostgresUser) -> Result<File, PrivateError> {
    let handle = File::open(home).map_err(at(home))?;
    for (signal, timeout) in STEPS {
        if let Some(signal) = signal {
            for pid in postgres_processes_in(data, user) {
                // It may have ended by itself since.
                let _ = kill(pid, signal);
            }
        }
        let began = Instant::now();
        while began.elapsed() < timeout {
            if try_lock(&handle).map_err(at(home))? {
                return Ok(handle);
            }
            sleep(POLL);
        }
    }
    Err(PrivateError::Leftovers(home.to_owned()))
}

/// Every process of a cluster is named `postgres` and works in the cluster's folder.
#[cfg(target_os = "linux")]
fn postgres_processes_in(data: &Path, user: PostgresUser) -> Vec<Pid> {
    use std::fs;
    use std::os::unix::fs::MetadataExt;

    let identity = |path: &Path| path.metadata().ok().map(|metadata| (metadata.dev(), metadata.ino()));
    let Some(data) = identity(data) else { return Vec::new() };
    let scan = || {
        // In a container, root may not look into other users' processes. These calls affect this thread alone.
        nix::unistd::setfsgid(user.gid);
        nix::unistd::setfsuid(user.uid);
        let processes = fs::read_dir("/proc").into_iter().flatten().flatten();
        processes
            .filter(|process| fs::read(process.path().join("comm")).is_ok_and(|name| name == b"postgres\n"))
            .filter(|process| identity(&process.path().join("cwd")) == Some(data))
            .filter_map(|process| process.file_name().to_str()?.parse().ok().map(Pid::from_raw))
            .collect()
    };
    std::thread::scope(|scope| scope.spawn(scan).join().unwrap_or_default())
}

#[cfg(not(target_os = "linux"))]
fn postgres_processes_in(data: &Path, user: PostgresUser) -> Vec<Pid> {
    let mut lsof = std::process::Command::new("lsof");
    lsof.env("PATH", "/usr/sbin:/usr/bin:/usr/local/sbin");
    lsof.args(["-t", "-a", "-c", "postgres", "-d", "cwd", "-u", &user.uid.to_string(), "--"]).arg(data);
    let listing = lsof.output().map(|output| output.stdout).unwrap_or_default();
    String::from_utf8_lossy(&listing).lines().filter_map(|line| line.parse().ok().map(Pid::from_raw)).collect()
}
