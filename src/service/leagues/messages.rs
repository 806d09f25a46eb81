//! Why a request about a tournament is refused.

use crate::base::{Code, messages};

messages! {
    LeagueRefusal: Code {
        BadSize => InvalidRequest;
        BadField { most: usize } => InvalidRequest;
        WrongOption { option: &'static str, format: &'static str } => InvalidRequest;
        OutOfRange { option: &'static str, most: usize } => InvalidRequest;
        EvenBestOf => InvalidRequest;
        StartInThePast => InvalidRequest;
        TooManyGames { most: usize } => InvalidRequest;
        AlreadyFinished => NotAllowedNow;
        SeatsPlayers => InvalidRequest;
        NotYourEntry => Forbidden;
        WithdrawnByOwner => Forbidden;
        AlreadyStarted => NotAllowedNow;
        NoRoundLeft => NotAllowedNow;
        Over => NotAllowedNow;
        Full => NotAllowedNow;
        NotEntered { name: String } => NotFound;
        PairingFailed => Unavailable;
    }
}
