//! The players' commands, and when the rules allow them.
//!
//! Each command first checks whether it repeats one that has taken effect, so that a retry succeeds even after the game
//! has moved on. A gift of time is the exception, as a player may give the same twice.

use super::DeclineReason;
use super::UnratedReason;
use super::clerk::Clerk;
use super::event::{AbortReason, Event, Pattern};
use super::lifecycle::{Aborted, Status};
use super::messages::{BrokenGame, DisputeRefusal, PlayRefusal};
use super::procedure::{Inspection, Need};
use super::seal;
use super::state::Wait;
use crate::base::{AccountId, Refusal, Violation, typed};
use crate::games::{Game, GameResult, Next, Reason, RulesVersion, Search, Seat};

/// How many steps a claim may spend searching for a sheet that fits the answers. A release must never lower this, or
/// claims in old logs could no longer be proven.
pub const SEARCH_STEPS: u64 = 60_000;
/// An audit repeats the search of a logged claim with a larger budget, so that it does not run out of steps.
const AUDIT_SEARCH_STEPS: u64 = 4 * SEARCH_STEPS;
const LONGEST_NONCE: usize = 64;

/// Whether a game is kept out of the ratings or the standings because of who plays it. The service decides this, and
/// the referee only logs it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Exclusions {
    pub unrated: Option<UnratedReason>,
    pub off_standings: bool,
}

/// A command that is the same in every kind of game.
#[derive(Clone, Debug)]
pub enum CommonCommand {
    Join {
        nonce: Option<String>,
        counting: Exclusions,
    },
    Decline(Option<DeclineReason>),
    Abort,
    Resign,
    /// Gives the opponent more time.
    GiveTime {
        seconds: u32,
    },
    /// The server gives the game up for a player who is gone.
    Forfeit {
        opponent_gone_too: bool,
    },
    /// During play, a claim that the answers so far cannot all be true. In review, a request to inspect the opponent's
    /// sheet.
    Claim,
    Accept,
    ClaimPeeking,
    AnswerPeeking {
        admitted: bool,
    },
    DecidePeeking {
        accused: Seat,
        upheld: bool,
    },
}

#[derive(Clone, Debug)]
pub enum Command<G: Game> {
    Common(CommonCommand),
    Move(G::Move),
    Answer(G::Move, G::Answer),
    Track(G::Tracking),
}

