//! JSON as people send and save it.

use std::borrow::Cow;

use serde::de::{DeserializeOwned, IgnoredAny};

use super::{Code, Refusal, typed};

/// Reads a JSON object from UTF-8 or UTF-16, with or without a BOM. No bytes at all are `{}`.
pub fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Refusal> {
    let text = decode(bytes)?;
    let text = text.trim_start_matches('\u{FEFF}');
    let text = if text.trim().is_empty() { "{}" } else { text };
    let is_object = text.trim_start().starts_with('{');
    // Only what fails is read again, to find the cause.
    if is_object && let Ok(value) = serde_json::from_str(text) {
        return Ok(value);
    }
    serde_json::from_str::<IgnoredAny>(text).map_err(|error| malformed(&error))?;
    if !is_object {
        return Err(Code::InvalidRequest.because("Send a JSON object, in curly braces."));
    }
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(text)).map_err(|error| {
        let out_of_range = error.inner().to_string().starts_with("number out of range");
        if error.inner().is_data() || out_of_range { misshapen(&error) } else { malformed(error.inner()) }
    })
}

/// Gives a part of a document its type. A refusal names the field.
pub fn shape<T: DeserializeOwned>(value: &serde_json::Value) -> Result<T, Refusal> {
    serde_path_to_error::deserialize(value).map_err(|error| misshapen(&error))
}

pub fn misshapen<E: std::fmt::Display>(error: &serde_path_to_error::Error<E>) -> Refusal {
    const LONGEST: usize = 400;
    let shown = |text: String| typed::printable(&text.chars().take(LONGEST).collect::<String>());
    let refusal = Code::InvalidRequest.because(format!("{}.", shown(error.inner().to_string())));
    match error.path().iter().next() {
        Some(_) => refusal.in_field(error.path()).at(format_args!("Correct `{}`", shown(error.path().to_string()))),
        None => refusal.at("Correct the fields"),
    }
}

fn malformed(error: &serde_json::Error) -> Refusal {
    let advice = "Put names and texts in double quotes, and write a line break in a text as \\n.";
    Code::MalformedJson.because(format!("This is not JSON: {error}. {advice}")).in_line(error.line())
}

/// The text of a file in UTF-8 or UTF-16.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Refusal> {
    let unit: Option<fn([u8; 2]) -> u16> = match bytes {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => Some(u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => Some(u16::from_be_bytes),
        _ => None,
    };
    let text = match (unit, bytes.as_chunks::<2>()) {
        (None, _) => str::from_utf8(bytes).ok().map(Cow::Borrowed),
        (Some(unit), (pairs, [])) => {
            char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<String, _>>().ok().map(Cow::Owned)
        }
        (Some(_), _) => None,
    };
    text.ok_or_else(|| Code::MalformedJson.because("This text is neither UTF-8 nor UTF-16. Save or send it as UTF-8."))
}
