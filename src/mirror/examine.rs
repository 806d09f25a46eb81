//! Judging one line of the archive's export by itself.

use sha2::{Digest, Sha256};

use super::error::{MirrorError, Result};
use super::remote::Remote;
use super::summary::ProblemCode;
use crate::base::{Code, Violation};
use crate::games::Seat;
use crate::referee::Contest;
use crate::referee::receipt::Jwks;
use crate::referee::tlog::{ArchiveLine, Entry, Tiles, TreeHead};

pub struct Examined {
    pub index: u64,
    pub entry: Entry,
    pub digest: [u8; 32],
    pub fault: Option<(ProblemCode, String)>,
    pub has_violation: bool,
    pub missing_sheets: Vec<Seat>,
    pub contest: Option<Contest>,
}

pub struct Examiner<'a> {
    pub remote: &'a Remote,
    pub head: &'a TreeHead,
    pub tiles: &'a Tiles,
    pub keys: &'a Jwks,
}

impl Examiner<'_> {
    pub fn examine(&self, index: u64, text: &[u8]) -> Result<Examined> {
        let line = serde_json::from_slice(text).ok().filter(|line: &ArchiveLine| line.index == index);
        let line =
            line.ok_or_else(|| self.remote.nonsense("archive/logs.ndjson", format!("does not give entry {index}")))?;
        let (entry, game) = (line.entry.clone(), line.entry.game_id());
        let is_in_tree = entry.leaf() == self.tiles.proven_leaf(self.head, index).ok_or(MirrorError::BadTiles)?;
        let digest = Sha256::digest(text).into();
        let mut examined = Examined {
            index,
            entry,
            digest,
            fault: None,
            has_violation: false,
            missing_sheets: Vec::new(),
            contest: None,
        };
        if !is_in_tree {
            let message = format!("Entry {index} is served as one of game {game}, but the checkpoint has another.");
            return Ok(Examined { fault: Some((ProblemCode::WrongEntry, message)), ..examined });
        }
        let cause = match line.audit(Some(self.keys)) {
            Ok(None) => None,
            Ok(Some(audit)) if audit.intact => {
                examined.has_violation = audit.findings.iter().any(|finding| finding.code != Violation::MissedTurn);
                examined.missing_sheets = audit.log.map(|log| log.missing_sheets).unwrap_or_default();
                examined.contest = audit.contest;
                None
            }
            Ok(Some(audit)) => audit.faults.first().map(|fault| fault.message.clone()),
            Err(cause) if cause.code == Code::UnsupportedLog => return Err(MirrorError::Unsupported { index, cause }),
            Err(_) => Some("It is missing, cut short, or not a log of this game.".to_owned()),
        };
        let faulty = |cause| (ProblemCode::FaultyLog, format!("The log of game {game} is faulty. {cause}"));
        Ok(Examined { fault: cause.map(faulty), ..examined })
    }
}
