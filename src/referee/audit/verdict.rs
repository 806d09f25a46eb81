//! Turns the state that a replay has reached into the verdict on a log.

use super::{Audit, Fault, FaultCode, UnverifiedReason, draw};
use crate::base::Violation;
use crate::games::{BySeat, Game, RulesVersion, Seat};
use crate::referee::clerk::Secrets;
use crate::referee::event::{Event, LogEntry};
use crate::referee::judge::{self, Proof, judge};
use crate::referee::messages::StepMessage;
use crate::referee::{State, Step};

/// `followed` says whether the replay reached the end of the log. If it did not, the rest of the log may hold anything,
/// so no player is declared clean.
pub fn conclude<G: Game>(
    state: &State<G>,
    secrets: &Secrets<G>,
    entries: &[LogEntry<G>],
    mut faults: Vec<Fault>,
    followed: bool,
) -> Audit {
    let lifecycle = &state.lifecycle;
    let unseen = BySeat::from_fn(|seat| sealed(entries, seat).is_some() && secrets.sheets[seat].is_none());
    let Some(play) = &state.play else {
        // A fault may have kept the replay from ever reaching the sheets.
        let doubt = |seat| match faults.is_empty() {
            true => sealed(entries, seat).map(|_| UnverifiedReason::SheetNotOpen),
            false => Some(UnverifiedReason::LogNotFollowed),
        };
        let doubts = BySeat::from_fn(doubt);
        return Audit { faults, ..Audit::of_proofs(Vec::new(), doubts, false) };
    };
    let reading = |seat: Seat| secrets.sheets[seat].as_ref().map(|sheet| &sheet.reading);

    let mut proofs: Vec<Proof> = Vec::new();
    for seat in Seat::BOTH {
        proofs.extend(reading(seat).map(|reading| judge(&state.ruleset, play, seat, reading)).unwrap_or_default());
        // An open sheet has just been judged again. So a logged violation is taken over only if the sheet is missing,
        // or if the violation does not depend on the sheet.
        let logged = lifecycle.case.established.iter().filter(|found| found.seat == seat);
        proofs.extend(
            logged.filter(|found| unseen[seat] || !judge::rests_on_sheet(found.code)).copied().map(Proof::from),
        );
    }
    let drawings = state
        .owners()
        .map(|owner| draw::<G>(&play.board, owner, reading(owner).and_then(|reading| reading.sheet.as_ref()), &proofs))
        .collect();

    // In a refereed game the server checked the sheets and gave the answers, and it derives the pattern of any sheet
    // that it holds. A flaw in those is a fault of the log, not a finding against the player.
    let is_servers = |Proof { seat, flaw, .. }: &mut Proof| {
        judge::rests_on_sheet(flaw.code)
            && (!lifecycle.is_paper() || (lifecycle.is_held(*seat) && flaw.code == Violation::WrongPattern))
    };
    faults.extend(proofs.extract_if(.., is_servers).map(|Proof { seat, place, flaw }| match place {
        Some(seq) => Fault::with_code(FaultCode::WrongAnswer, seq, flaw.data),
        None => Fault::with_code(FaultCode::IllegalSheet, sealed(entries, seat).map_or(1, |(seq, _)| seq), flaw.data),
    }));

    // A player who missed a turn and then accepted the result has lost the game. The audit still drops that finding if
    // the opponent broke the rules (from version 2 on) or denied them a win.
    let excused = BySeat::from_fn(|late| {
        let other_violated = proofs.iter().any(|proof| proof.seat != late);
        (other_violated && state.ruleset.version >= RulesVersion::V2)
            || reading(late.other()).is_some_and(|others| judge::denied_a_win(play, late, others))
    });
    proofs.retain(|proof| !(proof.flaw.code == Violation::MissedTurn && excused[proof.seat]));

    let (result, mut steps) = lifecycle.case.rule().map(|ruling| (ruling.result, ruling.steps)).unzip();
    let undecided = Seat::BOTH.into_iter().filter(|&seat| lifecycle.is_undecided(seat));
    let note = |seat| Step::note(Some(seat), StepMessage::PeekingUndecided { seat });
    steps.get_or_insert_default().extend(undecided.map(note));
    let doubts = BySeat::from_fn(|seat| match (followed, unseen[seat]) {
        (false, _) => Some(UnverifiedReason::LogNotFollowed),
        (true, true) if lifecycle.is_opened(seat) => Some(UnverifiedReason::SheetMissing),
        (true, true) => Some(UnverifiedReason::SheetNotOpen),
        (true, false) => None,
    });
    Audit { faults, steps: steps.unwrap_or_default(), result, drawings, ..Audit::of_proofs(proofs, doubts, false) }
}

/// The `seq` of the event in which `owner` sealed a sheet, and the seal.
pub fn sealed<G: Game>(entries: &[LogEntry<G>], owner: Seat) -> Option<(u32, &str)> {
    entries.iter().find_map(|entry| match &entry.event {
        Event::Sealed { seat, seal, .. } if *seat == owner => Some((entry.seq, seal.as_str())),
        _ => None,
    })
}
