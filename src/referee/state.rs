//! The state of a game: a fold of its log, and of nothing else.

use super::event::{Created, Event, LogEntry};
use super::lifecycle::{Aborted, Awaited, Lifecycle, Seal, Status};
use super::messages::PlayRefusal;
use super::procedure::{Case, Established, Inspection, Need, Tracked};
use super::{Clocks, Mode, Terms, Time};
use crate::base::{GameId, Refusal, Violation};
use crate::games::{Action, BySeat, Game, GameResult, Next, Reason, RulesVersion, Ruleset, Seat};

/// A move, with its answer unless that is pending.
#[derive(Clone, Debug)]
pub struct Turn<G: Game> {
    pub seat: Seat,
    pub play: G::Move,
    pub answer: Option<G::Answer>,
    /// The `seq` of the event that holds the answer, or the move's number in a record.
    pub place: u32,
}

/// Play so far.
#[derive(Clone, Debug)]
pub struct Play<G: Game> {
    pub first: Seat,
    pub patterns: BySeat<Option<String>>,
    pub board: G::Board,
    pub turns: Vec<Turn<G>>,
}

impl<G: Game> Play<G> {
    pub fn start(rules: &G::Rules, patterns: BySeat<Option<String>>, first: Seat) -> Result<Self, Refusal> {
        Ok(Self { first, board: G::start(rules, &patterns, first)?, patterns, turns: Vec::new() })
    }

    pub fn find(&self, seat: Seat, play: &G::Move) -> Option<&Turn<G>> {
        self.turns.iter().find(|turn| turn.seat == seat && G::is_same_move(&self.board, &turn.play, play))
    }

    pub fn unanswered(&self) -> Option<&Turn<G>> {
        self.turns.last().filter(|turn| turn.answer.is_none())
    }
}

#[derive(Clone, Debug)]
pub struct State<G: Game> {
    pub lifecycle: Lifecycle,
    pub ruleset: Ruleset<G::Rules>,
    pub play: Option<Play<G>>,
    pub(super) tracking: BySeat<Option<G::Tracking>>,
}

/// What the game waits for. Whenever this changes, a new deadline starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Wait {
    Join,
    Sheets,
    /// The seat to move, and the number of moves so far. The number makes each move a new wait when a player moves
    /// twice in a row.
    Move(Seat, usize),
    Answer(Seat),
    Dispute(Need),
    /// Which seats are accused in a peeking claim that is still undecided.
    Peeking(BySeat<bool>),
    Nothing,
}

impl<G: Game> State<G> {
    /// The empty state before the `created` event is applied.
    pub(super) fn new(id: GameId, at: Time, created: &Created<G>) -> Self {
        let owners = G::lone_owner(&created.rules);
        let case = Case {
            inspections: created.terms.mode == Mode::Paper,
            cross_checks: G::TRACKED,
            has_sheet: BySeat::from_fn(|seat| owners.is_none_or(|owner| owner.seat() == Some(seat))),
            ..Case::default()
        };
        let lifecycle = Lifecycle {
            id,
            created_at: at,
            creator: created.seat,
            terms: created.terms,
            players: BySeat::default(),
            unrated_reason: None,
            off_standings: false,
            status: Status::Open,
            result: None,
            aborted: None,
            declined_reason: None,
            forfeited: false,
            deadline: None,
            clocks: created.terms.clock.map(Clocks::new),
            seq: 0,
            hash: id.to_string(),
            at,
            nonce: None,
            drawn: None,
            seals: BySeat::default(),
            case,
            given: BySeat::default(),
            peeking: BySeat::default(),
        };
        Self { lifecycle, ruleset: created.ruleset(), play: None, tracking: BySeat::default() }
    }

    /// Folds in an entry that the clerk wrote earlier.
    pub(super) fn follow(&mut self, entry: &LogEntry<G>) -> Result<(), Refusal> {
        self.apply(&entry.event, entry.at)?;
        if entry.deadline.is_some() && !matches!(entry.event, Event::DeadlineExtended { .. } | Event::TimeGiven { .. })
        {
            self.start_wait();
            self.lifecycle.deadline = entry.deadline;
        }
        Ok(())
    }

