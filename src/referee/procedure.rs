//! The dispute procedure: given what is established so far, it says whom to wait for, or gives the result. It is the
//! same for every kind of game.

use serde::Serialize;
use utoipa::ToSchema;

use super::messages::StepMessage;
use crate::base::{Coded, Message, Violation, named};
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
    /// Indexed by the seat that inspects.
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
    /// The player let the deadline pass, which counts as asking to inspect.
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
    /// This seat must inspect or accept.
    Claim(Seat),
    /// This seat's sheet must be opened.
    Sheet(Seat),
    Tracking,
}

#[derive(Clone, Debug)]
pub struct Ruling {
    /// Provisional while `need` is set.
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
    /// What `message` is rendered from.
    #[serde(rename = "params", serialize_with = "crate::base::params::serialize")]
    #[schema(schema_with = crate::base::params::schema)]
    pub(crate) data: Message,
}

impl Step {
    pub(crate) fn note(seat: Option<Seat>, message: StepMessage) -> Self {
        let (code, data) = (message.code(), Message::from(message));
        Self { rule: None, code, seat, message: data.to_string(), data }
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

    /// Whether this sheet must be judged without an inspection, because it may excuse the opponent's missed turn.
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
        // A draw has no winner. Treat a seat with a violation as the winner, so that it loses as a winner who cheated
        // would. Nothing is inspected after a draw.
        let winner = ending.winner.unwrap_or(if self.violated(Seat::Zero) { Seat::Zero } else { Seat::One });
        let loser = winner.other();
        let in_play = matches!(ending.reason, Reason::MissedTurn | Reason::Violation);
        let rule = if in_play { 3 } else { 1 };
        if in_play {
            let message = match ending.reason {
                Reason::MissedTurn if self.holds(loser, Violation::MissedTurn) => {
                    StepMessage::MissedTurn { seat: loser }
                }
                Reason::MissedTurn => StepMessage::MissedTurnExcused { seat: loser },
                _ => StepMessage::RuleBroken { seat: loser },
            };
            ruling.step(5, loser, message);
        }
        if !self.violated(winner) {
            // After an ordinary ending, the loser must inspect or accept even if the winner has no sheet.
            if self.has_sheet[winner] || !in_play {
                self.inspect(loser, rule, ruling)?;
            }
            ruling.step(rule, ending.winner, StepMessage::ResultStands { result: ending });
            return Ok(());
        }
        let passed = StepMessage::WinPasses { from: winner, violations: self.violations(winner), to: loser };
        if !self.violated(loser) {
            ruling.result = GameResult::win(loser, Reason::Violation);
            ruling.step(2, loser, passed);
            if self.has_sheet[loser] {
                self.inspect(winner, 3, ruling)?;
            }
            ruling.step(3, loser, StepMessage::NewResultStands { result: ruling.result });
            return Ok(());
        }
        if self.could_excuse(winner) && !self.opened[winner] {
            return Err(ruling.await_sheet(3, winner));
        }
        if !in_play && self.inspection[winner].is_made() {
            ruling.step(2, loser, passed);
        }
        self.settle_both(ruling)
    }

    /// Records the inspection by `by`, which has found nothing so far, or returns what it still waits for.
    fn inspect(&self, by: Seat, rule: u8, ruling: &mut Ruling) -> Result<(), Need> {
        let owner = by.other();
        match self.inspection[by] {
            _ if !self.inspections => {}
            Inspection::Unused => {
                ruling.step(rule, by, StepMessage::InspectionAwaited { seat: by });
                return Err(Need::Claim(by));
            }
            Inspection::Waived => ruling.step(rule, by, StepMessage::Accepted { seat: by }),
            Inspection::Asked | Inspection::Silent if self.has_sheet[owner] && !self.opened[owner] => {
                return Err(ruling.await_sheet(rule, owner));
            }
            Inspection::Asked | Inspection::Silent => {
                ruling.step(rule, owner, StepMessage::NothingFound { seat: owner });
            }
        }
        Ok(())
    }

    fn settle_both(&self, ruling: &mut Ruling) -> Result<(), Need> {
        let [one, other] = Seat::BOTH;
        let (by_one, by_other) = (self.violations(one), self.violations(other));
        ruling.step(4, None, StepMessage::BothViolated { one, by_one, other, by_other });
        ruling.result = GameResult::void(Reason::Violation);
        if self.inspections && self.cross_checks {
            if self.tracking.0.contains(&Tracked::Due) {
                ruling.step(4, None, StepMessage::TrackingAwaited);
                return Err(Need::Tracking);
            }
            for (seat, tracked) in self.tracking.iter() {
                let message = match tracked {
                    Tracked::Right => StepMessage::TrackingRight { seat },
                    Tracked::Wrong => StepMessage::TrackingWrong { seat },
                    Tracked::Due | Tracked::Missing => StepMessage::TrackingMissing { seat },
                };
                ruling.step(4, seat, message);
            }
            let wins =
                |&seat: &Seat| self.tracking[seat] == Tracked::Right && self.tracking[seat.other()] == Tracked::Wrong;
            if let Some(winner) = Seat::BOTH.into_iter().find(wins) {
                ruling.result = GameResult::win(winner, Reason::CrossCheck);
                ruling.step(4, winner, StepMessage::CrossCheckWon { seat: winner });
                return Ok(());
            }
            ruling.result = GameResult::void(Reason::CrossCheck);
        }
        ruling.step(4, None, StepMessage::Void);
        Ok(())
    }

    fn violations(&self, seat: Seat) -> Vec<Violation> {
        Violation::ALL.iter().copied().filter(|&code| self.holds(seat, code)).collect()
    }
}

impl Ruling {
    fn step(&mut self, rule: u8, seat: impl Into<Option<Seat>>, message: StepMessage) {
        self.steps.push(Step { rule: Some(rule), ..Step::note(seat.into(), message) });
    }

    fn await_sheet(&mut self, rule: u8, owner: Seat) -> Need {
        self.step(rule, owner, StepMessage::SheetAwaited { seat: owner });
        Need::Sheet(owner)
    }
}
