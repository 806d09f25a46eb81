//! Judges a pasted or uploaded log or record. If a refusal names a move or a field, this adds its line in the text.

use std::collections::HashMap;

use serde_json::value::RawValue;

use super::Judged;
use super::slips::Question;
use crate::api::forms::{Form, FormPlace, FormRefusal, text_of};
use crate::base::{Place, Refusal, text};
use crate::referee::audit::Submission;
use crate::referee::kinds::Kind;
use crate::referee::receipt::Jwks;

pub fn judge(form: &Form, keys: &Jwks) -> Result<Judged, Refusal> {
    let is_file = !form.file.is_empty();
    let bytes =
        if is_file { &form.file[..] } else { form.filled("text").ok_or(FormRefusal::NothingPasted)?.as_bytes() };
    let text = text_of(bytes);
    let audit =
        Submission::from_file(bytes).and_then(|submission| submission.audit(Some(keys))).map_err(|refusal| {
            match refusal.place.as_ref().and_then(|place| line_of(&text, place)) {
                Some(number) if is_file => refusal.within(FormPlace::LineOfFile { number }),
                Some(number) => refusal.within(FormPlace::PastedLine { number }),
                None => refusal,
            }
        })?;
    let question = Question::about(&audit, &text, |path, label| match line_of_field(&text, path) {
        Some(line) => text!("check-on-line", label = label, line = line),
        None => label,
    });
    Ok(Judged { audit, question, move_lines: None })
}

fn line_of(text: &str, place: &Place) -> Option<usize> {
    match place.move_number {
        Some(number) => line_of_field(text, &format!("moves[{}]", number.checked_sub(1)?)),
        None => place.line.or_else(|| line_of_field(text, place.field.as_ref()?)),
    }
}

fn line_of_field(text: &str, path: &str) -> Option<usize> {
    // The path starts at the submission, at the log or record in it, or at the record's game.
    let whole: &RawValue = serde_json::from_str(text).ok()?;
    let inner = ["record", "log"].into_iter().find_map(|name| step(whole, name)).unwrap_or(whole);
    let game = Kind::ALL.iter().find_map(|kind| step(inner, kind.as_str()));
    let walk = |start| path.split(['.', '[', ']']).filter(|name| !name.is_empty()).try_fold(start, step);
    let found = game.into_iter().chain([inner, whole]).find_map(walk)?;
    let offset = found.get().as_ptr().addr().checked_sub(text.as_ptr().addr())?;
    Some(text.get(..offset)?.matches('\n').count() + 1)
}

/// A field of an object or an item of an array. It is a slice of the original text, so its line can be computed.
fn step<'a>(value: &'a RawValue, name: &str) -> Option<&'a RawValue> {
    match name.parse::<usize>() {
        Ok(index) => serde_json::from_str::<Vec<&RawValue>>(value.get()).ok()?.get(index).copied(),
        Err(_) => serde_json::from_str::<HashMap<String, &RawValue>>(value.get()).ok()?.get(name).copied(),
    }
}
