//! What is handed in for an audit.

use serde::Deserialize;
use serde_json::Value;

use super::{Audit, Log};
use crate::base::{Refusal, StrictJson, json};
use crate::referee::kinds::{AnyRecord, Kind};
use crate::referee::messages::AuditRefusal;
use crate::referee::receipt::Jwks;

const MOST_EARLIER_RECEIPTS: usize = 1000;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Submission {
    log: Option<StrictJson>,
    earlier_receipts: Option<Vec<String>>,
    record: Option<StrictJson>,
}

impl Submission {
    /// The longest game leaves a log of about 150 KB, and twice that as UTF-16.
    pub const MOST_BYTES: usize = 1024 * 1024;

    /// A file holds a submission, or the bare log or record.
    pub fn from_file(bytes: &[u8]) -> Result<Self, Refusal> {
        if bytes.len() > Self::MOST_BYTES {
            return Err(AuditRefusal::FileTooLarge.into());
        }
        let file: StrictJson = json::read(bytes)?;
        let has = |name: &str| file.0.get(name).is_some();
        match (has("events") || has("format"), has("kind") || Kind::ALL.iter().any(|kind| has(kind.as_str()))) {
            (true, _) => Ok(Self { log: Some(file), ..Self::default() }),
            (_, true) => Ok(Self { record: Some(file), ..Self::default() }),
            _ => json::read(bytes),
        }
    }

    /// Without `keys`, signatures cannot be checked, and receipts are compared with the log as if they were genuine.
    pub fn audit(self, keys: Option<&Jwks>) -> Result<Audit, Refusal> {
        let earlier = self.earlier_receipts.unwrap_or_default();
        if earlier.len() > MOST_EARLIER_RECEIPTS {
            return Err(AuditRefusal::TooManyReceipts.into());
        }
        match (self.log, self.record) {
            (Some(StrictJson(log)), None) => Log::from_json(log)?.audit(&earlier, keys),
            (None, Some(StrictJson(record))) if earlier.is_empty() => read_record(&record)?.judge(),
            _ => Err(AuditRefusal::NoLogOrRecord.into()),
        }
    }
}

/// Deserializes a record. An error in a move names the move by its number from 1, as findings do.
fn read_record(record: &Value) -> Result<AnyRecord, Refusal> {
    serde_path_to_error::deserialize(record).map_err(|error| {
        let mut path = error.path().iter().skip_while(|segment| segment.to_string() != "moves").skip(1);
        match path.next() {
            Some(serde_path_to_error::Segment::Seq { index }) => json::misshapen(&error).in_move(index + 1),
            _ => json::misshapen(&error),
        }
    })
}
