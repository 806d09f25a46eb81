//! The three languages and their alphabets.

use super::messages::{ForeignCharacter, LanguageName};
use crate::base::{Quoted, named, typed};

named! {
    /// Ukrainian, Russian or English.
    Language {
        Ukrainian = "uk",
        Russian = "ru",
        English = "en",
    }
}

/// In Russian е and ё are one letter. No other language here has ё.
pub const fn fold(letter: char) -> char {
    if letter == 'ё' { 'е' } else { letter }
}

pub fn folded(word: &str) -> impl Iterator<Item = char> {
    word.chars().map(fold)
}

/// How the players treat the Russian letter ё.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Yo {
    #[default]
    SameAsYe,
    /// A letter of its own, which stands where the sheet has it.
    ApartAsWritten,
    /// A letter of its own, which stands where the lexicon has it, as people often leave the dots out in writing.
    ApartAsSpelled,
    /// The game has its own alphabet, in which ё has nothing to do with е.
    Unrelated,
}

impl Yo {
    /// The letters of a word, as they are guessed.
    pub fn letters(self, word: &str) -> impl Iterator<Item = char> {
        word.chars().map(move |letter| if self == Self::SameAsYe { fold(letter) } else { letter })
    }

    /// A letter as spellings are compared. Even players who guess ё apart may leave its dots out in writing.
    pub fn fold(self, letter: char) -> char {
        if self == Self::Unrelated { letter } else { fold(letter) }
    }

    pub fn folded(self, word: &str) -> impl Iterator<Item = char> {
        word.chars().map(move |letter| self.fold(letter))
    }

    pub fn is_same_word(self, one: &str, other: &str) -> bool {
        self.folded(one).eq(self.folded(other))
    }
}

/// A hyphen or an apostrophe: always shown, never guessed.
pub const fn is_joiner(character: char) -> bool {
    matches!(character, '-' | '\'')
}

impl Language {
    /// The letters that can be guessed.
    pub(crate) const fn letters(self) -> &'static str {
        match self {
            Self::Ukrainian => "абвгґдеєжзиіїйклмнопрстуфхцчшщьюя",
            Self::Russian => "абвгдежзийклмнопрстуфхцчшщъыьэюя",
            Self::English => "abcdefghijklmnopqrstuvwxyz",
        }
    }

    const fn name(self) -> LanguageName {
        match self {
            Self::Ukrainian => LanguageName::Ukrainian,
            Self::Russian => LanguageName::Russian,
            Self::English => LanguageName::English,
        }
    }

    pub(crate) fn has(self, letter: char) -> bool {
        self.letters().contains(if self == Self::Russian { fold(letter) } else { letter })
    }

    /// The message names the script too, because the Latin and the Cyrillic "o" look the same.
    pub(crate) fn not_a_letter(self, foreign: char) -> ForeignCharacter {
        let (character, language) = (Quoted(foreign.into()), self.name());
        match foreign {
            _ if foreign.is_ascii_alphabetic() => ForeignCharacter::Latin { character, language },
            _ if typed::is_cyrillic(foreign) => ForeignCharacter::Cyrillic { character, language },
            _ => ForeignCharacter::Other { character, language },
        }
    }
}
