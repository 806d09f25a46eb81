//! How text is spelled under a game's rules: which characters are letters, and which are shown from the start.

use super::language::{Yo, is_joiner};
use super::messages::{ForeignCharacter, HangmanRefusal};
use super::rules::HangmanRules;
use super::unicode;
use crate::base::{Quoted, Refusal, typed};

impl HangmanRules {
    /// The one spelling of everything that reads the same.
    pub fn plain(&self, text: &str) -> String {
        if self.is_traditional() {
            return typed::plain(text);
        }
        self.lower_case(text).split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
    }

    /// Like `plain` under rules that are not traditional, but it keeps every space.
    pub(super) fn lower_case(&self, text: &str) -> String {
        unicode::lower_case(text, self.alphabet.as_ref().is_some_and(|alphabet| alphabet.has('ı')))
    }

    /// The letters that can be guessed.
    pub fn letters(&self) -> String {
        self.alphabet.map_or_else(|| self.language.letters().to_owned(), String::from)
    }

    pub(super) fn has_letter(&self, letter: char) -> bool {
        self.alphabet.as_ref().map_or_else(|| self.language.has(letter), |alphabet| alphabet.has(letter))
    }

    /// Whether this is a letter in any script, the game's or another.
    pub(super) fn is_any_letter(&self, character: char) -> bool {
        if self.is_traditional() { character.is_alphabetic() } else { unicode::is_letter(character) }
    }

    /// A hyphen, an apostrophe, or a space in a phrase: always shown, never guessed.
    pub(super) const fn is_joiner(&self, character: char) -> bool {
        is_joiner(character) || (self.phrases && character == ' ')
    }

    /// A joiner stands between two letters. In a phrase an apostrophe may have a space on one side: rock 'n' roll.
    pub(super) fn has_misplaced_joiner(&self, text: &str) -> bool {
        let has_gap = |text: &str| text.split(|character| self.is_joiner(character)).any(str::is_empty);
        if self.phrases { has_gap(&text.replace("' ", " ").replace(" '", " ")) } else { has_gap(text) }
    }

    pub(super) const fn yo(&self) -> Yo {
        if self.alphabet.is_some() { Yo::Unrelated } else { self.yo }
    }

    pub(super) fn parse_letter(&self, text: &str) -> Result<char, Refusal> {
        let refusal = match self.plain(text).chars().collect::<Vec<_>>()[..] {
            [letter] if self.has_letter(letter) => return Ok(self.yo().fold(letter)),
            [joiner] if is_joiner(joiner) => HangmanRefusal::Joiner { letters: self.letters() },
            [other] => HangmanRefusal::NotInAlphabet { cause: self.not_a_letter(other), letters: self.letters() },
            _ => HangmanRefusal::NotOneLetter { text: text.into(), letters: self.letters() },
        };
        Err(refusal.into())
    }

    pub(super) fn not_a_letter(&self, foreign: char) -> ForeignCharacter {
        match (&self.alphabet, foreign) {
            (_, ' ') if !self.dictionary => ForeignCharacter::Space,
            (None, _) => self.language.not_a_letter(foreign),
            // The code point tells apart letters of different scripts that look the same.
            (Some(_), _) => ForeignCharacter::Unlisted {
                character: Quoted(foreign.into()),
                point: format!("U+{:04X}", u32::from(foreign)),
            },
        }
    }
}
