//! The words of an audit's report for people.

use super::FaultCode;
use crate::base::{GameId, Message, MoveNumber, Violation, WireName, messages, named};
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
        Title { id: GameId, kind: WireName, mode: Mode, events: usize };
        OfRecord;
        NotIntact;
        Signed;
        Unchecked;
        UncheckedWarning;
        Faults;
        Fault { code: FaultCode, seq: u32, message: Message };
        Sheet { seat: Seat };
        Findings;
        Finding { seat: Seat, code: Violation, message: Message };
        FindingAtEvent { seat: Seat, code: Violation, seq: u32, message: Message };
        FindingAtMove { seat: Seat, code: Violation, number: MoveNumber, message: Message };
        Ruling;
        Step { rule: u8, message: Message };
        Note { message: Message };
        Verdict { seat: Seat, verdict: Verdict };
        VerdictWithReason { seat: Seat, verdict: Verdict, reason: UnverifiedReason };
        FinalResult { result: GameResult };
        ProvisionalResult { result: GameResult };
        NoResult;
        NoResultFollows;
        NoResultYet;
    }

    /// What keeps a seat with no finding from being called clean. Each is a clause that follows "because".
    #[derive(Copy, PartialEq, Eq)]
    UnverifiedReason {
        SheetNotOpen;
        SheetMissing;
        SheetNotGiven;
        WordNotKnown;
        LogNotFollowed;
    }
}

impl UnverifiedReason {
    pub fn cause(self) -> Message {
        self.into()
    }
}
