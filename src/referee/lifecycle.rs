//! The part of a game's state that is the same for every kind of game.

use std::sync::Arc;

use serde::Serialize;
use utoipa::ToSchema;

use super::clock::{Clocks, GivenTime};
use super::messages::PlayRefusal;
use super::procedure::Case;
use super::{AbortReason, DeclineReason, Mode, Terms, Time, UnratedReason};
use crate::base::{AccountId, GameId, Refusal, named};
use crate::games::{Action, BySeat, GameResult, Seat};

named! {
    /// Where a game stands. `review` follows play in a paper game, and in any game with an undecided peeking claim.
    Status {
        Open = "open",
        Setup = "setup",
        Playing = "playing",
        Review = "review",
        Finished = "finished",
        Aborted = "aborted",
    }
}

named! {
    /// Where a peeking claim stands. It is `referred` to a moderator when it is denied in a rated game.
    ClaimStatus {
        Unanswered = "unanswered",
        Admitted = "admitted",
        Denied = "denied",
        Referred = "referred",
        Upheld = "upheld",
        Dismissed = "dismissed",
        Lapsed = "lapsed",
    }
}

/// Who must do what next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct Awaited {
    pub seat: Seat,
    pub action: Action,
}

/// Why a game ended before play. Nobody has lost, unless a group's owner or a tournament paired the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct Aborted {
    /// Who aborted or declined, or alone let the time run out or forfeited.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seat: Option<Seat>,
    pub reason: AbortReason,
}

#[derive(Clone, Debug)]
pub struct Seal {
    pub seal: Arc<str>,
    /// The server holds the sheet.
    pub held: bool,
}

/// A claim that one seat saw the other's sheet.
#[derive(Clone, Copy, Debug, Default)]
pub struct Peeking {
    pub claimed: bool,
    pub admitted: Option<bool>,
    /// Whether it was upheld, and by whom. A lapsed claim has no moderator.
    pub decided: Option<(bool, Option<AccountId>)>,
    /// When the claim lapses. It is set only while the game waits for nothing but peeking claims.
    pub lapses: Option<Time>,
    /// The time that was left until `lapses` when another step of the dispute paused the claim's clock.
    millis_left: Option<i64>,
}

impl Peeking {
    /// Starts or stops the claim's own clock, which runs for `seconds` in all.
    pub(super) fn set_waiting(&mut self, waiting: bool, now: Time, seconds: u32) {
        match (waiting, self.lapses) {
            (true, None) => {
                self.lapses = Some(self.millis_left.map_or(now.plus_seconds(seconds), |left| now.plus_millis(left)));
            }
            (false, Some(lapses)) => (self.lapses, self.millis_left) = (None, Some(lapses.millis_since(now))),
            _ => {}
        }
    }
}

#[derive(Clone, Debug)]
pub struct Lifecycle {
    pub id: GameId,
    pub created_at: Time,
    /// Seat 0, except in a rematch, where the players keep their seats and this is whoever asked first.
    pub creator: Seat,
    pub terms: Terms,
    pub players: BySeat<Option<AccountId>>,
    pub unrated_reason: Option<UnratedReason>,
    /// The game is played in a group, but does not count in its standings.
    pub off_standings: bool,
    pub status: Status,
    /// Provisional until the game is finished.
    pub result: Option<GameResult>,
    pub aborted: Option<Aborted>,
    pub declined_reason: Option<DeclineReason>,
    /// The server resigned for a player who had left.
    pub forfeited: bool,
    pub deadline: Option<Time>,
    pub clocks: Option<Clocks>,
    /// `seq`, `hash` and `at` are those of the last event.
    pub seq: u32,
    pub hash: String,
    pub at: Time,
    pub(super) nonce: Option<String>,
    pub(super) drawn: Option<Seat>,
    pub(super) seals: BySeat<Option<Seal>>,
    pub(super) case: Case,
    /// Indexed by the seat that received the time.
    pub(super) given: BySeat<GivenTime>,
    /// Indexed by the accused seat.
    pub(super) peeking: BySeat<Peeking>,
}

impl Lifecycle {
    pub fn is_over(&self) -> bool {
        matches!(self.status, Status::Finished | Status::Aborted)
    }

    pub fn is_paper(&self) -> bool {
        self.terms.mode == Mode::Paper
    }

