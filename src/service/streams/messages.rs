//! Why a stream is refused.

use crate::base::{Code, messages};

messages! {
    StreamRefusal: Code {
        HistoryLost => NotFound, "The events that were sent are no longer in the log.";
        TooManyStreams => Unavailable, "This server has too many open streams. Try again shortly.";
    }
}
