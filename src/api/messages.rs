//! What the HTTP layer says. The messages of one game's routes and form are in that game's folder.

use crate::base::{Code, messages};

messages! {
    /// Why a request is refused before it reaches the service.
    RequestRefusal: Code {
        NoToken => Unauthenticated,
            "Send the header `Authorization: Bearer <token>`. POST /v1/accounts or /v1/sessions gives one.";
        NotBearer => Unauthenticated, "Send your token as the header `Authorization: Bearer <token>`.";
        NoSuchRoute => NotFound, "There is no such route. The routes are listed at /docs/.";
        NoSuchFile => NotFound, "There is no such file. The documentation is at /docs/.";
        NoSuchErrorCode => NotFound, "There is no such error code. They are listed at /errors.";
        NoSuchBoard { boards: Vec<&'static str> } => NotFound, "There is no such board. Use one of {boards}.";
        IdNotUuid => NotFound, "The id in the address is no UUID. Check it.";
        WrongMethod { methods: String } => MethodNotAllowed, "This route takes {methods}. Use that.";
        BodyTooLarge { most_kib: usize } => TooLarge, "The body has more than {most_kib} KiB. Send less.";
        BodyCutShort => MalformedJson, "The body did not arrive whole. Send it again.";
        HeaderNotText { name: String } => InvalidRequest, "The header `{name}` is not UTF-8. Send it as text.";
        IdempotencyKeyLength { most: usize } => InvalidRequest, "Give the `Idempotency-Key` 1 to {most} characters.";
        UnknownLastEventId => InvalidRequest, "`Last-Event-ID` is no `id` of this stream. Send the last one received.";
        SeqOutOfRange { last: u32 } => InvalidRequest, "Set `seq` between 1 and {last}, this game's last event.";
        RulesOfOtherGame { kind: &'static str } => InvalidRequest,
            "A game of {kind} takes its rules under `{kind}` alone. Leave the other game's out.";
        NoAnswer => InvalidRequest, "Give `cell` and `answer`, `letter` and `positions`, or `word` and `correct`.";
    }

    /// A sentence that is added to another refusal.
    RequestAdvice {
        SeekFields => "A seek also takes `rating_range` and `opponents`.";
    }

    /// Why a request is over a limit.
    RateRefusal: Code {
        TooFast { what: RateName, whose: RateOwner, seconds: u32 } => RateLimited,
            "Too many {what} {whose}. Wait {seconds} s, then send it again.";
        Busy { cause: BusyCause } => RateLimited, "{cause} under way. Send this one again when one has ended.";
        TooManyAnonymousStreams { most: usize } => NotAllowedNow,
            "The cap of {most} open streams and long polls from one address is reached. Close one, or send a token.";
    }

    /// What a rate limit counts.
    RateName {
        Requests => "requests";
        AnonymousRequests => "requests without a token";
        Passwords => "registrations and sign-ins";
        Audits => "audits and exports";
        Claims => "claims";
        Pictures => "pictures";
    }

    /// Whose requests a rate limit counts together.
    RateOwner {
        Account => "by this account";
        Address => "from this address";
        ManagedPlayers => "by your managed players";
    }

    /// Which cap on long requests is reached.
    BusyCause {
        OwnUploads => "You have too many uploads";
        OwnExports => "You have too many exports";
        AllUploads => "The server has too many uploads";
    }

    /// A response that could not be made.
    ServerFailure: Code {
        Page { cause: String } => Internal, "The page failed: {cause}.";
        Picture { cause: String } => Internal, "The picture failed: {cause}.";
        Csv { cause: String } => Internal, "The CSV failed: {cause}.";
    }
}
