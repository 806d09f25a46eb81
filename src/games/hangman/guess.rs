//! Guesses and their answers.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::language::folded;
use super::messages::{HangmanFlaw, HangmanRefusal, Places};
use super::rules::HangmanRules;
use super::word::{self, WordCheck};
use crate::base::{Flaw, Refusal, Violation};
use crate::games::Ruleset;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Guess {
    Letter(char),
    Word(String),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GuessAnswer {
    /// The places of a letter, from 1, in order.
    Positions(Vec<u8>),
    Correct(bool),
}

impl fmt::Display for Guess {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Letter(letter) => letter.fmt(formatter),
            Self::Word(word) => word.fmt(formatter),
        }
    }
}

impl Guess {
    /// A guessed word need not be in the lexicon: a wrong one is a miss like any other.
    pub fn parse(rules: &HangmanRules, letter: Option<&str>, word: Option<&str>) -> Result<Self, Refusal> {
        match (letter, word) {
            (Some(letter), None) => rules.parse_letter(letter).map(Self::Letter),
            (None, Some(word)) => {
                let any_word = Ruleset::newest(HangmanRules { dictionary: false, ..*rules });
                WordCheck::in_game(&any_word, word).admit(false).map(Self::Word)
            }
            _ => Err(HangmanRefusal::NoGuess.into()),
        }
    }

    /// The true answer in the letters of a language. `Puzzle::truth` gives it under any rules.
    pub fn truth(&self, word: &str) -> GuessAnswer {
        match self {
            Self::Letter(letter) => GuessAnswer::Positions(places(*letter, folded(word)).collect()),
            Self::Word(guess) => GuessAnswer::Correct(folded(guess).eq(folded(word))),
        }
    }

    /// `shown` holds the places where the letter was shown from the start. `given` always includes them, whatever the
    /// setter said, so the message leaves them out.
    pub fn describe_lie(&self, given: &GuessAnswer, truth: &GuessAnswer, shown: &[u8]) -> Flaw {
        let (message, positions) = match (given, truth) {
            (GuessAnswer::Positions(given), GuessAnswer::Positions(truth)) => {
                let named: Vec<u8> = given.iter().copied().filter(|place| !shown.contains(place)).collect();
                let differing = (1..=u8::MAX).filter(|place| given.contains(place) != truth.contains(place));
                let is_denial = named.is_empty();
                let (letter, given, truth) = (self.to_string(), Places(named), Places(truth.clone()));
                let message = match (is_denial, shown.is_empty()) {
                    (true, true) => HangmanFlaw::LetterDenied { letter, given, truth },
                    (true, false) => HangmanFlaw::HiddenLetterDenied { letter, given, truth },
                    (false, _) => HangmanFlaw::LetterMisplaced { letter, given, truth },
                };
                (message, differing.collect())
            }
            (_, GuessAnswer::Correct(true)) => {
                (HangmanFlaw::WordDenied { word: self.to_string(), given: false, truth: true }, Vec::new())
            }
            _ => (HangmanFlaw::WrongWordAccepted { word: self.to_string(), given: true, truth: false }, Vec::new()),
        };
        Flaw { positions, ..Flaw::new(Violation::FalseAnswer, message) }
    }
}

impl GuessAnswer {
    pub fn parse(
        rules: &HangmanRules,
        guess: &Guess,
        positions: Option<&[i64]>,
        correct: Option<bool>,
    ) -> Result<Self, Refusal> {
        match (guess, positions, correct) {
            (Guess::Letter(_), Some(positions), None) => {
                let place = |&place: &i64| {
                    u8::try_from(place)
                        .ok()
                        .filter(|place| (1..=word::most_characters(rules)).contains(&usize::from(*place)))
                        .ok_or_else(|| HangmanRefusal::PlaceOutside { place }.into())
                };
                positions.iter().map(place).collect::<Result<_, _>>().map(Self::Positions)
            }
            (Guess::Word(_), None, Some(correct)) => Ok(Self::Correct(correct)),
            _ => Err(HangmanRefusal::MismatchedAnswer.into()),
        }
    }

    pub fn is_right(&self) -> bool {
        match self {
            Self::Positions(places) => !places.is_empty(),
            Self::Correct(correct) => *correct,
        }
    }
}

pub fn places(letter: char, word: impl Iterator<Item = char>) -> impl Iterator<Item = u8> {
    (1..=u8::MAX).zip(word).filter(move |&(_, own)| own == letter).map(|(place, _)| place)
}
