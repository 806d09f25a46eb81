//! The three hashes that anyone can check: seals, the lot, and the chain.

use serde_json::{Map, Value};
use sha2::{Digest, Sha256};
use uuid::Uuid;

use crate::base::{Code, Refusal, typed};
use crate::games::Seat;

const LONGEST_SALT: usize = 128;

pub fn check_salt(salt: &str) -> Result<(), Refusal> {
    if salt.len() > LONGEST_SALT || !typed::is_hex(salt) {
        return Err(Code::InvalidRequest.because("Write the `salt` as up to 128 hex digits, as it was sealed."));
    }
    Ok(())
}

pub fn sheet_seal(game: Uuid, seat: Seat, salt: &str, sheet: &str) -> String {
    hex::encode(Sha256::digest(format!("{game}:{seat}:{salt}:{sheet}")))
}

pub fn lot_seal(secret: &str) -> String {
    hex::encode(Sha256::digest(secret))
}

pub fn draw_lot(game: Uuid, secret: &str, nonce: Option<&str>) -> Seat {
    let [.., last]: [u8; 32] = Sha256::digest(format!("{game}:{secret}:{}", nonce.unwrap_or_default())).into();
    if last & 1 == 0 { Seat::Zero } else { Seat::One }
}

/// The hash of an event, given without its `hash`, that follows the one hashed as `previous`.
pub fn link(previous: &str, event: &Map<String, Value>) -> String {
    hex::encode(Sha256::new().chain_update(previous).chain_update(canonical(event)).finalize())
}

/// RFC 8785.
pub fn canonical(event: &Map<String, Value>) -> String {
    // Ordinary JSON is the same text for every event that we write, and several times faster to make.
    let text = if is_plain(event) { serde_json::to_string(event) } else { serde_json_canonicalizer::to_string(event) };
    // Either fails only on numbers and keys that a JSON value cannot hold.
    text.unwrap_or_default()
}

/// Whether the names are ASCII and in order, and the numbers small and whole.
fn is_plain(fields: &Map<String, Value>) -> bool {
    fn is_plain_value(value: &Value) -> bool {
        match value {
            Value::Number(number) => number.as_u64().is_some_and(|number| number < 1 << f64::MANTISSA_DIGITS),
            Value::Array(items) => items.iter().all(is_plain_value),
            Value::Object(fields) => is_plain(fields),
            Value::Null | Value::Bool(_) | Value::String(_) => true,
        }
    }
    fields.keys().is_sorted() && fields.iter().all(|(name, value)| name.is_ascii() && is_plain_value(value))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn the_short_cut_gives_the_canonical_text() {
        let every_escape: String = ('\0'..='\u{FF}').chain(['\u{2028}', 'я', '😀']).collect();
        let values = json!([every_escape, 0, -1, 1.0, 1e21, 9_007_199_254_740_991_u64, u64::MAX, [2.0], {"\u{FB33}": 1, "😀": 2}]);
        for value in values.as_array().unwrap() {
            let event = json!({"z": value, "a": {"b": null, "B": [true]}});
            assert_eq!(canonical(event.as_object().unwrap()), serde_json_canonicalizer::to_string(&event).unwrap());
        }
    }
}
