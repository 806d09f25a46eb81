//! Why an audit is refused, and what is wrong with a log.

use crate::base::{Code, GameId, Message, Quoted, messages, named};
use crate::games::Seat;

named! {
    /// What is wrong with a log itself.
    FaultCode {
        BrokenChain = "broken_chain",
        Gap = "gap",
        BadSignature = "bad_signature",
        ReceiptMismatch = "receipt_mismatch",
        HistoryRewritten = "history_rewritten",
        SealMismatch = "seal_mismatch",
        LotMismatch = "lot_mismatch",
        IllegalEvent = "illegal_event",
        IllegalSheet = "illegal_sheet",
        WrongAnswer = "wrong_answer",
        WrongDeadline = "wrong_deadline",
        WrongRuling = "wrong_ruling",
    }
}

messages! {
    /// Why a log or a record cannot be judged at all.
    AuditRefusal: Code {
        FileTooLarge => TooLarge;
        TooManyReceipts => InvalidRequest;
        NoLogOrRecord => InvalidRequest;
        NoEvents => InvalidRequest;
        Unsupported { what: Unsupported } => UnsupportedLog;
        GameNotUnderKind { kind: &'static str } => InvalidRequest;
        TooManyMoves { most: usize } => TooLarge;
        OutOfTurn { seat: Seat, mover: Seat } => InvalidRequest;
        ReceiptOfUnknownKey { index: usize } => InvalidRequest;
        ReceiptForged { index: usize } => InvalidRequest;
        ReceiptOfOtherGame { index: usize } => InvalidRequest;
    }

    /// What a log has that only a later release knows.
    Unsupported {
        Format;
        Event { name: Quoted };
        Kind { name: Quoted };
        Version { field: &'static str };
    }

    /// Where in a submission the cause of a refusal lies.
    LogPlace {
        Log;
    }

    /// What is wrong with a log itself.
    LogFault: FaultCode {
        Gap { seq: u32 } => Gap;
        BrokenLink { seq: u32 } => BrokenChain;
        BadSignature => BadSignature;
        ReceiptMismatch { seq: u32, game_id: GameId } => ReceiptMismatch;
        Rewritten { seq: u32 } => HistoryRewritten;
        RewrittenUnchecked { seq: u32 } => HistoryRewritten;
        NotCreated => IllegalEvent;
        NoStart => IllegalEvent;
        UnreadableEvent { seq: u32, cause: Message } => IllegalEvent;
        CutShort => WrongRuling;
        SealMismatch { seat: Seat } => SealMismatch;
        LotMismatch => LotMismatch;
        /// The replay gives this a narrower code if the event is a ruling, a lot or a deadline.
        Differs { seq: u32, due: String } => IllegalEvent;
        /// The replay gives this a narrower code if the event is a ruling.
        NotAllowed { seq: u32, name: String, cause: Message } => IllegalEvent;
    }

    /// Why an event cannot stand where the log has it.
    ReplayRefusal: Code {
        Unprompted => NotAllowedNow;
        OutageTooLong => NotAllowedNow;
        Late => NotAllowedNow;
        NoDeadlinePassed => NotAllowedNow;
        UnfitStart => InvalidRequest;
        Repeat => NotAllowedNow;
    }
}
