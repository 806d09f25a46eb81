//! The clerk: the one piece of code that writes events, both in a live game and when an audit replays a log.

use std::sync::Arc;

use super::event::{AbortReason, Event, LogEntry, Pattern};
use super::judge::{self, judge};
use super::lifecycle::Status;
use super::messages::BrokenGame;
use super::procedure::Need;
use super::state::{State, Wait};
use super::{Time, seal};
use crate::base::{Refusal, Violation};
use crate::games::{Action, BySeat, Choice, Game, Next, Reading, RulesVersion, Seat};

/// The lot's secret and the sheets, which stay out of the log until they are opened.
#[derive(Clone, Debug)]
pub struct Secrets<G: Game> {
    pub lot: Option<Arc<str>>,
    pub sheets: BySeat<Option<Arc<SecretSheet<G>>>>,
}

#[derive(Debug)]
pub struct SecretSheet<G: Game> {
    pub text: String,
    pub salt: String,
    /// True if the server picked the sheet at random.
    pub random: bool,
    pub reading: Reading<G::Sheet>,
}

pub struct Clerk<'a, G: Game> {
    pub state: &'a mut State<G>,
    pub secrets: &'a Secrets<G>,
    /// In an audit: the rest of the log. Events that depend on a secret are copied from it, and checked later.
    pub script: Option<&'a [LogEntry<G>]>,
    pub now: Time,
    pub written: Vec<LogEntry<G>>,
    /// The pattern that came with a seal. The log gets it only when play starts.
    pub announced: Option<Pattern>,
    waited_for: Wait,
}

impl<'a, G: Game> Clerk<'a, G> {
    pub fn new(state: &'a mut State<G>, secrets: &'a Secrets<G>, script: Option<&'a [LogEntry<G>]>, now: Time) -> Self {
        let waited_for = if state.lifecycle.seq == 0 { Wait::Nothing } else { state.wait() };
        Self {
            now: now.max(state.lifecycle.at),
            state,
            secrets,
            script,
            written: Vec::new(),
            announced: None,
            waited_for,
        }
    }

    pub fn write(&mut self, event: Event<G>) -> Result<(), Refusal> {
        self.state.apply(&event, self.now)?;
        self.written.push(LogEntry { seq: self.state.lifecycle.seq, at: self.now, deadline: None, event });
        Ok(())
    }

