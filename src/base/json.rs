//! Reading JSON from requests and files, with refusals that say what to correct.

use std::borrow::Cow;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use serde::de::{DeserializeOwned, IgnoredAny};

use super::{Code, FieldPath, Message, Refusal, json_error, messages};

messages! {
    /// Why a body or a file cannot be read.
    JsonRefusal: Code {
        NotText => MalformedJson;
        NotJson { cause: String, line: usize, column: usize } => MalformedJson;
        NotAnObject => InvalidRequest;
        Misshapen { cause: Message } => InvalidRequest;
    }

    /// What to correct. It stands before the cause.
    Correction {
        Field { path: FieldPath };
        AnyField;
    }
}

/// Reads a JSON object from UTF-8 or UTF-16, with or without a BOM. No bytes at all are `{}`.
pub fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Refusal> {
    let text = decode(bytes)?;
    let text = text.trim_start_matches('\u{FEFF}');
    let text = if text.trim().is_empty() { "{}" } else { text };
    let is_object = text.trim_start().starts_with('{');
    // Tracking the path of each field is slow, so only a text that fails is read again to find the cause.
    if is_object && let Ok(value) = serde_json::from_str(text) {
        return Ok(value);
    }
    serde_json::from_str::<IgnoredAny>(text).map_err(|error| malformed(&error))?;
    if !is_object {
        return Err(JsonRefusal::NotAnObject.into());
    }
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(text)).map_err(|error| {
        let is = |cause: &str| error.inner().to_string().starts_with(cause);
        if error.inner().is_data() || is("number out of range") {
            misshapen(&error)
        } else if is("expected value") {
            // The text is valid JSON, but an enum's name was given as another type of value. Release 0.1.0 answered
            // that with `malformed_json`, so the code is kept.
            Refusal { code: Code::MalformedJson, ..misshapen(&error) }
        } else {
            malformed(error.inner())
        }
    })
}

/// Deserializes a part of a document that has already been parsed. A refusal names the field.
pub fn shape<T: DeserializeOwned>(value: &serde_json::Value) -> Result<T, Refusal> {
    serde_path_to_error::deserialize(value).map_err(|error| misshapen(&error))
}

/// Refuses a value of the wrong shape, and names its field.
pub fn misshapen<E: std::fmt::Display>(error: &serde_path_to_error::Error<E>) -> Refusal {
    let refusal = Refusal::from(JsonRefusal::Misshapen { cause: json_error::cause(error.inner()) });
    match error.path().iter().next() {
        Some(_) => {
            refusal.in_field(error.path()).within(Correction::Field { path: FieldPath(error.path().to_string()) })
        }
        None => refusal.within(Correction::AnyField),
    }
}

fn malformed(error: &serde_json::Error) -> Refusal {
    let (cause, line, column) = (error.to_string(), error.line(), error.column());
    Refusal::from(JsonRefusal::NotJson { cause, line, column }).in_line(line)
}

/// The text of a file in UTF-8 or UTF-16. A BOM stays in the text.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Refusal> {
    // JSON starts with an ASCII character, so without a BOM the zero byte beside it shows the order of the bytes.
    let encoding = match bytes {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => UTF_16LE,
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => UTF_16BE,
        _ => UTF_8,
    };
    encoding.decode_without_bom_handling_and_without_replacement(bytes).ok_or_else(|| JsonRefusal::NotText.into())
}
