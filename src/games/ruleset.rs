//! What a game is judged by. A game keeps the versions that it began under, so that its verdict never changes.

use crate::base::Message;
use crate::base::json_error::ValueRule;
use serde::{Deserialize, Serialize};

/// A version of the rules, of the dispute procedure, and of how a sealed sheet is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "u32", try_from = "u32")]
pub enum RulesVersion {
    V1 = 1,
    V2 = 2,
}

/// A version of the word lists. Each keeps every word of the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "u32", try_from = "u32")]
pub enum LexiconVersion {
    V1 = 1,
    V2 = 2,
}

macro_rules! numbered {
    ($version:ident: $($known:ident),+) => {
        impl From<$version> for u32 {
            fn from(version: $version) -> Self {
                version as Self
            }
        }

        impl TryFrom<u32> for $version {
            type Error = Message;

            fn try_from(number: u32) -> Result<Self, Self::Error> {
                [$(Self::$known),+].into_iter().find(|&known| known as u32 == number).ok_or_else(|| ValueRule::Version.into())
            }
        }
    };
}
numbered!(RulesVersion: V1, V2);
numbered!(LexiconVersion: V1, V2);

impl RulesVersion {
    pub const NEWEST: Self = Self::V2;
}

impl LexiconVersion {
    pub const NEWEST: Self = Self::V2;
}

/// The rules that the players chose, with the versions that interpret them.
#[derive(Clone, Copy, Debug)]
pub struct Ruleset<Rules> {
    pub rules: Rules,
    pub version: RulesVersion,
    /// A game without words ignores it.
    pub lexicon: LexiconVersion,
    /// The game was played elsewhere, by people who were not bound to our lexicon or our notation.
    pub elsewhere: bool,
}

impl<Rules> Ruleset<Rules> {
    /// For a new game, and for a check outside any game.
    pub const fn newest(rules: Rules) -> Self {
        Self { rules, version: RulesVersion::NEWEST, lexicon: LexiconVersion::NEWEST, elsewhere: false }
    }

    /// For the record of a game that was played elsewhere.
    pub fn of_record(rules: Rules) -> Self {
        Self { elsewhere: true, ..Self::newest(rules) }
    }
}
