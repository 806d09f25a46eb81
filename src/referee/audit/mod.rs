//! The audit of a log or a record. It trusts nothing but what it is given.

mod chain;
mod log;
mod record;
mod replay;
mod report;
mod submission;
mod verdict;

use serde::Serialize;
use utoipa::ToSchema;

use super::judge::Proof;
pub use super::messages::{FaultCode, Verdict};
use super::messages::{LogFault, UnverifiedReason};
use super::receipt::Head;
use super::{Contest, Finding, Step};
use crate::base::{Coded, Locale, Message, Translate, named};
use crate::games::{BySeat, Game, GameResult, Seat, Sketch};
pub use log::{Log, OpenSheet, opened_seat};
pub use record::judge_record;
pub use submission::Submission;

named! {
    /// Whether the server's receipt vouches for the log. `unchecked`: there is none, or its key is not known.
    Signature {
        Valid = "valid",
        Invalid = "invalid",
        Unchecked = "unchecked",
    }
}

/// Something that the server did wrong, or that was changed in the log afterwards.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Fault {
    pub code: FaultCode,
    /// The event where it shows.
    pub seq: u32,
    pub message: String,
    /// What `message` is rendered from.
    #[serde(rename = "params", serialize_with = "crate::base::params::serialize")]
    #[schema(schema_with = crate::base::params::schema)]
    pub(crate) data: Message,
}

impl Fault {
    fn new(seq: u32, fault: LogFault) -> Self {
        Self::with_code(fault.code(), seq, fault)
    }

    pub(crate) fn with_code(code: FaultCode, seq: u32, message: impl Into<Message>) -> Self {
        let data = message.into();
        Self { code, seq, message: data.to_string(), data }
    }
}

/// Was this seat honest, in one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct SeatVerdict {
    pub seat: Seat,
    pub verdict: Verdict,
    /// Why the verdict is `unverified`.
    #[serde(skip)]
    pub(crate) doubt: Option<UnverifiedReason>,
}

/// The verdict on a log or a record. Its `Display` is a report for people.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Audit {
    /// There is no fault.
    pub intact: bool,
    pub signature: Signature,
    /// The game cannot go on, so this is the last word.
    #[serde(rename = "final")]
    pub is_final: bool,
    /// What is wrong with the log itself.
    pub faults: Vec<Fault>,
    pub seats: Vec<SeatVerdict>,
    /// What the players are proven to have done wrong.
    pub findings: Vec<Finding>,
    /// How the result follows, and notes.
    pub steps: Vec<Step>,
    /// By the procedure as the players used it. Absent until play has ended.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<GameResult>,
    /// It is of a record, which nobody signs.
    #[serde(skip)]
    pub of_record: bool,
    /// Which game this is, for the report.
    #[serde(skip)]
    title: Option<Message>,
    #[serde(skip)]
    drawings: Vec<FinalSheet>,
    /// The language of its messages, and of the report.
    #[serde(skip)]
    locale: Locale,
    /// Absent for a record.
    #[serde(skip)]
    pub(crate) log: Option<LogOutline>,
    /// What the replayed game counts as, if it is rated.
    #[serde(skip)]
    pub(crate) contest: Option<Contest>,
}

/// What a log is compared with a server's archive by.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LogOutline {
    pub head: Head,
    /// The seats whose sheets the log opens, but does not come with.
    pub missing_sheets: Vec<Seat>,
}

/// One seat's sheet at the end, as text and for a picture.
#[derive(Clone, Debug, PartialEq, Eq)]
struct FinalSheet {
    seat: Seat,
    lines: Vec<Message>,
    sketch: Option<Sketch>,
}

impl Translate for Audit {
    fn translate(&mut self, locale: Locale) {
        self.locale = locale;
        self.faults.iter_mut().for_each(|fault| fault.message = fault.data.render(&locale));
        self.findings.iter_mut().for_each(|finding| finding.message = finding.data.render(&locale));
        self.steps.iter_mut().for_each(|step| step.message = step.data.render(&locale));
    }
}

impl Audit {
    pub(crate) fn sketches(&self) -> impl Iterator<Item = (Seat, &Sketch)> {
        self.drawings.iter().filter_map(|drawing| Some((drawing.seat, drawing.sketch.as_ref()?)))
    }

    /// For faults that show only against something outside the log, such as the server's archive.
    pub(crate) fn add_faults(&mut self, faults: impl IntoIterator<Item = Fault>) {
        for fault in faults {
            if !self.faults.contains(&fault) {
                self.faults.push(fault);
            }
        }
        self.intact = self.faults.is_empty();
    }

    /// An audit with no fault, no ruling and no signature.
    fn of_proofs(proofs: Vec<Proof>, doubts: BySeat<Option<UnverifiedReason>>, of_record: bool) -> Self {
        let verdict = |seat| match doubts[seat] {
            _ if proofs.iter().any(|proof| proof.seat == seat) => {
                SeatVerdict { seat, verdict: Verdict::Violated, doubt: None }
            }
            None => SeatVerdict { seat, verdict: Verdict::Clean, doubt: None },
            doubt => SeatVerdict { seat, verdict: Verdict::Unverified, doubt },
        };
        Self {
            intact: true,
            signature: Signature::Unchecked,
            is_final: false,
            faults: Vec::new(),
            seats: Seat::BOTH.map(verdict).into(),
            findings: proofs.into_iter().map(|proof| proof.into_finding(of_record)).collect(),
            steps: Vec::new(),
            result: None,
            of_record,
            title: None,
            drawings: Vec::new(),
            locale: Locale::English,
            log: None,
            contest: None,
        }
    }
}

fn draw<G: Game>(board: &G::Board, owner: Seat, sheet: Option<&G::Sheet>, proofs: &[Proof]) -> FinalSheet {
    let flaws: Vec<_> = proofs.iter().filter(|proof| proof.seat == owner).map(|proof| &proof.flaw).collect();
    FinalSheet { seat: owner, lines: G::draw(sheet, board, owner, &flaws), sketch: G::sketch(sheet, board, owner) }
}
