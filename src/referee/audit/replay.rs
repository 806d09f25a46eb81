//! Plays a log again through the server's own clerk, and compares what the clerk writes with what was logged.

use std::sync::Arc;

use super::log::{Log, RawEvent, type_of};
use super::verdict::{conclude, sealed};
use super::{Audit, Fault, FaultCode, Signature};
use crate::base::{Refusal, Violation, WireName, json_error, typed};
use crate::games::{BySeat, Game, Seat};
use crate::referee::clerk::{Clerk, SecretSheet, Secrets};
use crate::referee::event::{AbortReason, Created, Event, LogEntry};
use crate::referee::kinds::HostedGame;
use crate::referee::messages::{LogFault, ReplayRefusal, ReportLine};
use crate::referee::{Command, CommonCommand, Exclusions, State, Status, seal};

pub fn replay<G: HostedGame>(log: &Log, signature: Signature) -> Audit {
    let mut faults = Vec::new();
    let entries = read_entries::<G>(&log.events, &mut faults);
    let Some(LogEntry { at, event: Event::Created(created), .. }) = entries.first() else {
        return Log::not_replayed(faults.pop().unwrap_or_else(|| Fault::new(1, LogFault::NoStart)));
    };
    let mut state = State::new(log.game_id, *at, created);
    let secrets = open_sheets(log, &state, &entries, &mut faults);
    check_lot(created, &entries, &mut faults);

    let (mut done, mut followed) = (0, entries.len() == log.events.len());
    while done < entries.len() {
        let mut next = state.clone();
        let mut clerk = Clerk::new(&mut next, &secrets, Some(&entries[done..]), entries[done].at);
        let outcome = redo(&mut clerk, &entries[done]);
        let written = clerk.written;
        match compare(&written, outcome.err(), &entries[done..], &log.events[done..], &mut faults) {
            Comparison::Same => (state, done) = (next, done + written.len()),
            Comparison::Parted => {
                state = if written.is_empty() { state } else { next };
                followed = false;
                break;
            }
            Comparison::Cut => {
                // Anyone can truncate an unsigned log, but the server signs only after all of a command's events.
                if signature == Signature::Valid && followed {
                    let last = entries.last().map_or(0, |entry| entry.seq);
                    faults.push(Fault::new(last, LogFault::CutShort));
                }
                entries[done..].iter().try_for_each(|entry| state.follow(entry)).ok();
                break;
            }
        }
    }
    let (mode, events) = (created.terms.mode, log.events.len());
    let title = ReportLine::Title { id: log.game_id, kind: WireName(G::KIND), mode, events }.into();
    Audit { title: Some(title), contest: state.contest(), ..conclude(&state, &secrets, &entries, faults, followed) }
}

/// Parses the events, and stops with a fault at the first one that cannot be read.
fn read_entries<G: Game>(events: &[RawEvent], faults: &mut Vec<Fault>) -> Vec<LogEntry<G>> {
    let mut entries = Vec::with_capacity(events.len());
    for (seq, event) in (1..).zip(events) {
        match LogEntry::from_json(event) {
            Ok(entry) => entries.push(entry),
            Err(error) => {
                faults.push(Fault::new(seq, LogFault::UnreadableEvent { seq, cause: json_error::cause(&error) }));
                break;
            }
        }
    }
    entries
}

/// The sheets that match their seals. One that the log never opens has no salt to be checked with, and is ignored.
fn open_sheets<G: Game>(log: &Log, state: &State<G>, entries: &[LogEntry<G>], faults: &mut Vec<Fault>) -> Secrets<G> {
    let mut secrets = Secrets { lot: None, sheets: BySeat::default() };
    for given in &log.sheets {
        let opened = entries.iter().find_map(|entry| match &entry.event {
            Event::Opened { seat, salt } if *seat == given.seat => Some((entry.seq, salt)),
            _ => None,
        });
        let Some((seq, salt)) = opened else { continue };
        let seal = seal::sheet_seal(log.game_id, given.seat, salt, &given.sheet);
        if sealed(entries, given.seat).is_some_and(|(_, logged)| logged == seal) {
            let reading = G::read(&state.ruleset, &given.sheet);
            let sheet = SecretSheet { text: given.sheet.clone(), salt: salt.clone(), random: false, reading };
            secrets.sheets[given.seat] = Some(Arc::new(sheet));
        } else {
            faults.push(Fault::new(seq, LogFault::SealMismatch { seat: given.seat }));
        }
    }
    secrets
}

