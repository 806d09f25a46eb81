//! The events of a log, and their JSON.

use serde::de::value::MapDeserializer;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use utoipa::ToSchema;

use super::{Terms, Time, UnratedReason};
use crate::base::{AccountId, Violation, named};
use crate::games::{Action, Game, GameResult, LexiconVersion, RulesVersion, Ruleset, Seat};

/// The version of the log's format.
pub const FORMAT: u32 = 1;

/// The `type` of every event except moves, for which each game has its own name.
pub const COMMON_TYPES: [&str; 22] = [
    "created",
    "joined",
    "lot_drawn",
    "sealed",
    "started",
    "answered",
    "resigned",
    "timed_out",
    "aborted",
    "deadline_extended",
    "time_given",
    "inspected",
    "accepted",
    "tracking_filed",
    "opened",
    "peeking_claimed",
    "peeking_answered",
    "peeking_decided",
    "violation_found",
    "violation_withdrawn",
    "ruled",
    "finished",
];

named! {
    /// Why a game ended before play. `forfeit`: a player is gone, or in a paired game never made the first guess.
    AbortReason {
        Abort = "abort",
        Declined = "declined",
        Timeout = "timeout",
        Forfeit = "forfeit",
    }
}

named! {
    /// Why a challenge was declined.
    DeclineReason {
        Later = "later",
        Rules = "rules",
        Time = "time",
        NoBots = "no_bots",
        Other = "other",
    }
}

/// The opening mask of the word that a seat set.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Pattern {
    pub seat: Seat,
    pub pattern: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Created<G: Game> {
    pub seat: Seat,
    pub player: AccountId,
    pub kind: String,
    #[serde(flatten)]
    pub terms: Terms,
    /// In the log, this field is named after the kind of game, such as `battleship`.
    pub rules: G::Rules,
    pub rules_version: RulesVersion,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lexicon_version: Option<LexiconVersion>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lot_seal: Option<String>,
}

impl<G: Game> Created<G> {
    pub fn ruleset(&self) -> Ruleset<G::Rules> {
        let lexicon = self.lexicon_version.unwrap_or(LexiconVersion::NEWEST);
        Ruleset { rules: self.rules, version: self.rules_version, lexicon, elsewhere: false }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", bound = "")]
pub enum Event<G: Game> {
    Created(Box<Created<G>>),
    Joined {
        seat: Seat,
        player: AccountId,
        rated: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        unrated_reason: Option<UnratedReason>,
        #[serde(skip_serializing_if = "Option::is_none")]
        nonce: Option<String>,
        /// The game is played in a group, but does not count in its standings.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        off_standings: bool,
    },
    LotDrawn {
        secret: String,
        seat: Seat,
    },
    Sealed {
        seat: Seat,
        seal: String,
        held: bool,
    },
    Started {
        seat: Seat,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        patterns: Vec<Pattern>,
    },
    /// Logged under the game's own name for a move.
    Move {
        seat: Seat,
        #[serde(flatten)]
        play: G::Move,
        #[serde(flatten)]
        answer: Option<G::Answer>,
    },
    Answered {
        seat: Seat,
        #[serde(flatten)]
        play: G::Move,
        #[serde(flatten)]
        answer: G::Answer,
    },
    Resigned {
        seat: Seat,
        /// The player left the group or deleted the account, and the server resigned for them.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        forfeit: bool,
    },
    TimedOut {
        seat: Seat,
        action: Action,
    },
    Aborted {
        #[serde(skip_serializing_if = "Option::is_none")]
        seat: Option<Seat>,
        reason: AbortReason,
        #[serde(skip_serializing_if = "Option::is_none")]
        declined_reason: Option<DeclineReason>,
    },
    DeadlineExtended {
        outage_ms: i64,
    },
    /// `seat` receives the time from its opponent.
    TimeGiven {
        seat: Seat,
        seconds: u32,
    },
    Inspected {
        seat: Seat,
    },
    Accepted {
        seat: Seat,
    },
    TrackingFiled {
        seat: Seat,
        #[serde(flatten)]
        tracking: G::Tracking,
    },
    Opened {
        seat: Seat,
        salt: String,
    },
    PeekingClaimed {
        seat: Seat,
    },
    PeekingAnswered {
        seat: Seat,
        admitted: bool,
    },
    PeekingDecided {
        seat: Seat,
        upheld: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        moderator: Option<AccountId>,
    },
    ViolationFound {
        seat: Seat,
        code: Violation,
    },
    ViolationWithdrawn {
        seat: Seat,
        code: Violation,
    },
    Ruled {
        result: GameResult,
    },
    Finished {
        result: GameResult,
    },
}

/// An event with its position and time in the log, but without its hash.
#[derive(Clone, Debug, PartialEq)]
pub struct LogEntry<G: Game> {
    pub seq: u32,
    pub at: Time,
    pub deadline: Option<Time>,
    pub event: Event<G>,
}

impl<G: Game> LogEntry<G> {
    pub fn to_json(&self) -> Map<String, Value> {
        let Ok(Value::Object(mut fields)) = serde_json::to_value(&self.event) else { return Map::new() };
        if matches!(self.event, Event::Move { .. }) {
            fields.insert("type".to_owned(), G::MOVE.as_str().into());
        }
        if let Some(rules) = fields.remove("rules") {
            fields.insert(G::KIND.to_owned(), rules);
        }
        fields.insert("seq".to_owned(), self.seq.into());
        fields.insert("at".to_owned(), String::from(self.at).into());
        fields.extend(self.deadline.map(|deadline| ("deadline".to_owned(), String::from(deadline).into())));
        fields
    }

    /// Unknown fields are ignored here. The audit detects them by writing the entry out again and comparing.
    pub fn from_json(fields: &Map<String, Value>) -> Result<Self, serde_json::Error> {
        let any_move = Value::from("move");
        let generic = fields.iter().map(|(name, value)| match name.as_str() {
            "type" if value == G::MOVE.as_str() => ("type", &any_move),
            name if name == G::KIND => ("rules", value),
            name => (name, value),
        });
        let field = |name| fields.get(name).ok_or_else(|| serde::de::Error::missing_field(name));
        Ok(Self {
            seq: field("seq").and_then(u32::deserialize)?,
            at: field("at").and_then(Time::deserialize)?,
            deadline: fields.get("deadline").map(Time::deserialize).transpose()?,
            event: Event::deserialize(MapDeserializer::new(generic))?,
        })
    }
}
