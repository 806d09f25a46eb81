//! The findings against a player, and the steps of a ruling.

use crate::base::{Message, MoveNumber, Violation, messages};
use crate::games::{GameResult, Seat};
use crate::referee::StepCode;

messages! {
    /// A violation for which no sheet gives the details.
    FindingMessage {
        MissedTurn { seat: Seat } => "{seat:#} let the time for a move or an answer run out.";
        Peeking { seat: Seat } => "{seat:#} saw the other player's sheet.";
        SheetWithheld { seat: Seat } => "{seat:#} was asked to open its sheet, and did not.";
        SheetAltered { seat: Seat } => "The sheet of {seat} is not the one it had at the start.";
        ImpossibleAnswers { seat: Seat } =>
            "No legal sheet fits all the answers that {seat} gave, so they cannot all be fair.";
        SheetNotInLog { seat: Seat } =>
            "This was found when the sheet of {seat} was inspected. The sheet is not in this log.";
    }

    /// A step of a ruling, or a note beside it.
    StepMessage: StepCode {
        MissedTurn { seat: Seat } => ViolationInPlay, "{seat:#} missed a turn, which ended the game.";
        MissedTurnExcused { seat: Seat } => ViolationInPlay,
            "{seat:#} missed a turn, which ended the game. It does not count, as the other player broke the rules.";
        RuleBroken { seat: Seat } => ViolationInPlay, "{seat:#} was shown to have broken a rule, which ended the game.";
        InspectionAwaited { seat: Seat } => InspectionAwaited, "{seat:#} may inspect, or accept.";
        SheetAwaited { seat: Seat } => SheetAwaited, "{seat:#} must open its sheet.";
        Accepted { seat: Seat } => Accepted, "{seat:#} accepted without inspecting.";
        NothingFound { seat: Seat } => NothingFound, "Nothing was found against {seat}.";
        ResultStands { result: GameResult } => ResultStands, "The result stands: {result}.";
        NewResultStands { result: GameResult } => ResultStands, "The new result stands: {result}.";
        WinPasses { from: Seat, violations: Vec<Violation>, to: Seat } => WinPasses,
            "{from:#} broke the rules ({violations}), so the win passes to {to}.";
        BothViolated { one: Seat, by_one: Vec<Violation>, other: Seat, by_other: Vec<Violation> } => BothViolated,
            "Both broke the rules: {one} ({by_one}) and {other} ({by_other}).";
        TrackingAwaited => TrackingAwaited, "Each hands in a tracking sheet.";
        TrackingRight { seat: Seat } => TrackingRight, "The tracking sheet of {seat} matches the answers given.";
        TrackingWrong { seat: Seat } => TrackingWrong, "The tracking sheet of {seat} differs from the answers given.";
        TrackingMissing { seat: Seat } => TrackingMissing, "The tracking sheet of {seat} was not handed in.";
        CrossCheckWon { seat: Seat } => CrossCheckWon, "{seat:#} kept the true record, and wins.";
        Void => Void, "The game is void, and both have lost.";
        MoveRepeated { number: MoveNumber } => MoveRepeated,
            "{number:#} repeats an earlier one, and counts for nothing.";
        MovesIgnored { last: MoveNumber } => MovesIgnored,
            "The game ended with {last}, so the moves after it are ignored.";
        SearchUndecided { seat: Seat } => SearchUndecided,
            "The search for a sheet that fits the answers of {seat} ran out, which proves nothing.";
        PeekingUndecided { seat: Seat } => PeekingUndecided, "A claim that {seat} peeked is undecided.";
        ShownLetter { number: MoveNumber, letter: char } => ShownLetter, "{number:#} got a \"no\" for the letter \
            {letter}, which was shown from the start. It was not counted as a miss.";
        /// The game words this note itself.
        WordNotKnown { note: Message } => WordNotKnown, "{note}";
        /// The game words this note itself.
        Convention { note: Message } => Convention, "{note}";
    }
}
