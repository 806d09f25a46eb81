//! Why a request about a tournament is refused.

use crate::base::{Code, messages};

messages! {
    LeagueRefusal: Code {
        BadSize => InvalidRequest;
        TooManyGames { most: usize } => InvalidRequest;
        NoSuchTournament => NotFound;
        AlreadyFinished => NotAllowedNow;
        SeatsPlayers => InvalidRequest;
    }
}
