//! Why a run could not check the server. None of these proves that the server did wrong.

use crate::base::{GameId, Refusal};

/// Each message is one line that says what to do.
#[derive(Debug, thiserror::Error)]
pub enum MirrorError {
    #[error("{0:?} is not a server's address; write it like https://games.example.org")]
    BadUrl(String),
    #[error("{0:?} is not a verifier key; take one from the `keys` of /v1/archive")]
    BadKey(String),
    #[error("cannot read {url}: {cause}; run again when the server answers")]
    Away { url: String, cause: String },
    #[error("{url} {what}; check that this is a paper-referee server of release 0.2.0 or later")]
    Nonsense { url: String, what: String },
    #[error(
        "the server's tiles do not add up to its checkpoint; a cache in front of it may be stale, so run again later"
    )]
    BadTiles,
    #[error("this folder mirrors the archive {kept:?}, but the server's is {served:?}; use another folder for it")]
    OtherArchive { kept: String, served: String },
    #[error(
        "the checkpoint is signed by a key that no pinned key vouches for; if the operator confirms it, add --trust-key {0}"
    )]
    UntrustedKey(String),
    #[error("the checkpoint does not bear a valid signature by any of the server's keys")]
    Unsigned,
    #[error("entry {index} cannot be audited: {cause}")]
    Unsupported { index: u64, cause: Refusal },
    #[error(
        "the rated game {0} is not in the archive yet; the server may still be entering old games, so run again later"
    )]
    NotEntered(GameId),
    #[error("another run is using this folder; wait until it ends")]
    InUse,
    #[error("cannot use the folder: {0}")]
    Folder(String),
}

pub type Result<T> = std::result::Result<T, MirrorError>;

macro_rules! folder_errors {
    ($($error:ty),+) => {$(
        impl From<$error> for MirrorError {
            fn from(error: $error) -> Self {
                Self::Folder(error.to_string())
            }
        }
    )+};
}
folder_errors!(
    std::io::Error,
    serde_json::Error,
    redb::CommitError,
    redb::StorageError,
    redb::TableError,
    redb::TransactionError
);
