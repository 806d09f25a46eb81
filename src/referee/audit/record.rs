//! Judges a game played elsewhere, as if both players used every right that the procedure gives them.

use super::{Audit, UnverifiedReason, draw};
use crate::base::{MoveNumber, Refusal, Violation};
use crate::games::{
    BySeat, Game, GameResult, Next, Reading, Reason, Recorded, RecordedSeat, Ruleset, Search, Seat, Transcript,
    Transcripts,
};
use crate::referee::judge::{self, Proof, judge};
use crate::referee::messages::{AuditRefusal, StepMessage};
use crate::referee::procedure::{Case, Established, Inspection, Tracked};
use crate::referee::state::{Play, Turn};
use crate::referee::{SEARCH_STEPS, Step};

/// About five times the length of the longest game in which no move is repeated.
const MOST_MOVES: usize = 1000;

/// People play by different conventions, such as whether е and ё are one letter. This judges the record under ours. If
/// the answers do not fit that, it uses the first other convention that the moves allow and the answers fit, or else
/// ours.
pub fn judge_record<G: Game>(record: G::Record) -> Result<Audit, Refusal> {
    let Transcripts { ours, others } = G::transcribe(record)?;
    let fits = |audit: &Audit| !audit.findings.iter().any(|finding| depends_on_convention(finding.code));
    let is_ruled_out = ours.is_ruled_out;
    let ours = judge_transcript(ours);
    if !is_ruled_out && ours.as_ref().is_ok_and(fits) {
        return ours;
    }
    let possible = others.into_iter().filter(|transcript| !transcript.is_ruled_out);
    possible.filter_map(|transcript| judge_transcript(transcript).ok()).find(fits).map_or(ours, Ok)
}

const fn depends_on_convention(code: Violation) -> bool {
    matches!(code, Violation::FalseAnswer | Violation::WrongPattern | Violation::ImpossibleAnswers)
}

fn judge_transcript<G: Game>(transcript: Transcript<G>) -> Result<Audit, Refusal> {
    let Transcript { rules, players, first, moves, convention, .. } = transcript;
    if moves.len() > MOST_MOVES {
        return Err(AuditRefusal::TooManyMoves { most: MOST_MOVES }.into());
    }
    G::check_rules(&rules)?;
    let ruleset = Ruleset::of_record(rules);
    let [zero, one] =
        Seat::BOTH.map(|seat| read::<G>(&ruleset, &players[seat].path, "sheet", players[seat].sheet.as_deref()));
    let readings = BySeat([zero?, one?]);
    let sheet = |seat: Seat| readings[seat].as_ref().and_then(|reading| reading.sheet.as_ref());
    let patterns = BySeat::from_fn(|seat| players[seat].pattern.clone().or_else(|| G::pattern(&rules, sheet(seat)?)));

    let mut notes = Vec::from_iter(convention.map(|note| Step::note(None, StepMessage::Convention { note })));
    let mut play = Play::start(&rules, patterns, first)?;
    let missed = play_through(&mut play, moves, BySeat::from_fn(sheet), &mut notes)?;

    let mut proofs = Vec::new();
    for (seat, witness) in players.iter() {
        let reading = readings[seat].as_ref();
        let at_start = read::<G>(&ruleset, &witness.path, "sheet_at_start", witness.sheet_at_start.as_deref())?;
        let altered = reading.zip(at_start).is_some_and(|(now, at_start)| now.essence != at_start.essence);
        let impossible = witness.owns_sheet && reading.is_none() && is_impossible(&ruleset, &play, seat, &mut notes);
        let denied_a_win = |others| judge::denied_a_win(&play, seat, others);
        let excused = players[seat.other()].withheld || readings[seat.other()].as_ref().is_some_and(denied_a_win);
        let late = missed.filter(|&(late, _)| late == seat && !excused).map(|(_, number)| number);

        proofs.extend(reading.map(|reading| judge(&ruleset, &play, seat, reading)).unwrap_or_default());
        let others = [
            (altered, Violation::SheetAltered, None),
            (impossible, Violation::ImpossibleAnswers, None),
            (witness.withheld, Violation::SheetWithheld, None),
            (witness.peeked, Violation::Peeking, None),
            (late.is_some(), Violation::MissedTurn, late),
        ];
        let holding = others.into_iter().filter(|(holds, ..)| *holds);
        proofs.extend(holding.map(|(_, code, place)| Proof::from(Established { seat, code, place })));
        let note = reading.and_then(|reading| reading.note.clone());
        notes.extend(note.map(|note| Step::note(Some(seat), StepMessage::WordNotKnown { note })));
    }

    let (result, steps) =
        case(&players, &play, missed, &proofs).rule().map(|ruling| (ruling.result, ruling.steps)).unzip();
    let owners = Seat::BOTH.into_iter().filter(|&seat| players[seat].owns_sheet);
    let drawings = owners.map(|owner| draw::<G>(&play.board, owner, sheet(owner), &proofs)).collect();
    let doubts = BySeat::from_fn(|seat| match &readings[seat] {
        Some(reading) => reading.note.as_ref().map(|_| UnverifiedReason::WordNotKnown),
        None => players[seat].owns_sheet.then_some(UnverifiedReason::SheetNotGiven),
    });
    let steps = steps.into_iter().flatten().chain(notes).collect();
    Ok(Audit { is_final: result.is_some(), result, steps, drawings, ..Audit::of_proofs(proofs, doubts, true) })
}

