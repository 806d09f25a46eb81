//! Why a stream is refused.

use crate::base::{Code, messages};

messages! {
    StreamRefusal: Code {
        TooFarBehind => TooLarge, "The reader is too far behind.";
        TooManyStreams => Unavailable, "This server has too many open streams. Try again shortly.";
    }
}
