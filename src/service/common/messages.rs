//! Why a page, a text or a job is refused.

use crate::base::{Code, FieldPath, messages};

messages! {
    CommonRefusal: Code {
        BadLimit { largest: usize } => InvalidRequest, "Set `limit` between 1 and {largest}.";
        BadCursor => InvalidRequest, "This `cursor` is not from this list. Send its `next_cursor` unchanged.";
        UnreadableValue { cause: String } => Internal, "A stored value cannot be read: {cause}.";
        EmptyText { field: FieldPath, longest: usize } => InvalidRequest,
            "{field} is empty. Write 1 to {longest} characters.";
        TextTooLong { field: FieldPath, longest: usize } => InvalidRequest,
            "{field} is too long. Keep it to {longest} characters.";
        ControlCharacter { field: FieldPath, number: String } => InvalidRequest,
            "{field} holds the control character U+{number}. Take it out.";
        Busy => RateLimited, "The server has too much of this work waiting. Try again in a moment.";
        JobFailed => Internal, "The server failed. Tell its operator the `X-Request-Id` of this answer.";
    }

    /// A cap is reached.
    CapRefusal: Code {
        UnfinishedGames { most: i64 } => NotAllowedNow,
            "The cap of {most} unfinished games is reached. Finish or abort one first.";
        PairedGames { most: i64 } => NotAllowedNow,
            "The cap of {most} unfinished pairings of one member is reached. Wait until one has ended.";
        Challenges { most: i64 } => NotAllowedNow,
            "The cap of {most} waiting challenges from one owner's players to another's is reached. Abort one first.";
        Seeks { most: i64 } => NotAllowedNow, "The cap of {most} waiting seeks is reached. Delete one first.";
        ApiTokens { most: i64 } => NotAllowedNow, "The cap of {most} API tokens is reached. Delete one first.";
        Streams { most: i64 } => NotAllowedNow,
            "The cap of {most} open streams and long polls is reached. Close one, or use the account's stream for all games.";
        ManagedPlayers { most: i64 } => NotAllowedNow,
            "The cap of {most} managed players is reached. Delete one first.";
        Groups { most: i64 } => NotAllowedNow,
            "The cap of {most} groups of one owner is reached. Use one that you have.";
        Members { most: i64 } => NotAllowedNow,
            "The cap of {most} members of a group is reached. Ask its owner to remove one.";
        Tournaments { most: i64 } => NotAllowedNow,
            "The cap of {most} running tournaments in a group is reached. Cancel one, or wait.";
    }
}
