use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::language::Yo;
use super::messages::HangmanRulesRefusal;
use super::{Alphabet, Category, Language};
use crate::base::json_error::ValueRule;
use crate::base::{Message, Refusal, named};
use crate::games::Choice;

named! {
    /// `gallows`: one sets a word and one guesses. `attempts`: each sets a word, and the first to open one wins.
    Scoring {
        Gallows = "gallows",
        Attempts = "attempts",
    }
}

named! {
    /// A part of the drawing.
    Part {
        Base = "base",
        Post = "post",
        Beam = "beam",
        Rope = "rope",
        Head = "head",
        Body = "body",
        LeftArm = "left_arm",
        RightArm = "right_arm",
        LeftLeg = "left_leg",
        RightLeg = "right_leg",
        LeftFoot = "left_foot",
        RightFoot = "right_foot",
    }
}

/// How many misses hang the guesser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Parts(u8);

impl TryFrom<u8> for Parts {
    type Error = Message;

    fn try_from(count: u8) -> Result<Self, Self::Error> {
        matches!(count, 6 | 8 | 10).then_some(Self(count)).ok_or_else(|| ValueRule::Parts.into())
    }
}

impl Parts {
    /// In the order drawn.
    pub fn order(self) -> &'static [Part] {
        const GALLOWS: usize = 4;
        let start = if self.0 == 10 { 0 } else { GALLOWS };
        &Part::ALL[start..start + usize::from(self.0)]
    }
}

/// The rules of a game of Hangman.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct HangmanRules {
    pub language: Language,
    /// The first and last letters are shown from the start.
    pub show_ends: bool,
    /// How many misses hang the guesser: 6, 8 or 10.
    #[schema(value_type = u8, minimum = 6, maximum = 10, multiple_of = 2)]
    pub parts: Parts,
    pub scoring: Scoring,
    pub setter: Choice,
    /// The lexicon decides which words are legal. Off, any word in the alphabet is.
    pub dictionary: bool,
    /// A word that the server picks is of this category.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub category: Option<Category>,
    /// The game's own 2 to 64 letters, in any script, in place of the language's. It needs `dictionary` off.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>)]
    pub alphabet: Option<Alphabet>,
    /// The sheet may have spaces, which are shown from the start, and 64 characters. It needs `dictionary` off.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub phrases: bool,
    /// Only a record is ever judged by another convention than ours.
    #[serde(skip)]
    pub yo: Yo,
}

impl Default for HangmanRules {
    fn default() -> Self {
        Self {
            language: Language::Ukrainian,
            show_ends: true,
            parts: Parts(6),
            scoring: Scoring::Gallows,
            setter: Choice::Creator,
            dictionary: true,
            category: None,
            alphabet: None,
            phrases: false,
            yo: Yo::SameAsYe,
        }
    }
}

impl HangmanRules {
    /// Whether the sheet is one word in the letters of the language.
    pub(super) const fn is_traditional(&self) -> bool {
        self.alphabet.is_none() && !self.phrases
    }

    pub(super) fn check(&self) -> Result<(), Refusal> {
        self.alphabet.as_ref().map_or(Ok(()), Alphabet::check)?;
        let refusal = match self {
            Self { alphabet: Some(_), dictionary: true, .. } => HangmanRulesRefusal::AlphabetWithDictionary,
            Self { phrases: true, dictionary: true, .. } => HangmanRulesRefusal::PhrasesWithDictionary,
            Self { alphabet: Some(_), category: Some(_), .. } => HangmanRulesRefusal::AlphabetWithCategory,
            _ => return Ok(()),
        };
        Err(refusal.into())
    }
}
