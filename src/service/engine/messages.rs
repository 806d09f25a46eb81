//! Why the engine cannot find or change a game.

use crate::base::{Code, WireName, messages};
use crate::referee::kinds::Kind;

messages! {
    EngineRefusal: Code {
        HistoryChanged => Unavailable;
        Flooded => Unavailable;
        EmptyDraft => Internal;
        NoSuchGame => NotFound;
        OtherKind { route: WireName, kind: Kind } => NotAllowedNow;
        RulesNotAccepted => NotAllowedNow;
        MoveLost => Internal;
    }
}
