//! Where the socket lies. The folder's mode is what keeps other users out.

use std::fs::{self, DirBuilder};
use std::os::unix::fs::{DirBuilderExt, symlink};
use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::error::{PrivateError, at};
use super::folder::{DataFolder, unless_missing};
use super::user::PostgresUser;

pub(super) const ROLE: &str = "referee";
/// Only a part of the socket's name: no TCP port is opened.
pub(super) const PORT: u16 = 5432;
/// macOS's limit; Linux allows four bytes more.
const LONGEST_SOCKET_PATH: usize = 103;
/// Not `TMPDIR`, which may be as long or as closed as the data folder.
const SPARE_PREFIX: &str = "/tmp/paper-referee-";
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'_').remove(b'.');

pub(super) fn url(socket_dir: &str) -> String {
    format!("postgresql:///postgres?host={}&port={PORT}&user={ROLE}", utf8_percent_encode(socket_dir, ESCAPED))
}

pub(super) struct SocketDir {
    path: String,
    /// Set if `path` is a spare folder: the link by which the next start finds it after a crash.
    link: Option<PathBuf>,
}

impl SocketDir {
    /// Postgres's own folder if its path will do, else a spare one with a short path.
    pub fn create(folder: &DataFolder, user: PostgresUser) -> Result<Self, PrivateError> {
        let link = folder.path().join("socket");
        remove_spare(&link);
        if let Some(home) = folder.home().to_str().filter(|home| suits_a_socket(home)) {
            return Ok(Self { path: home.to_owned(), link: None });
        }
        let path = format!("{SPARE_PREFIX}{}", uuid::Uuid::new_v4().simple());
        symlink(&path, &link).map_err(at(&link))?;
        let spare = Self { path, link: Some(link) };
        let dir = Path::new(&spare.path);
        DirBuilder::new().mode(0o700).create(dir).map_err(at(dir))?;
        user.take_ownership(dir)?;
        Ok(spare)
    }

    pub fn path(&self) -> &str {
        &self.path
    }

    pub fn is_spare(&self) -> bool {
        self.link.is_some()
    }

    /// Removes the socket and its lock file. Postgres would trust the process id in a stale lock, even if another
    /// process has that id now.
    pub fn clear(&self) -> Result<(), PrivateError> {
        let dir = Path::new(&self.path);
        clear(dir).map_err(at(dir))
    }
}

impl Drop for SocketDir {
    fn drop(&mut self) {
        if let Some(link) = &self.link {
            remove_spare(link);
        }
    }
}

/// libpq splits a host at commas, escaped or not.
fn suits_a_socket(dir: &str) -> bool {
    format!("{dir}/.s.PGSQL.{PORT}").len() <= LONGEST_SOCKET_PATH && !dir.contains([',', '"', '\n'])
}

fn clear(dir: &Path) -> std::io::Result<()> {
    unless_missing(fs::remove_file(dir.join(format!(".s.PGSQL.{PORT}"))))?;
    unless_missing(fs::remove_file(dir.join(format!(".s.PGSQL.{PORT}.lock"))))
}

/// Removes the spare folder that `link` points to, and ignores failures, which only leave litter. A socket that still
/// answers is left alone: this data folder may be a copy of a running server's, link included.
fn remove_spare(link: &Path) {
    let Ok(dir) = fs::read_link(link) else { return };
    let is_spare = dir.to_str().and_then(|dir| dir.strip_prefix(SPARE_PREFIX)).is_some_and(|id| !id.contains('/'))
        && dir.symlink_metadata().is_ok_and(|metadata| metadata.is_dir());
    if is_spare && std::os::unix::net::UnixStream::connect(dir.join(format!(".s.PGSQL.{PORT}"))).is_err() {
        let _ = clear(&dir).and_then(|()| fs::remove_dir(&dir));
    }
    let _ = fs::remove_file(link);
}
