//! What the HTTP layer says. The messages of one game's routes and form are in that game's folder.

use crate::base::{Code, messages};

messages! {
    /// Why a request is refused before it reaches the service.
    RequestRefusal: Code {
        NoToken => Unauthenticated;
        NotBearer => Unauthenticated;
        NoSuchRoute => NotFound;
        NoSuchFile => NotFound;
        NoSuchErrorCode => NotFound;
        NoSuchBoard { boards: Vec<&'static str> } => NotFound;
        IdNotUuid => NotFound;
        WrongMethod { methods: String } => MethodNotAllowed;
        BodyTooLarge { most_kib: usize } => TooLarge;
        BodyCutShort => MalformedJson;
        HeaderNotText { name: String } => InvalidRequest;
        IdempotencyKeyLength { most: usize } => InvalidRequest;
        UnknownLastEventId => InvalidRequest;
        SeqOutOfRange { last: u32 } => InvalidRequest;
        RulesOfOtherGame { kind: &'static str } => InvalidRequest;
        NoAnswer => InvalidRequest;
    }

    /// A sentence that is added to another refusal.
    RequestAdvice {
        SeekFields;
    }

    /// Why a request is over a limit.
    RateRefusal: Code {
        TooFast { what: RateName, whose: RateOwner, seconds: u32 } => RateLimited;
        Busy { cause: BusyCause } => RateLimited;
        TooManyAnonymousStreams { most: usize } => NotAllowedNow;
    }

    /// What a rate limit counts.
    RateName {
        Requests;
        AnonymousRequests;
        Passwords;
        Audits;
        Claims;
        Pictures;
    }

    /// Whose requests a rate limit counts together.
    RateOwner {
        Account;
        Address;
        ManagedPlayers;
    }

    /// Which cap on long requests is reached.
    BusyCause {
        OwnUploads;
        OwnExports;
        AllUploads;
    }

    /// A response that could not be made.
    ServerFailure: Code {
        Page { cause: String } => Internal;
        Picture { cause: String } => Internal;
        Csv { cause: String } => Internal;
    }
}
