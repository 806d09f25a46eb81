//! Creates the cluster and launches its postmaster.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::os::fd::AsRawFd;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};

use super::error::{PrivateError, at};
use super::folder::{Folder, unless_missing};
use super::leftovers;
use super::log::Log;
use super::programs::{Need, Search, first_number};
use super::runner::{Runner, spawn_tied};
use super::socket::{self, SocketDir};

const DATA: &str = "data";
const UNFINISHED_DATA: &str = "data.new";
const PID_FILE: &str = "postmaster.pid";
/// Tells our postmasters from one that an operator started by hand.
const OUR_MARK: &str = "cluster_name=paper-referee";

/// These override `postgresql.conf`; the rest of that file is the operator's.
const FIXED_SETTINGS: [&str; 8] = [
    OUR_MARK,
    "listen_addresses=",
    "unix_socket_permissions=0700",
    "fsync=on",
    "synchronous_commit=on",
    "full_page_writes=on",
    "logging_collector=off",
    "log_destination=stderr",
];

pub(super) struct Cluster {
    pub log: Log,
    runner: Runner,
    bin_dir: PathBuf,
    socket_dir: SocketDir,
    /// Last, so that the lock is released after all else is tidied away.
    folder: Folder,
}

impl Cluster {
    pub fn prepare(folder: Folder, search: &Search) -> Result<Self, PrivateError> {
        let runner = Runner::choose(&folder)?;
        let (home, data) = (folder.home(), folder.home().join(DATA));
        runner.own(&home)?;
        drop(leftovers::clear_out(&home, &data, runner)?);

        let major = fs::read_to_string(data.join("PG_VERSION")).ok().and_then(|version| first_number(&version));
        let bin_dir = search.run(Need { runner, major }, folder.path())?;
        let (log, socket_dir) = (Log::open(folder.path())?, SocketDir::create(&folder, runner)?);
        let cluster = Self { log, runner, bin_dir, socket_dir, folder };
        if data.try_exists().map_err(at(&data))? {
            // Copies and mounted volumes often come back with a mode that Postgres refuses.
            runner.own(&data)?;
        } else {
            cluster.create()?;
        }
        Ok(cluster)
    }

    /// Builds the cluster aside and renames it, so that `data` is either whole or absent.
    fn create(&self) -> Result<(), PrivateError> {
        tracing::info!("creating a database in {:?}", self.folder.path());
        let (handle, seen_home) = self.claim_home()?;
        let home = self.folder.home();
        let unfinished = home.join(UNFINISHED_DATA);
        unless_missing(fs::remove_dir_all(&unfinished)).map_err(at(&unfinished))?;
        self.runner.own(&unfinished)?;

        let mut initdb = self.runner.command(&self.bin_dir.join("initdb"));
        initdb.args(["--encoding=UTF8", "--locale=C", "--auth-local=trust", "--auth-host=reject", "--data-checksums"]);
        initdb.args(["--username", socket::ROLE]).env("PGDATA", seen_home.join(UNFINISHED_DATA));
        let since = self.log.end();
        match self.spawn(initdb, &handle).and_then(|mut child| child.wait()) {
            Ok(status) if status.success() => {}
            Ok(status) => return Err(self.log.failure(since, format!("initdb ended with {status}"))),
            Err(error) => return Err(self.log.failure(since, format!("initdb: {error}"))),
        }
        fs::rename(&unfinished, self.data()).and_then(|()| handle.sync_all()).map_err(at(&home))?;
        File::open(self.folder.path()).and_then(|folder| folder.sync_all()).map_err(at(self.folder.path()))
    }

    pub fn launch(&self) -> Result<Child, PrivateError> {
        let (handle, seen_home) = self.claim_home()?;
        self.remove_stale_locks()?;

        let mut sockets = OsString::from("unix_socket_directories=\"");
        sockets.push(if self.socket_dir.is_spare() { Path::new(self.socket_dir.path()) } else { &seen_home });
        sockets.push("\"");
        let mut postgres = self.runner.command(&self.bin_dir.join("postgres"));
        postgres.arg("-D").arg(seen_home.join(DATA)).arg("-p").arg(socket::PORT.to_string()).arg("-c").arg(sockets);
        postgres.args(FIXED_SETTINGS.iter().flat_map(|setting| ["-c", setting]));
        self.spawn(postgres, &handle).map_err(|error| self.log.failure(self.log.end(), error))
    }

    /// Reads the state that the postmaster publishes, as `pg_ctl` does.
    pub fn is_ready(&self, postmaster: &Child) -> bool {
        let pid_file = fs::read(self.data().join(PID_FILE)).unwrap_or_default();
        let pid_file = String::from_utf8_lossy(&pid_file);
        let mut lines = pid_file.lines().map(str::trim);
        lines.next() == Some(&postmaster.id().to_string()) && lines.next_back() == Some("ready")
    }

    /// Publishes the address for operators' commands, and gives its URL.
    pub fn announce(&self) -> Result<String, PrivateError> {
        self.folder.announce(self.socket_dir.path())?;
        Ok(socket::url(self.socket_dir.path()))
    }

    fn data(&self) -> PathBuf {
        self.folder.home().join(DATA)
    }

    fn spawn(&self, mut command: Command, handle: &File) -> io::Result<Child> {
        self.log.capture(&mut command)?;
        spawn_tied(command, handle)
    }

    /// The handle that the next child inherits, and the path by which that child can reach Postgres's folder.
    ///
    /// Under root the folder may lie below one that the child cannot enter. On Linux it then goes through the handle,
    /// which needs no capability and loosens no permissions. The data folder is closed, or `..` would lead further.
    fn claim_home(&self) -> Result<(File, PathBuf), PrivateError> {
        let home = self.folder.home();
        let handle = leftovers::clear_out(&home, &self.data(), self.runner)?;
        let through_handle = PathBuf::from(format!("/proc/self/fd/{}", handle.as_raw_fd()));
        let can_enter = |dir: &Path| {
            self.runner.command(&self.bin_dir.join("postgres")).arg("-V").current_dir(dir).output().is_ok()
        };
        if can_enter(&home) {
            Ok((handle, home))
        } else if can_enter(&through_handle) {
            self.folder.close_to_others()?;
            Ok((handle, through_handle))
        } else {
            Err(PrivateError::Unreachable(self.folder.path().to_owned()))
        }
    }

    /// None of our processes is left by now, but Postgres would take a zombie, or a stranger with the recorded id, for
    /// a running server. The locks of a server that was started by hand are for Postgres to judge.
    fn remove_stale_locks(&self) -> Result<(), PrivateError> {
        let last_start = fs::read(self.data().join("postmaster.opts"));
        if last_start.is_ok_and(|options| !String::from_utf8_lossy(&options).contains(OUR_MARK)) {
            return Ok(());
        }
        let pid_file = self.data().join(PID_FILE);
        unless_missing(fs::remove_file(&pid_file)).map_err(at(&pid_file))?;
        self.socket_dir.clear()
    }
}
