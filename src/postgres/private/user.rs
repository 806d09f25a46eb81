//! The user that Postgres runs as, and what its processes get from ours.

use std::fs::{self, DirBuilder, File, Permissions};
use std::io;
use std::os::fd::{AsRawFd, BorrowedFd};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt, lchown};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use nix::fcntl::{FcntlArg, FdFlag, fcntl};
use nix::sys::signal::{SigHandler, Signal, signal};
use nix::unistd::{Gid, Uid, User, getegid, geteuid};

use super::error::{PrivateError, at};
use super::folder::{DataFolder, walk};

/// The only environment variables that Postgres inherits. Some builds find their libraries through them.
const LIBRARY_PATHS: [&str; 2] = ["LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH"];

pub(super) fn we_are_root() -> bool {
    geteuid().is_root()
}

#[derive(Clone, Copy, Debug)]
pub(super) struct PostgresUser {
    pub uid: Uid,
    pub gid: Gid,
}

impl PostgresUser {
    /// The current user, unless that is root, as whom Postgres refuses to run. Root picks the owner of the data or of
    /// its folder, or else `postgres` or `nobody`.
    pub fn choose(folder: &DataFolder) -> Result<Self, PrivateError> {
        let data_owner = Self::owner_of(&folder.home());
        if !we_are_root() {
            return match data_owner {
                Some(owner) if owner.uid != geteuid() => Err(PrivateError::OtherOwner(folder.path().to_owned())),
                _ => Ok(Self { uid: geteuid(), gid: getegid() }),
            };
        }
        // initdb insists on a user that has a name.
        let folder_owner = Self::owner_of(folder.path()).and_then(|owner| Self::of(User::from_uid(owner.uid)));
        [data_owner, folder_owner, Self::of(User::from_name("postgres")), Self::of(User::from_name("nobody"))]
            .into_iter()
            .flatten()
            .find(|user| !user.uid.is_root())
            .ok_or(PrivateError::NoUser)
    }

    fn owner_of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        let owner = Self { uid: metadata.uid().into(), gid: metadata.gid().into() };
        // After a bare `chown user`, the files' group is still root's.
        Some(Self::of(User::from_uid(owner.uid)).unwrap_or(owner))
    }

    fn of(lookup: nix::Result<Option<User>>) -> Option<Self> {
        lookup.ok().flatten().map(|user| Self { uid: user.uid, gid: user.gid })
    }

    /// Makes `dir` a folder that only this user can enter. If it has another owner, as after root copied it, everything
    /// in it is given to this user.
    pub fn take_ownership(self, dir: &Path) -> Result<(), PrivateError> {
        let take_ownership = || {
            DirBuilder::new().recursive(true).mode(0o700).create(dir)?;
            if dir.metadata()?.uid() != self.uid.as_raw() {
                walk(dir, &|path, _| lchown(path, Some(self.uid.as_raw()), Some(self.gid.as_raw())))?;
            }
            fs::set_permissions(dir, Permissions::from_mode(0o700))
        };
        take_ownership().map_err(at(dir))
    }

    /// A command with a clean environment, in a process group of its own, which Ctrl-C does not reach.
    pub fn command(self, program: &Path) -> Command {
        let mut command = Command::new(program);
        command.env_clear().envs([("PATH", "/usr/bin:/bin"), ("LC_ALL", "C"), ("TZ", "UTC")]);
        command.envs(LIBRARY_PATHS.iter().filter_map(|name| Some((name, std::env::var_os(name)?))));
        command.current_dir("/").stdin(Stdio::null()).process_group(0);
        if we_are_root() {
            command.uid(self.uid.as_raw()).gid(self.gid.as_raw());
        }
        command
    }
}

/// Spawns a child that inherits `handle` and, on Linux, is interrupted when the calling *thread* ends.
#[allow(unsafe_code)]
pub(super) fn spawn_tied(mut command: Command, handle: &File) -> io::Result<Child> {
    let handle = handle.as_raw_fd();
    #[cfg(target_os = "linux")]
    let parent = nix::unistd::getpid();
    // SAFETY: the closure makes only async-signal-safe system calls and does not allocate. The descriptor is
    // borrowed until the command, which runs once, is gone.
    unsafe {
        command.pre_exec(move || {
            fcntl(BorrowedFd::borrow_raw(handle), FcntlArg::F_SETFD(FdFlag::empty()))?;
            // Shells start background jobs with this signal ignored.
            signal(Signal::SIGINT, SigHandler::SigDfl)?;
            // A change of user clears this setting, but that change has been made by now.
            #[cfg(target_os = "linux")]
            {
                nix::sys::prctl::set_pdeathsig(Signal::SIGINT)?;
                if nix::unistd::getppid() != parent {
                    return Err(nix::errno::Errno::ESRCH.into());
                }
            }
            Ok(())
        });
    }
    command.spawn()
}
