//! What is said about any form.

use crate::base::{Code, Message, messages};

messages! {
    /// Why a form is refused as a whole.
    FormRefusal: Code {
        CutShort => InvalidRequest;
        NothingPasted => InvalidRequest;
    }

    /// Where in a form the cause of a refusal or a finding lies.
    FormPlace {
        WholeBox { label: Message };
        LineOfBox { number: usize, label: Message };
        Rules;
        PastedLine { number: usize };
        LineOfFile { number: usize };
    }
}
