use crate::base::{Code, messages};

messages! {
    ArchiveRefusal: Code {
        BadTileAddress => NotFound;
        NoSuchTile => NotFound;
        NotEntered => NotAllowedNow;
        BadLimit { largest: u32 } => InvalidRequest;
    }
}
