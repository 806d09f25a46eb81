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

/// Advances `head` to the event's [`link`], and returns the event's canonical text with that as its `hash`.
///
/// It writes the text only once, with an empty hash. The event's `seq` sorts later, so a comma always follows the field.
pub fn chain(head: &mut String, mut event: Map<String, Value>) -> String {
    event.insert("hash".to_owned(), "".into());
    let text = canonical(&event);
    let (before, after) = text.split_once(r#""hash":"","#).unwrap_or_default();
    *head = hex::encode(Sha256::new().chain_update(&head).chain_update(before).chain_update(after).finalize());
    [before, r#""hash":""#, head, r#"","#, after].concat()
}

/// The `hash` field of an event's canonical text, found without parsing. A quote inside a string would be escaped.
pub fn hash_in(event: &str) -> &str {
    event.split_once(r#""hash":""#).and_then(|(_, rest)| rest.split('"').next()).unwrap_or_default()
}

/// The event's canonical JSON text, as RFC 8785 defines it.
pub fn canonical(event: &Map<String, Value>) -> String {
    // The canonicalizer takes several times as long as plain `serde_json`, which writes the server's own events the same.
    let text = if is_plain(event) { serde_json::to_string(event) } else { serde_json_canonicalizer::to_string(event) };
    // This fails only on numbers and keys that a JSON value cannot hold.
    text.unwrap_or_default()
}

/// Whether all names are ASCII and in order, and all numbers are integers that a double holds exactly.
fn is_plain(fields: &Map<String, Value>) -> bool {
    fn is_plain_value(value: &Value) -> bool {
        match value {
            Value::Number(number) => number.as_i64().is_some_and(|number| number.unsigned_abs() <= 1 << 53),
            Value::Array(items) => items.iter().all(is_plain_value),
            Value::Object(fields) => is_plain(fields),
            Value::Null | Value::Bool(_) | Value::String(_) => true,
        }
    }
    fields.keys().is_sorted() && fields.iter().all(|(name, value)| name.is_ascii() && is_plain_value(value))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    fn object(value: impl Strategy<Value = Value>) -> impl Strategy<Value = Map<String, Value>> {
        proptest::collection::vec(("[a-c\"\n]{0,2}|[\u{FB33}\u{1F600}]", value), 0..4).prop_map(Map::from_iter)
    }

    fn value() -> impl Strategy<Value = Value> {
        let leaf = prop_oneof![
            (any::<i64>(), 0..64).prop_map(|(number, shift)| Value::from(number >> shift)),
            any::<f64>().prop_map(Value::from),
            "[\0-\u{80}\u{2028}я\u{1F600}]{0,8}".prop_map(Value::from),
        ];
        leaf.prop_recursive(2, 8, 3, |inner| {
            let list = proptest::collection::vec(inner.clone(), 0..3);
            prop_oneof![list.prop_map(Value::from), object(inner).prop_map(Value::from)]
        })
    }

    proptest! {
        #![proptest_config(Config { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn the_shortcut_writes_what_the_canonicalizer_does(event in object(value())) {
            prop_assert_eq!(canonical(&event), serde_json_canonicalizer::to_string(&event).unwrap());
        }

        #[test]
        fn chaining_writes_the_link_into_the_event(mut event in object(value()), previous in "[0-9a-f]{64}") {
            event.extend([("seq".to_owned(), 7.into()), ("answer".to_owned(), r#""hash":"","#.into())]);
            let mut head = previous.clone();
            let text = chain(&mut head, event.clone());
            prop_assert_eq!(&head, &link(&previous, &event));
            event.insert("hash".to_owned(), head.into());
            prop_assert_eq!(text, canonical(&event));
        }
    }
}
