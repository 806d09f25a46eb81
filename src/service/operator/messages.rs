//! Why an operator's command is refused.

use crate::base::{Code, messages};

messages! {
    OperatorRefusal: Code {
        BuiltInPlayer => Forbidden;
        NoPassword => Forbidden;
        SheetsInUse => NotAllowedNow;
    }
}
