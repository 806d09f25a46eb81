//! The handle through which the rest of the program starts and stops the private Postgres.

use std::path::Path;

use super::cluster::Cluster;
use super::fetch::DownloadSource;
use super::folder::{self, DataFolder};
use super::programs::ProgramSearch;
use super::supervisor::Supervisor;
use super::{PrivateError, socket};

/// A running private Postgres. It is restarted if it dies, and stopped when this is dropped.
#[derive(Debug)]
pub struct PrivatePostgres {
    url: String,
    supervisor: Supervisor,
}

impl PrivatePostgres {
    /// Returns once the database accepts connections. `bin_dir` is the setting `REFEREE_POSTGRES_BIN`.
    pub fn start(data_dir: &Path, bin_dir: Option<&Path>) -> Result<Self, PrivateError> {
        let search = match bin_dir {
            Some(dir) => ProgramSearch::Only(dir.to_owned()),
            None => ProgramSearch::Installed { or_fetch: DownloadSource::pinned() },
        };
        Self::start_with(data_dir, search)
    }

    pub(super) fn start_with(data_dir: &Path, search: ProgramSearch) -> Result<Self, PrivateError> {
        let folder = DataFolder::lock(data_dir)?;
        let (supervisor, url) = Supervisor::start(move || Cluster::prepare(folder, &search))?;
        Ok(Self { url, supervisor })
    }

    /// A URL that libpq accepts too. Its role is the cluster's superuser.
    pub fn url(&self) -> String {
        self.url.clone()
    }

    /// Ends all sessions, writes a checkpoint and waits for Postgres to exit.
    pub fn stop(self) {
        drop(self.supervisor);
    }
}

/// The URL of the private Postgres of the server that holds `data_dir`, if one does.
pub fn running_url(data_dir: &Path) -> Option<String> {
    folder::announced_socket_dir(data_dir).map(|dir| socket::url(&dir))
}
