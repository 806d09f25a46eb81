//! Usernames, and what makes two of them the same.

use unicode_normalization::UnicodeNormalization;

use super::messages::{AccountRefusal, UsernameFault};
use crate::base::typed;
use crate::service::common::{Result, secrets};

/// A valid username, in NFC and in the case that it was typed in.
pub struct Username(pub String);

impl Username {
    pub fn parse(text: &str) -> Result<Self> {
        let name: String = text.nfc().collect();
        let is_allowed =
            |character: char| is_letter(character) || character.is_ascii_digit() || "_-".contains(character);
        let cause = if let Some(stranger) = name.chars().find(|&character| !is_allowed(character)) {
            UsernameFault::Character { character: (&stranger).into() }
        } else if !(3..=32).contains(&name.chars().count()) {
            UsernameFault::Length { length: name.chars().count() }
        } else if name.contains(is_latin) && name.contains(typed::is_cyrillic) {
            UsernameFault::MixedScripts
        } else {
            return Ok(Self(name));
        };
        Err(AccountRefusal::BadUsername { cause }.into())
    }
}

/// A neutral name, with enough chance in it not to be taken.
pub fn made_up() -> String {
    format!("player-{}", hex::encode(secrets::bytes::<5>()))
}

/// The lookup key of a name, which is the same for every case and Unicode form of it. The name goes through upper case
/// so that `ß` and `ss` get the same key.
pub fn key(text: &str) -> Vec<u8> {
    secrets::digest(typed::visible(text).trim().to_lowercase().to_uppercase().to_lowercase().nfc().collect::<String>())
}

fn is_latin(character: char) -> bool {
    character.is_alphabetic() && matches!(character, 'A'..='z' | '\u{C0}'..='\u{17E}' | '\u{218}'..='\u{21B}')
}

fn is_letter(character: char) -> bool {
    is_latin(character) || typed::is_cyrillic(character)
}
