//! Splits text into glyphs: what a reader sees as one mark. The character ranges are written out here, so that a newer
//! Unicode table cannot change a verdict.

use std::iter;

use unicode_normalization::UnicodeNormalization;

use crate::base::typed;

/// Stands for a cell that is drawn as empty brackets.
pub const EMPTY_BOX: &str = "☐";

const JOINER: char = '\u{200D}';
const KEYCAP: char = '\u{20E3}';
const LONGEST_EMOJI: usize = 10;

/// Normalises marks that look the same to one spelling, without turning one mark into several.
pub fn plain(text: &str) -> String {
    let composed: String = text.replace("\r\n", "\n").nfc().collect();
    let mut plain = String::with_capacity(text.len());
    for glyph in split(&composed) {
        for (index, character) in glyph.char_indices() {
            match character {
                '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => plain.push('\n'),
                '“' | '”' | '„' | '«' | '»' => plain.push('"'),
                '‘' | '’' | '`' => plain.push('\''),
                '┆' | '┊' | '╎' | '¦' => plain.push('|'),
                '…' => plain.push_str("..."),
                '‥' => plain.push_str(".."),
                '🔟' => plain.push_str("10"),
                KEYCAP => {}
                JOINER if index > 0 && glyph[index + JOINER.len_utf8()..].starts_with(is_emoji) => plain.push(JOINER),
                _ if character.is_ascii() => plain.push(character),
                _ => match typed::visible(character.encode_utf8(&mut [0; 4])) {
                    // NFKC turns a sign like № or ‼ into two characters, so keep the original.
                    several if several.chars().count() > 1 => plain.push(character),
                    one => plain.push_str(&one),
                },
            }
        }
    }
    plain.nfc().collect()
}

/// Each character with its accents, and each emoji with its tone and the emoji that are joined to it.
pub fn split(mut text: &str) -> impl Iterator<Item = &str> {
    iter::from_fn(move || {
        let first = text.chars().next()?;
        let mut last = first;
        let ends_before = |&(index, next): &(usize, char)| {
            let joined = is_emoji(first) && (next == JOINER || (last == JOINER && is_emoji(next)));
            let flag = index == first.len_utf8() && is_flag_letter(first) && is_flag_letter(next);
            last = next;
            !(joined || flag || modifies(next))
        };
        let end = text.char_indices().skip(1).find(ends_before).map_or(text.len(), |(index, _)| index);
        let (glyph, rest) = text.split_at(end);
        text = rest;
        Some(glyph)
    })
}

/// The spelling in `text` of a mark that was read from it.
pub fn as_typed<'a>(mark: &'a str, text: &'a str) -> &'a str {
    let reads_as_mark = |glyph: &&str| plain(glyph).chars().map(typed::ascii_punctuation).eq(mark.chars());
    let fallback = if mark == EMPTY_BOX { "[ ]" } else { mark };
    let exact = || split(text).find(|glyph| *glyph == mark);
    exact()
        .or_else(|| split(text).filter(|glyph| !glyph.is_ascii() && !mark.is_empty()).find(reads_as_mark))
        .unwrap_or(fallback)
}

pub fn is_one_emoji(text: &str) -> bool {
    let is_emoji = text.starts_with(is_emoji) || (text.ends_with(KEYCAP) && !text.starts_with(char::is_control));
    is_emoji && text.chars().count() <= LONGEST_EMOJI && split(text).count() == 1
}

fn is_emoji(character: char) -> bool {
    matches!(character, '\u{2190}'..='\u{24FF}' | '\u{25A0}'..='\u{2BFF}' | '\u{3030}' | '\u{1F000}'..='\u{1FAFF}')
}

fn is_flag_letter(character: char) -> bool {
    matches!(character, '\u{1F1E6}'..='\u{1F1FF}')
}

/// Accents, enclosing signs, variation selectors and skin tones.
fn modifies(character: char) -> bool {
    matches!(
        character,
        '\u{300}'..='\u{36F}' | '\u{20D0}'..='\u{20FF}' | '\u{FE00}'..='\u{FE0F}' | '\u{1F3FB}'..='\u{1F3FF}'
    )
}