fn check_lot<G: Game>(created: &Created<G>, entries: &[LogEntry<G>], faults: &mut Vec<Fault>) {
    for entry in entries {
        if matches!(&entry.event, Event::LotDrawn { secret, .. } if created.lot_seal != Some(seal::lot_seal(secret))) {
            faults.push(Fault::new(entry.seq, LogFault::LotMismatch));
        }
    }
}

/// Works out which command or time-out caused this event, and has the clerk carry it out again.
fn redo<G: Game>(clerk: &mut Clerk<'_, G>, entry: &LogEntry<G>) -> Result<(), Refusal> {
    let lifecycle = &clerk.state.lifecycle;
    let unprompted = || Refusal::from(ReplayRefusal::Unprompted);
    let by = |seat: Seat| lifecycle.players[seat].ok_or_else(unprompted);
    let (actor, command) = match entry.event.clone() {
        Event::Created(created) if lifecycle.seq == 0 => return create(clerk, created),
        Event::DeadlineExtended { outage_ms } if outage_ms > 0 && lifecycle.deadline.is_some() => {
            return match outage_ms <= entry.at.millis_since(lifecycle.at) {
                true => clerk.extend(outage_ms),
                false => Err(ReplayRefusal::OutageTooLong.into()),
            };
        }
        Event::TimedOut { .. }
        | Event::Aborted { reason: AbortReason::Timeout, .. }
        | Event::PeekingDecided { moderator: None, .. } => return time_out(clerk),
        Event::Aborted { reason: AbortReason::Forfeit, .. } if lifecycle.status == Status::Playing => {
            return time_out(clerk);
        }
        _ if clerk.is_late() => return Err(ReplayRefusal::Late.into()),
        Event::Sealed { seat, seal, held } => return clerk.seal(seat, seal, held, None),
        Event::Opened { seat, salt } => return clerk.reveal(seat, salt),
        Event::Joined { player, nonce, unrated_reason: unrated, off_standings, .. } => {
            (player, Command::Common(CommonCommand::Join { nonce, counting: Exclusions { unrated, off_standings } }))
        }
        Event::Aborted { seat, reason: AbortReason::Forfeit, .. } => (
            by(seat.unwrap_or(Seat::Zero))?,
            Command::Common(CommonCommand::Forfeit { opponent_gone_too: seat.is_none() }),
        ),
        Event::Aborted { reason: AbortReason::Declined, declined_reason, .. } => {
            (lifecycle.terms.opponent.ok_or_else(unprompted)?, Command::Common(CommonCommand::Decline(declined_reason)))
        }
        Event::Aborted { seat: Some(seat), .. } => (by(seat)?, Command::Common(CommonCommand::Abort)),
        Event::Move { seat, play, .. } => (by(seat)?, Command::Move(play)),
        Event::Answered { seat, play, answer } => (by(seat)?, Command::Answer(play, answer)),
        Event::TrackingFiled { seat, tracking } => (by(seat)?, Command::Track(tracking)),
        Event::Resigned { seat, forfeit: false } => (by(seat)?, Command::Common(CommonCommand::Resign)),
        Event::Resigned { seat, forfeit: true } => {
            (by(seat)?, Command::Common(CommonCommand::Forfeit { opponent_gone_too: false }))
        }
        Event::TimeGiven { seat, seconds } => (by(seat.other())?, Command::Common(CommonCommand::GiveTime { seconds })),
        Event::Inspected { seat } if lifecycle.status == Status::Review => {
            (by(seat)?, Command::Common(CommonCommand::Claim))
        }
        Event::ViolationFound { seat, code: Violation::ImpossibleAnswers } if lifecycle.status == Status::Playing => {
            (by(seat.other())?, Command::Common(CommonCommand::Claim))
        }
        Event::Accepted { seat } => (by(seat)?, Command::Common(CommonCommand::Accept)),
        Event::PeekingClaimed { seat } => (by(seat.other())?, Command::Common(CommonCommand::ClaimPeeking)),
        Event::PeekingAnswered { seat, admitted } => {
            (by(seat)?, Command::Common(CommonCommand::AnswerPeeking { admitted }))
        }
        Event::PeekingDecided { seat, upheld, moderator: Some(moderator) } => {
            (moderator, Command::Common(CommonCommand::DecidePeeking { accused: seat, upheld }))
        }
        _ => return Err(unprompted()),
    };
    clerk.take(actor, command)
}

