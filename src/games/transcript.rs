//! A record of a game played elsewhere, once the game has read its own notation.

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
    pub players: BySeat<Witness<G>>,
    pub first: Seat,
    /// A move that cannot be read matters only if the game reaches it.
    pub moves: Vec<Result<Recorded<G>, Refusal>>,
    /// The convention in words, unless it is ours.
    pub convention: Option<Message>,
    /// The moves themselves show that the players did not follow this convention.
    pub is_ruled_out: bool,
}

/// What the record says about one player.
pub struct Witness<G: Game> {
    pub owns_sheet: bool,
    /// Where the player's fields stand in the record, as the start of their names.
    pub path: String,
    pub sheet: Option<String>,
    pub sheet_at_start: Option<String>,
    pub pattern: Option<String>,
    pub peeked: bool,
    pub withheld: bool,
    pub tracking: Option<G::Tracking>,
}

impl<G: Game> Default for Witness<G> {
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
