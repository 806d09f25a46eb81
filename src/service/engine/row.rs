//! The columns of a game's row that are derived from its log. Lists, standings and the sweep read them instead of the log.

use serde::{Deserialize, Serialize};

use super::{bot, seat_bit};
use crate::base::AccountId;
use crate::games::{Action, GameResult, Seat};
use crate::rating::SeatRecord;
use crate::referee::kinds::{AnyRules, AnyTable, with_table};
use crate::referee::{AbortReason, Clocks, DeclineReason, Lifecycle, Terms, Time, UnratedReason};
use crate::service::common::to_text;
use crate::store::append::{GameIndex, HashPrefix};
use crate::store::game_lists::GameHead;

/// The instance that commits a change starts the follow-up work, such as the bot's move or the rating, at once. If the
/// work is still not done after this long, the sweep does it.
const GRACE_SECONDS: u32 = 2;

/// Everything that is chosen when a game is created.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    pub terms: Terms,
    pub rules: AnyRules,
}

/// What a list shows of a game, in addition to the row's own columns. It is stored as JSON.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub awaiting: Vec<(Seat, Action)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deadline: Option<Time>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clocks: Option<Clocks>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<GameResult>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub aborted: Option<(Option<Seat>, AbortReason)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub declined_reason: Option<DeclineReason>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unrated_reason: Option<UnratedReason>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub off_standings: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub forfeited: bool,
}

pub fn index(table: &AnyTable) -> GameIndex {
    let lifecycle = table.lifecycle();
    let progress = Progress {
        awaiting: table.awaiting().into_iter().map(|awaited| (awaited.seat, awaited.action)).collect(),
        deadline: lifecycle.deadline,
        clocks: lifecycle.clocks,
        result: lifecycle.result,
        aborted: lifecycle.aborted.map(|aborted| (aborted.seat, aborted.reason)),
        declined_reason: lifecycle.declined_reason,
        unrated_reason: lifecycle.unrated_reason,
        off_standings: lifecycle.off_standings,
        forfeited: lifecycle.forfeited,
    };
    GameIndex {
        head: HashPrefix::of(&lifecycle.hash),
        status: lifecycle.status,
        rated: lifecycle.is_rated(),
        players: lifecycle.players.0,
        awaits: progress.awaiting.iter().map(|&(seat, _)| seat_bit(seat)).sum(),
        progress: to_text(&progress),
        awaits_moderator: Seat::BOTH.into_iter().any(|seat| lifecycle.awaits_moderator(seat)),
        marks: seat_records(table),
        due_at: due_at(table).map(Into::into),
        ended_at: lifecycle.is_over().then(|| lifecycle.at.into()),
        changed_at: lifecycle.at.into(),
    }
}

/// Each seat's result and conduct in this game, encoded as the `SeatRecord` numbers that are stored.
pub fn seat_records(table: &AnyTable) -> [i16; 2] {
    let lifecycle = table.lifecycle();
    Seat::BOTH.map(|seat| {
        let conduct = with_table!(table, table => table.conduct(seat));
        SeatRecord { result: lifecycle.seat_result(seat), conduct, off_standings: lifecycle.off_standings }.code()
    })
}

pub fn head(lifecycle: &Lifecycle) -> GameHead {
    let [player0, player1] = lifecycle.players.0;
    GameHead { id: lifecycle.id, seq: lifecycle.seq as i32, player0, player1, challenged: lifecycle.terms.opponent }
}

fn due_at(table: &AnyTable) -> Option<Time> {
    let lifecycle = table.lifecycle();
    let has_work = bot::is_awaited(table) || needs_settling(lifecycle) || tournament_inspector(table).is_some();
    has_work.then(|| lifecycle.at.plus_seconds(GRACE_SECONDS)).into_iter().chain(lifecycle.deadline).min()
}

/// In a tournament game, the player who has yet to inspect the opponent's sheet. The sweeper does that for them if they
/// have left.
pub fn tournament_inspector(table: &AnyTable) -> Option<AccountId> {
    let lifecycle = table.lifecycle();
    lifecycle.terms.tournament?;
    lifecycle.players[table.awaiting().into_iter().find(|awaited| awaited.action == Action::Claim)?.seat]
}

/// Whether work follows the end of the game: rating it, or starting its tournament's next round.
pub fn needs_settling(lifecycle: &Lifecycle) -> bool {
    lifecycle.counts_for_rating() || (lifecycle.is_over() && lifecycle.terms.tournament.is_some())
}
