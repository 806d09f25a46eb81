//! What Unicode says about a character, in games with their own `alphabet` or with `phrases`.
//!
//! A verdict must never change, and the standard library's tables change with the compiler. So these come from crates
//! that are pinned to Unicode 16.

use unicode_general_category::GeneralCategory::{
    Control, DecimalNumber, LetterNumber, LineSeparator, LowercaseLetter, ModifierLetter, NonspacingMark, OtherLetter,
    OtherNumber, ParagraphSeparator, SpaceSeparator, SpacingMark, TitlecaseLetter, Unassigned, UppercaseLetter,
};
use unicode_general_category::get_general_category as category;
use unicode_normalization::UnicodeNormalization;

use crate::base::typed;

const DOT_ABOVE: char = '\u{307}';

/// A letter of any script. A sign that is written on a letter counts too, such as a vowel sign of Devanagari, as no
/// word of such a script can be spelled without them.
pub fn is_letter(character: char) -> bool {
    match category(character) {
        UppercaseLetter | LowercaseLetter | TitlecaseLetter | ModifierLetter | OtherLetter => true,
        NonspacingMark | SpacingMark => !is_accent(character),
        _ => false,
    }
}

/// A combining accent that belongs to no one script. People see it as a part of its letter.
pub fn is_accent(character: char) -> bool {
    matches!(
        u32::from(character),
        0x300..=0x36F | 0x1AB0..=0x1AFF | 0x1DC0..=0x1DFF | 0x20D0..=0x20FF | 0x3099..=0x309A | 0xFE20..=0xFE2F
    )
}

pub fn is_digit(character: char) -> bool {
    matches!(category(character), DecimalNumber | LetterNumber | OtherNumber)
}

pub fn is_space(character: char) -> bool {
    match category(character) {
        SpaceSeparator | LineSeparator | ParagraphSeparator => true,
        Control => matches!(character, '\t'..='\r' | '\u{85}'),
        _ => false,
    }
}

/// Drops invisible characters, and puts the rest into NFC.
pub fn composed(text: &str) -> String {
    // Unicode never changes the NFC of characters that it has assigned. A character of a later version could be
    // composed by one release and not by another, so it is replaced first.
    let known = |character| if category(character) == Unassigned { char::REPLACEMENT_CHARACTER } else { character };
    text.chars().filter(|&character| !typed::is_invisible(character)).map(known).nfc().collect()
}

/// NFC, and then lower case letter by letter, with ASCII spaces, hyphens and apostrophes. `I` becomes `ı` if
/// `has_dotless_i`.
pub fn lower_case(text: &str, has_dotless_i: bool) -> String {
    let mut lower = String::with_capacity(text.len());
    for character in composed(text).chars() {
        match character {
            'I' if has_dotless_i => lower.push('ı'),
            'ς' => lower.push('σ'),
            // Many programs write the lower case of İ as i with a second dot.
            DOT_ABOVE if lower.ends_with('i') => {}
            _ if is_space(character) => lower.push(' '),
            // Only İ maps to two characters, and the second is that dot.
            _ => match char::from_u32(unicode_case_mapping::to_lowercase(character)[0]) {
                None | Some('\0') => lower.push(typed::ascii_punctuation(character)),
                Some(small) => lower.push(small),
            },
        }
    }
    // A few letters, such as ΐ, are one character only in lower case.
    lower.nfc().collect()
}
