//! Why a request about a group is refused.

use crate::base::{Code, Quoted, messages};

messages! {
    GroupRefusal: Code {
        NoSuchGroup => NotFound;
        NoSuchTournament => NotFound;
        NotOwner => Forbidden;
        WrongInviteCode => Forbidden;
        CannotRemove => Forbidden;
        NotMember { name: String } => Forbidden;
        NamedTwice { name: Quoted } => InvalidRequest;
    }
}
