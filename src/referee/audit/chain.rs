//! Whether a log is the one that was written and signed. Events are hashed as received, not as understood.

use serde_json::Value;

use super::log::{Log, RawEvent, ends_game};
use super::{Fault, FaultCode, Signature};
use crate::base::{Code, Refusal};
use crate::referee::receipt::{Checked, Head, Jwks};
use crate::referee::seal;

pub fn take_hash(event: &mut RawEvent) -> String {
    if let Some(Value::String(hash)) = event.remove("hash") { hash } else { String::new() }
}

pub fn check_links(log: &Log, hashes: &[String]) -> Vec<Fault> {
    let mut faults = Vec::new();
    let game_id = log.game_id.to_string();
    let (mut previous_hash, mut previous_seq) = (&game_id, 0_u32);
    for (event, hash) in log.events.iter().zip(hashes) {
        let due = previous_seq.saturating_add(1);
        let stated = event.get("seq").and_then(Value::as_u64).and_then(|seq| u32::try_from(seq).ok());
        let seq = stated.unwrap_or(due);
        if stated != Some(due) {
            faults.push(FaultCode::Gap.at(due, format!("Event {due} is missing or out of place.")));
        }
        if seal::link(previous_hash, event) != *hash {
            let message = format!("Event {seq} does not give its hash, so it or what stood before it was changed.");
            faults.push(FaultCode::BrokenChain.at(seq, message));
        }
        (previous_hash, previous_seq) = (hash, seq);
    }
    faults
}

/// The head of the log as it stood after `seq` events.
fn head(log: &Log, hashes: &[String], seq: u32) -> Option<Head> {
    let index = usize::try_from(seq).ok()?.checked_sub(1)?;
    Some(Head {
        game_id: log.game_id,
        seq,
        hash: hashes.get(index)?.clone(),
        is_final: ends_game(log.events.get(index)?),
    })
}

fn check(receipt: &str, keys: Option<&Jwks>) -> Checked<Head> {
    keys.unwrap_or(&Jwks::default()).check(receipt.trim())
}

pub fn check_receipt(log: &Log, hashes: &[String], keys: Option<&Jwks>, faults: &mut Vec<Fault>) -> Signature {
    let Some(receipt) = &log.receipt else { return Signature::Unchecked };
    let last = u32::try_from(hashes.len()).unwrap_or(u32::MAX);
    let (claimed, signature) = match check(receipt, keys) {
        Checked::Signed(claimed) => (claimed, Signature::Valid),
        Checked::UnknownKey(claimed) => (claimed, Signature::Unchecked),
        Checked::Forged => {
            faults.push(FaultCode::BadSignature.at(last, "The receipt is not one that the server signed."));
            return Signature::Invalid;
        }
    };
    if head(log, hashes, last).as_ref() == Some(&claimed) {
        return signature;
    }
    let message =
        format!("The receipt is for event {} of game {}, and not for this log's end.", claimed.seq, claimed.game_id);
    faults.push(FaultCode::ReceiptMismatch.at(last, message));
    if signature == Signature::Valid { Signature::Invalid } else { signature }
}

pub fn check_earlier_receipts(
    log: &Log,
    hashes: &[String],
    receipts: &[String],
    keys: Option<&Jwks>,
) -> Result<Vec<Fault>, Refusal> {
    let mut faults = Vec::new();
    for (index, receipt) in receipts.iter().enumerate() {
        let unusable =
            |cause| Code::InvalidRequest.because(format!("`earlier_receipts[{index}]` {cause}. Leave it out."));
        let (claimed, caveat) = match check(receipt, keys) {
            Checked::Signed(claimed) => (claimed, ""),
            Checked::UnknownKey(claimed) if keys.is_none() => (claimed, " Its signature was not checked."),
            Checked::UnknownKey(_) | Checked::Forged => {
                return Err(unusable("is not a receipt that this server signed"));
            }
        };
        if claimed.game_id != log.game_id {
            return Err(unusable("is for another game"));
        }
        if head(log, hashes, claimed.seq).as_ref() != Some(&claimed) {
            let message =
                format!("An earlier receipt vouches for an event {} that this log does not have.{caveat}", claimed.seq);
            faults.push(FaultCode::HistoryRewritten.at(claimed.seq, message));
        }
    }
    Ok(faults)
}
