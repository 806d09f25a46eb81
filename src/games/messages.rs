//! The messages that are common to all games.

use super::{Reason, Seat};
use crate::base::{Code, messages};

messages! {
    /// A refusal that the [`super::Game`] trait gives by default.
    GameRefusal: Code {
        NothingAnnounced => InvalidRequest, "Nothing is announced in this game. Leave the pattern out.";
    }

    /// A result, as a clause.
    ResultClause {
        Win { winner: Seat, reason: Reason } => "{winner} wins ({reason})";
        Draw { reason: Reason } => "a draw ({reason})";
        Void { reason: Reason } => "void, both have lost ({reason})";
    }
}
