//! Why a leaderboard cannot be shown or a game cannot be rated.

use uuid::Uuid;

use crate::base::{Code, messages};

messages! {
    RatingRefusal: Code {
        NotOnBoard => NotFound, "That player is not on this leaderboard. It takes a rated game.";
        NoResult { game: Uuid } => Internal, "Game {game} has no result to rate.";
    }
}
