//! What the routes and the form of Battleship say.

use crate::base::{Code, Quoted, messages};

messages! {
    /// Why a request to a route of Battleship is refused.
    BattleshipRequestRefusal: Code {
        NoFleet => InvalidRequest;
        NoFleetToCheck => InvalidRequest;
        NoCell => InvalidRequest;
        LuckTooEarly => NotAllowedNow;
        LuckUntested => NotAllowedNow;
    }

    /// Why a line of the form cannot be read.
    BattleshipFormRefusal: Code {
        UnreadableShot => InvalidRequest;
        NotACell { text: Quoted } => InvalidRequest;
        TooManyCells => InvalidRequest;
        CrookedRun { text: Quoted } => InvalidRequest;
    }
}
