//! Why a leaderboard cannot be shown or a game cannot be rated.

use crate::base::{Code, GameId, messages};

messages! {
    RatingRefusal: Code {
        NotOnBoard => NotFound;
        NotActive => NotFound;
        NotOnClubBoard => NotFound;
        NoResult { game: GameId } => Internal;
    }
}
