//! What the tests against a real Postgres share.

mod crashes;
mod fetching;
mod folders;

use std::cell::RefCell;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use tempfile::TempDir;
use tokio_postgres::{NoTls, SimpleQueryMessage};

use super::fetch::DownloadSource;
use super::folder::{DataFolder, walk};
use super::programs::{ProgramSearch, Requirements};
use super::user::PostgresUser;
use super::{PrivateError, PrivatePostgres, running_url};

/// A new cluster's folders (`None`) and files. initdb is slow, and a copy in memory leaves nothing to remove.
static TEMPLATE: LazyLock<Vec<(PathBuf, Option<Vec<u8>>)>> = LazyLock::new(|| {
    let dir = temp_dir();
    start(dir.path()).stop();
    let entries = RefCell::new(Vec::new());
    let remember = |path: &Path, metadata: &fs::Metadata| {
        let contents = metadata.is_file().then(|| fs::read(path).unwrap());
        entries.borrow_mut().push((path.strip_prefix(dir.path()).unwrap().to_owned(), contents));
        Ok(())
    };
    walk(&dir.path().join("postgres"), &remember).unwrap();
    entries.into_inner().into_iter().rev().collect()
});

/// Closed to others, as `mktemp -d` makes it.
pub fn temp_dir() -> TempDir {
    tempfile::Builder::new().permissions(Permissions::from_mode(0o700)).tempdir().unwrap()
}

pub fn open_temp_dir() -> TempDir {
    let dir = tempfile::tempdir_in("/tmp").unwrap();
    fs::set_permissions(dir.path(), Permissions::from_mode(0o755)).unwrap();
    dir
}

/// Fills `data_dir` with a new, stopped cluster, and gives the cluster's folder.
pub fn copy_cluster(data_dir: &Path) -> PathBuf {
    for (path, contents) in TEMPLATE.iter() {
        match contents {
            Some(contents) => fs::write(data_dir.join(path), contents).unwrap(),
            None => fs::create_dir_all(data_dir.join(path)).unwrap(),
        }
    }
    data_dir.join("postgres/data")
}

fn prepared_dir() -> TempDir {
    let dir = temp_dir();
    copy_cluster(dir.path());
    dir
}

fn bin_dir_setting() -> Option<PathBuf> {
    std::env::var_os("REFEREE_POSTGRES_BIN").map(PathBuf::from)
}

fn try_start(data_dir: &Path) -> Result<PrivatePostgres, PrivateError> {
    PrivatePostgres::start(data_dir, bin_dir_setting().as_deref())
}

fn start(data_dir: &Path) -> PrivatePostgres {
    try_start(data_dir).unwrap_or_else(|error| panic!("{error}"))
}

/// The folder of the real programs, and who runs them.
fn real_programs() -> (PathBuf, PostgresUser) {
    let dir = open_temp_dir();
    let user = PostgresUser::choose(&DataFolder::lock(dir.path()).unwrap()).unwrap();
    let search =
        bin_dir_setting().map_or(ProgramSearch::Installed { or_fetch: DownloadSource::pinned() }, ProgramSearch::Only);
    (search.run(Requirements { user, major: None }, dir.path()).unwrap(), user)
}

/// A postmaster started as an operator would, with `postgresql.conf` alone.
pub struct HandStarted {
    postmaster: std::process::Child,
}

impl HandStarted {
    /// `data_dir` must be open to others. `None` if Postgres gave up.
    pub fn start(data_dir: &Path) -> Option<Self> {
        let (bin_dir, user) = real_programs();
        let (home, data) = (data_dir.join("postgres"), data_dir.join("postgres/data"));
        user.take_ownership(&home).unwrap();
        user.take_ownership(&data).unwrap();
        let mut postgres = user.command(&bin_dir.join("postgres"));
        postgres.arg("-D").arg(&data).arg("-k").arg(&home).stderr(std::process::Stdio::null());
        let mut server = Self { postmaster: postgres.spawn().unwrap() };
        let is_ready = || fs::read_to_string(data.join("postmaster.pid")).is_ok_and(|text| text.contains("ready"));
        eventually(|| is_ready() || server.postmaster.try_wait().unwrap().is_some());
        is_ready().then_some(server)
    }
}

impl Drop for HandStarted {
    fn drop(&mut self) {
        if self.postmaster.try_wait().unwrap().is_none() {
            let pid = nix::unistd::Pid::from_raw(self.postmaster.id().cast_signed());
            nix::sys::signal::kill(pid, nix::sys::signal::Signal::SIGINT).unwrap();
            self.postmaster.wait().unwrap();
        }
    }
}

/// Runs `statements`, and gives the first value of the last row.
fn try_sql(url: &str, statements: &str) -> Result<String, tokio_postgres::Error> {
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(async {
        let (client, connection) = tokio_postgres::connect(url, NoTls).await?;
        tokio::spawn(connection);
        let value = client.simple_query(statements).await?.iter().rev().find_map(|message| match message {
            SimpleQueryMessage::Row(row) => row.get(0).map(str::to_owned),
            _ => None,
        });
        Ok(value.unwrap_or_default())
    })
}

fn sql(url: &str, statements: &str) -> String {
    try_sql(url, statements).unwrap()
}

/// The limit only keeps a broken test from hanging.
#[track_caller]
fn eventually(mut condition: impl FnMut() -> bool) {
    let began = Instant::now();
    while !condition() {
        assert!(began.elapsed() < Duration::from_secs(120), "it never happened");
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[track_caller]
pub fn assert_one_line(error: impl ToString, expected: &[&str]) {
    let message = error.to_string();
    assert!(!message.contains('\n') && expected.iter().all(|part| message.contains(part)), "{message}");
}
