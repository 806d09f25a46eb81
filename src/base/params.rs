//! The values in a message as JSON, so that a client can word its own.

use serde::{Serialize, Serializer};
use serde_json::{Map, Value};
use utoipa::openapi::schema::AdditionalProperties;
use utoipa::openapi::{Object, ObjectBuilder};

use super::{Message, Param};

/// A user's text is sent back only up to this many characters.
const LONGEST_ECHO: usize = 200;

pub fn serialize<S: Serializer>(message: &Message, serializer: S) -> Result<S::Ok, S::Error> {
    of(message).serialize(serializer)
}

pub fn schema() -> Object {
    ObjectBuilder::new()
        .description(Some("The values in the message, by name. Which there are depends on the cause."))
        .additional_properties(Some(AdditionalProperties::FreeForm(true)))
        .build()
}

/// The values of a message that is nested in this one stand beside its own.
pub fn of(message: &Message) -> Map<String, Value> {
    let mut values = Map::new();
    for (name, param) in message.params() {
        add(&mut values, name, param);
    }
    values
}

fn add(values: &mut Map<String, Value>, name: &str, param: Param) {
    match param {
        Param::Message(nested) if !nested.params().is_empty() => {
            nested.params().into_iter().for_each(|(name, param)| add(values, name, param));
        }
        Param::Sentences(sentences) => sentences.into_iter().for_each(|sentence| add(values, name, sentence)),
        param => drop(values.entry(name).or_insert(value(param))),
    }
}

fn value(param: Param) -> Value {
    match param {
        Param::Number(number) => serde_json::Number::from_i128(number).into(),
        Param::Text(text) => text.into(),
        Param::Quoted(text) | Param::Field(text) => text.chars().take(LONGEST_ECHO).collect::<String>().into(),
        Param::Seat(number) => number.into(),
        Param::Move(number) => number.into(),
        Param::Code(code) => code.into(),
        Param::Flag(flag) => flag.into(),
        Param::Worded { value, .. } => value,
        Param::Message(nested) if nested.params().is_empty() => variant_name(nested.id()).into(),
        Param::Message(nested) => of(&nested).into(),
        Param::List(items) | Param::Sentences(items) => items.into_iter().map(value).collect(),
    }
}

/// `ShotFact-LastCell` becomes `last_cell`.
fn variant_name(id: &str) -> String {
    let mut name = String::new();
    for character in id.split_once('-').map_or(id, |(_, variant)| variant).chars() {
        if character.is_uppercase() && !name.is_empty() {
            name.push('_');
        }
        name.push(character.to_ascii_lowercase());
    }
    name
}
