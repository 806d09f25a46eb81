//! The proof that an entry is in the archive, as c2sp.org/tlog-proof specifies. Its `extra` line is the entry.

use std::fmt;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;
use tlog_tiles::Hash;

use super::messages::{ProofFault, ProofLine, ProofPart, ProofRefusal};
use super::{Entry, SignedCheckpoint, key_of_verifier};
use crate::base::{Coded, Message, Refusal, json};
use crate::referee::audit::{Audit, Fault, Signature};

const FIRST_LINE: &str = "c2sp.org/tlog-proof@v1";

pub struct Proof {
    pub entry: Entry,
    pub index: u64,
    pub path: Vec<Hash>,
    pub checkpoint: SignedCheckpoint,
}

/// The verdict on a proof. Its `Display` is one line for people.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ProofCheck {
    /// There is no fault, and one of the given keys has signed the checkpoint.
    pub valid: bool,
    pub signature: Signature,
    pub faults: Vec<Fault>,
    /// The name of the archive.
    pub origin: String,
    /// How many entries the archive had at the checkpoint.
    pub size: u64,
    pub index: u64,
    pub entry: Entry,
}

impl fmt::Display for Proof {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{FIRST_LINE}\nextra {}\nindex {}", BASE64_STANDARD.encode(self.entry.text()), self.index)?;
        self.path.iter().try_for_each(|hash| writeln!(out, "{hash}"))?;
        write!(out, "\n{}", self.checkpoint.text)
    }
}

impl Proof {
    /// Editors and shells change encodings, the ends of lines and trailing space. None of these carries meaning here.
    pub fn read(file: &[u8]) -> Result<Self, Refusal> {
        let text = json::decode(file)?;
        let mut lines = text.trim_start_matches('\u{FEFF}').trim().lines().map(str::trim_end);
        if lines.next() != Some(FIRST_LINE) {
            return Err(ProofRefusal::NotAProof.into());
        }
        let damaged = |part| Refusal::from(ProofRefusal::Damaged { part });
        let extra = lines.next().and_then(|line| BASE64_STANDARD.decode(line.strip_prefix("extra ")?).ok());
        let entry = extra.and_then(|bytes| serde_json::from_slice(&bytes).ok());
        let index = lines.next().and_then(|line| line.strip_prefix("index ")?.parse().ok());
        let path = lines.by_ref().take_while(|line| !line.is_empty()).map(|line| Hash::parse_hash(line).ok());
        Ok(Self {
            entry: entry.ok_or_else(|| damaged(ProofPart::Entry))?,
            index: index.ok_or_else(|| damaged(ProofPart::Index))?,
            path: path.collect::<Option<_>>().ok_or_else(|| damaged(ProofPart::Path))?,
            checkpoint: SignedCheckpoint::parse(&lines.flat_map(|line| [line, "\n"]).collect::<String>())
                .ok_or_else(|| damaged(ProofPart::Checkpoint))?,
        })
    }

    /// With the audit of a log, it also checks that the entry is that log's.
    pub fn check(self, verifier_keys: &[String], audit: Option<&Audit>) -> Result<ProofCheck, Refusal> {
        if let Some(key) = verifier_keys.iter().find(|key| key_of_verifier(key).is_none()) {
            return Err(ProofRefusal::BadKey { key: key.into() }.into());
        }
        let Self { entry, index, path, checkpoint } = self;
        let (signature, head) = (checkpoint.signature(verifier_keys), checkpoint.head);
        let seq = entry.head().map_or(0, |end| end.seq);
        let fault = if tlog_tiles::check_record(&path, head.size, head.root, index, entry.leaf()).is_err() {
            Some(ProofFault::NotIncluded)
        } else if signature == Signature::Invalid {
            Some(ProofFault::Forged)
        } else {
            None
        };
        let mut faults: Vec<Fault> =
            fault.map(|fault| Fault::with_code(fault.code(), seq, fault)).into_iter().collect();
        if let Some(audit) = audit.filter(|_| faults.is_empty()) {
            faults.extend(audit.faults.iter().cloned().chain(entry.compare(audit)?));
        }
        let valid = faults.is_empty() && signature == Signature::Valid;
        Ok(ProofCheck { valid, signature, faults, origin: head.origin, size: head.size, index, entry })
    }
}

impl Entry {
    /// The fault of an audited log that does not end as this entry says.
    pub(crate) fn compare(&self, audit: &Audit) -> Result<Option<Fault>, Refusal> {
        let own = &audit.log.as_ref().ok_or(ProofRefusal::OfRecord)?.head;
        let entered = self.head().ok_or(ProofRefusal::OfRedaction)?;
        if own.game_id != entered.game_id {
            return Err(ProofRefusal::OfOtherGame { game_id: entered.game_id }.into());
        }
        if !own.is_final && own.seq < entered.seq {
            return Err(ProofRefusal::LogUnfinished.into());
        }
        let fault = ProofFault::OtherEnd { seq: entered.seq };
        Ok((*own != entered).then(|| Fault::with_code(fault.code(), entered.seq, fault)))
    }
}

impl ProofCheck {
    /// The line about the proof in a report.
    pub(crate) fn line(&self) -> Message {
        let (index, size, origin) = (self.index, self.size, (&self.origin).into());
        let line = match (self.valid, self.faults.is_empty()) {
            (true, _) => ProofLine::Valid { index, size, origin },
            (false, true) => ProofLine::Unchecked { index, origin },
            (false, false) => ProofLine::Faulty,
        };
        line.into()
    }
}

impl fmt::Display for ProofCheck {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.line().fmt(out)
    }
}