    /// Updates the state with an event. It does not check that the rules allow the event: the clerk does that.
    pub(super) fn apply(&mut self, event: &Event<G>, at: Time) -> Result<(), Refusal> {
        let lifecycle = &mut self.lifecycle;
        lifecycle.seq += 1;
        lifecycle.at = at;
        match *event {
            Event::Created(ref created) => lifecycle.players[created.seat] = Some(created.player),
            Event::Joined { seat, player, unrated_reason, ref nonce, off_standings, .. } => {
                (lifecycle.players[seat], lifecycle.off_standings) = (Some(player), off_standings);
                (lifecycle.status, lifecycle.unrated_reason, lifecycle.nonce) =
                    (Status::Setup, unrated_reason, nonce.clone());
            }
            Event::LotDrawn { seat, .. } => {
                lifecycle.drawn = Some(seat);
                lifecycle.case.has_sheet[seat] = true;
            }
            Event::Sealed { seat, ref seal, held } => {
                lifecycle.seals[seat] = Some(Seal { seal: seal.as_str().into(), held })
            }
            Event::Started { seat, ref patterns } => {
                let pattern = |owner| patterns.iter().find(|own| own.seat == owner).map(|own| own.pattern.clone());
                self.play = Some(Play::start(&self.ruleset.rules, BySeat::from_fn(pattern), seat)?);
                lifecycle.status = Status::Playing;
            }
            Event::Move { seat, ref play, ref answer } => {
                lifecycle.press_clock(seat);
                self.take_turn(seat, play, answer.as_ref())?;
            }
            Event::Answered { seat, ref play, ref answer } => {
                lifecycle.press_clock(seat);
                self.take_turn(seat.other(), play, Some(answer))?;
            }
            Event::Resigned { seat, forfeit } => {
                lifecycle.forfeited = forfeit;
                self.end_play(GameResult::win(seat.other(), Reason::Resignation));
            }
            Event::Aborted { seat, reason, declined_reason } => {
                lifecycle.stop_clock();
                lifecycle.declined_reason = declined_reason;
                (lifecycle.status, lifecycle.aborted, lifecycle.deadline) =
                    (Status::Aborted, Some(Aborted { seat, reason }), None);
            }
            Event::DeadlineExtended { outage_ms } => {
                let lapses = lifecycle.peeking.0.iter_mut().map(|claim| &mut claim.lapses);
                for time in lapses.chain([&mut lifecycle.deadline]).flatten() {
                    *time = time.plus_millis(outage_ms);
                }
                lifecycle.clocks.iter_mut().for_each(|clocks| clocks.skip(outage_ms));
            }
            Event::TimeGiven { seat, seconds } => {
                let is_awaited = self.is_turn_of(seat);
                self.lifecycle.receive_time(seat, seconds, is_awaited);
            }
            Event::TimedOut { seat, action: Action::Claim } => lifecycle.case.inspection[seat] = Inspection::Silent,
            Event::TimedOut { seat, action: Action::Tracking } => lifecycle.case.tracking[seat] = Tracked::Missing,
            Event::TimedOut { .. } => {}
            Event::Inspected { seat } => lifecycle.case.inspection[seat] = Inspection::Asked,
            Event::Accepted { seat } => lifecycle.case.inspection[seat] = Inspection::Waived,
            Event::TrackingFiled { seat, ref tracking } => {
                let right = self.play.as_ref().is_some_and(|play| G::tracking_is_right(&play.board, seat, tracking));
                lifecycle.case.tracking[seat] = if right { Tracked::Right } else { Tracked::Wrong };
                self.tracking[seat] = Some(tracking.clone());
            }
            Event::Opened { seat, .. } => lifecycle.case.opened[seat] = true,
            Event::PeekingClaimed { seat } => lifecycle.peeking[seat].claimed = true,
            Event::PeekingAnswered { seat, admitted } => lifecycle.peeking[seat].admitted = Some(admitted),
            Event::PeekingDecided { seat, upheld, moderator } => {
                lifecycle.peeking[seat].decided = Some((upheld, moderator))
            }
            Event::ViolationFound { seat, code } => self.establish(seat, code),
            Event::ViolationWithdrawn { seat, code } => {
                lifecycle.case.established.retain(|found| (found.seat, found.code) != (seat, code));
            }
            Event::Ruled { result } => lifecycle.result = Some(result),
            Event::Finished { result } => {
                (lifecycle.status, lifecycle.result, lifecycle.deadline) = (Status::Finished, Some(result), None);
                lifecycle.peeking.0.iter_mut().for_each(|claim| claim.lapses = None);
            }
        }
        Ok(())
    }

