//! The letters of a game that does not use its language's.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::language::is_joiner;
use super::messages::HangmanRulesRefusal;
use super::unicode;
use crate::base::json_error::ValueRule;
use crate::base::{Message, Quoted};

const FEWEST_LETTERS: usize = 2;
const MOST_LETTERS: usize = 64;

/// A game's own letters, in lower case and in the order given.
///
/// Reading one checks only that it is not too long. `check` does the rest, as an error that passes through serde could
/// not name the letter in the reader's language.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Alphabet {
    /// Three bytes hold any character. It is an array because the rules are `Copy`.
    letters: [[u8; 3]; MOST_LETTERS],
    length: u8,
}

impl TryFrom<String> for Alphabet {
    type Error = Message;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        // A Turkish alphabet in capitals has no ı, but shows by its İ that its I is one.
        let has_dotless_i = unicode::composed(&text).contains(['ı', 'İ']);
        let mut alphabet = Self { letters: [[0; 3]; MOST_LETTERS], length: 0 };
        for letter in unicode::lower_case(&text, has_dotless_i).chars() {
            let [bytes @ .., _] = u32::from(letter).to_le_bytes();
            *alphabet.letters.get_mut(usize::from(alphabet.length)).ok_or(ValueRule::Alphabet)? = bytes;
            alphabet.length += 1;
        }
        Ok(alphabet)
    }
}

impl From<Alphabet> for String {
    fn from(alphabet: Alphabet) -> Self {
        alphabet.letters().collect()
    }
}

impl fmt::Debug for Alphabet {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        String::from(*self).fmt(formatter)
    }
}

impl Alphabet {
    pub fn letters(&self) -> impl Iterator<Item = char> {
        let letter = |&[low, middle, high]: &[u8; 3]| char::from_u32(u32::from_le_bytes([low, middle, high, 0]));
        self.letters[..usize::from(self.length)].iter().filter_map(letter)
    }

    pub fn has(&self, letter: char) -> bool {
        self.letters().any(|own| own == letter)
    }

    pub(super) fn check(&self) -> Result<(), HangmanRulesRefusal> {
        let mut before = String::new();
        for own in self.letters() {
            let character = Quoted(own.into());
            let refusal = match own {
                _ if before.contains(own) => HangmanRulesRefusal::RepeatedLetter { character },
                _ if is_joiner(own) => HangmanRulesRefusal::Joiner { character },
                ' ' => HangmanRulesRefusal::Space,
                _ if unicode::is_digit(own) => HangmanRulesRefusal::Digit { character },
                _ if unicode::is_accent(own) => {
                    HangmanRulesRefusal::Accent { character: Quoted(before.pop().into_iter().chain([own]).collect()) }
                }
                _ if !unicode::is_letter(own) => HangmanRulesRefusal::NotALetter { character },
                _ => {
                    before.push(own);
                    continue;
                }
            };
            return Err(refusal);
        }
        match usize::from(self.length) {
            letters @ ..FEWEST_LETTERS => Err(HangmanRulesRefusal::TooFewLetters { letters }),
            _ => Ok(()),
        }
    }
}
