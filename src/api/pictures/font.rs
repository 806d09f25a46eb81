//! The one font of the pictures, and text measured in it.

use resvg::usvg::{Font, FontData, FontKey, FontResolver};
use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, MetadataProvider};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::base::typed;

pub const BYTES: &[u8] = include_bytes!("../../../data/fonts/Copybook.ttf");
pub const FAMILY: &str = "Copybook";
/// The width assumed for a character that the font lacks, in ems. A browser draws it in a fallback font, where an emoji
/// is about this wide.
const UNKNOWN_WIDTH: f32 = 1.25;

/// Sets all text of a PNG in this font, whatever the machine has.
pub struct Embedded;

impl FontResolver for Embedded {
    fn select_font(&self, _: &Font) -> Option<FontKey> {
        Some(FontKey(0))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, _: FontKey) -> Option<FontData> {
        Some(FontData::new(BYTES, 0))
    }
}

fn widths(text: &str, size: f32) -> Vec<f32> {
    let font = FontRef::new(BYTES).ok();
    let tables =
        font.as_ref().map(|font| (font.charmap(), font.glyph_metrics(Size::new(size), LocationRef::default())));
    let known =
        |character: char| tables.as_ref().and_then(|(glyphs, metrics)| metrics.advance_width(glyphs.map(character)?));
    text.chars().map(|character| known(character).unwrap_or(UNKNOWN_WIDTH * size)).collect()
}

/// The size, up to `size`, at which the text fits one line.
pub fn fitting_size(text: &str, size: f32, room: f32) -> f32 {
    size * (room / widths(text, size).iter().sum::<f32>().max(room))
}

/// Breaks at spaces, and inside a word only if that is longer than a line.
pub fn wrap(text: &str, size: f32, room: f32) -> Vec<String> {
    let text = drawable(text).split_whitespace().collect::<Vec<_>>().join(" ");
    let characters: Vec<(char, f32)> = text.chars().zip(widths(&text, size)).collect();
    let (mut lines, mut rest) = (Vec::new(), characters.as_slice());
    while !rest.is_empty() {
        let mut used = 0.0;
        let overflow = rest.iter().position(|(_, width)| {
            used += width;
            used > room
        });
        let space = |limit: usize| rest[..=limit].iter().rposition(|&(character, _)| character == ' ');
        let end = overflow.map_or(rest.len(), |limit| space(limit).unwrap_or(limit).max(1));
        lines.push(rest[..end].iter().map(|&(character, _)| character).collect());
        rest = &rest[end..];
        if let [(' ', _), after @ ..] = rest {
            rest = after;
        }
    }
    lines
}

/// Removes the characters that XML forbids, and the bidirectional marks that could reverse the surrounding text.
pub fn drawable(text: &str) -> String {
    let shown = |character: char| match character {
        '\u{200B}' | '\u{FEFF}' | '\u{FFFE}' | '\u{FFFF}' => None,
        _ if typed::is_direction_mark(character) => None,
        _ if character.is_control() => Some(' '),
        _ => Some(character),
    };
    text.chars().filter_map(shown).nfc().collect()
}

/// One character as it is written with no others around it. A combining sign needs a dotted circle to stand on.
pub fn standing_alone(character: char) -> String {
    is_combining_mark(character).then_some('◌').into_iter().chain([character]).collect()
}

/// Whether a letter is in one of the blocks that Unicode keeps for scripts like Hebrew and Arabic.
pub fn is_right_to_left(letter: char) -> bool {
    matches!(u32::from(letter), 0x590..=0x8FF | 0xFB1D..=0xFDFF | 0xFE70..=0xFEFF | 0x10800..=0x10FFF | 0x1E800..=0x1EFFF)
}

/// Replaces the characters that the font lacks with `?`, and drops combining marks. The renderer would log a warning
/// for each of them.
pub fn covered(text: &str) -> String {
    let glyphs = FontRef::new(BYTES).ok().map(|font| font.charmap());
    let has = |character: char| glyphs.as_ref().is_some_and(|glyphs| glyphs.map(character).is_some());
    let spacing = text.chars().filter(|&character| !is_combining_mark(character));
    spacing.map(|character| if has(character) { character } else { '?' }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    proptest::proptest! {
        #[test]
        fn wrapped_lines_fit_and_lose_no_letter(text in "[ Wiщґ😀\n]{0,200}") {
            let lines = wrap(&text, 16.0, 100.0);
            for line in &lines {
                assert!(widths(line, 16.0).iter().sum::<f32>() <= 100.0, "{line}");
            }
            assert_eq!(lines.concat().replace(' ', ""), text.replace([' ', '\n'], ""));
        }
    }

    #[test]
    fn the_font_has_the_letters_of_european_languages() {
        let alphabets = [
            ("Azerbaijani and Turkish", "çəğıöşüâîû"),
            ("Baltic", "āčēģīķļņšūžąęėįųōŗ"),
            ("Celtic", "ŵŷẁẃẅỳÿḃċḋḟġṁṗṡṫ"),
            ("Esperanto and Maltese", "ĉĝĥĵŝŭċġħż"),
            ("Germanic", "äöüßåæøðþýǫĳ"),
            ("Hungarian", "áéíóöőúüű"),
            ("Livonian", "ǟḑȯȱõȭȫț"),
            ("Romance", "àâãçèêëìîïñòôõœùûŀășțşţ"),
            ("Sami", "đŋŧǥǧǩʒǯʹ"),
            ("Slavic in Latin letters", "ąćęłńśźżďěňřťůĺľŕǆǉǌ"),
            ("Greek", "αβγδεζηθικλμνξοπρσςτυφχψωάέήίόύώϊϋΐΰ"),
            ("Slavic in Cyrillic letters", "ўђјљњћџѓѕќѐѝѣѫ"),
            ("Tatar, Bashkir and Kazakh", "әөүҗңһғҙҡҫқұ"),
            ("Chuvash, Mari, Komi and Udmurt", "ӑӗҫӳҥӧӱӓӹӝӟӥӵ"),
            ("Caucasian", "ӕӏӷӡҟԥҭҳҵҷҽҿҩ"),
        ];
        for (languages, letters) in alphabets {
            assert_eq!(covered(letters), letters, "{languages}");
        }
    }

    #[test]
    fn a_letter_that_the_font_lacks_still_fills_its_place() {
        assert_eq!(['ж', 'ש', 'ि'].map(|letter| covered(&standing_alone(letter))), ["ж", "?", "?"]);
    }

    #[test]
    fn the_font_has_every_letter_of_the_three_alphabets() {
        let glyphs = FontRef::new(BYTES).unwrap().charmap();
        let letters: String = crate::games::hangman::Language::ALL.iter().map(|language| language.letters()).collect();
        for letter in format!("{letters}ё'-’«»—@{}", letters.to_uppercase()).chars() {
            assert!(glyphs.map(letter).is_some(), "{letter}");
        }
    }
}
