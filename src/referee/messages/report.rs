//! The words of an audit's report for people.

use super::FaultCode;
use crate::base::{GameId, Message, MoveNumber, Violation, messages, named};
use crate::games::{GameResult, Seat};
use crate::referee::Mode;

named! {
    /// `violated` with any finding, else `unverified` if the seat's sheet or the log could not be judged, else `clean`.
    Verdict {
        Clean = "clean",
        Violated = "violated",
        Unverified = "unverified",
    }
}

messages! {
    /// One line of the report.
    ReportLine {
        Title { id: GameId, kind: &'static str, mode: Mode, events: usize } =>
            "Game {id}: {kind}, {mode}, {events} events.";
        OfRecord => "Record of a game played elsewhere.";
        NotIntact => "The log is NOT intact.";
        Signed => "The log is intact, and its signature is valid.";
        Unchecked => "The log is intact, but its signature was not checked.";
        UncheckedWarning => "Warning: without a checked signature, anyone could have written this log. Blame nobody \
            until it has been checked against the keys of the server that it came from.";
        Faults => "Faults in the log";
        Fault { code: FaultCode, seq: u32, message: Message } => "{code}, event {seq}: {message}";
        Sheet { seat: Seat } => "Sheet of {seat}";
        Findings => "Findings";
        Finding { seat: Seat, code: Violation, message: Message } => "{seat}, {code}: {message}";
        FindingAtEvent { seat: Seat, code: Violation, seq: u32, message: Message } =>
            "{seat}, {code}, event {seq}: {message}";
        FindingAtMove { seat: Seat, code: Violation, number: MoveNumber, message: Message } =>
            "{seat}, {code}, {number}: {message}";
        Ruling => "Ruling";
        Step { rule: u8, message: Message } => "step {rule}: {message}";
        Note { message: Message } => "note: {message}";
        Verdict { seat: Seat, verdict: Verdict } => "{seat:#}: {verdict}";
        VerdictWithReason { seat: Seat, verdict: Verdict, reason: UnverifiedReason } =>
            "{seat:#}: {verdict}, because {reason}";
        FinalResult { result: GameResult } => "Result: {result}";
        ProvisionalResult { result: GameResult } => "Provisional result: {result}";
        NoResult => "No result.";
        NoResultFollows => "No result follows from this log.";
        NoResultYet => "No result yet: the game is unfinished.";
    }

    /// What keeps a seat with no finding from being called clean. Each is a clause that follows "because".
    #[derive(Copy, PartialEq, Eq)]
    UnverifiedReason {
        SheetNotOpen => "the sheet is not open";
        SheetMissing => "the sheet was opened, but is missing from this log or does not match its seal";
        SheetNotGiven => "no sheet was given";
        WordNotKnown => "our lexicon does not know the word as a noun";
        LogNotFollowed => "the log has a fault, and could not be judged to its end";
    }
}

impl UnverifiedReason {
    pub fn cause(self) -> Message {
        self.into()
    }
}
