//! The three alphabets.

use crate::base::{Code, Refusal, named, typed};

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

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Ukrainian => "Ukrainian",
            Self::Russian => "Russian",
            Self::English => "English",
        }
    }

    pub(crate) fn has(self, letter: char) -> bool {
        self.letters().contains(if self == Self::Russian { fold(letter) } else { letter })
    }

    pub(crate) fn parse_letter(self, text: &str) -> Result<char, Refusal> {
        let cause = match typed::plain(text).chars().collect::<Vec<_>>()[..] {
            [letter] if self.has(letter) => return Ok(fold(letter)),
            [joiner] if is_joiner(joiner) => "Hyphens and apostrophes are shown from the start".to_owned(),
            [other] => self.not_a_letter(other),
            _ => format!("{} is not one letter (a whole word goes in `word`)", typed::quoted(text)),
        };
        Err(Code::InvalidLetter.because(format!("{cause}. Name one letter of {}.", self.letters())))
    }

    /// Names the script too, as a look-alike cannot be told by eye.
    pub(crate) fn not_a_letter(self, character: char) -> String {
        let script = match character {
            _ if character.is_ascii_alphabetic() => "The Latin letter ",
            _ if typed::is_cyrillic(character) => "The Cyrillic letter ",
            _ => "",
        };
        format!("{script}{} is not in the {} alphabet", typed::quoted(&character.to_string()), self.name())
    }
}