    /// In an audit: the logged event at the position where the clerk writes next.
    pub fn logged(&self) -> Option<&'a Event<G>> {
        self.script?.get(self.written.len()).map(|entry| &entry.event)
    }

    /// Writes the events that follow without a player's action, until the game has to wait for someone. If that is a
    /// new wait, its deadline is put on the last event.
    pub fn settle(&mut self) -> Result<(), Refusal> {
        if self.state.lifecycle.status == Status::Setup {
            self.start_when_ready()?;
        }
        if let (Status::Playing, Some(play)) = (self.state.lifecycle.status, &self.state.play)
            && let Next::Stuck(owner) = G::next(&play.board)
        {
            self.find(owner, Violation::ImpossibleAnswers)?;
        }
        if self.state.lifecycle.status == Status::Review {
            self.rule()?;
        }
        if self.state.wait() != self.waited_for {
            self.state.start_wait();
            self.note_deadline();
        }
        Ok(())
    }

    pub fn extend(&mut self, outage_ms: i64) -> Result<(), Refusal> {
        self.write(Event::DeadlineExtended { outage_ms })?;
        self.note_deadline();
        Ok(())
    }

    pub fn note_deadline(&mut self) {
        if let Some(last) = self.written.last_mut() {
            last.deadline = self.state.lifecycle.deadline;
        }
    }

    pub fn is_late(&self) -> bool {
        self.state.lifecycle.deadline.is_some_and(|deadline| self.now >= deadline)
    }

    /// Writes the events that follow from a missed deadline.
    pub fn time_out(&mut self) -> Result<(), Refusal> {
        let late = self.state.awaiting();
        match self.state.wait() {
            Wait::Join => {
                self.write(Event::Aborted { seat: None, reason: AbortReason::Timeout, declined_reason: None })?
            }
            Wait::Sheets => {
                let seat = if let [alone] = late[..] { Some(alone.seat) } else { None };
                self.write(Event::Aborted { seat, reason: AbortReason::Timeout, declined_reason: None })?;
            }
            // The player was paired by someone else, and may never have heard of the game. So it is aborted, and no
            // missed turn is held against them.
            Wait::Move(seat, _) if self.state.lifecycle.terms.paired && self.state.unseen_starter().is_some() => {
                self.write(Event::Aborted { seat: Some(seat), reason: AbortReason::Forfeit, declined_reason: None })?;
            }
            Wait::Peeking(_) => {
                for seat in Seat::BOTH {
                    if self.state.lifecycle.peeking[seat].lapses.is_some_and(|lapses| self.now >= lapses) {
                        self.write(Event::PeekingDecided { seat, upheld: false, moderator: None })?;
                    }
                }
            }
            _ => {
                for late in late {
                    self.miss(late.seat, late.action)?;
                }
            }
        }
        self.settle()
    }

    fn miss(&mut self, seat: Seat, action: Action) -> Result<(), Refusal> {
        self.write(Event::TimedOut { seat, action })?;
        match action {
            Action::Claim => self.examine(seat.other()),
            Action::Reveal => {
                self.find(seat, Violation::SheetWithheld)?;
                self.excuse(seat.other())
            }
            Action::Tracking => Ok(()),
            _ => self.find(seat, Violation::MissedTurn),
        }
    }

    pub fn find(&mut self, seat: Seat, code: Violation) -> Result<(), Refusal> {
        if self.state.lifecycle.case.holds(seat, code) {
            Ok(())
        } else {
            self.write(Event::ViolationFound { seat, code })
        }
    }

    fn excuse(&mut self, seat: Seat) -> Result<(), Refusal> {
        let code = Violation::MissedTurn;
        if self.state.lifecycle.case.holds(seat, code) {
            self.write(Event::ViolationWithdrawn { seat, code })
        } else {
            Ok(())
        }
    }

    /// From version 2 on, a missed turn does not count against a player whose opponent has a violation.
    pub fn excuse_opponent_of(&mut self, violator: Seat) -> Result<(), Refusal> {
        if self.state.ruleset.version >= RulesVersion::V2 && self.state.lifecycle.case.cheated(violator) {
            self.excuse(violator.other())?;
        }
        Ok(())
    }

    /// Judges a sheet, if it is now both asked for and open. An early reveal alone convicts nobody.
    pub fn examine(&mut self, owner: Seat) -> Result<(), Refusal> {
        let case = &self.state.lifecycle.case;
        let Some(play) = self.state.play.as_ref().filter(|_| case.opened[owner] && case.is_asked_for(owner)) else {
            return Ok(());
        };
        let denied_a_win = match &self.secrets.sheets[owner] {
            Some(sheet) => {
                let denied_a_win = judge::denied_a_win(play, owner.other(), &sheet.reading);
                for proof in judge(&self.state.ruleset, play, owner, &sheet.reading) {
                    self.find(owner, proof.flaw.code)?;
                }
                denied_a_win
            }
            None if self.script.is_none() => return Err(BrokenGame::NoSheet.into()),
            None => {
                while let Some(&Event::ViolationFound { seat, code }) = self.logged()
                    && seat == owner
                    && judge::rests_on_sheet(code)
                    && !self.state.lifecycle.case.holds(seat, code)
                {
                    self.find(seat, code)?;
                }
                matches!(self.logged(), Some(Event::ViolationWithdrawn { .. }))
            }
        };
        match self.state.ruleset.version {
            RulesVersion::V1 if denied_a_win => self.excuse(owner.other()),
            _ => self.excuse_opponent_of(owner),
        }
    }

    fn start_when_ready(&mut self) -> Result<(), Refusal> {
        let guesser =
            G::lone_owner(&self.state.ruleset.rules).map(|setter| self.choose(setter)).transpose()?.map(Seat::other);
        if Seat::BOTH.into_iter().any(|seat| self.state.lifecycle.owes_sheet(seat)) {
            return Ok(());
        }
        let seat = match guesser {
            Some(guesser) => guesser,
            None => self.choose(self.state.lifecycle.terms.first_move)?,
        };
        let patterns: Vec<Pattern> = self.state.owners().filter_map(|owner| self.pattern(owner)).collect();
        for Pattern { pattern, .. } in &patterns {
            G::check_announcement(&self.state.ruleset.rules, pattern)?;
        }
        self.write(Event::Started { seat, patterns })
    }

    fn pattern(&self, seat: Seat) -> Option<Pattern> {
        if let Some(Event::Started { patterns, .. }) = self.logged() {
            return patterns.iter().find(|pattern| pattern.seat == seat).cloned();
        }
        let Some(sheet) = &self.secrets.sheets[seat] else {
            return self.announced.clone().filter(|pattern| pattern.seat == seat);
        };
        Some(Pattern { seat, pattern: G::pattern(&self.state.ruleset.rules, sheet.reading.sheet.as_ref()?)? })
    }

    /// The seat that `choice` names. If it is left to the lot, this draws the lot, unless that has been done already.
    fn choose(&mut self, choice: Choice) -> Result<Seat, Refusal> {
        let lifecycle = &self.state.lifecycle;
        if let Some(seat) = choice.seat().or(lifecycle.drawn) {
            return Ok(seat);
        }
        let secret = match self.logged() {
            Some(Event::LotDrawn { secret, .. }) => secret.clone(),
            _ => self.secrets.lot.as_deref().ok_or(BrokenGame::NoLot)?.to_owned(),
        };
        let seat = seal::draw_lot(lifecycle.id, &secret, lifecycle.nonce.as_deref());
        self.write(Event::LotDrawn { secret, seat })?;
        Ok(seat)
    }

    fn rule(&mut self) -> Result<(), Refusal> {
        while let Wait::Dispute(Need::Sheet(owner)) = self.state.wait()
            && self.state.lifecycle.is_held(owner)
        {
            self.open_held(owner)?;
            self.examine(owner)?;
        }
        let Some(ruling) = self.state.lifecycle.case.rule() else { return Ok(()) };
        let result = ruling.result;
        if self.state.wait() != Wait::Nothing {
            return if self.state.lifecycle.result == Some(result) {
                Ok(())
            } else {
                self.write(Event::Ruled { result })
            };
        }
        for owner in Seat::BOTH {
            if self.state.lifecycle.is_held(owner) && !self.state.lifecycle.is_opened(owner) {
                self.open_held(owner)?;
            }
        }
        self.write(Event::Finished { result })
    }

    fn open_held(&mut self, seat: Seat) -> Result<(), Refusal> {
        let salt = match (&self.secrets.sheets[seat], self.logged()) {
            (_, Some(Event::Opened { salt, .. })) => salt.clone(),
            (Some(sheet), _) => sheet.salt.clone(),
            (None, _) => return Err(BrokenGame::NoOpening.into()),
        };
        self.write(Event::Opened { seat, salt })
    }
}
