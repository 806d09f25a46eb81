//! Why a request about a tournament is refused.

use crate::base::{Code, messages};

messages! {
    LeagueRefusal: Code {
        BadSize => InvalidRequest, "List 2 to 64 `players`, and set `games_per_pair` between 1 and 100.";
        TooManyGames { most: usize } => InvalidRequest,
            "A tournament has at most {most} games. Lower `games_per_pair`.";
        NoSuchTournament => NotFound, "There is no such tournament. Check its id.";
        AlreadyFinished => NotAllowedNow, "This tournament has finished, and cannot be cancelled.";
        SeatsPlayers => InvalidRequest,
            "The tournament seats the players. Leave `opponent`, `house`, `invite`, `players` and `group` out of `game`.";
    }
}
