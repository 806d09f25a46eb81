//! Why the engine cannot find or change a game.

use crate::base::{Code, messages};
use crate::referee::kinds::Kind;

messages! {
    EngineRefusal: Code {
        HistoryChanged => Unavailable, "The database was replaced while this game was read. Send the request again.";
        Flooded => Unavailable, "Too many requests are changing this game. Send yours again.";
        EmptyDraft => Internal, "A new game has no event.";
        NoSuchGame => NotFound, "There is no such game. Check its id.";
        OtherKind { route: &'static str, kind: Kind } => NotAllowedNow,
            "This route is for {route}, and this is a game of {kind}.";
        MoveLost => Internal, "A move that was taken is not in the game.";
    }
}
