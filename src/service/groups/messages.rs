//! Why a request about a group is refused.

use crate::base::{Code, Quoted, messages};

messages! {
    GroupRefusal: Code {
        NoSuchGroup => NotFound, "There is no such group. Check its id.";
        NotOwner => Forbidden, "Only the group's owner can do this. Ask the owner.";
        WrongInviteCode => Forbidden, "This is not the group's `invite_code`. Ask its owner for the present one.";
        CannotRemove => Forbidden, "Only the group's owner, or the member, can end a membership.";
        NotMember { name: String } => Forbidden,
            "{name} is not a member of this group. Joining takes its `invite_code`.";
        NamedTwice { name: Quoted } => InvalidRequest, "`players` names {name} twice. List each once.";
    }
}