/// Reads one sheet of a record. If it is unreadable, the record is refused and no player is blamed, because the mistake
/// may be that of whoever typed it up.
fn read<G: Game>(
    ruleset: &Ruleset<G::Rules>,
    path: &str,
    field: &str,
    text: Option<&str>,
) -> Result<Option<Reading<G::Sheet>>, Refusal> {
    let reading = text.map(|text| G::read(ruleset, text));
    match reading.iter().flat_map(|reading| &reading.flaws).find(|flaw| flaw.code == Violation::UnreadableSheet) {
        Some(flaw) => Err(Refusal::unreadable_field(format!("{path}{field}"), flaw.data.clone())),
        None => Ok(reading),
    }
}

/// Applies the record's moves to `play`. If a player missed a turn, returns their seat and the number of that move.
fn play_through<G: Game>(
    play: &mut Play<G>,
    moves: Vec<Result<Recorded<G>, Refusal>>,
    sheets: BySeat<Option<&G::Sheet>>,
    notes: &mut Vec<Step>,
) -> Result<Option<(Seat, u32)>, Refusal> {
    let mut missed = None;
    for (number, recorded) in (1..).zip(moves) {
        let (Next::Turn(mover), None) = (G::next(&play.board), missed) else {
            notes.push(Step::note(None, StepMessage::MovesIgnored { last: MoveNumber(number - 1) }));
            break;
        };
        let at_move = |refusal: Refusal| refusal.in_move(number as usize);
        match recorded.map_err(at_move)? {
            Recorded::Skipped(seat) => missed = Some((seat, number)),
            Recorded::Played { seat, .. } if seat != mover => {
                return Err(at_move(AuditRefusal::OutOfTurn { seat, mover }.into()));
            }
            Recorded::Played { seat, play: repeated, answer } if play.find(seat, &repeated).is_some() => {
                G::mark_repeat(&mut play.board, seat, &answer);
                notes.push(Step::note(Some(seat), StepMessage::MoveRepeated { number: MoveNumber(number) }));
            }
            Recorded::Played { seat, play: made, answer } => {
                let denied = G::denied_shown_letter(&play.board, seat, &made, &answer);
                let answer = G::complete(&play.board, seat, &made, answer);
                let is_true =
                    sheets[seat.other()].is_none_or(|sheet| G::truth(sheet, &play.board, seat, &made) == answer);
                if let Some(letter) = denied.filter(|_| is_true) {
                    notes.push(Step::note(
                        Some(seat.other()),
                        StepMessage::ShownLetter { number: MoveNumber(number), letter },
                    ));
                }
                G::mark(&mut play.board, seat, &made, &answer).map_err(at_move)?;
                play.turns.push(Turn { seat, play: made, answer: Some(answer), place: number });
            }
        }
    }
    Ok(missed)
}

fn is_impossible<G: Game>(ruleset: &Ruleset<G::Rules>, play: &Play<G>, owner: Seat, notes: &mut Vec<Step>) -> bool {
    let search = G::refute(ruleset, &play.board, owner, SEARCH_STEPS);
    if search == Search::Undecided {
        notes.push(Step::note(Some(owner), StepMessage::SearchUndecided { seat: owner }));
    }
    search == Search::Impossible
}

fn case<G: Game>(
    players: &BySeat<RecordedSeat<G>>,
    play: &Play<G>,
    missed: Option<(Seat, u32)>,
    proofs: &[Proof],
) -> Case {
    let ending = match (missed, G::next(&play.board)) {
        (Some((late, _)), _) => Some(GameResult::win(late.other(), Reason::MissedTurn)),
        (None, Next::Over(result)) => Some(result),
        (None, _) => proofs.first().map(|proof| GameResult::win(proof.seat.other(), Reason::Violation)),
    };
    let tracked = |seat: Seat| match &players[seat].tracking {
        Some(tracking) if G::tracking_is_right(&play.board, seat, tracking) => Tracked::Right,
        Some(_) => Tracked::Wrong,
        None => Tracked::Missing,
    };
    Case {
        inspections: true,
        cross_checks: G::TRACKED,
        has_sheet: BySeat::from_fn(|seat| players[seat].owns_sheet),
        ending,
        established: proofs
            .iter()
            .map(|proof| Established { seat: proof.seat, code: proof.flaw.code, place: proof.place })
            .collect(),
        inspection: BySeat([Inspection::Asked; 2]),
        opened: BySeat([true; 2]),
        tracking: BySeat::from_fn(tracked),
    }
}
