//! Why a player's request is refused.

use crate::base::{Code, Message, messages};
use crate::games::Action;
use crate::referee::Time;

messages! {
    /// Why a game cannot be created on these terms.
    TermsRefusal: Code {
        MoveSeconds => InvalidRequest;
        DisputeSeconds => InvalidRequest;
        ClockSeconds => InvalidRequest;
        ClockIncrement => InvalidRequest;
        RulesNotForPaper => InvalidRequest;
        BotOnPaper => InvalidRequest;
        SeveralOpponents => InvalidRequest;
        OpponentsOfClosedGame => InvalidRequest;
        RatedBot => InvalidRequest;
        RatedWithoutLot => InvalidRequest;
        RatedVariant => InvalidRequest;
        RatedMoveSeconds => InvalidRequest;
        RatedClock => InvalidRequest;
        RatedDisputeSeconds => InvalidRequest;
    }

    /// Why joining, leaving, a sheet, a move, an answer or a gift of time is refused.
    PlayRefusal: Code {
        BadNonce => InvalidRequest;
        OwnGame => NotAllowedNow;
        OthersChallenge => Forbidden;
        SeatsTaken => GameFull;
        NotChallenged => Forbidden;
        JoinedAlready => NotAllowedNow;
        TooLateToAbort => NotAllowedNow;
        SheetIsIn => AlreadySealed;
        NobodyJoined => NotStarted;
        NotTheSetter => NotAllowedNow;
        SealOutsidePaper => InvalidRequest;
        BadSeal => InvalidRequest;
        ServerAnswers => NotAllowedNow;
        AnsweredAlready => NotAllowedNow;
        OtherMoveAsked => NotAllowedNow;
        NothingAsked => NotAllowedNow;
        GameOver => GameOver;
        PlayEnded => GameOver;
        NotStarted => NotStarted;
        NotYourTurn => NotYourTurn;
        NotAPlayer => Forbidden;
        MoveBeforeStart => NotStarted;
        TooEarlyToAbort { from: Time } => NotAllowedNow;
        AnswerFirst { action: Action } => AnswerPending;
        AwaitAnswer { action: Action } => AnswerPending;
        GiftSeconds => InvalidRequest;
        GiftsTooLong { left: u32 } => NotAllowedNow;
        TooManyGifts { most: u32 } => NotAllowedNow;
        GiftInTournament => NotAllowedNow;
    }

    /// Why a step of a dispute is refused.
    DisputeRefusal: Code {
        NothingProven => ClaimUnfounded;
        NoAnswersGiven => ClaimUnfounded;
        CannotInspect => NotAllowedNow;
        CannotAccept => NotAllowedNow;
        CannotTrack => NotAllowedNow;
        NothingToReveal => NotAllowedNow;
        TooLateToReveal => NotAllowedNow;
        TooEarlyToReveal => NotAllowedNow;
        TrackingIsIn => NotAllowedNow;
        BotCannotPeek => NotAllowedNow;
        PeekingBeforePlay => NotAllowedNow;
        NoClaimToAnswer => NotAllowedNow;
        ModeratorPlays => Forbidden;
        NoClaimToDecide => NotAllowedNow;
        BadSalt => InvalidRequest;
        SheetTooLong => InvalidRequest;
        SealMismatch => SealMismatch;
    }

    /// What is wrong with a stored game, or missing from a log that is replayed.
    BrokenGame: Code {
        NoSheet => Internal;
        NoLot => Internal;
        NoOpening => Internal;
        NoAnswer => Internal;
        NoStart => Internal;
        UnreadableEvent { cause: Message } => Internal;
    }
}
