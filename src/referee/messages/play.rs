//! Why a player's request is refused.

use crate::base::{Code, Message, messages};
use crate::games::Action;
use crate::referee::Time;

messages! {
    /// Why a game cannot be created on these terms.
    TermsRefusal: Code {
        MoveSeconds => InvalidRequest, "Set `move_seconds` between 1 and 1209600 (14 days).";
        DisputeSeconds => InvalidRequest, "Set `dispute_seconds` between 1 and 1209600 (14 days).";
        RulesNotForPaper => InvalidRequest, "These rules are played `refereed` only. Leave `mode` out.";
        BotOnPaper => InvalidRequest, "The built-in player plays `refereed` only. Leave `mode` or `house` out.";
        SeveralOpponents => InvalidRequest, "Give at most one of `opponent`, `house` and `invite`.";
        RatedBot => InvalidRequest, "A `rated` game needs two accounts. Leave `rated` or `house` out.";
        RatedWithoutLot => InvalidRequest, "A `rated` game needs `first_move` by `lot`.";
        RatedVariant => InvalidRequest, "A `rated` game needs the default rules. Leave the variants or `rated` out.";
        RatedMoveSeconds => InvalidRequest, "A `rated` game needs `move_seconds` of 10 or more.";
        RatedDisputeSeconds => InvalidRequest,
            "A `rated` game needs `dispute_seconds` of at least `move_seconds` and 60.";
    }

    /// Why joining, leaving, a sheet, a move or an answer is refused.
    PlayRefusal: Code {
        BadNonce => InvalidRequest, "Write the `nonce` as up to 64 hex digits.";
        OwnGame => NotAllowedNow, "You created this game and sit in it. Another player must join.";
        OthersChallenge => Forbidden, "This game is a challenge to another player. Join another.";
        SeatsTaken => GameFull, "Both seats are taken. Join another game, or create one.";
        NotChallenged => Forbidden, "Only a challenged player can decline. A player at the game can abort.";
        JoinedAlready => NotAllowedNow, "You have joined already. Abort the game before play, or resign during it.";
        TooLateToAbort => NotAllowedNow, "Play has started, so the game cannot be aborted. Resign during play instead.";
        SheetIsIn => AlreadySealed, "Your sheet is in, and cannot be changed. Play on with it.";
        NobodyJoined => NotStarted, "Nobody has joined yet. Hand in your sheet once `status` is `setup`.";
        NotTheSetter => NotAllowedNow, "The other player sets the sheet in this game. Wait for play to start.";
        SealOutsidePaper => InvalidRequest, "A `seal` is for paper games. Hand in the sheet itself.";
        BadSeal => InvalidRequest, "Write the `seal` as the 64 hex digits of a SHA-256.";
        ServerAnswers => NotAllowedNow, "The server answers in a refereed game. Make a move when it is your turn.";
        AnsweredAlready => NotAllowedNow, "You have answered that already, and an answer cannot be changed.";
        OtherMoveAsked => NotAllowedNow, "That is not what was asked. Answer what `pending` shows.";
        NothingAsked => NotAllowedNow, "Nothing waits for an answer. See `awaiting` for who must do what.";
        GameOver => GameOver, "This game is over. Create a new one.";
        PlayEnded => GameOver, "Play has ended. See `awaiting` for the steps of the review.";
        NotStarted => NotStarted, "Play has not started. See `awaiting` for who must do what first.";
        NotYourTurn => NotYourTurn, "It is the other player's turn. Wait until `awaiting` names your seat.";
        NotAPlayer => Forbidden, "You do not play in this game. Join one first.";
        MoveBeforeStart => NotStarted, "A move comes before the start.";
        TooEarlyToAbort { from: Time } => NotAllowedNow,
            "The other player still has time to begin. If they have not by {from}, abort.";
        AnswerFirst { action: Action } => AnswerPending, "The last {action} has no answer yet. Answer it first.";
        AwaitAnswer { action: Action } => AnswerPending, "The last {action} has no answer yet. Wait for it.";
    }

    /// Why a step of a dispute is refused.
    DisputeRefusal: Code {
        NothingProven => ClaimUnfounded,
            "The answers so far prove no violation. Play on: sheets open at the end. If you are sure of a lie, \
            settle it now: resign, then inspect with this same claim. You win if a violation is found, and lose if \
            none is.";
        NoAnswersGiven => ClaimUnfounded,
            "The other player gives no answers in this game, so none can be false. Play on.";
        CannotInspect => NotAllowedNow, "It is not your time to inspect. See `awaiting` for who must do what.";
        CannotAccept => NotAllowedNow, "It is not your time to accept. See `awaiting` for who must do what.";
        CannotTrack => NotAllowedNow,
            "It is not your time to hand in a tracking sheet. See `awaiting` for who must do what.";
        NothingToReveal => NotAllowedNow,
            "Only a player who sent a `seal` reveals. A sheet that the server holds opens by itself.";
        TooLateToReveal => NotAllowedNow, "The time to open your sheet is over. See `awaiting` for what is left to do.";
        TooEarlyToReveal => NotAllowedNow, "Reveal once `status` is `review`.";
        TrackingIsIn => NotAllowedNow, "Your tracking sheet is in, and cannot be changed. Wait for the other.";
        BotCannotPeek => NotAllowedNow, "The built-in player is never given your sheet. Check the audit instead.";
        PeekingBeforePlay => NotAllowedNow,
            "Peeking can be claimed during play or review. Before play, abort the game.";
        NoClaimToAnswer => NotAllowedNow,
            "No peeking claim waits for your answer. See `awaiting` for who must do what.";
        ModeratorPlays => Forbidden, "You play in this game. Leave the claim to another moderator.";
        NoClaimToDecide => NotAllowedNow,
            "A moderator decides only a denied claim in a rated game. Pick one from GET /v1/claims.";
        BadSalt => InvalidRequest, "Write the `salt` as up to 128 hex digits, as it was sealed.";
        SheetTooLong => InvalidRequest, "A `sheet` has at most 2048 bytes. Send the one that was sealed.";
        SealMismatch => SealMismatch,
            "This sheet and salt do not give your seal. Send both byte for byte as they were sealed, and try again.";
    }

    /// What is wrong with a stored game, or missing from a log that is replayed.
    BrokenGame: Code {
        NoSheet => Internal, "The game needs a sheet here, which is missing.";
        NoLot => Internal, "The game needs the lot here, which is missing.";
        NoOpening => Internal, "The game needs the opening of a sheet here, which is missing.";
        NoAnswer => Internal, "The game needs an answer here, which is missing.";
        NoStart => Internal, "The stored log does not start with `created`.";
        UnreadableEvent { cause: Message } => Internal, "A stored event cannot be read: {cause}.";
    }
}
