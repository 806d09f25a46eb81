//! Why a stream is refused.

use crate::base::{Code, messages};

messages! {
    StreamRefusal: Code {
        HistoryLost => NotFound;
        TooManyStreams => Unavailable;
    }
}
