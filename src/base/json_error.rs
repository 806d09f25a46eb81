//! Why JSON or a query string does not have the shape that is asked for.
//!
//! Serde reports an error only as English that names Rust's types. This file alone reads that text, and turns it into
//! a message in JSON's own words.

use super::{FieldPath, Message, Quoted, messages, typed};

messages! {
    /// What is wrong with one value or one object. Each is a clause.
    ShapeError {
        UnknownField { name: FieldPath, known: Vec<FieldPath> };
        NoFieldsTaken { name: FieldPath };
        MissingField { name: FieldPath };
        DuplicateField { name: FieldPath };
        UnknownValue { value: Quoted, known: Vec<String> };
        WrongType { found: JsonType, expected: JsonType };
        Expected { expected: JsonType };
        OutOfRange;
        WrongLength;
        Unusable;
        /// A type's own rule, such as "a seat is 0 or 1", which serde passes on only as text.
        BrokenRule { rule: Message };
    }

    /// A kind of value.
    JsonType {
        Null;
        Boolean;
        Number;
        WholeNumber;
        Fraction;
        String;
        Character;
        Uuid;
        Array;
        Object;
        Other;
        /// A type's own `expecting`, which serde takes only as text.
        Described { description: Message };
    }

    /// What a type of ours says when it cannot be read. Each is listed in `own_words` too.
    ValueRule {
        Seat;
        Time;
        Version;
        Cell;
        Grid;
        GridAsList;
        Parts;
        Size;
        Fleet;
        Alphabet;
    }

    /// Where in a text an error lies.
    TextPosition {
        At { cause: ShapeError, line: usize, column: usize };
    }
}

/// Words by which serde and the standard library speak of Rust's types.
const JARGON: [&str; 9] = ["struct", "enum", "variant", "sequence", "map", "unit", "tuple", "identifier", "type"];

/// The cause of a serde error, with its line and column if it has them.
pub fn cause(error: &impl std::fmt::Display) -> Message {
    let text = error.to_string();
    let positioned = text.rsplit_once(" at line ").and_then(|(cause, position)| {
        let (line, column) = position.split_once(" column ")?;
        Some(TextPosition::At { line: line.parse().ok()?, column: column.parse().ok()?, cause: classify(cause) })
    });
    positioned.map_or_else(|| classify(&text).into(), Message::from)
}

fn classify(text: &str) -> ShapeError {
    let expected = |expected| ShapeError::Expected { expected };
    about_a_name(text).or_else(|| about_a_type(text)).unwrap_or_else(|| match text {
        "number out of range" => ShapeError::OutOfRange,
        // This is how serde_json refuses a value of another type where one of a set of names belongs.
        "expected value" => expected(JsonType::String),
        // These come from a query string, whose values are parsed from text.
        _ if text.ends_with("to fit in target type") => ShapeError::OutOfRange,
        "invalid digit found in string" | "cannot parse integer from empty string" => expected(JsonType::WholeNumber),
        "provided string was not `true` or `false`" => expected(JsonType::Boolean),
        _ if text.starts_with("UUID parsing failed") => expected(JsonType::Uuid),
        _ if has_jargon(text) => ShapeError::Unusable,
        _ => ShapeError::BrokenRule { rule: own_words(text) },
    })
}

fn about_a_name(text: &str) -> Option<ShapeError> {
    let (kind, rest) = text.split_once(" `")?;
    let field = |name: &str| FieldPath(name.to_owned());
    // The name comes from the user and may contain these same words, so the text is split from its end.
    let choice = || rest.rsplit_once("`, expected ").map(|(name, known)| (name, known.split('`').skip(1).step_by(2)));
    match (kind, rest.strip_suffix("`, there are no fields")) {
        ("unknown field", Some(name)) => Some(ShapeError::NoFieldsTaken { name: field(name) }),
        ("unknown field", None) => choice()
            .map(|(name, known)| ShapeError::UnknownField { name: field(name), known: known.map(field).collect() }),
        ("unknown variant", _) => choice().map(|(value, known)| ShapeError::UnknownValue {
            value: value.into(),
            known: known.map(String::from).collect(),
        }),
        ("missing field", _) => Some(ShapeError::MissingField { name: field(rest.strip_suffix('`')?) }),
        ("duplicate field", _) => Some(ShapeError::DuplicateField { name: field(rest.strip_suffix('`')?) }),
        _ => None,
    }
}

fn about_a_type(text: &str) -> Option<ShapeError> {
    let (complaint, expected) = text.strip_prefix("invalid ")?.rsplit_once(", expected ")?;
    let (kind, found) = complaint.split_once(' ')?;
    Some(match (kind, expected_type(expected)) {
        ("type:", expected) => ShapeError::WrongType { found: found_type(found), expected },
        ("value:", JsonType::WholeNumber) => ShapeError::OutOfRange,
        ("value:", expected) => ShapeError::Expected { expected },
        ("length", JsonType::Array) => ShapeError::WrongLength,
        // Serde also reads a struct from an array of its fields, and so complains of that array's length.
        ("length", expected) => ShapeError::WrongType { found: JsonType::Array, expected },
        _ => return None,
    })
}

fn found_type(found: &str) -> JsonType {
    match found.split(' ').next().unwrap_or_default() {
        "null" | "unit" => JsonType::Null,
        "boolean" => JsonType::Boolean,
        "integer" => JsonType::Number,
        "floating" => JsonType::Fraction,
        "string" | "character" => JsonType::String,
        "sequence" => JsonType::Array,
        "map" => JsonType::Object,
        _ => JsonType::Other,
    }
}

fn expected_type(expected: &str) -> JsonType {
    let starts = |starts: &[&str]| starts.iter().any(|start| expected.starts_with(start));
    match expected {
        "u8" | "u16" | "u32" | "u64" | "usize" | "i8" | "i16" | "i32" | "i64" | "isize" => JsonType::WholeNumber,
        "f32" | "f64" => JsonType::Number,
        "a boolean" => JsonType::Boolean,
        "a character" => JsonType::Character,
        "unit" => JsonType::Null,
        _ if expected.contains("UUID") => JsonType::Uuid,
        // Every enum that is deserialized here is written as a string.
        _ if starts(&["a string", "a borrowed string", "string", "enum", "variant", "map with"]) => JsonType::String,
        _ if starts(&["a sequence", "an array", "a tuple"]) => JsonType::Array,
        _ if starts(&["a map", "struct", "internally tagged", "fewer elements"]) => JsonType::Object,
        _ if starts(&["a ", "an ", "the "]) && !has_jargon(expected) => {
            JsonType::Described { description: own_words(expected) }
        }
        _ => JsonType::Other,
    }
}

/// Finds the message again that a type has handed to serde as English, so that it can be translated.
fn own_words(text: &str) -> Message {
    use ValueRule::*;
    let mut rules =
        [Seat, Time, Version, Cell, Grid, GridAsList, Parts, Size, Fleet, Alphabet].into_iter().map(Message::from);
    rules.find(|rule| rule.to_string() == text).unwrap_or_else(|| Message::verbatim(typed::excerpt(text)))
}

fn has_jargon(text: &str) -> bool {
    text.split(' ').any(|word| JARGON.contains(&word.trim_end_matches('s')))
}
