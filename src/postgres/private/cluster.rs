//! Creates the cluster and launches its postmaster.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::os::fd::AsRawFd;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};

use super::error::{PrivateError, at};
use super::folder::{DataFolder, unless_missing};
use super::leftovers;
use super::log::PostgresLog;
use super::programs::{ProgramSearch, Requirements, first_number};
use super::socket::{self, SocketDir};
use super::user::{PostgresUser, spawn_tied};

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
    pub log: PostgresLog,
    user: PostgresUser,
    bin_dir: PathBuf,
    socket_dir: SocketDir,
    /// This field is last so that it is dropped last, and the lock is held until all else is cleaned up.
    folder: DataFolder,
}

impl Cluster {
    pub fn prepare(folder: DataFolder, search: &ProgramSearch) -> Result<Self, PrivateError> {
        let user = PostgresUser::choose(&folder)?;
        let (home, data) = (folder.home(), folder.home().join(DATA));
        user.take_ownership(&home)?;
        drop(leftovers::clear_out(&home, &data, user)?);

        let major = fs::read_to_string(data.join("PG_VERSION")).ok().and_then(|version| first_number(&version));
        let bin_dir = search.run(Requirements { user, major }, folder.path())?;
        let (log, socket_dir) = (PostgresLog::open(folder.path())?, SocketDir::create(&folder, user)?);
        let cluster = Self { log, user, bin_dir, socket_dir, folder };
        if data.try_exists().map_err(at(&data))? {
            // Copies and mounted volumes often come back with a mode that Postgres refuses.
            user.take_ownership(&data)?;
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
        self.user.take_ownership(&unfinished)?;

        let mut initdb = self.user.command(&self.bin_dir.join("initdb"));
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
        let mut postgres = self.user.command(&self.bin_dir.join("postgres"));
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
    /// When we are root, the folder may lie below one that the child's user cannot enter. On Linux the child then
    /// reaches it through `/proc/self/fd`, which needs no change of permissions above it. The data folder is first
    /// closed to other users, so that the child cannot climb out with `..`.
    fn claim_home(&self) -> Result<(File, PathBuf), PrivateError> {
        let home = self.folder.home();
        let handle = leftovers::clear_out(&home, &self.data(), self.user)?;
        let through_handle = PathBuf::from(format!("/proc/self/fd/{}", handle.as_raw_fd()));
        let can_enter =
            |dir: &Path| self.user.command(&self.bin_dir.join("postgres")).arg("-V").current_dir(dir).output().is_ok();
        if can_enter(&home) {
            Ok((handle, home))
        } else if can_enter(&through_handle) {
            self.folder.close_to_others()?;
            Ok((handle, through_handle))
        } else {
            Err(PrivateError::Unreachable(self.folder.path().to_owned()))
        }
    }

    /// Removes the lock files of our own earlier postmaster. It is gone by now, but Postgres would mistake a zombie, or
    /// another process with the same id, for a running server. If the last server was started by hand, its lock files
    /// are left for Postgres to check.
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
