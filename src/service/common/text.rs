//! Users' free text: hints, notes, reasons and names.

use super::Result;
use super::messages::CommonRefusal;
use crate::base::FieldPath;

pub const LONGEST_REMARK: usize = 500;
pub const LONGEST_NAME: usize = 100;

/// The text is kept as it was written. Whoever shows it escapes it.
pub fn remark(field: &str, text: Option<&str>) -> Result<Option<String>> {
    let text = text.filter(|text| !text.trim().is_empty());
    text.map(|text| checked(field, text, LONGEST_REMARK, &['\n', '\r', '\t'])).transpose()
}

pub fn name(field: &str, text: &str) -> Result<String> {
    if text.trim().is_empty() {
        return Err(CommonRefusal::EmptyText { field: FieldPath(field.to_owned()), longest: LONGEST_NAME }.into());
    }
    checked(field, text, LONGEST_NAME, &[])
}

pub fn checked(field: &str, text: &str, longest: usize, allowed_controls: &[char]) -> Result<String> {
    if text.chars().count() > longest {
        return Err(CommonRefusal::TextTooLong { field: FieldPath(field.to_owned()), longest }.into());
    }
    match text.chars().find(|character| character.is_control() && !allowed_controls.contains(character)) {
        Some(control) => Err(CommonRefusal::ControlCharacter {
            field: FieldPath(field.to_owned()),
            number: format!("{:04X}", u32::from(control)),
        }
        .into()),
        None => Ok(text.to_owned()),
    }
}
