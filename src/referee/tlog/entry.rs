//! What the archive records: the end of a game, or the removal of a sheet.

use serde::{Deserialize, Serialize};
use tlog_tiles::{Hash, record_hash};

use crate::base::{GameId, Refusal, StrictJson};
use crate::games::Seat;
use crate::referee::audit::{Audit, Log};
use crate::referee::messages::AuditRefusal;
use crate::referee::receipt::{Head, Jwks};

/// An entry of a server's public archive.
// The fields are in alphabetical order, so that plain `serde_json` writes the canonical form of RFC 8785.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, deny_unknown_fields)]
#[non_exhaustive]
pub enum Entry {
    /// A game has ended with this event.
    Game { game_id: GameId, hash: String, seq: u32 },
    /// The operator has removed this seat's sheet.
    Redaction { game_id: GameId, redacted: Seat },
}

impl Entry {
    pub const fn game_id(&self) -> GameId {
        match *self {
            Self::Game { game_id, .. } | Self::Redaction { game_id, .. } => game_id,
        }
    }

    /// The bytes that the tree commits to.
    pub fn text(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    pub(crate) fn leaf(&self) -> Hash {
        record_hash(self.text().as_bytes())
    }

    /// The end of the game's log, unless this is a redaction.
    pub(crate) fn head(&self) -> Option<Head> {
        let Self::Game { game_id, hash, seq } = self.clone() else { return None };
        Some(Head { game_id, seq, hash, is_final: true })
    }
}

/// One line of `GET /v1/archive/logs.ndjson`.
#[derive(Deserialize)]
pub struct ArchiveLine {
    pub index: u64,
    pub entry: Entry,
    log: Option<StrictJson>,
}

impl ArchiveLine {
    /// Audits the log, and compares it with the entry. A redaction has no log, and so no audit.
    pub fn audit(self, keys: Option<&Jwks>) -> Result<Option<Audit>, Refusal> {
        if self.entry.head().is_none() {
            return Ok(None);
        }
        let mut audit = Log::from_json(self.log.ok_or(AuditRefusal::NoEvents)?.0)?.audit(&[], keys)?;
        audit.add_faults(self.entry.compare(&audit)?);
        Ok(Some(audit))
    }
}
