//! Judging a sheet against the answers given from it. Inspections, audits of logs and audits of records all use this.

use serde::Serialize;
use utoipa::ToSchema;

use super::messages::FindingMessage;
use super::procedure::Established;
use super::state::Play;
use crate::base::{Flaw, Message, Violation};
use crate::games::{Game, Reading, Ruleset, Seat};

/// A proven violation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Finding {
    pub seat: Seat,
    pub code: Violation,
    /// In a log: the event that shows it. For a false answer, the one that holds the answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seq: Option<u32>,
    /// In a record: the move that shows it, from 1.
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    pub move_number: Option<u32>,
    /// The cells concerned, if any.
    pub cells: Vec<String>,
    /// The places of a word that are concerned, from 1.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub positions: Vec<u8>,
    pub message: String,
    /// What `message` is rendered from.
    #[serde(rename = "params", serialize_with = "crate::base::params::serialize")]
    #[schema(schema_with = crate::base::params::schema)]
    pub(crate) data: Message,
}

/// A flaw, with the seat that is responsible for it. `place` is the `seq` or the record's move number where it shows.
#[derive(Clone, Debug)]
pub struct Proof {
    pub seat: Seat,
    pub place: Option<u32>,
    pub flaw: Flaw,
}

impl Proof {
    pub fn into_finding(self, in_record: bool) -> Finding {
        let Flaw { code, cells, positions, message, data } = self.flaw;
        let (seq, move_number) = if in_record { (None, self.place) } else { (self.place, None) };
        Finding { seat: self.seat, code, seq, move_number, cells, positions, message, data }
    }
}

/// A violation for which no sheet gives the details.
impl From<Established> for Proof {
    fn from(Established { seat, code, place }: Established) -> Self {
        let message = match code {
            Violation::MissedTurn => FindingMessage::MissedTurn { seat },
            Violation::Peeking => FindingMessage::Peeking { seat },
            Violation::SheetWithheld => FindingMessage::SheetWithheld { seat },
            Violation::SheetAltered => FindingMessage::SheetAltered { seat },
            Violation::ImpossibleAnswers => FindingMessage::ImpossibleAnswers { seat },
            _ => FindingMessage::SheetNotInLog { seat },
        };
        Self { seat, place, flaw: Flaw::new(code, message) }
    }
}

/// Whether this violation can be found only by looking at the sheet.
pub const fn rests_on_sheet(code: Violation) -> bool {
    use Violation::{ImpossibleAnswers, MissedTurn, Peeking, SheetAltered, SheetWithheld};
    !matches!(code, MissedTurn | Peeking | SheetWithheld | SheetAltered | ImpossibleAnswers)
}

/// Everything that is wrong with the sheet of `owner`, its announcement, and the answers given from it.
pub fn judge<G: Game>(
    ruleset: &Ruleset<G::Rules>,
    play: &Play<G>,
    owner: Seat,
    reading: &Reading<G::Sheet>,
) -> Vec<Proof> {
    let proof = |place, flaw| Proof { seat: owner, place, flaw };
    let mut proofs: Vec<Proof> = reading.flaws.iter().map(|flaw| proof(None, flaw.clone())).collect();
    let (Some(sheet), Ok(mut board)) = (&reading.sheet, G::start(&ruleset.rules, &play.patterns, play.first)) else {
        return proofs;
    };
    let misannounced =
        play.patterns[owner].as_ref().and_then(|pattern| G::check_pattern(&ruleset.rules, sheet, pattern));
    proofs.extend(misannounced.map(|flaw| proof(None, flaw)));
    for turn in play.turns.iter().filter(|turn| turn.seat != owner) {
        let Some(given) = &turn.answer else { break };
        let truth = G::truth(sheet, &board, turn.seat, &turn.play);
        if *given != truth {
            proofs.push(proof(Some(turn.place), G::describe_lie(&board, turn.seat, &turn.play, given, &truth)));
        }
        if G::mark(&mut board, turn.seat, &turn.play, given).is_err() {
            break;
        }
    }
    proofs
}

/// Whether the opponent's sheet shows that `late` had already won. That excuses a missed turn under every version of
/// the rules.
pub fn denied_a_win<G: Game>(play: &Play<G>, late: Seat, others: &Reading<G::Sheet>) -> bool {
    others.sheet.as_ref().is_some_and(|sheet| G::uncovered(sheet, &play.board, late))
}
