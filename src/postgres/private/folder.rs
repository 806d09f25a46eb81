//! The data folder and the lock that gives it to one server at a time.

use std::fs::{self, DirBuilder, File, OpenOptions, TryLockError};
use std::io;
use std::os::unix::fs::{DirBuilderExt, FileExt, MetadataExt, OpenOptionsExt, PermissionsExt, fchown};
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, Instant};

use nix::fcntl::OFlag;

use super::error::{PrivateError, at};
use super::user::we_are_root;

const LOCK: &str = "lock";
/// A killed server keeps its lock until the kernel has torn it down.
const LOCK_TIMEOUT: Duration = Duration::from_secs(1);
const ANNOUNCEMENT_TIMEOUT: Duration = Duration::from_secs(30);
pub(super) const POLL: Duration = Duration::from_millis(10);

pub(super) struct DataFolder {
    path: PathBuf,
    lock: File,
}

impl DataFolder {
    pub fn lock(path: &Path) -> Result<Self, PrivateError> {
        let path = create(path).map_err(at(path))?;
        let lock_path = path.join(LOCK);
        let lock = open_own_file(&lock_path, OpenOptions::new().write(true)).map_err(at(&lock_path))?;
        let began = Instant::now();
        while !try_lock(&lock).map_err(at(&lock_path))? {
            if began.elapsed() > LOCK_TIMEOUT {
                return Err(PrivateError::Locked(path));
            }
            sleep(POLL);
        }
        lock.set_len(0).map_err(at(&lock_path))?;
        Ok(Self { path, lock })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The part of the folder that belongs to the user that Postgres runs as.
    pub fn home(&self) -> PathBuf {
        self.path.join("postgres")
    }

    pub fn close_to_others(&self) -> Result<(), PrivateError> {
        let mode = self.path.metadata().map_err(at(&self.path))?.mode();
        if mode & 0o007 == 0 {
            return Ok(());
        }
        fs::set_permissions(&self.path, fs::Permissions::from_mode(mode & 0o7770)).map_err(at(&self.path))
    }

    /// Writes the socket's folder into the lock file, where commands such as `backup` look for it.
    pub fn announce(&self, socket_dir: &str) -> Result<(), PrivateError> {
        self.lock.write_all_at(format!("{socket_dir}\n").as_bytes(), 0).map_err(at(&self.path))
    }
}

/// Unlocks explicitly. Closing the file is not enough, as a child that another thread is just starting holds a copy of
/// the handle until it calls `exec`.
impl Drop for DataFolder {
    fn drop(&mut self) {
        self.lock.unlock().ok();
    }
}

/// The socket's folder, as the server that holds the lock has written it. It waits for a server that is still starting.
pub(super) fn announced_socket_dir(data_dir: &Path) -> Option<String> {
    let path = data_dir.join(LOCK);
    let lock = File::open(&path).ok()?;
    let began = Instant::now();
    while matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)) && began.elapsed() < ANNOUNCEMENT_TIMEOUT {
        if let Some(dir) = fs::read_to_string(&path).ok()?.strip_suffix('\n') {
            return Some(dir.to_owned());
        }
        sleep(POLL);
    }
    None
}

fn create(path: &Path) -> io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    // When we are root, Postgres runs as another user, who must be able to pass through this folder.
    let mode = if we_are_root() { 0o711 } else { 0o700 };
    if let Some(parent) = path.parent() {
        fs::create_dir_all(parent)?;
    }
    DirBuilder::new().recursive(true).mode(mode).create(&path)?;
    path.canonicalize()
}

/// Opens or creates a private file. Root gives it to its folder's owner, who can then still start without root.
pub(super) fn open_own_file(path: &Path, options: &mut OpenOptions) -> io::Result<File> {
    let file = options.read(true).create(true).mode(0o600).custom_flags(OFlag::O_NOFOLLOW.bits()).open(path)?;
    if we_are_root()
        && let Some(parent) = path.parent()
    {
        let folder = parent.metadata()?;
        fchown(&file, Some(folder.uid()), Some(folder.gid()))?;
    }
    Ok(file)
}

pub(super) fn try_lock(file: &File) -> io::Result<bool> {
    match file.try_lock() {
        Ok(()) => Ok(true),
        Err(TryLockError::WouldBlock) => Ok(false),
        Err(TryLockError::Error(error)) => Err(error),
    }
}

/// Turns "not found" into success, for removals.
pub(super) fn unless_missing(result: io::Result<()>) -> io::Result<()> {
    result.or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

/// Visits everything under `path`, a folder after its contents, and follows no links.
pub(super) fn walk(path: &Path, visit: &impl Fn(&Path, &fs::Metadata) -> io::Result<()>) -> io::Result<()> {
    let metadata = path.symlink_metadata()?;
    if metadata.is_dir() {
        for entry in fs::read_dir(path)? {
            walk(&entry?.path(), visit)?;
        }
    }
    visit(path, &metadata)
}
