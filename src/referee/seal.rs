//! The three hashes that anyone can check: seals, the lot, and the chain.

use serde_json::{Map, Value};
use sha2::{Digest, Sha256};

use super::messages::DisputeRefusal;
use crate::base::{GameId, Refusal, typed};
use crate::games::Seat;

const LONGEST_SALT: usize = 128;

pub fn check_salt(salt: &str) -> Result<(), Refusal> {
    if salt.len() > LONGEST_SALT || !typed::is_hex(salt) {
        return Err(DisputeRefusal::BadSalt.into());
    }
    Ok(())
}

pub fn sheet_seal(game: GameId, seat: Seat, salt: &str, sheet: &str) -> String {
    hex::encode(Sha256::digest(format!("{game}:{seat}:{salt}:{sheet}")))
}

pub fn lot_seal(secret: &str) -> String {
    hex::encode(Sha256::digest(secret))
}

pub fn draw_lot(game: GameId, secret: &str, nonce: Option<&str>) -> Seat {
    let [.., last]: [u8; 32] = Sha256::digest(format!("{game}:{secret}:{}", nonce.unwrap_or_default())).into();
    if last & 1 == 0 { Seat::Zero } else { Seat::One }
}

/// An event's hash in the chain, computed from the previous hash and the event without its `hash` field.
pub fn link(previous: &str, event: &Map<String, Value>) -> String {
    hex::encode(Sha256::new().chain_update(previous).chain_update(canonical(event)).finalize())
}

/// The event's canonical JSON text, as RFC 8785 defines it.
pub fn canonical(event: &Map<String, Value>) -> String {
    // This fails only on numbers and keys that a JSON value cannot hold.
    serde_json_canonicalizer::to_string(event).unwrap_or_default()
}
