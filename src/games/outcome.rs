use std::fmt;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Seat;
use super::messages::ResultClause;
use crate::base::{Message, Param, ToParam, named};

named! {
    /// How a game came out. In a `void` game both have lost.
    Outcome {
        Win = "win",
        Draw = "draw",
        Void = "void",
    }
}

named! {
    /// What decided a game.
    Reason {
        FleetSunk = "fleet_sunk",
        WordGuessed = "word_guessed",
        Hanged = "hanged",
        Attempts = "attempts",
        Resignation = "resignation",
        MissedTurn = "missed_turn",
        Violation = "violation",
        CrossCheck = "cross_check",
    }
}

/// Who won, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct GameResult {
    pub outcome: Outcome,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub winner: Option<Seat>,
    pub reason: Reason,
}

impl GameResult {
    pub(crate) const fn win(winner: Seat, reason: Reason) -> Self {
        Self { outcome: Outcome::Win, winner: Some(winner), reason }
    }

    pub(crate) const fn draw(reason: Reason) -> Self {
        Self { outcome: Outcome::Draw, winner: None, reason }
    }

    pub(crate) const fn void(reason: Reason) -> Self {
        Self { outcome: Outcome::Void, winner: None, reason }
    }

    fn clause(self) -> Message {
        let reason = self.reason;
        Message::from(match (self.winner, self.outcome) {
            (Some(winner), _) => ResultClause::Win { winner, reason },
            (None, Outcome::Draw) => ResultClause::Draw { reason },
            (None, _) => ResultClause::Void { reason },
        })
    }
}

impl ToParam for GameResult {
    fn to_param(&self) -> Param {
        Param::Worded { value: serde_json::json!(self), words: self.clause() }
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.clause().fmt(formatter)
    }
}
