//! A real Postgres of our own, run as a child process in the data folder. Everything here blocks.
//!
//! ```text
//! lock              held while a server uses the folder; names the socket's folder
//! postgres.log      Postgres's own output; the part before it is in postgres.log.old
//! postgres/         closed to everyone but the user that Postgres runs as
//!   data/           the cluster
//!   .s.PGSQL.5432   the socket, if this path suits one
//! ```

#[cfg(unix)]
mod cluster;
#[cfg_attr(not(unix), allow(dead_code))]
mod error;
#[cfg(unix)]
mod fetch;
#[cfg(unix)]
mod folder;
#[cfg(unix)]
mod leftovers;
#[cfg(unix)]
mod log;
#[cfg(unix)]
mod programs;
#[cfg(unix)]
mod server;
#[cfg(unix)]
mod socket;
#[cfg(unix)]
mod supervisor;
#[cfg(test)]
#[cfg(unix)]
pub(super) mod tests;
#[cfg(not(unix))]
mod unsupported;
#[cfg(unix)]
mod user;

use std::path::PathBuf;

pub use error::PrivateError;
#[cfg(unix)]
pub use server::{PrivatePostgres, running_url};
#[cfg(not(unix))]
pub use unsupported::{PrivatePostgres, running_url};

const APPLICATION: &str = "paper-referee";

/// The platform's data folder. Root gets one outside its home, which the user that Postgres runs as cannot enter.
pub fn default_data_dir() -> PathBuf {
    #[cfg(unix)]
    if user::we_are_root() {
        return PathBuf::from("/var/lib").join(APPLICATION);
    }
    match directories::BaseDirs::new() {
        Some(dirs) => dirs.data_local_dir().join(APPLICATION),
        None => PathBuf::from(format!("{APPLICATION}-data")),
    }
}
