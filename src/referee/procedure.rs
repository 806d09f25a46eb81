//! The dispute procedure: from what is established so far, whom to wait for or the result. It knows no game.

use serde::Serialize;
use utoipa::ToSchema;

use crate::base::{Violation, named};
use crate::games::{BySeat, GameResult, Reason, Seat};

/// What has been done and proven in one game.
#[derive(Clone, Debug, Default)]
pub struct Case {
    /// Sheets can be inspected, as in a paper game.
    pub inspections: bool,
    /// Players keep tracking sheets.
    pub cross_checks: bool,
    pub has_sheet: BySeat<bool>,
    /// How play ended.
    pub ending: Option<GameResult>,
    pub established: Vec<Established>,
    /// By the seat that inspects.
    pub inspection: BySeat<Inspection>,
    pub opened: BySeat<bool>,
    pub tracking: BySeat<Tracked>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Established {
    pub seat: Seat,
    pub code: Violation,
    /// The `seq` of the event, or the number of the record's move, if it has one.
    pub place: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Inspection {
    #[default]
    Unused,
    Asked,
    /// The time passed, which counts as asking.
    Silent,
    Waived,
}

impl Inspection {
    pub const fn is_made(self) -> bool {
        matches!(self, Self::Asked | Self::Silent)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tracked {
    #[default]
    Due,
    Right,
    Wrong,
    Missing,
}

/// What the procedure needs next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// This seat inspects or accepts.
    Claim(Seat),
    /// This seat's sheet is opened.
    Sheet(Seat),
    Tracking,
}

#[derive(Clone, Debug)]
pub struct Ruling {
    /// Provisional while something is needed.
    pub result: GameResult,
    pub need: Option<Need>,
    pub steps: Vec<Step>,
}

named! {
    /// What happened in one step of a ruling.
    StepCode {
        ViolationInPlay = "violation_in_play",
        InspectionAwaited = "inspection_awaited",
        SheetAwaited = "sheet_awaited",
        Accepted = "accepted",
        NothingFound = "nothing_found",
        ResultStands = "result_stands",
        WinPasses = "win_passes",
        BothViolated = "both_violated",
        TrackingAwaited = "tracking_awaited",
        TrackingRight = "tracking_right",
        TrackingWrong = "tracking_wrong",
        TrackingMissing = "tracking_missing",
        CrossCheckWon = "cross_check_won",
        Void = "void",
        WordNotKnown = "word_not_known",
        MoveRepeated = "move_repeated",
        MovesIgnored = "moves_ignored",
        SearchUndecided = "search_undecided",
        PeekingUndecided = "peeking_undecided",
        ShownLetter = "shown_letter",
        Convention = "convention",
    }
}

/// One step of a ruling, or a note.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Step {
    /// The step of the dispute procedure, 1 to 5. A note has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<u8>,
    pub code: StepCode,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seat: Option<Seat>,
    pub message: String,
}

impl Step {
    pub(crate) fn note(code: StepCode, seat: Option<Seat>, message: String) -> Self {
        Self { rule: None, code, seat, message }
    }
}

impl Case {
    pub fn violated(&self, seat: Seat) -> bool {
        self.established.iter().any(|found| found.seat == seat)
    }

    /// Whether the seat has a violation other than a missed turn.
    pub fn cheated(&self, seat: Seat) -> bool {
        self.established.iter().any(|found| found.seat == seat && found.code != Violation::MissedTurn)
    }

    pub fn holds(&self, seat: Seat, code: Violation) -> bool {
        self.established.iter().any(|found| found.seat == seat && found.code == code)
    }

    /// Whether the sheet of `owner` is to be judged, once it is open.
    pub fn is_asked_for(&self, owner: Seat) -> bool {
        self.inspection[owner.other()].is_made() || self.could_excuse(owner)
    }

    /// Step 4 comes with no inspection, yet this sheet may show that the other's only violation does not count.
    fn could_excuse(&self, owner: Seat) -> bool {
        let late = owner.other();
        let only_late = self.established.iter().all(|found| found.seat == owner || found.code == Violation::MissedTurn);
        let inspectable = self.inspections && self.has_sheet[owner] && self.inspection[late] != Inspection::Waived;
        inspectable && self.violated(owner) && self.violated(late) && only_late
    }

    /// Where the procedure stands, once play has ended.
    pub fn rule(&self) -> Option<Ruling> {
        let mut ruling = Ruling { result: self.ending?, need: None, steps: Vec::new() };
        ruling.need = self.proceed(&mut ruling).err();
        Some(ruling)
    }

    fn proceed(&self, ruling: &mut Ruling) -> Result<(), Need> {
        let ending = ruling.result;
        // After a draw nothing is inspected, and a lone violator loses like a winner who cheated.
        let winner = ending.winner.unwrap_or(if self.violated(Seat::Zero) { Seat::Zero } else { Seat::One });
        let loser = winner.other();
        let in_play = matches!(ending.reason, Reason::MissedTurn | Reason::Violation);
        let rule = if in_play { 3 } else { 1 };
        if in_play {
            let how =
                if ending.reason == Reason::MissedTurn { "missed a turn" } else { "was shown to have broken a rule" };
            let excused = ending.reason == Reason::MissedTurn && !self.holds(loser, Violation::MissedTurn);
            let excuse = if excused { " It does not count, as the other player broke the rules." } else { "" };
            let message = format!("Seat {loser} {how}, which ended the game.{excuse}");
            ruling.step(5, StepCode::ViolationInPlay, loser, message);
        }
        if !self.violated(winner) {
            // The loser of an ordinary ending is always waited for, even with no sheet to look at.
            if self.has_sheet[winner] || !in_play {
                self.inspect(loser, rule, ruling)?;
            }
            ruling.step(rule, StepCode::ResultStands, ending.winner, format!("The result stands: {ending}."));
            return Ok(());
        }
        let passed =
            format!("Seat {winner} broke the rules ({}), so the win passes to seat {loser}.", self.codes(winner));
        if !self.violated(loser) {
            ruling.result = GameResult::win(loser, Reason::Violation);
            ruling.step(2, StepCode::WinPasses, loser, passed);
            if self.has_sheet[loser] {
                self.inspect(winner, 3, ruling)?;
            }
            ruling.step(3, StepCode::ResultStands, loser, format!("The new result stands: {}.", ruling.result));
            return Ok(());
        }
        if self.could_excuse(winner) && !self.opened[winner] {
            return Err(ruling.await_sheet(3, winner));
        }
        if !in_play && self.inspection[winner].is_made() {
            ruling.step(2, StepCode::WinPasses, loser, passed);
        }
        self.settle_both(ruling)
    }

    /// An inspection that has found nothing so far.
    fn inspect(&self, by: Seat, rule: u8, ruling: &mut Ruling) -> Result<(), Need> {
        let owner = by.other();
        match self.inspection[by] {
            _ if !self.inspections => {}
            Inspection::Unused => {
                ruling.step(rule, StepCode::InspectionAwaited, by, format!("Seat {by} may inspect, or accept."));
                return Err(Need::Claim(by));
            }
            Inspection::Waived => {
                ruling.step(rule, StepCode::Accepted, by, format!("Seat {by} accepted without inspecting."))
            }
            Inspection::Asked | Inspection::Silent if self.has_sheet[owner] && !self.opened[owner] => {
                return Err(ruling.await_sheet(rule, owner));
            }
            Inspection::Asked | Inspection::Silent => {
                ruling.step(rule, StepCode::NothingFound, owner, format!("Nothing was found against seat {owner}."));
            }
        }
        Ok(())
    }

    fn settle_both(&self, ruling: &mut Ruling) -> Result<(), Need> {
        let both = format!(
            "Both broke the rules: seat 0 ({}) and seat 1 ({}).",
            self.codes(Seat::Zero),
            self.codes(Seat::One)
        );
        ruling.step(4, StepCode::BothViolated, None, both);
        ruling.result = GameResult::void(Reason::Violation);
        if self.inspections && self.cross_checks {
            if self.tracking.0.contains(&Tracked::Due) {
                ruling.step(4, StepCode::TrackingAwaited, None, "Each hands in a tracking sheet.".to_owned());
                return Err(Need::Tracking);
            }
            for (seat, tracked) in self.tracking.iter() {
                let (code, fact) = match tracked {
                    Tracked::Right => (StepCode::TrackingRight, "matches the answers given"),
                    Tracked::Wrong => (StepCode::TrackingWrong, "differs from the answers given"),
                    Tracked::Due | Tracked::Missing => (StepCode::TrackingMissing, "was not handed in"),
                };
                ruling.step(4, code, seat, format!("The tracking sheet of seat {seat} {fact}."));
            }
            let wins =
                |&seat: &Seat| self.tracking[seat] == Tracked::Right && self.tracking[seat.other()] == Tracked::Wrong;
            if let Some(winner) = Seat::BOTH.into_iter().find(wins) {
                ruling.result = GameResult::win(winner, Reason::CrossCheck);
                ruling.step(
                    4,
                    StepCode::CrossCheckWon,
                    winner,
                    format!("Seat {winner} kept the true record, and wins."),
                );
                return Ok(());
            }
            ruling.result = GameResult::void(Reason::CrossCheck);
        }
        ruling.step(4, StepCode::Void, None, "The game is void, and both have lost.".to_owned());
        Ok(())
    }

    fn codes(&self, seat: Seat) -> String {
        let held = Violation::ALL.iter().filter(|&&code| self.holds(seat, code));
        held.map(|code| code.as_str()).collect::<Vec<_>>().join(", ")
    }
}

impl Ruling {
    fn step(&mut self, rule: u8, code: StepCode, seat: impl Into<Option<Seat>>, message: String) {
        self.steps.push(Step { rule: Some(rule), code, seat: seat.into(), message });
    }

    fn await_sheet(&mut self, rule: u8, owner: Seat) -> Need {
        self.step(rule, StepCode::SheetAwaited, owner, format!("Seat {owner} must open its sheet."));
        Need::Sheet(owner)
    }
}