fn time_out<G: Game>(clerk: &mut Clerk<'_, G>) -> Result<(), Refusal> {
    if clerk.is_late() { clerk.time_out() } else { Err(ReplayRefusal::NoDeadlinePassed.into()) }
}

fn create<G: Game>(clerk: &mut Clerk<'_, G>, created: Box<Created<G>>) -> Result<(), Refusal> {
    created.terms.check::<G>(&created.rules)?;
    if created.lexicon_version.is_some() != G::HAS_LEXICON
        || (created.seat != Seat::Zero && created.terms.opponent.is_none())
        || created.lot_seal.is_some() != created.terms.needs_lot::<G>(&created.rules)
    {
        return Err(ReplayRefusal::UnfitStart.into());
    }
    clerk.write(Event::Created(created))?;
    clerk.settle()
}

/// The result of comparing the events that the replay wrote for one command with those in the log.
enum Comparison {
    Same,
    /// They differ so much that nothing later can be followed.
    Parted,
    /// The log ends in the middle of the events that the command writes.
    Cut,
}

fn compare<G: Game>(
    written: &[LogEntry<G>],
    refusal: Option<Refusal>,
    logged: &[LogEntry<G>],
    raw: &[RawEvent],
    faults: &mut Vec<Fault>,
) -> Comparison {
    for ((due, entry), raw) in written.iter().zip(logged).zip(raw) {
        let mut fields = due.to_json();
        // A wrong `seq` has already been reported as a gap, so it is not compared here.
        fields.insert("seq".to_owned(), entry.seq.into());
        if fields == *raw {
            continue;
        }
        // The log may have been cut between two findings. Without the sheet the replay cannot know that more were to
        // come, so it puts the deadline on this event, where the log has none. That is a cut, not a fault.
        if due.event == entry.event && entry.deadline.is_none() && logged.last().is_some_and(|last| last == entry) {
            fields.remove("deadline");
            if fields == *raw {
                return Comparison::Cut;
            }
            fields = due.to_json();
        }
        let same_kind = std::mem::discriminant(&due.event) == std::mem::discriminant(&entry.event);
        let code = match (&due.event, &entry.event) {
            (one, other) if one == other && due.deadline != entry.deadline => FaultCode::WrongDeadline,
            (Event::LotDrawn { .. }, Event::LotDrawn { .. }) => FaultCode::LotMismatch,
            (one, other) if one != other && (is_ruling(one) || is_ruling(other)) => FaultCode::WrongRuling,
            _ => FaultCode::IllegalEvent,
        };
        let message = LogFault::Differs { seq: entry.seq, due: typed::printable(&seal::canonical(&fields)) };
        faults.push(Fault::with_code(code, entry.seq, message));
        if !same_kind {
            return Comparison::Parted;
        }
    }
    let cause = match (refusal, logged.get(written.len())) {
        (None, _) if written.len() > logged.len() => return Comparison::Cut,
        (Some(_), None) => return Comparison::Cut,
        (None, _) if !written.is_empty() => return Comparison::Same,
        (None, _) => ReplayRefusal::Repeat.into(),
        (Some(refusal), Some(_)) => refusal.data,
    };
    let (entry, name) = (&logged[written.len()], type_of(&raw[written.len()]).unwrap_or_default());
    let code = if is_ruling(&entry.event) { FaultCode::WrongRuling } else { FaultCode::IllegalEvent };
    faults.push(Fault::with_code(
        code,
        entry.seq,
        LogFault::NotAllowed { seq: entry.seq, name: name.to_owned(), cause },
    ));
    Comparison::Parted
}

const fn is_ruling<G: Game>(event: &Event<G>) -> bool {
    use Event::{Finished, Ruled, ViolationFound, ViolationWithdrawn};
    matches!(event, ViolationFound { .. } | ViolationWithdrawn { .. } | Ruled { .. } | Finished { .. })
}
