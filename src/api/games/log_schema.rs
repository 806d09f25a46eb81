//! The schemas that describe a log in the OpenAPI document. The server does not use these types at run time: it passes
//! events on as their stored text.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::base::Violation;
use crate::games::battleship::{BattleshipRules, ShotAnswer};
use crate::games::hangman::HangmanRules;
use crate::games::{Action, Choice, GameResult, Level, Seat};
use crate::referee::audit::OpenSheet;
use crate::referee::kinds::{AnyRecord, Kind};
use crate::referee::{AbortReason, DeclineReason, Mode, Pattern, Players, TimeControl, UnratedReason};

/// One event. Its `type` says which other fields it has, and a later release may add types and fields.
#[derive(Serialize, Deserialize, ToSchema)]
pub struct LogEvent {
    /// From 1, without gaps.
    seq: u32,
    /// Text, as the hash covers its exact spelling: RFC 3339 in UTC with three decimals.
    at: String,
    /// `created`, `joined`, `lot_drawn`, `sealed`, `started`, `shot`, `guess`, `answered`, `resigned`, `timed_out`,
    /// `aborted`, `deadline_extended`, `time_given`, `inspected`, `accepted`, `tracking_filed`, `opened`,
    /// `peeking_claimed`, `peeking_answered`, `peeking_decided`, `violation_found`, `violation_withdrawn`, `ruled` or
    /// `finished`.
    r#type: String,
    /// The hex SHA-256 of the hash before (for the first, the game's id) and this event, less `hash`, as RFC 8785 JSON.
    hash: String,
    /// On an event that starts a wait. Text, like `at`.
    deadline: Option<String>,
    seat: Option<Seat>,
    player: Option<Uuid>,
    kind: Option<Kind>,
    mode: Option<Mode>,
    first_move: Option<Choice>,
    move_seconds: Option<u32>,
    dispute_seconds: Option<u32>,
    clock: Option<TimeControl>,
    battleship: Option<BattleshipRules>,
    hangman: Option<HangmanRules>,
    rules_version: Option<u32>,
    lexicon_version: Option<u32>,
    lot_seal: Option<String>,
    opponent: Option<Uuid>,
    house: Option<Level>,
    invite: Option<bool>,
    group: Option<Uuid>,
    paired: Option<bool>,
    tournament: Option<Uuid>,
    rated: Option<bool>,
    unrated_reason: Option<UnratedReason>,
    off_standings: Option<bool>,
    forfeit: Option<bool>,
    nonce: Option<String>,
    secret: Option<String>,
    seal: Option<String>,
    held: Option<bool>,
    patterns: Option<Vec<Pattern>>,
    cell: Option<String>,
    answer: Option<ShotAnswer>,
    letter: Option<String>,
    positions: Option<Vec<u8>>,
    word: Option<String>,
    correct: Option<bool>,
    action: Option<Action>,
    reason: Option<AbortReason>,
    outage_ms: Option<i64>,
    /// In `time_given`, where `seat` is who receives them.
    seconds: Option<u32>,
    hits: Option<Vec<String>>,
    misses: Option<Vec<String>>,
    salt: Option<String>,
    admitted: Option<bool>,
    upheld: Option<bool>,
    moderator: Option<Uuid>,
    code: Option<Violation>,
    result: Option<GameResult>,
    opponents: Option<Players>,
    declined_reason: Option<DeclineReason>,
}

// The server never builds a `LogEvent`, so only this match makes the compiler ask for a new game's fields above.
const _: fn(&LogEvent, Kind) -> bool = |event, kind| match kind {
    Kind::Battleship => event.battleship.is_some(),
    Kind::Hangman => event.hangman.is_some(),
};

/// Everything that happened in a game, as a hash chain.
#[derive(Serialize, Deserialize, ToSchema)]
#[schema(as = Log)]
pub struct LogSchema {
    format: u32,
    game_id: Uuid,
    events: Vec<LogEvent>,
    /// The sheets that have been opened.
    sheets: Vec<OpenSheet>,
    /// An EdDSA JWT over the last event. The server always gives one.
    receipt: Option<String>,
}

/// Either `log`, with any `earlier_receipts`, or `record`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = AuditRequest)]
pub struct SubmissionSchema {
    #[serde(rename = "log")]
    _log: Option<LogSchema>,
    /// Receipts that you kept. One that this log does not extend proves that its history was rewritten.
    #[serde(rename = "earlier_receipts")]
    _earlier_receipts: Option<Vec<String>>,
    #[serde(rename = "record")]
    _record: Option<AnyRecord>,
}
