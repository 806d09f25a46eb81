//! Changes JSON by its values, as most changes to its bytes would stop at the JSON parser.

use libfuzzer_sys::fuzzer_mutate;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

/// Returns the new size of `data`.
pub fn mutate(data: &mut [u8], size: usize, most: usize, seed: u32) -> usize {
    let mut rng = SmallRng::seed_from_u64(seed.into());
    let document = serde_json::from_slice(&data[..size]).ok().filter(|_| rng.random_ratio(7, 8));
    match document.and_then(|document| change(document, &mut rng)).filter(|text| text.len() <= most) {
        Some(text) => {
            data[..text.len()].copy_from_slice(text.as_bytes());
            text.len()
        }
        None => fuzzer_mutate(data, size, most),
    }
}

/// The JSON pointer of every value but the hashes, which are made again anyway.
fn pointers(value: &Value, at: String, found: &mut Vec<String>) {
    match value {
        Value::Array(items) => {
            (0..).zip(items).for_each(|(index, item)| pointers(item, format!("{at}/{index}"), found))
        }
        Value::Object(fields) => fields
            .iter()
            .filter(|(name, _)| *name != "hash")
            .for_each(|(name, field)| pointers(field, format!("{at}/{name}"), found)),
        _ => {}
    }
    found.push(at);
}

fn change(mut document: Value, rng: &mut SmallRng) -> Option<String> {
    let mut all = Vec::new();
    pointers(&document, String::new(), &mut all);
    let chosen = all.choose(rng)?;
    let (parent, name) = chosen.rsplit_once('/')?;
    let is_item = document.pointer(parent)?.is_array();
    match rng.random_range(0..4) {
        0 => match document.pointer_mut(parent)? {
            Value::Array(items) => drop(items.remove(name.parse().ok()?)),
            fields => drop(fields.as_object_mut()?.remove(name)),
        },
        1 if is_item => {
            let item = document.pointer(chosen)?.clone();
            let items = document.pointer_mut(parent)?.as_array_mut()?;
            items.insert(rng.random_range(0..=items.len()), item);
        }
        1 | 2 => {
            let namesakes: Vec<&String> = all.iter().filter(|other| other.rsplit('/').next() == Some(name)).collect();
            *document.pointer_mut(chosen)? = document.pointer(namesakes.choose(rng)?)?.clone();
        }
        _ => {
            let value = document.pointer_mut(chosen)?;
            *value = match &*value {
                Value::Bool(flag) => json!(!flag),
                Value::String(text) => json!(mutate_text(text)),
                _ => json!([-1, 0, 1, 2, 11, 64, 255, 256, i64::from(u32::MAX), i64::MAX].choose(rng)?),
            };
        }
    }
    Some(document.to_string())
}

fn mutate_text(text: &str) -> String {
    let most = text.len() + 16;
    let mut bytes = text.as_bytes().to_vec();
    bytes.resize(most, 0);
    let size = fuzzer_mutate(&mut bytes, text.len(), most);
    String::from_utf8_lossy(&bytes[..size]).into_owned()
}
