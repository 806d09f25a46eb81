//! What the players agree on, beside the rules of the game itself.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::TimeControl;
use super::messages::TermsRefusal;
use crate::base::{AccountId, GroupId, Refusal, TournamentId, named};
use crate::games::{Choice, Game, Level};

named! {
    /// `refereed`: the server judges sheets and answers moves. `paper`: players answer, and disputes settle the rest.
    Mode {
        Refereed = "refereed",
        Paper = "paper",
    }
}

named! {
    /// Why a game that was asked for as rated is not.
    UnratedReason {
        PairLimit = "pair_limit",
        SameOwner = "same_owner",
        Organiser = "organiser",
    }
}

named! {
    /// Which accounts are meant.
    Players {
        All = "all",
        Humans = "humans",
        Bots = "bots",
    }
}

pub(super) const DAY: u32 = 24 * 60 * 60;
const SECONDS: RangeInclusive<u32> = 1..=14 * DAY;
const SHORTEST_RATED_MOVE: u32 = 10;
const SHORTEST_RATED_CLOCK: u32 = 60;
const SHORTEST_RATED_DISPUTE: u32 = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    pub mode: Mode,
    pub first_move: Choice,
    pub move_seconds: u32,
    pub dispute_seconds: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock: Option<TimeControl>,
    /// As asked for. Whether the game is rated is settled when the opponent joins.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub rated: bool,
    /// The only account that may join.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opponent: Option<AccountId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub house: Option<Level>,
    /// Who may join, if not everyone may.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opponents: Option<Players>,
    /// Joining takes a code.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub invite: bool,
    /// Only members of this group play.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<GroupId>,
    /// The group's owner or a tournament seated both players.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub paired: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tournament: Option<TournamentId>,
}

impl Default for Terms {
    fn default() -> Self {
        Self {
            mode: Mode::Refereed,
            first_move: Choice::Lot,
            move_seconds: DAY,
            dispute_seconds: DAY,
            clock: None,
            rated: false,
            opponent: None,
            house: None,
            opponents: None,
            invite: false,
            group: None,
            paired: false,
            tournament: None,
        }
    }
}

impl Terms {
    pub const JOIN_SECONDS: u32 = DAY;
    /// The minimum time for the first move of a creator who had no sheet to hand in, and so may not know that play has
    /// begun.
    pub const ABSENT_CREATOR_SECONDS: u32 = DAY;

    pub fn default_dispute_seconds(move_seconds: u32, rated: bool) -> u32 {
        if rated { move_seconds.max(SHORTEST_RATED_DISPUTE) } else { move_seconds }
    }

    /// The time for a seat's first move, before any grace.
    pub(super) fn first_move_seconds(&self) -> u32 {
        self.clock.map_or(self.move_seconds, |clock| clock.seconds.min(self.move_seconds))
    }

    /// A game has at most one lot: for the setter where there is one, else for the first move.
    pub fn needs_lot<G: Game>(&self, rules: &G::Rules) -> bool {
        G::lone_owner(rules).unwrap_or(self.first_move) == Choice::Lot
    }

    pub fn check<G: Game>(&self, rules: &G::Rules) -> Result<(), Refusal> {
        G::check_rules(rules)?;
        let paper = self.mode == Mode::Paper;
        let seatings = [self.opponent.is_some(), self.house.is_some(), self.invite];
        let faults = [
            (!SECONDS.contains(&self.move_seconds), TermsRefusal::MoveSeconds),
            (!SECONDS.contains(&self.dispute_seconds), TermsRefusal::DisputeSeconds),
            (self.clock.is_some_and(|clock| !SECONDS.contains(&clock.seconds)), TermsRefusal::ClockSeconds),
            (self.clock.is_some_and(|clock| clock.increment > DAY), TermsRefusal::ClockIncrement),
            (paper && !G::allows_paper(rules), TermsRefusal::RulesNotForPaper),
            (paper && self.house.is_some(), TermsRefusal::BotOnPaper),
            (seatings.iter().filter(|&&set| set).count() > 1, TermsRefusal::SeveralOpponents),
            (
                self.opponents.is_some() && (self.opponent.is_some() || self.house.is_some() || self.paired),
                TermsRefusal::OpponentsOfClosedGame,
            ),
        ];
        let rated_faults = [
            (self.house.is_some(), TermsRefusal::RatedBot),
            (G::lone_owner(rules).is_none() && self.first_move != Choice::Lot, TermsRefusal::RatedWithoutLot),
            (!G::allows_rating(rules), TermsRefusal::RatedVariant),
            (self.move_seconds < SHORTEST_RATED_MOVE, TermsRefusal::RatedMoveSeconds),
            (self.clock.is_some_and(|clock| clock.seconds < SHORTEST_RATED_CLOCK), TermsRefusal::RatedClock),
            (
                self.dispute_seconds < Self::default_dispute_seconds(self.move_seconds, true),
                TermsRefusal::RatedDisputeSeconds,
            ),
        ];
        let mut all = faults.into_iter().chain(rated_faults.into_iter().filter(|_| self.rated));
        all.find(|(holds, _)| *holds).map_or(Ok(()), |(_, refusal)| Err(refusal.into()))
    }
}