    pub fn is_rated(&self) -> bool {
        self.terms.rated && self.unrated_reason.is_none()
    }

    /// The seated players and the challenged opponent. An opponent who has joined appears twice.
    pub fn accounts(&self) -> impl Iterator<Item = AccountId> + use<> {
        self.players.0.into_iter().chain([self.terms.opponent]).flatten()
    }

    pub fn player_or_challenged(&self, seat: Seat) -> Option<AccountId> {
        self.players[seat].or(self.terms.opponent)
    }

    pub fn seat_of(&self, account: AccountId) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.players[seat] == Some(account))
    }

    pub fn player_seat(&self, account: AccountId) -> Result<Seat, Refusal> {
        self.seat_of(account).ok_or_else(|| PlayRefusal::NotAPlayer.into())
    }

    pub fn is_opened(&self, owner: Seat) -> bool {
        self.case.opened[owner]
    }

    /// Whether a violation by this seat is established.
    pub fn violated(&self, seat: Seat) -> bool {
        self.case.violated(seat)
    }

    pub fn claim_status(&self, accused: Seat) -> Option<ClaimStatus> {
        let claim = &self.peeking[accused];
        claim.claimed.then_some(match (claim.decided, claim.admitted) {
            (Some((true, _)), _) => ClaimStatus::Upheld,
            (Some((false, Some(_))), _) => ClaimStatus::Dismissed,
            (Some((false, None)), _) => ClaimStatus::Lapsed,
            (None, Some(true)) => ClaimStatus::Admitted,
            (None, Some(false)) if !self.is_rated() => ClaimStatus::Denied,
            (None, _) if self.status == Status::Aborted => ClaimStatus::Lapsed,
            (None, Some(false)) => ClaimStatus::Referred,
            (None, None) => ClaimStatus::Unanswered,
        })
    }

    pub fn claim_lapses(&self, accused: Seat) -> Option<Time> {
        self.peeking[accused].lapses
    }

    pub fn is_undecided(&self, accused: Seat) -> bool {
        matches!(self.claim_status(accused), Some(ClaimStatus::Unanswered | ClaimStatus::Referred))
    }

    pub fn awaits_moderator(&self, accused: Seat) -> bool {
        self.claim_status(accused) == Some(ClaimStatus::Referred)
    }

    /// Charges the running clock for the time up to the last event.
    pub(super) fn stop_clock(&mut self) {
        if let Some(clocks) = &mut self.clocks {
            clocks.stop(self.at, self.deadline);
        }
    }

    /// `seat` has just moved or answered.
    pub(super) fn press_clock(&mut self, seat: Seat) {
        self.stop_clock();
        if let (Some(clocks), Some(control)) = (&mut self.clocks, self.terms.clock) {
            clocks.add(seat, control.increment);
        }
    }

    /// Starts the time for a move or an answer, and returns its deadline. No time is counted during the grace.
    pub(super) fn start_turn(&mut self, seat: Seat, grace_seconds: u32) -> Time {
        let since = self.at.plus_seconds(grace_seconds);
        let saved_seconds = std::mem::take(&mut self.given[seat].saved_seconds);
        let limit = since.plus_seconds(self.terms.move_seconds).plus_seconds(saved_seconds);
        self.clocks.as_mut().map_or(limit, |clocks| clocks.start(seat, since).min(limit))
    }

    /// The deadline moves only if it is that of `seat`, so that nobody can give time to themselves.
    pub(super) fn receive_time(&mut self, seat: Seat, seconds: u32, is_awaited: bool) {
        let given = &mut self.given[seat];
        given.count(seconds);
        if is_awaited {
            self.deadline = self.deadline.map(|deadline| deadline.plus_seconds(seconds));
        }
        match &mut self.clocks {
            Some(clocks) => clocks.add(seat, seconds),
            None if is_awaited => {}
            None => given.saved_seconds = given.saved_seconds.saturating_add(seconds),
        }
    }

    pub(super) fn owes_sheet(&self, seat: Seat) -> bool {
        self.case.has_sheet[seat] && self.seals[seat].is_none()
    }

    pub(super) fn is_held(&self, owner: Seat) -> bool {
        self.seals[owner].as_ref().is_some_and(|seal| seal.held)
    }
}
