use crate::base::{Code, messages};

messages! {
    ArchiveRefusal: Code {
        BadTileAddress => NotFound, "No tile has such an address. One is written like `0/000`, `0/x001/234` or \
            `entries/017.p/5`.";
        NoSuchTile => NotFound, "The archive does not have this tile yet. Its checkpoint says how far it goes.";
        NotEntered => NotAllowedNow, "The game is not in the archive yet. It is entered within 5 s of its end.";
        BadLimit { largest: u32 } => InvalidRequest, "Send a `limit` from 1 to {largest}.";
    }
}
