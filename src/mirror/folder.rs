//! The mirror's folder. The logs and the evidence are plain files, and an embedded database holds what is known about
//! them. Files are written before the commit that counts on them, so a run can be cut off at any moment.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use redb::{Database, DatabaseError, ReadableDatabase, ReadableTable, TableDefinition, WriteTransaction};
use serde::{Deserialize, Serialize};

use super::error::{MirrorError, Result};
use super::summary::{Counts, Problem};
use crate::base::GameId;
use crate::referee::Contest;

/// Small, so that memory does not grow with the archive.
const CACHE_BYTES: usize = 2 * 1024 * 1024;

const STATE: TableDefinition<(), &str> = TableDefinition::new("state");
/// By the game's id, a [`KnownGame`] as JSON.
pub const GAMES: TableDefinition<u128, &str> = TableDefinition::new("games");
/// By index, the SHA-256 of the line that the server last gave.
pub const DIGESTS: TableDefinition<u64, [u8; 32]> = TableDefinition::new("digests");
/// The games and seats of the redactions.
pub const REDACTED: TableDefinition<(u128, u8), ()> = TableDefinition::new("redacted");
/// The games and seats whose sheets are gone with no redaction so far, with the index and the line.
pub const UNEXPLAINED: TableDefinition<(u128, u8), (u64, &[u8])> = TableDefinition::new("unexplained");
/// By index, a [`Problem`] as JSON.
pub const PROBLEMS: TableDefinition<u64, &str> = TableDefinition::new("problems");

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct State {
    pub url: String,
    /// The pinned verifier keys.
    pub keys: Vec<String>,
    /// The latest checkpoint that extends all before it.
    pub checkpoint: Option<String>,
    pub counts: Counts,
    /// The entry at which the next run starts to check old logs again.
    pub recheck_from: u64,
    /// The latest time that the server contradicted a checkpoint of its own.
    pub conflict: Option<Problem>,
}

#[derive(Serialize, Deserialize)]
pub struct KnownGame {
    pub index: u64,
    pub contest: Option<Contest>,
}

pub struct Folder {
    path: PathBuf,
    database: Database,
    /// As of the last commit.
    state: State,
}

impl Folder {
    pub fn open(path: &Path) -> Result<Self> {
        fs::create_dir_all(path)?;
        let opened = Database::builder().set_cache_size(CACHE_BYTES).create(path.join("index.redb"));
        let database = opened.map_err(|error| match error {
            DatabaseError::DatabaseAlreadyOpen => MirrorError::InUse,
            error => MirrorError::Folder(format!("index.redb: {error}")),
        })?;
        // A reader cannot open a table that no writer has.
        let change = database.begin_write()?;
        drop((change.open_table(GAMES)?, change.open_table(DIGESTS)?));
        drop((change.open_table(UNEXPLAINED)?, change.open_table(PROBLEMS)?));
        let state = change.open_table(STATE)?.get(())?.map(|json| serde_json::from_str(json.value())).transpose()?;
        change.commit()?;
        Ok(Self { path: path.to_owned(), database, state: state.unwrap_or_default() })
    }

    pub const fn state(&self) -> &State {
        &self.state
    }

    /// Runs `work` in one transaction, together with its changes to the state.
    pub fn change(&mut self, work: impl FnOnce(&Self, &WriteTransaction, &mut State) -> Result<()>) -> Result<()> {
        let (change, mut state) = (self.database.begin_write()?, self.state.clone());
        work(self, &change, &mut state)?;
        change.open_table(STATE)?.insert((), &*serde_json::to_string(&state)?)?;
        change.commit()?;
        self.state = state;
        Ok(())
    }

    /// Replaces the file at once, or not at all.
    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let (path, unfinished) = (self.path.join(name), self.path.join("unfinished"));
        fs::create_dir_all(path.parent().unwrap_or(&self.path))?;
        let mut file = fs::File::create(&unfinished)?;
        file.write_all(bytes)?;
        file.sync_all()?;
        Ok(fs::rename(unfinished, path)?)
    }

    pub fn game(&self, id: GameId) -> Result<Option<KnownGame>> {
        let games = self.database.begin_read()?.open_table(GAMES)?;
        Ok(games.get(id.0.as_u128())?.map(|json| serde_json::from_str(json.value())).transpose()?)
    }

    pub fn digest(&self, index: u64) -> Result<Option<[u8; 32]>> {
        Ok(self.database.begin_read()?.open_table(DIGESTS)?.get(index)?.map(|digest| digest.value()))
    }

    pub fn has_unexplained(&self) -> Result<bool> {
        Ok(self.database.begin_read()?.open_table(UNEXPLAINED)?.first()?.is_some())
    }

    pub fn problems(&self, most: usize) -> Result<Vec<Problem>> {
        let problems = self.database.begin_read()?.open_table(PROBLEMS)?;
        problems.iter()?.take(most).map(|row| Ok(serde_json::from_str(row?.1.value())?)).collect()
    }
}
