//! What is said about any form.

use crate::base::{Code, messages};

messages! {
    /// Why a form is refused as a whole.
    FormRefusal: Code {
        CutShort => InvalidRequest, "The form did not arrive whole. Send it again.";
        NothingPasted => InvalidRequest, "Paste a log or a record, or choose a file.";
    }

    /// Where in a form the cause of a refusal or a finding lies.
    FormPlace {
        WholeBox { label: &'static str } => "“{label}”";
        LineOfBox { number: usize, label: &'static str } => "line {number} of “{label}”";
        Rules => "“Rules”";
        PastedLine { number: usize } => "Line {number}";
        LineOfFile { number: usize } => "The file, line {number}";
    }
}
