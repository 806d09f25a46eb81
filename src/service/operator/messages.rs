//! Why an operator's command is refused.

use crate::base::{Code, messages};

messages! {
    OperatorRefusal: Code {
        BuiltInPlayer => Forbidden, "That is the built-in player. Name an account.";
        NoPassword => Forbidden, "A managed player has no password. Its owner acts for it.";
        SheetsInUse => NotAllowedNow, "This game still needs its sheets. Remove them once it has ended.";
    }
}
