//! The findings against a player, and the steps of a ruling.

use crate::base::{Message, MoveNumber, Violation, messages};
use crate::games::{GameResult, Seat};
use crate::referee::StepCode;

messages! {
    /// A violation for which no sheet gives the details.
    FindingMessage {
        MissedTurn { seat: Seat };
        Peeking { seat: Seat };
        SheetWithheld { seat: Seat };
        SheetAltered { seat: Seat };
        ImpossibleAnswers { seat: Seat };
        SheetNotInLog { seat: Seat };
    }

    /// A step of a ruling, or a note beside it.
    StepMessage: StepCode {
        MissedTurn { seat: Seat } => ViolationInPlay;
        MissedTurnExcused { seat: Seat } => ViolationInPlay;
        RuleBroken { seat: Seat } => ViolationInPlay;
        InspectionAwaited { seat: Seat } => InspectionAwaited;
        SheetAwaited { seat: Seat } => SheetAwaited;
        Accepted { seat: Seat } => Accepted;
        NothingFound { seat: Seat } => NothingFound;
        ResultStands { result: GameResult } => ResultStands;
        NewResultStands { result: GameResult } => ResultStands;
        WinPasses { from: Seat, violations: Vec<Violation>, to: Seat } => WinPasses;
        BothViolated { one: Seat, by_one: Vec<Violation>, other: Seat, by_other: Vec<Violation> } => BothViolated;
        TrackingAwaited => TrackingAwaited;
        TrackingRight { seat: Seat } => TrackingRight;
        TrackingWrong { seat: Seat } => TrackingWrong;
        TrackingMissing { seat: Seat } => TrackingMissing;
        CrossCheckWon { seat: Seat } => CrossCheckWon;
        Void => Void;
        MoveRepeated { number: MoveNumber } => MoveRepeated;
        MovesIgnored { last: MoveNumber } => MovesIgnored;
        SearchUndecided { seat: Seat } => SearchUndecided;
        PeekingUndecided { seat: Seat } => PeekingUndecided;
        ShownLetter { number: MoveNumber, letter: char } => ShownLetter;
        /// The game words this note itself.
        WordNotKnown { note: Message } => WordNotKnown;
        /// The game words this note itself.
        Convention { note: Message } => Convention;
    }
}
