//! Values that are kept as JSON in a text column.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Result;
use super::messages::CommonRefusal;
use crate::base::Refusal;

pub fn to_text(value: &impl Serialize) -> String {
    // This cannot fail: the stored types have no map with other keys than strings, and no NaN.
    serde_json::to_string(value).unwrap_or_default()
}

pub fn from_text<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(unreadable)
}

pub fn unreadable(cause: impl std::fmt::Display) -> Refusal {
    CommonRefusal::UnreadableValue { cause: cause.to_string() }.into()
}