impl<G: Game> Clerk<'_, G> {
    /// Carries out a command. It writes nothing if the command is a repeat.
    pub fn take(&mut self, actor: AccountId, command: Command<G>) -> Result<(), Refusal> {
        let seat = self.state.lifecycle.player_seat(actor);
        match command {
            Command::Common(CommonCommand::Join { nonce, counting }) => self.join(actor, nonce, counting),
            Command::Common(CommonCommand::Decline(reason)) => self.decline(actor, reason),
            Command::Common(CommonCommand::Abort) => self.abort(seat?),
            Command::Common(CommonCommand::Resign) => self.resign(seat?, false),
            Command::Common(CommonCommand::GiveTime { seconds }) => self.give_time(seat?.other(), seconds),
            Command::Common(CommonCommand::Forfeit { opponent_gone_too }) => self.forfeit(seat?, opponent_gone_too),
            Command::Common(CommonCommand::Claim) => self.claim(seat?),
            Command::Common(CommonCommand::Accept) => self.accept(seat?),
            Command::Common(CommonCommand::ClaimPeeking) => self.claim_peeking(seat?.other()),
            Command::Common(CommonCommand::AnswerPeeking { admitted }) => self.answer_peeking(seat?, admitted),
            Command::Common(CommonCommand::DecidePeeking { accused, upheld }) => {
                self.decide_peeking(actor, accused, upheld)
            }
            Command::Move(play) => self.make_move(seat?, play),
            Command::Answer(play, answer) => self.answer(seat?, play, answer),
            Command::Track(tracking) => self.track(seat?, tracking),
        }?;
        self.settle()
    }

    fn join(&mut self, player: AccountId, nonce: Option<String>, counting: Exclusions) -> Result<(), Refusal> {
        let lifecycle = &self.state.lifecycle;
        if nonce.as_ref().is_some_and(|nonce| nonce.len() > LONGEST_NONCE || !typed::is_hex(nonce)) {
            return Err(PlayRefusal::BadNonce.into());
        }
        match lifecycle.seat_of(player) {
            Some(seat) if seat != lifecycle.creator => return Ok(()),
            Some(_) => return Err(PlayRefusal::OwnGame.into()),
            None if lifecycle.terms.opponent.is_some_and(|opponent| opponent != player) => {
                return Err(PlayRefusal::OthersChallenge.into());
            }
            None if lifecycle.players[lifecycle.creator.other()].is_some() => {
                return Err(PlayRefusal::SeatsTaken.into());
            }
            None => self.require_running()?,
        }
        let unrated_reason = counting.unrated.filter(|_| lifecycle.terms.rated);
        let rated = lifecycle.terms.rated && unrated_reason.is_none();
        let nonce = nonce.filter(|nonce| !nonce.is_empty());
        let can_be_off = lifecycle.terms.group.is_some() && !lifecycle.terms.paired && self.is_past_version_1();
        let off_standings = counting.off_standings && can_be_off;
        self.write(Event::Joined {
            seat: lifecycle.creator.other(),
            player,
            rated,
            unrated_reason,
            nonce,
            off_standings,
        })
    }

    fn decline(&mut self, actor: AccountId, declined_reason: Option<DeclineReason>) -> Result<(), Refusal> {
        let lifecycle = &self.state.lifecycle;
        if lifecycle.terms.opponent != Some(actor) {
            return Err(PlayRefusal::NotChallenged.into());
        }
        if lifecycle.aborted.is_some_and(|aborted| aborted.reason == AbortReason::Declined) {
            return Ok(());
        }
        self.require_running()?;
        if lifecycle.status != Status::Open {
            return Err(PlayRefusal::JoinedAlready.into());
        }
        self.write(Event::Aborted {
            seat: Some(lifecycle.creator.other()),
            reason: AbortReason::Declined,
            declined_reason,
        })
    }

    fn abort(&mut self, seat: Seat) -> Result<(), Refusal> {
        let aborted = Aborted { seat: Some(seat), reason: AbortReason::Abort };
        if self.state.lifecycle.aborted == Some(aborted) {
            return Ok(());
        }
        self.require_running()?;
        match self.state.may_abort_from(seat) {
            None if self.state.play.is_some() => Err(PlayRefusal::TooLateToAbort.into()),
            Some(from) if self.now < from => Err(PlayRefusal::TooEarlyToAbort { from }.into()),
            _ => self.write(Event::Aborted { seat: aborted.seat, reason: aborted.reason, declined_reason: None }),
        }
    }

    fn resign(&mut self, seat: Seat, forfeit: bool) -> Result<(), Refusal> {
        if self.state.lifecycle.case.ending == Some(GameResult::win(seat.other(), Reason::Resignation)) {
            return Ok(());
        }
        self.require_playing()?;
        self.write(Event::Resigned { seat, forfeit })
    }

    fn give_time(&mut self, seat: Seat, seconds: u32) -> Result<(), Refusal> {
        // Everyone else in a tournament would have to wait too.
        if self.state.lifecycle.terms.tournament.is_some() {
            return Err(PlayRefusal::GiftInTournament.into());
        }
        self.require_playing()?;
        self.state.lifecycle.given[seat].check(seconds)?;
        self.write(Event::TimeGiven { seat, seconds })?;
        if self.state.is_turn_of(seat) {
            self.note_deadline();
        }
        Ok(())
    }

    /// Version 1 logs a forfeit as if the player had aborted or resigned.
    fn forfeit(&mut self, seat: Seat, opponent_gone_too: bool) -> Result<(), Refusal> {
        match self.state.lifecycle.status {
            Status::Setup if self.is_past_version_1() => self.write(Event::Aborted {
                seat: (!opponent_gone_too).then_some(seat),
                reason: AbortReason::Forfeit,
                declined_reason: None,
            }),
            Status::Open | Status::Setup => self.abort(seat),
            _ => self.resign(seat, self.is_past_version_1()),
        }
    }

    /// The caller must have checked for a repeated request, because only the caller has the sheet to compare.
    pub fn seal(&mut self, seat: Seat, seal: String, held: bool, pattern: Option<String>) -> Result<(), Refusal> {
        let lifecycle = &self.state.lifecycle;
        if lifecycle.seals[seat].is_some() {
            return Err(PlayRefusal::SheetIsIn.into());
        }
        self.require_running()?;
        if lifecycle.status == Status::Open {
            return Err(PlayRefusal::NobodyJoined.into());
        }
        if !lifecycle.owes_sheet(seat) {
            return Err(PlayRefusal::NotTheSetter.into());
        }
        if !held && !lifecycle.is_paper() {
            return Err(PlayRefusal::SealOutsidePaper.into());
        }
        if seal.len() != 64 || !typed::is_hex(&seal) {
            return Err(PlayRefusal::BadSeal.into());
        }
        self.announced = pattern.map(|pattern| Pattern { seat, pattern });
        self.write(Event::Sealed { seat, seal: seal.to_ascii_lowercase(), held })?;
        self.settle()
    }

    fn make_move(&mut self, seat: Seat, play: G::Move) -> Result<(), Refusal> {
        let so_far = self.state.play.as_ref();
        if so_far.is_some_and(|so_far| so_far.find(seat, &play).is_some()) {
            return Ok(());
        }
        self.require_playing()?;
        let board = match (self.state.wait(), so_far) {
            (Wait::Move(mover, _), Some(so_far)) if mover == seat => &so_far.board,
            (Wait::Answer(owner), _) if owner == seat => {
                return Err(PlayRefusal::AnswerFirst { action: G::MOVE }.into());
            }
            (Wait::Answer(_), _) => return Err(PlayRefusal::AwaitAnswer { action: G::MOVE }.into()),
            _ => return Err(PlayRefusal::NotYourTurn.into()),
        };
        G::check_move(board, seat, &play)?;
        let sheet = self.secrets.sheets[seat.other()].as_ref().and_then(|sheet| sheet.reading.sheet.as_ref());
        let answer = match (self.logged(), sheet) {
            _ if self.state.lifecycle.is_paper() => None,
            (Some(Event::Move { answer: Some(logged), .. }), _) => {
                Some(G::complete(board, seat, &play, logged.clone()))
            }
            (_, Some(sheet)) => Some(G::truth(sheet, board, seat, &play)),
            (_, None) => return Err(BrokenGame::NoAnswer.into()),
        };
        self.write(Event::Move { seat, play, answer })
    }

    fn answer(&mut self, seat: Seat, play: G::Move, answer: G::Answer) -> Result<(), Refusal> {
        if !self.state.lifecycle.is_paper() {
            return Err(PlayRefusal::ServerAnswers.into());
        }
        let Some(so_far) = &self.state.play else { return self.require_playing() };
        let answer = G::complete(&so_far.board, seat.other(), &play, answer);
        let asked = so_far.find(seat.other(), &play);
        if asked.is_some_and(|turn| turn.answer.as_ref() == Some(&answer)) {
            return Ok(());
        }
        self.require_playing()?;
        match (asked, self.state.wait()) {
            (Some(turn), _) if turn.answer.is_none() => {
                self.write(Event::Answered { seat, play: turn.play.clone(), answer })
            }
            (Some(_), _) => Err(PlayRefusal::AnsweredAlready.into()),
            (None, Wait::Answer(owner)) if owner == seat => Err(PlayRefusal::OtherMoveAsked.into()),
            (None, Wait::Answer(_)) => Err(PlayRefusal::NotYourTurn.into()),
            (None, _) => Err(PlayRefusal::NothingAsked.into()),
        }
    }

    fn claim(&mut self, seat: Seat) -> Result<(), Refusal> {
        let (case, owner) = (&self.state.lifecycle.case, seat.other());
        let stuck = self.state.play.as_ref().is_some_and(|play| matches!(G::next(&play.board), Next::Stuck(_)));
        let proved_in_play = case.holds(owner, Violation::ImpossibleAnswers) && !stuck;
        if case.inspection[seat] == Inspection::Asked || proved_in_play {
            return Ok(());
        }
        let (Status::Playing, Some(play)) = (self.state.lifecycle.status, &self.state.play) else {
            self.require_wait(Need::Claim(seat), DisputeRefusal::CannotInspect)?;
            self.write(Event::Inspected { seat })?;
            return self.examine(owner);
        };
        let steps = if self.script.is_some() { AUDIT_SEARCH_STEPS } else { SEARCH_STEPS };
        if self.state.lifecycle.is_paper()
            && G::refute(&self.state.ruleset, &play.board, owner, steps) == Search::Impossible
        {
            return self.find(owner, Violation::ImpossibleAnswers);
        }
        let can_inspect = self.state.lifecycle.is_paper() && case.has_sheet[owner];
        Err(if can_inspect { DisputeRefusal::NothingProven } else { DisputeRefusal::NoAnswersGiven }.into())
    }

    fn accept(&mut self, seat: Seat) -> Result<(), Refusal> {
        if self.state.lifecycle.case.inspection[seat] == Inspection::Waived {
            return Ok(());
        }
        self.require_wait(Need::Claim(seat), DisputeRefusal::CannotAccept)?;
        self.write(Event::Accepted { seat })
    }

    pub fn check_may_reveal(&self, seat: Seat) -> Result<(), Refusal> {
        let lifecycle = &self.state.lifecycle;
        self.require_running()?;
        if lifecycle.seals[seat].is_none() || lifecycle.is_held(seat) {
            return Err(DisputeRefusal::NothingToReveal.into());
        }
        if lifecycle.case.holds(seat, Violation::SheetWithheld) || lifecycle.is_opened(seat) {
            return Err(DisputeRefusal::TooLateToReveal.into());
        }
        if lifecycle.status == Status::Review { Ok(()) } else { Err(DisputeRefusal::TooEarlyToReveal.into()) }
    }

    /// The caller must have checked that the sheet matches its seal.
    pub fn reveal(&mut self, seat: Seat, salt: String) -> Result<(), Refusal> {
        seal::check_salt(&salt)?;
        self.check_may_reveal(seat)?;
        self.write(Event::Opened { seat, salt })?;
        self.examine(seat)?;
        self.settle()
    }

    fn track(&mut self, seat: Seat, tracking: G::Tracking) -> Result<(), Refusal> {
        let filed = self.state.tracking[seat].as_ref();
        if filed == Some(&tracking) {
            return Ok(());
        }
        self.require_wait(Need::Tracking, DisputeRefusal::CannotTrack)?;
        if filed.is_some() {
            return Err(DisputeRefusal::TrackingIsIn.into());
        }
        self.write(Event::TrackingFiled { seat, tracking })
    }

    fn claim_peeking(&mut self, accused: Seat) -> Result<(), Refusal> {
        let lifecycle = &self.state.lifecycle;
        if lifecycle.peeking[accused].claimed {
            return Ok(());
        }
        self.require_running()?;
        if lifecycle.terms.house.is_some() {
            return Err(DisputeRefusal::BotCannotPeek.into());
        }
        if self.state.play.is_none() {
            return Err(DisputeRefusal::PeekingBeforePlay.into());
        }
        self.write(Event::PeekingClaimed { seat: accused })
    }

    fn answer_peeking(&mut self, seat: Seat, admitted: bool) -> Result<(), Refusal> {
        let claim = self.state.lifecycle.peeking[seat];
        if claim.admitted == Some(admitted) {
            return Ok(());
        }
        self.require_running()?;
        if !claim.claimed || claim.admitted.is_some() || claim.decided.is_some() {
            return Err(DisputeRefusal::NoClaimToAnswer.into());
        }
        self.write(Event::PeekingAnswered { seat, admitted })?;
        if admitted { self.convict_of_peeking(seat) } else { Ok(()) }
    }

    fn decide_peeking(&mut self, moderator: AccountId, seat: Seat, upheld: bool) -> Result<(), Refusal> {
        let lifecycle = &self.state.lifecycle;
        if lifecycle.seat_of(moderator).is_some() {
            return Err(DisputeRefusal::ModeratorPlays.into());
        }
        if matches!(lifecycle.peeking[seat].decided, Some((earlier, Some(_))) if earlier == upheld) {
            return Ok(());
        }
        self.require_running()?;
        if !lifecycle.awaits_moderator(seat) {
            return Err(DisputeRefusal::NoClaimToDecide.into());
        }
        self.write(Event::PeekingDecided { seat, upheld, moderator: Some(moderator) })?;
        if upheld { self.convict_of_peeking(seat) } else { Ok(()) }
    }

    /// The conviction can make a sheet that was revealed early due for judging, so that is done here too.
    fn convict_of_peeking(&mut self, seat: Seat) -> Result<(), Refusal> {
        self.find(seat, Violation::Peeking)?;
        self.excuse_opponent_of(seat)?;
        self.examine(seat)
    }

    fn is_past_version_1(&self) -> bool {
        self.state.ruleset.version >= RulesVersion::V2
    }

    fn require_running(&self) -> Result<(), Refusal> {
        if self.state.lifecycle.is_over() { Err(PlayRefusal::GameOver.into()) } else { Ok(()) }
    }

    fn require_playing(&self) -> Result<(), Refusal> {
        self.require_running()?;
        match self.state.lifecycle.status {
            Status::Playing => Ok(()),
            Status::Review => Err(PlayRefusal::PlayEnded.into()),
            _ => Err(PlayRefusal::NotStarted.into()),
        }
    }

    fn require_wait(&self, need: Need, otherwise: DisputeRefusal) -> Result<(), Refusal> {
        self.require_running()?;
        if self.state.wait() == Wait::Dispute(need) {
            return Ok(());
        }
        Err(otherwise.into())
    }
}
