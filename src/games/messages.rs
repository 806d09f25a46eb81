//! The messages that are common to all games.

use super::{Reason, Seat};
use crate::base::{Code, messages};

messages! {
    /// A refusal that the [`super::Game`] trait gives by default.
    GameRefusal: Code {
        NothingAnnounced => InvalidRequest;
    }

    /// A result, as a clause.
    ResultClause {
        Win { winner: Seat, reason: Reason };
        Draw { reason: Reason };
        Void { reason: Reason };
    }
}