    fn take_turn(&mut self, seat: Seat, play: &G::Move, answer: Option<&G::Answer>) -> Result<(), Refusal> {
        let Some(Play { board, turns, .. }) = &mut self.play else {
            return Err(PlayRefusal::MoveBeforeStart.into());
        };
        if let Some(answer) = answer {
            G::mark(board, seat, play, answer)?;
        }
        turns.pop_if(|turn| turn.answer.is_none());
        turns.push(Turn { seat, play: play.clone(), answer: answer.cloned(), place: self.lifecycle.seq });
        if let Next::Over(result) = G::next(board) {
            self.end_play(result);
        }
        Ok(())
    }

    fn establish(&mut self, seat: Seat, code: Violation) {
        // These two violations are logged right after a `timed_out` event, so their place is that event.
        let timed_out = matches!(code, Violation::MissedTurn | Violation::SheetWithheld);
        let place = Some(self.lifecycle.seq - u32::from(timed_out));
        self.lifecycle.case.established.push(Established { seat, code, place });
        if self.lifecycle.status == Status::Playing {
            let reason = if code == Violation::MissedTurn { Reason::MissedTurn } else { Reason::Violation };
            self.end_play(GameResult::win(seat.other(), reason));
        }
    }

    fn end_play(&mut self, ending: GameResult) {
        self.lifecycle.stop_clock();
        self.lifecycle.case.ending = Some(ending);
        self.lifecycle.status = Status::Review;
    }

    pub(super) fn wait(&self) -> Wait {
        match (self.lifecycle.status, &self.play) {
            (Status::Open, _) => Wait::Join,
            (Status::Setup, _) => Wait::Sheets,
            (Status::Playing, Some(play)) => match (play.unanswered(), G::next(&play.board)) {
                (Some(turn), _) => Wait::Answer(turn.seat.other()),
                (None, Next::Turn(seat)) => Wait::Move(seat, play.turns.len()),
                (None, Next::Over(_) | Next::Stuck(_)) => Wait::Nothing,
            },
            (Status::Review, _) => {
                let undecided = BySeat::from_fn(|seat| self.lifecycle.is_undecided(seat));
                match self.lifecycle.case.rule().and_then(|ruling| ruling.need) {
                    Some(need) => Wait::Dispute(need),
                    None if undecided.0.contains(&true) => Wait::Peeking(undecided),
                    None => Wait::Nothing,
                }
            }
            _ => Wait::Nothing,
        }
    }

    /// Whether the game waits for a move or an answer of `seat`.
    pub(super) fn is_turn_of(&self, seat: Seat) -> bool {
        matches!(self.wait(), Wait::Move(own, _) | Wait::Answer(own) if own == seat)
    }

