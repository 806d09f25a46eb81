//! Why a moderator's decision is refused.

use crate::base::{Code, messages};

messages! {
    ModerationRefusal: Code {
        OwnGame => Forbidden,
            "You or one of your managed players play in this game. Leave the claim to another moderator.";
        NoReason => InvalidRequest, "`reason` is empty. Tell the players why.";
        NotModerator => Forbidden, "Only a moderator can do this. Ask the server's operator for the role.";
    }
}
