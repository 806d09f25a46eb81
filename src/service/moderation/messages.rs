//! Why a moderator's decision is refused.

use crate::base::{Code, messages};

messages! {
    ModerationRefusal: Code {
        OwnGame => Forbidden;
        NoReason => InvalidRequest;
        NotModerator => Forbidden;
    }
}
