//! Why a leaderboard cannot be shown or a game cannot be rated.

use crate::base::{Code, GameId, messages};

messages! {
    RatingRefusal: Code {
        NotOnBoard => NotFound, "That player is not on this leaderboard. It takes a rated game.";
        NoResult { game: GameId } => Internal, "Game {game} has no result to rate.";
    }
}
