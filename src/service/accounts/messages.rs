//! Why a request about an account, a session or a token is refused.

use super::Scope;
use crate::base::{Code, FieldPath, Quoted, messages};

messages! {
    AccountRefusal: Code {
        BadToken => Unauthenticated;
        TicketAsToken => Unauthenticated;
        NoTicket => Unauthenticated;
        NotOwnPlayer => Forbidden;
        LacksScope { scope: Scope } => Forbidden;
        NeedsSession => Forbidden;
        NotForManagedPlayer => Forbidden;
        UnusableKey { cause: String } => Internal;
        NoSuchPlayer { name: Quoted } => NotFound;
        Suspended { name: String } => Forbidden;
        NoSuchManagedPlayer => NotFound;
        PasswordLength { field: FieldPath, length: usize } => InvalidRequest;
        HashingFailed { error: String } => Internal;
        TooManyWrongPasswords { seconds: u32 } => RateLimited;
        NameTaken { name: String } => UsernameTaken;
        WrongConfirmation { field: FieldPath } => Forbidden;
        WrongPassword => Unauthenticated;
        BadRefreshToken => Unauthenticated;
        RefreshTokenReused => Unauthenticated;
        InvisibleDisplayName => InvalidRequest;
        NoScopes => InvalidRequest;
        NoSuchToken => NotFound;
        BadUsername { cause: UsernameFault } => InvalidRequest;
    }

    UsernameFault {
        Character { character: Quoted };
        Length { length: usize };
        MixedScripts;
    }
}
