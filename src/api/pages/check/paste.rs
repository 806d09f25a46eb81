//! A pasted or uploaded log or record. A refusal names a move or a field, and here it gets its line.

use std::collections::HashMap;

use serde_json::value::RawValue;

use super::form::Form;
use crate::base::{Code, Refusal};
use crate::referee::audit::{Audit, Submission};
use crate::referee::kinds::Kind;
use crate::referee::receipt::Jwks;

pub fn audit(form: &Form, keys: &Jwks) -> Result<Audit, Refusal> {
    let (bytes, place) = match form.filled("text") {
        _ if !form.file.is_empty() => (&form.file[..], "The file, line"),
        Some(text) => (text.as_bytes(), "Line"),
        None => return Err(Code::InvalidRequest.because("Paste a log or a record, or choose a file.")),
    };
    Submission::from_file(bytes).and_then(|submission| submission.audit(Some(keys))).map_err(|refusal| {
        let text = str::from_utf8(bytes).unwrap_or_default().trim_start_matches('\u{FEFF}');
        match line_of(text, &refusal) {
            Some(line) => refusal.at(format_args!("{place} {line}")),
            None => refusal,
        }
    })
}

/// The number of the move that a refusal starts with, and the rest of it.
pub fn move_named(refusal: &Refusal) -> Option<(usize, &str)> {
    let (number, cause) = refusal.detail.strip_prefix("Move ")?.split_once(": ")?;
    Some((number.parse().ok()?, cause))
}

fn line_of(text: &str, refusal: &Refusal) -> Option<usize> {
    if let Some((_, after)) = refusal.detail.split_once(" at line ").filter(|_| refusal.code == Code::MalformedJson) {
        return after.split(' ').next()?.parse().ok();
    }
    let path = match move_named(refusal) {
        Some((number, _)) => format!("moves[{}]", number.checked_sub(1)?),
        None => refusal.detail.split('`').nth(1)?.to_owned(),
    };
    // The path starts at the submission, at the log or record in it, or at the record's game.
    let whole: &RawValue = serde_json::from_str(text).ok()?;
    let inner = ["record", "log"].into_iter().find_map(|name| step(whole, name)).unwrap_or(whole);
    let game = Kind::ALL.iter().find_map(|kind| step(inner, kind.as_str()));
    let walk = |start| path.split(['.', '[', ']']).filter(|name| !name.is_empty()).try_fold(start, step);
    let found = game.into_iter().chain([inner, whole]).find_map(walk)?;
    let offset = found.get().as_ptr().addr().checked_sub(text.as_ptr().addr())?;
    Some(text.get(..offset)?.matches('\n').count() + 1)
}

/// A field of an object or an item of a list, still where it stands in the text.
fn step<'a>(value: &'a RawValue, name: &str) -> Option<&'a RawValue> {
    match name.parse::<usize>() {
        Ok(index) => serde_json::from_str::<Vec<&RawValue>>(value.get()).ok()?.get(index).copied(),
        Err(_) => serde_json::from_str::<HashMap<String, &RawValue>>(value.get()).ok()?.get(name).copied(),
    }
}
