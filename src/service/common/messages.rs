//! Why a page, a text or a job is refused.

use crate::base::{Code, FieldPath, messages};

messages! {
    CommonRefusal: Code {
        BadLimit { largest: usize } => InvalidRequest;
        BadCursor => InvalidRequest;
        UnreadableValue { cause: String } => Internal;
        EmptyText { field: FieldPath, longest: usize } => InvalidRequest;
        TextTooLong { field: FieldPath, longest: usize } => InvalidRequest;
        ControlCharacter { field: FieldPath, number: String } => InvalidRequest;
        KeyReused => IdempotencyMismatch;
        Busy => RateLimited;
        JobFailed => Internal;
    }

    /// A cap is reached.
    CapRefusal: Code {
        UnfinishedGames { most: i64 } => NotAllowedNow;
        PairedGames { most: i64 } => NotAllowedNow;
        Challenges { most: i64 } => NotAllowedNow;
        Seeks { most: i64 } => NotAllowedNow;
        ApiTokens { most: i64 } => NotAllowedNow;
        Webhooks { most: i64 } => NotAllowedNow;
        Streams { most: i64 } => NotAllowedNow;
        ManagedPlayers { most: i64 } => NotAllowedNow;
        Groups { most: i64 } => NotAllowedNow;
        Members { most: i64 } => NotAllowedNow;
        Tournaments { most: i64 } => NotAllowedNow;
    }
}
