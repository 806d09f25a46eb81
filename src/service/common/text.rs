//! Users' free text: hints, notes, reasons and names.

use super::Result;
use crate::base::Code;

pub const LONGEST_REMARK: usize = 500;
pub const LONGEST_NAME: usize = 100;

/// The text is kept as it was written. Whoever shows it escapes it.
pub fn remark(field: &str, text: Option<&str>) -> Result<Option<String>> {
    let text = text.filter(|text| !text.trim().is_empty());
    text.map(|text| checked(field, text, LONGEST_REMARK, &['\n', '\r', '\t'])).transpose()
}

pub fn name(field: &str, text: &str) -> Result<String> {
    if text.trim().is_empty() {
        return Err(Code::InvalidRequest.because(format!("`{field}` is empty. Write 1 to {LONGEST_NAME} characters.")));
    }
    checked(field, text, LONGEST_NAME, &[])
}

fn checked(field: &str, text: &str, longest: usize, allowed_controls: &[char]) -> Result<String> {
    if text.chars().count() > longest {
        return Err(Code::InvalidRequest.because(format!("`{field}` is too long. Keep it to {longest} characters.")));
    }
    match text.chars().find(|character| character.is_control() && !allowed_controls.contains(character)) {
        Some(control) => Err(Code::InvalidRequest
            .because(format!("`{field}` holds the control character U+{:04X}. Take it out.", u32::from(control)))),
        None => Ok(text.to_owned()),
    }
}