    /// Sets the deadline of the wait that the last event began.
    pub(super) fn start_wait(&mut self) {
        let (wait, grace_seconds) = (self.wait(), self.first_move_grace().unwrap_or(0));
        let Lifecycle { terms, at, peeking, .. } = &mut self.lifecycle;
        for seat in Seat::BOTH {
            // Each claim has its own time, which a second claim neither shortens nor renews.
            let waited_for = matches!(wait, Wait::Peeking(undecided) if undecided[seat]);
            peeking[seat].set_waiting(waited_for, *at, terms.dispute_seconds);
        }
        self.lifecycle.deadline = match wait {
            Wait::Join => Some(at.plus_seconds(Terms::JOIN_SECONDS)),
            Wait::Sheets => Some(at.plus_seconds(terms.move_seconds)),
            Wait::Move(seat, _) | Wait::Answer(seat) => Some(self.lifecycle.start_turn(seat, grace_seconds)),
            Wait::Dispute(Need::Sheet(_)) => Some(at.plus_seconds(terms.move_seconds.max(terms.dispute_seconds))),
            Wait::Dispute(_) => Some(at.plus_seconds(terms.dispute_seconds)),
            Wait::Peeking(_) => peeking.0.iter().filter_map(|claim| claim.lapses).min(),
            Wait::Nothing => None,
        };
    }

    /// The seat that owes the first move and has handed in nothing, so that it may not know that play has begun.
    pub(super) fn unseen_starter(&self) -> Option<Seat> {
        match self.wait() {
            Wait::Move(seat, 0) if self.ruleset.version >= RulesVersion::V2 && !self.lifecycle.case.has_sheet[seat] => {
                Some(seat)
            }
            _ => None,
        }
    }

    /// The extra seconds for the first move when the `unseen_starter` created the game. They may have created it hours
    /// ago and gone away.
    fn first_move_grace(&self) -> Option<u32> {
        let Lifecycle { terms, creator, .. } = self.lifecycle;
        let is_creator = self.unseen_starter() == Some(creator) && !terms.paired;
        is_creator.then(|| Terms::ABSENT_CREATOR_SECONDS.saturating_sub(terms.first_move_seconds()))
    }

    /// From when `seat` may abort, though play has begun, because the creator has not made the first move.
    pub(super) fn may_abort_from(&self, seat: Seat) -> Option<Time> {
        let grace_seconds = self.first_move_grace().filter(|_| seat != self.lifecycle.creator)?;
        // Counted back from the deadline, so that an outage moves both.
        Some(self.lifecycle.deadline?.plus_millis(-1000 * i64::from(grace_seconds)))
    }

    pub fn awaiting(&self) -> Vec<Awaited> {
        let (lifecycle, wait) = (&self.lifecycle, self.wait());
        let owed = |seat: Seat| match wait {
            Wait::Join if seat != lifecycle.creator => Some(Action::Join),
            Wait::Sheets if lifecycle.owes_sheet(seat) => Some(G::SHEET),
            Wait::Move(mover, _) if mover == seat => Some(G::MOVE),
            Wait::Answer(owner) if owner == seat => Some(Action::Answer),
            Wait::Dispute(need) if need == Need::Claim(seat) => Some(Action::Claim),
            Wait::Dispute(need) if need == Need::Sheet(seat) => Some(Action::Reveal),
            Wait::Dispute(Need::Tracking) if lifecycle.case.tracking[seat] == Tracked::Due => Some(Action::Tracking),
            Wait::Peeking(undecided) if undecided[seat] && !lifecycle.awaits_moderator(seat) => Some(Action::Decision),
            _ => None,
        };
        Seat::BOTH.into_iter().filter_map(|seat| Some(Awaited { seat, action: owed(seat)? })).collect()
    }

    /// The move that waits for its answer.
    pub fn pending(&self) -> Option<&G::Move> {
        let play = self.play.as_ref().filter(|_| self.lifecycle.status == Status::Playing)?;
        play.unanswered().map(|turn| &turn.play)
    }

    /// The seats that hold a sheet. Empty while a lot is still to choose the setter.
    pub fn owners(&self) -> impl Iterator<Item = Seat> {
        Seat::BOTH.into_iter().filter(|&seat| self.lifecycle.case.has_sheet[seat])
    }
}
