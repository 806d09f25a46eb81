use std::io;
use std::path::{Path, PathBuf};

const INSTALL: &str = if cfg!(target_os = "macos") {
    "`brew install postgresql@17`"
} else {
    "`apt install postgresql`, `dnf install postgresql-server` or `apk add postgresql`"
};

/// Each message is one line that says what to do. Paths are quoted, so that no name can break the line.
#[derive(Debug, thiserror::Error)]
pub enum PrivateError {
    #[cfg(not(unix))]
    #[error("a private Postgres runs on Linux and macOS only; set DATABASE_URL to a Postgres server")]
    Unsupported,
    #[error("another paper-referee is using the data folder {0:?}; stop it, or set REFEREE_DATA_DIR to another folder")]
    Locked(PathBuf),
    #[error("cannot use {path:?}: {cause}; set REFEREE_DATA_DIR to a folder that this user can write to")]
    Folder { path: PathBuf, cause: io::Error },
    #[error("the database in {0:?} belongs to another user; run as that user, or set REFEREE_DATA_DIR elsewhere")]
    OtherOwner(PathBuf),
    #[error(
        "Postgres does not run as root, and there is no user `postgres` or `nobody` to run it as; \
         create one, run as another user, or set DATABASE_URL"
    )]
    NoUser,
    #[error(
        "Postgres does not run as root, and the user it runs as cannot enter {0:?}; \
         set REFEREE_DATA_DIR to a folder that others can reach, such as /var/lib/paper-referee"
    )]
    Unreachable(PathBuf),
    #[error(
        "REFEREE_POSTGRES_BIN is {dir:?}, but {cause}; set it to the folder of `postgres` and `initdb`, or unset it"
    )]
    BinDir { dir: PathBuf, cause: String },
    #[error(
        "the data folder was made by Postgres {0}, which was not found; \
         install that version, or set REFEREE_POSTGRES_BIN to the folder of its programs"
    )]
    VersionMissing(u32),
    #[error(
        "no usable Postgres is installed, and fetching one failed ({0}); install it with {INSTALL}, or set DATABASE_URL"
    )]
    Fetch(String),
    #[error("processes of an earlier Postgres still use {0:?} and do not end; end them and start again")]
    Leftovers(PathBuf),
    #[error("the private Postgres did not start ({cause}); put that right or set DATABASE_URL; its log is {log:?}")]
    Start { cause: String, log: PathBuf },
    #[error("cannot watch over the private Postgres ({0}); check the limit on processes, or set DATABASE_URL")]
    Supervisor(String),
}

/// For `map_err`: blames an I/O error on a path in the data folder.
pub(super) fn at(path: &Path) -> impl FnOnce(io::Error) -> PrivateError {
    move |cause| PrivateError::Folder { path: path.to_owned(), cause }
}

pub(super) fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
