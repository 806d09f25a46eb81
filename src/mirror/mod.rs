//! The mirror: a verified copy of a server's public archive. It is a client, and trusts nothing that it is told.

mod copy;
mod error;
mod examine;
mod folder;
mod ratings;
mod remote;
mod summary;
mod trust;

use std::path::Path;

use indicatif::ProgressBar;

use crate::referee::tlog::{TreeHead, key_of_verifier};
pub use error::MirrorError;
use error::Result;
use folder::Folder;
use remote::Remote;
pub use summary::Summary;
use summary::{Problem, RatingsVerdict};

const MOST_LISTED_PROBLEMS: usize = 100;

pub struct Mirror<'a> {
    remote: Remote,
    folder: Folder,
    /// The verifier keys that the user vouches for.
    trusted_keys: &'a [String],
    progress: &'a ProgressBar,
    /// Unlike other problems this is not kept, as an operator can mend it.
    wrong_ratings: Option<Problem>,
    rechecked: u64,
    ratings: RatingsVerdict,
}

impl<'a> Mirror<'a> {
    pub fn open(url: &str, folder: &Path, trusted_keys: &'a [String], progress: &'a ProgressBar) -> Result<Self> {
        if let Some(key) = trusted_keys.iter().find(|key| key_of_verifier(key).is_none()) {
            return Err(MirrorError::BadKey(key.clone()));
        }
        let (remote, folder) = (Remote::new(url)?, Folder::open(folder)?);
        Ok(Self {
            remote,
            folder,
            trusted_keys,
            progress,
            wrong_ratings: None,
            rechecked: 0,
            ratings: RatingsVerdict::Unchecked,
        })
    }

    /// Returns what is known of the server, and what kept the run from checking all of it.
    pub fn run(mut self, recheck: u64) -> Result<(Summary, Option<MirrorError>)> {
        let old_entries = self.folder.state().counts.entries;
        let obstacle = self.check(old_entries, recheck).err();
        let mut counts = self.folder.state().counts;
        let found: Vec<Problem> = self.folder.state().conflict.iter().chain(&self.wrong_ratings).cloned().collect();
        counts.faults += found.len() as u64;
        let summary = Summary {
            consistent: counts.faults == 0 && obstacle.is_none(),
            origin: self.kept_checkpoint().map(|kept| kept.head.origin).unwrap_or_default(),
            counts,
            new_entries: counts.entries - old_entries,
            rechecked: self.rechecked,
            ratings: self.ratings,
            problems: [found, self.folder.problems(MOST_LISTED_PROBLEMS)?].concat(),
        };
        Ok((summary, obstacle))
    }

    fn check(&mut self, old_entries: u64, recheck: u64) -> Result<()> {
        let Some(head) = self.catch_up()? else { return Ok(()) };
        self.rechecked = self.recheck(&head, old_entries, recheck)?;
        if self.folder.has_unexplained()? {
            if self.catch_up()?.is_none() {
                return Ok(());
            }
            self.report_missing_sheets(head.size)?;
        }
        self.ratings = self.check_ratings()?;
        Ok(())
    }

    /// Copies all that is new. Returns nothing if the server contradicts what it has signed before.
    fn catch_up(&mut self) -> Result<Option<TreeHead>> {
        let head = self.advance_checkpoint()?.map(|checkpoint| checkpoint.head);
        head.map(|head| self.copy_new_entries(&head).map(|()| head)).transpose()
    }
}
