//! Text as people type and paste it.

use unicode_normalization::UnicodeNormalization;

/// Drops invisible characters and normalises to NFKC. Case and spaces are kept.
pub fn visible(text: &str) -> String {
    text.chars().filter(|&character| !is_invisible(character)).nfkc().collect()
}

/// One spelling for everything that reads the same: visible, trimmed, lower case, ASCII dashes and apostrophes.
pub fn plain(text: &str) -> String {
    visible(text).trim().to_lowercase().chars().map(ascii_punctuation).nfc().collect()
}

pub fn ascii_punctuation(character: char) -> char {
    match character {
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '\u{2018}' | '\u{2019}' | '\u{02BC}' | '`' => '\'',
        other => other,
    }
}

/// Unicode's default-ignorable code points.
pub fn is_invisible(character: char) -> bool {
    matches!(
        u32::from(character),
        0xAD | 0x34F
            | 0x61C
            | 0x115F..=0x1160
            | 0x17B4..=0x17B5
            | 0x180B..=0x180F
            | 0x200B..=0x200F
            | 0x202A..=0x202E
            | 0x2060..=0x206F
            | 0x3164
            | 0xFE00..=0xFE0F
            | 0xFEFF
            | 0xFFA0
            | 0xFFF0..=0xFFF8
            | 0x1BCA0..=0x1BCA3
            | 0x1D173..=0x1D17A
            | 0xE0000..=0xE0FFF
    )
}

/// The invisible characters that set the direction of the text after them.
pub fn is_direction_mark(character: char) -> bool {
    matches!(character, '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

pub fn is_cyrillic(character: char) -> bool {
    character.is_alphabetic() && ('\u{400}'..='\u{4FF}').contains(&character)
}

/// Someone's text, made safe and short enough to stand inside a message.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    let start: String = text.chars().take(LONGEST).collect();
    let more = if start.len() < text.len() { "…" } else { "" };
    format!("\"{}{more}\"", printable(&start))
}

/// A longer text that may hold a user's words, escaped and shortened for use in a message.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 200;
    printable(&text.chars().take(LONGEST).collect::<String>())
}

/// Escapes control and invisible characters, which could send commands to a terminal or reorder a line.
pub fn printable(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars() {
        if character.is_control() || is_invisible(character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

pub fn is_hex(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_spaces_form_and_invisible_characters_do_not_matter() {
        assert_eq!(plain("\u{FEFF}\u{A0} И\u{200B}\u{306}О\u{AD}Д\u{200F}\n"), "йод");
        assert_eq!(plain("М’ЯЧ"), "м'яч");
        assert_eq!(plain("плащ\u{2011}намет"), "плащ-намет");
    }

    #[test]
    fn a_quotation_is_short_and_steers_no_terminal() {
        assert_eq!(quoted("a\u{1b}[2J\n\u{202e}м'яч"), "\"a\\u{1b}[2J\\n\\u{202e}м'яч\"");
        assert_eq!(quoted(&"я".repeat(99)), format!("\"{}…\"", "я".repeat(40)));
    }
}
