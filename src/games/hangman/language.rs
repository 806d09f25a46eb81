//! The three alphabets.

use super::messages::{ForeignCharacter, HangmanRefusal, LanguageName};
use crate::base::{Quoted, Refusal, named, typed};

named! {
    /// Ukrainian, Russian or English.
    Language {
        Ukrainian = "uk",
        Russian = "ru",
        English = "en",
    }
}

/// In Russian е and ё are one letter. No other alphabet here has ё.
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
}

impl Yo {
    /// The letters of a word, as they are guessed.
    pub fn letters(self, word: &str) -> impl Iterator<Item = char> {
        word.chars().map(move |letter| if self == Self::SameAsYe { fold(letter) } else { letter })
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

    pub(crate) fn parse_letter(self, text: &str) -> Result<char, Refusal> {
        let refusal = match typed::plain(text).chars().collect::<Vec<_>>()[..] {
            [letter] if self.has(letter) => return Ok(fold(letter)),
            [joiner] if is_joiner(joiner) => HangmanRefusal::Joiner { letters: self.letters() },
            [other] => HangmanRefusal::NotInAlphabet { cause: self.not_a_letter(other), letters: self.letters() },
            _ => HangmanRefusal::NotOneLetter { text: text.into(), letters: self.letters() },
        };
        Err(refusal.into())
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
