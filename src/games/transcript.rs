//! A record of a game played elsewhere, parsed from the game's own notation into a form that the referee can judge.

use super::{BySeat, Game, Seat};
use crate::base::{Message, Refusal};

/// One record, read under each convention that its players may have followed.
pub struct Transcripts<G: Game> {
    pub ours: Transcript<G>,
    /// In the order in which they are tried.
    pub others: Vec<Transcript<G>>,
}

impl<G: Game> From<Transcript<G>> for Transcripts<G> {
    fn from(ours: Transcript<G>) -> Self {
        Self { ours, others: Vec::new() }
    }
}

pub struct Transcript<G: Game> {
    pub rules: G::Rules,
    pub players: BySeat<RecordedSeat<G>>,
    pub first: Seat,
    /// Each move keeps its own parse error, because an unreadable move after the end of the game is ignored.
    pub moves: Vec<Result<Recorded<G>, Refusal>>,
    /// The convention in words, unless it is ours.
    pub convention: Option<Message>,
    /// The moves themselves show that the players did not follow this convention.
    pub is_ruled_out: bool,
}

/// What the record says about one player.
pub struct RecordedSeat<G: Game> {
    pub owns_sheet: bool,
    /// The prefix of this player's field paths in the record, such as `players[0].`, for use in messages.
    pub path: String,
    pub sheet: Option<String>,
    pub sheet_at_start: Option<String>,
    pub pattern: Option<String>,
    pub peeked: bool,
    pub withheld: bool,
    pub tracking: Option<G::Tracking>,
}

impl<G: Game> Default for RecordedSeat<G> {
    fn default() -> Self {
        Self {
            owns_sheet: false,
            path: String::new(),
            sheet: None,
            sheet_at_start: None,
            pattern: None,
            peeked: false,
            withheld: false,
            tracking: None,
        }
    }
}

pub enum Recorded<G: Game> {
    Played { seat: Seat, play: G::Move, answer: G::Answer },
    Skipped(Seat),
}
