//! Why a request about an account, a session or a token is refused.

use super::Scope;
use crate::base::{Code, FieldPath, Quoted, messages};

messages! {
    AccountRefusal: Code {
        BadToken => Unauthenticated,
            "The token is not valid, or has expired or been revoked. Refresh it, or sign in again.";
        TicketAsToken => Unauthenticated, "A ticket works only as `?ticket=`. Send an access token.";
        NoTicket => Unauthenticated, "This is no ticket. Get one from POST /v1/me/tickets.";
        NotOwnPlayer => Forbidden, "`Referee-As` names none of your managed players. Send the `id` of one.";
        LacksScope { scope: Scope } => Forbidden, "This API token lacks the scope `{scope}`. Create one that has it.";
        NeedsSession => Forbidden, "An API token cannot manage the account. Sign in with the password.";
        NotForManagedPlayer => Forbidden, "A managed player cannot do this. Leave `Referee-As` out.";
        UnusableKey { cause: String } => Internal, "The signing key cannot be used: {cause}.";
        NoSuchPlayer { name: Quoted } => NotFound, "No player is called {name}. Check the spelling.";
        Suspended { name: String } => Forbidden, "The account {name} is suspended. Ask the server's operator.";
        NoSuchManagedPlayer => NotFound, "You manage no player of that name. See GET /v1/me/players.";
        PasswordLength { field: FieldPath, length: usize } => InvalidRequest,
            "{field} has {length} characters. Choose one of 8 to 256.";
        HashingFailed { error: String } => Internal, "Hashing failed: {error}.";
        TooManyWrongPasswords { seconds: u32 } => RateLimited,
            "Too many wrong passwords were tried for this name. Wait {seconds} s.";
        NameTaken { name: String } => UsernameTaken, "The name {name} is taken, or once was. Choose another.";
        WrongConfirmation { field: FieldPath } => Forbidden, "{field} is wrong. Send the account's present password.";
        WrongPassword => Unauthenticated, "The username or the password is wrong. Check both, or register first.";
        BadRefreshToken => Unauthenticated, "This refresh token is not valid, or its session has ended. Sign in again.";
        RefreshTokenReused => Unauthenticated,
            "This refresh token was used before, so its session has been ended. Sign in again.";
        NoScopes => InvalidRequest, "`scopes` is empty. Name `read`, `play` or `manage`.";
        NoSuchToken => NotFound, "You have no such token. See GET /v1/me/tokens.";
        BadUsername { cause: UsernameFault } => InvalidRequest,
            "Choose another `username`: {cause}. Use 3 to 32 Latin or Cyrillic letters (one script), digits, _ or -.";
    }

    UsernameFault {
        Character { character: Quoted } => "it holds {character}";
        Length { length: usize } => "it has {length} characters";
        MixedScripts => "it mixes Latin and Cyrillic letters";
    }
}
