//! Checks a log's hash chain and its receipts. Events are hashed as they were received, not as they were parsed.

use serde_json::Value;

use super::log::{Log, RawEvent, ends_game};
use super::{Fault, FaultCode, Signature};
use crate::base::Refusal;
use crate::referee::messages::{AuditRefusal, LogFault};
use crate::referee::receipt::{Head, Jwks, TokenCheck};
use crate::referee::seal;

/// What the hashes and the receipts say about a log.
pub struct Integrity {
    pub faults: Vec<Fault>,
    pub signature: Signature,
    /// How many events, from the first on, may be used to convict a player.
    pub trusted: usize,
}

pub fn take_hash(event: &mut RawEvent) -> String {
    if let Some(Value::String(hash)) = event.remove("hash") { hash } else { String::new() }
}

pub fn check(log: &Log, hashes: &[String], earlier: &[String], keys: Option<&Jwks>) -> Result<Integrity, Refusal> {
    let mut checker = Checker { log, hashes, keys, faults: Vec::new(), vouched: Vec::new() };
    let first_break = checker.check_links();
    let signature = checker.check_receipt();
    earlier.iter().enumerate().try_for_each(|(index, receipt)| checker.check_earlier_receipt(index, receipt))?;

    let Checker { faults, vouched, .. } = checker;
    let has = |code| faults.iter().any(|fault| fault.code == code);
    let trusted = if has(FaultCode::HistoryRewritten) {
        // The server has signed two histories, so its other receipts are worth nothing.
        0
    } else if faults.is_empty() {
        hashes.len()
    } else {
        // A forger can change an event, recompute the hashes after it, and leave the break wherever it suits them. So
        // the events before a break are trusted only up to the last one that a receipt vouches for.
        vouched.into_iter().filter(|&count| count <= first_break.unwrap_or(usize::MAX)).max().unwrap_or(0)
    };
    Ok(Integrity { faults, signature, trusted })
}

struct Checker<'a> {
    log: &'a Log,
    hashes: &'a [String],
    keys: Option<&'a Jwks>,
    faults: Vec<Fault>,
    /// The `seq` of each event that a receipt agrees with.
    vouched: Vec<usize>,
}

impl Checker<'_> {
    /// Returns the index of the first event that does not follow from the one before it.
    fn check_links(&mut self) -> Option<usize> {
        let game_id = self.log.game_id.to_string();
        let (mut previous_hash, mut previous_seq, mut first_break) = (&game_id, 0_u32, None);
        for (index, (event, hash)) in self.log.events.iter().zip(self.hashes).enumerate() {
            let due = previous_seq.saturating_add(1);
            let stated = event.get("seq").and_then(Value::as_u64).and_then(|seq| u32::try_from(seq).ok());
            let seq = stated.unwrap_or(due);
            if stated != Some(due) {
                self.faults.push(Fault::new(due, LogFault::Gap { seq: due }));
            }
            if seal::link(previous_hash, event) != *hash {
                self.faults.push(Fault::new(seq, LogFault::BrokenLink { seq }));
            }
            first_break = first_break.or((!self.faults.is_empty()).then_some(index));
            (previous_hash, previous_seq) = (hash, seq);
        }
        first_break
    }

    fn decode(&self, receipt: &str) -> TokenCheck<Head> {
        self.keys.unwrap_or(&Jwks::default()).check(receipt.trim())
    }

    /// Whether the log has the event that a receipt names. If so, its `seq` is added to `vouched`.
    fn extends(&mut self, claimed: &Head) -> bool {
        let count = claimed.seq as usize;
        let own = count.checked_sub(1).and_then(|index| self.log.events.get(index).zip(self.hashes.get(index)));
        let agrees = claimed.game_id == self.log.game_id
            && own.is_some_and(|(event, hash)| *hash == claimed.hash && ends_game(event) == claimed.is_final);
        if agrees {
            self.vouched.push(count);
        }
        agrees
    }

    fn check_receipt(&mut self) -> Signature {
        let Some(receipt) = &self.log.receipt else { return Signature::Unchecked };
        let last = u32::try_from(self.hashes.len()).unwrap_or(u32::MAX);
        let (claimed, signature) = match self.decode(receipt) {
            TokenCheck::Signed(claimed) => (claimed, Signature::Valid),
            TokenCheck::UnknownKey(claimed) => (claimed, Signature::Unchecked),
            TokenCheck::Forged => {
                self.faults.push(Fault::new(last, LogFault::BadSignature));
                return Signature::Invalid;
            }
        };
        if self.extends(&claimed) && claimed.seq == last {
            return signature;
        }
        let Head { seq, game_id, .. } = claimed;
        self.faults.push(Fault::new(last, LogFault::ReceiptMismatch { seq, game_id }));
        if signature == Signature::Valid { Signature::Invalid } else { signature }
    }

    fn check_earlier_receipt(&mut self, index: usize, receipt: &str) -> Result<(), Refusal> {
        let (claimed, is_checked) = match self.decode(receipt) {
            TokenCheck::Signed(claimed) => (claimed, true),
            TokenCheck::UnknownKey(claimed) if self.keys.is_none() => (claimed, false),
            TokenCheck::UnknownKey(_) => {
                return Err(AuditRefusal::ReceiptOfUnknownKey { index }.into());
            }
            TokenCheck::Forged => return Err(AuditRefusal::ReceiptForged { index }.into()),
        };
        if claimed.game_id != self.log.game_id {
            return Err(AuditRefusal::ReceiptOfOtherGame { index }.into());
        }
        if !self.extends(&claimed) {
            let seq = claimed.seq;
            let fault = if is_checked { LogFault::Rewritten { seq } } else { LogFault::RewrittenUnchecked { seq } };
            self.faults.push(Fault::new(seq, fault));
        }
        Ok(())
    }
}
