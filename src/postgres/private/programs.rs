//! Finds `postgres` and `initdb`.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use super::error::{PrivateError, one_line};
use super::fetch::DownloadSource;
use super::user::PostgresUser;

const OLDEST_MAJOR: u32 = 13;

/// Where packages keep each version, off the `PATH`: the parent folder, and how the version's folder begins.
const VERSIONED_FOLDERS: [(&str, &str); 9] = [
    ("/usr/lib/postgresql", ""),                          // Debian, Ubuntu
    ("/usr", "pgsql-"),                                   // Red Hat and its kin
    ("/usr/lib", "postgresql"),                           // SUSE
    ("/usr/libexec", "postgresql"),                       // Alpine
    ("/usr/local", "pgsql"),                              // built from source
    ("/opt/homebrew/opt", "postgresql"),                  // Homebrew on Apple silicon
    ("/usr/local/opt", "postgresql"),                     // Homebrew on Intel
    ("/opt/local/lib", "postgresql"),                     // MacPorts
    ("/Applications/Postgres.app/Contents/Versions", ""), // Postgres.app
];

pub(super) enum ProgramSearch {
    Only(PathBuf),
    Installed {
        or_fetch: DownloadSource,
    },
    #[cfg(test)]
    Fetched(DownloadSource),
}

/// What a Postgres installation must satisfy: this user can run it, and it can read the existing data.
#[derive(Clone, Copy)]
pub(super) struct Requirements {
    pub user: PostgresUser,
    /// The major version of the data, once there is any.
    pub major: Option<u32>,
}

impl ProgramSearch {
    /// The folder of a Postgres that meets the requirements.
    pub fn run(&self, requirements: Requirements, data_dir: &Path) -> Result<PathBuf, PrivateError> {
        match self {
            Self::Only(dir) => {
                requirements.check(dir).map_err(|cause| PrivateError::BinDir { dir: dir.clone(), cause })
            }
            Self::Installed { or_fetch } => match installed().find_map(|dir| requirements.check(&dir).ok()) {
                Some(dir) => Ok(dir),
                None => or_fetch.provide(requirements, data_dir),
            },
            #[cfg(test)]
            Self::Fetched(source) => source.provide(requirements, data_dir),
        }
    }
}

impl Requirements {
    /// Runs `postgres -V` as the user that is to run the server. Gives the absolute path of `dir`, or what is wrong.
    pub fn check(self, dir: &Path) -> Result<PathBuf, String> {
        if let Some(missing) = ["postgres", "initdb"].iter().find(|program| !dir.join(program).is_file()) {
            return Err(format!("there is no `{missing}` in it"));
        }
        let dir = dir.canonicalize().map_err(|error| error.to_string())?;
        let output = self.user.command(&dir.join("postgres")).arg("-V").output();
        let output = output.map_err(|error| format!("user {} cannot run its `postgres`: {error}", self.user.uid))?;
        let Some(found) = first_number(&String::from_utf8_lossy(&output.stdout)) else {
            let complaint = one_line(&String::from_utf8_lossy(&output.stderr));
            return Err(format!("`postgres -V` gave no version ({}): {complaint}", output.status));
        };
        match self.major {
            Some(major) if found != major => Err(format!("that is Postgres {found} and the data needs {major}")),
            _ if found < OLDEST_MAJOR => Err(format!("that is Postgres {found} and {OLDEST_MAJOR} or newer is needed")),
            _ => Ok(dir),
        }
    }
}

/// Folders that may hold a Postgres, in order of preference: the `PATH`, `pg_config`, then the packages' own folders.
fn installed() -> impl Iterator<Item = PathBuf> {
    let path: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    path.into_iter()
        .filter(|dir| dir.is_absolute())
        .chain(std::iter::once_with(pg_config_bindir).flatten())
        .chain(std::iter::once_with(versioned_folders).flatten())
}

fn pg_config_bindir() -> Option<PathBuf> {
    let output = Command::new("pg_config").arg("--bindir").stdin(Stdio::null()).output().ok()?;
    let dir = PathBuf::from(String::from_utf8(output.stdout).ok()?.trim());
    dir.is_absolute().then_some(dir)
}

fn versioned_folders() -> Vec<PathBuf> {
    let mut found = Vec::new();
    for (parent, prefix) in VERSIONED_FOLDERS {
        for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
            if let Some(version) = entry.file_name().to_string_lossy().strip_prefix(prefix) {
                // Alpine has no `bin` level.
                found.extend([entry.path().join("bin"), entry.path()].map(|dir| (Reverse(first_number(version)), dir)));
            }
        }
    }
    found.sort_by_key(|(newest_first, _)| *newest_first);
    found.into_iter().map(|(_, dir)| dir).collect()
}

pub(super) fn first_number(text: &str) -> Option<u32> {
    text.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty())?.parse().ok()
}
