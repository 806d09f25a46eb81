//! What the routes and the form of Battleship say.

use crate::base::{Code, Quoted, messages};

messages! {
    /// Why a request to a route of Battleship is refused.
    BattleshipRequestRefusal: Code {
        NoFleet => InvalidRequest, "Give exactly one of `ships`, `grid`, `\"random\": true` and `seal`.";
        NoFleetToCheck => InvalidRequest, "Give either `grid` or `ships`.";
        NoCell => InvalidRequest, "Give either `cell`, or `column` and `row`.";
        LuckTooEarly => NotAllowedNow, "Luck is weighed for a game of Battleship once its play has ended.";
    }

    /// Why a line of the form cannot be read.
    BattleshipFormRefusal: Code {
        UnreadableShot => InvalidRequest, "Write who fired (0 or 1), the cell and the answer, like “0 А1 мимо”.";
        NotACell { text: Quoted } => InvalidRequest, "{text} is no cell. List cells like “А1, Б2, В3-В6”.";
        TooManyCells => InvalidRequest, "This lists far more cells than a field has.";
        CrookedRun { text: Quoted } => InvalidRequest,
            "{text} is no straight run of cells on the field. Put commas between single cells.";
    }
}
