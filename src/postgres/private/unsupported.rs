//! The same interface for systems on which no private Postgres can run.

use std::path::Path;

use super::PrivateError;

#[derive(Debug)]
pub enum PrivatePostgres {}

impl PrivatePostgres {
    pub fn start(_data_dir: &Path, _bin_dir: Option<&Path>) -> Result<Self, PrivateError> {
        Err(PrivateError::Unsupported)
    }

    pub fn url(&self) -> String {
        match *self {}
    }

    pub fn stop(self) {}
}

pub fn running_url(_data_dir: &Path) -> Option<String> {
    None
}
