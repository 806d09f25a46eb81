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
        FileTooLarge => TooLarge, "A log or a record has at most 1 MiB. Audit one game at a time.";
        TooManyReceipts => InvalidRequest, "Send at most 1000 `earlier_receipts`. The latest proves the most.";
        NoLogOrRecord => InvalidRequest, "Send either `log`, with any `earlier_receipts`, or `record`.";
        NoEvents => InvalidRequest, "A log has `format` 1 and `events`, a list of objects. Export it again.";
        Unsupported { what: Unsupported } => UnsupportedLog,
            "This log has {what}. Audit it with a newer release of paper-referee.";
        GameNotUnderKind { kind: &'static str } => InvalidRequest,
            "Put the game under `{kind}`, and nothing beside it.";
        TooManyMoves { most: usize } => TooLarge, "A record has at most {most} moves. Send one game at a time.";
        OutOfTurn { seat: Seat, mover: Seat } => InvalidRequest,
            "It is by {seat}, but it was the turn of {mover}. Check it and the answer before it.";
        ReceiptOfUnknownKey { index: usize } => InvalidRequest, "`earlier_receipts[{index}]` is signed with a key that \
            is not among the server's keys. Keep it: if this server gave it to you, the server has dropped a key, and \
            may have changed its history too. Check it against the keys that you saved with it, with `paper-referee \
            audit --jwks`.";
        ReceiptForged { index: usize } => InvalidRequest,
            "`earlier_receipts[{index}]` is damaged or forged. Send it exactly as the server gave it.";
        ReceiptOfOtherGame { index: usize } => InvalidRequest,
            "`earlier_receipts[{index}]` is for another game. Send only this game's receipts.";
    }

    /// What a log has that only a later release knows.
    Unsupported {
        Format => "a later format";
        Event { name: Quoted } => "an event of the unknown type {name}";
        Kind { name: Quoted } => "the unknown kind {name}";
        Version { field: &'static str } => "a later `{field}`";
    }

    /// Where in a submission the cause of a refusal lies.
    LogPlace {
        Log => "In the log";
    }

    /// What is wrong with a log itself.
    LogFault: FaultCode {
        Gap { seq: u32 } => Gap, "Event {seq} is missing or out of place.";
        BrokenLink { seq: u32 } => BrokenChain,
            "Event {seq} does not give its hash, so it or what stood before it was changed.";
        BadSignature => BadSignature, "The receipt is not one that the server signed.";
        ReceiptMismatch { seq: u32, game_id: GameId } => ReceiptMismatch,
            "The receipt is for event {seq} of game {game_id}, and not for this log's end.";
        Rewritten { seq: u32 } => HistoryRewritten,
            "An earlier receipt vouches for an event {seq} that this log does not have.";
        RewrittenUnchecked { seq: u32 } => HistoryRewritten,
            "An earlier receipt vouches for an event {seq} that this log does not have. Its signature was not checked.";
        NotCreated => IllegalEvent, "The log does not start with the game's `created`.";
        NoStart => IllegalEvent, "The log has no start.";
        UnreadableEvent { seq: u32, cause: Message } => IllegalEvent, "Event {seq} cannot be read: {cause}.";
        CutShort => WrongRuling, "The log lacks what must follow its last event.";
        SealMismatch { seat: Seat } => SealMismatch, "The sheet of {seat} does not match its seal.";
        LotMismatch => LotMismatch, "The secret of the lot does not match `lot_seal`.";
        /// The replay gives this a narrower code if the event is a ruling, a lot or a deadline.
        Differs { seq: u32, due: String } => IllegalEvent, "Event {seq} should be {due}.";
        /// The replay gives this a narrower code if the event is a ruling.
        NotAllowed { seq: u32, name: String, cause: Message } => IllegalEvent,
            "The rules do not allow event {seq} (`{name}`) here. {cause}";
    }

    /// Why an event cannot stand where the log has it.
    ReplayRefusal: Code {
        Unprompted => NotAllowedNow, "Nothing before it calls for it.";
        OutageTooLong => NotAllowedNow, "The outage is longer than the time since the last event.";
        Late => NotAllowedNow, "It came after the deadline.";
        NoDeadlinePassed => NotAllowedNow, "No deadline had passed.";
        UnfitStart => InvalidRequest, "Its seat, its versions or its `lot_seal` do not fit the game.";
        Repeat => NotAllowedNow, "It repeats an earlier event.";
    }
}
