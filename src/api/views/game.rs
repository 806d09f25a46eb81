//! The facts that every game has, whatever its kind.

use std::collections::HashMap;
use std::sync::Arc;

use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::Player;
use crate::base::AccountId;
use crate::games::{BySeat, Choice, GameResult, Level, Seat};
use crate::referee::kinds::Kind;
use crate::referee::{Aborted, Awaited, DeclineReason, Mode, Players, Status, Time, TimeControl, UnratedReason};
use crate::service::accounts::{Account, Caller};
use crate::service::engine::Summary;

type AccountsById = HashMap<AccountId, Arc<Account>>;

/// A player at a game. A deleted account has no `username`.
#[derive(Clone, Serialize, ToSchema)]
pub struct SeatedPlayer {
    pub seat: Seat,
    #[serde(flatten)]
    pub player: Player,
}

/// A game's clock. It runs for the seat that owes a move or an answer.
#[derive(Clone, Copy, Serialize, ToSchema)]
#[schema(as = Clock)]
pub struct ClockView {
    /// The time that each seat started with.
    pub seconds: u32,
    /// The seconds that a seat gains after each of its moves and answers.
    pub increment: u32,
    /// By seat, at the moment of this answer.
    #[schema(value_type = Vec<i64>, min_items = 2, max_items = 2)]
    pub remaining_ms: BySeat<i64>,
}

/// What a game and its summary have in common.
#[derive(Serialize, ToSchema)]
pub struct GameFacts {
    pub id: Uuid,
    pub kind: Kind,
    pub mode: Mode,
    pub rated: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unrated_reason: Option<UnratedReason>,
    /// Present, and true, if the game does not count in its group's standings, as one member controls both seats.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub off_standings: bool,
    pub status: Status,
    /// The seats that are taken, in order.
    pub players: Vec<SeatedPlayer>,
    /// The caller's seat, or the one that the caller is challenged to take.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub you: Option<Seat>,
    /// The only player who may join, until that player has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub challenged: Option<Player>,
    /// Who must do what next. Empty at the end, and while only a moderator is waited for.
    pub awaiting: Vec<Awaited>,
    /// When the present wait runs out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deadline: Option<Time>,
    /// The number of the log's last event.
    pub seq: u32,
    /// From `review` on, and provisional until `finished`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<GameResult>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub aborted: Option<Aborted>,
    pub first_move: Choice,
    pub move_seconds: u32,
    pub dispute_seconds: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock: Option<ClockView>,
    /// The level of the built-in player, if it plays.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub house: Option<Level>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<Uuid>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tournament: Option<Uuid>,
    pub created_at: Time,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ended_at: Option<Time>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub declined_reason: Option<DeclineReason>,
    /// Who may join, if not everyone may.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opponents: Option<Players>,
}

/// Whose seat a game calls `you`.
#[derive(Clone, Copy)]
pub enum Viewpoint {
    Onlooker,
    Player(AccountId),
    /// Any managed player of this account.
    PlayersOf(AccountId),
}

impl Viewpoint {
    pub fn of(viewer: Option<&Caller>) -> Self {
        viewer.map_or(Self::Onlooker, |viewer| Self::Player(viewer.id()))
    }

    fn includes(self, player: &Account) -> bool {
        match self {
            Self::Onlooker => false,
            Self::Player(id) => player.id == id,
            Self::PlayersOf(owner) => player.owner_id == Some(owner),
        }
    }
}

impl GameFacts {
    pub fn new(game: Summary, accounts: &AccountsById, viewpoint: Viewpoint, now: Time) -> Self {
        let terms = game.setup.terms;
        let player = |id: AccountId| accounts.get(&id).map(|account| Player::from(&**account));
        let empty_seat = game.players.iter().find(|(_, player)| player.is_none()).map(|(seat, _)| seat);
        let challenged = terms.opponent.filter(|_| empty_seat.is_some());
        let account_at = |seat: Seat| accounts.get(&game.players[seat].or(challenged)?);
        let mut seats = game.awaiting.iter().map(|awaited| awaited.seat).chain(Seat::BOTH);
        let you = seats.find(|&seat| account_at(seat).is_some_and(|account| viewpoint.includes(account)));
        Self {
            id: game.id.0,
            kind: game.setup.rules.kind(),
            mode: terms.mode,
            rated: game.rated,
            unrated_reason: game.unrated_reason,
            off_standings: game.off_standings,
            status: game.status,
            players: game
                .players
                .iter()
                .filter_map(|(seat, &id)| Some(SeatedPlayer { seat, player: player(id?)? }))
                .collect(),
            you,
            challenged: challenged.and_then(player),
            awaiting: game.awaiting,
            deadline: game.deadline,
            seq: game.seq,
            result: game.result,
            aborted: game.aborted,
            first_move: terms.first_move,
            move_seconds: terms.move_seconds,
            dispute_seconds: terms.dispute_seconds,
            clock: terms.clock.zip(game.clocks).map(|(TimeControl { seconds, increment }, clocks)| ClockView {
                seconds,
                increment,
                remaining_ms: clocks.remaining_ms(now, game.deadline),
            }),
            house: terms.house,
            group: terms.group.map(|group| group.0),
            tournament: terms.tournament.map(|tournament| tournament.0),
            created_at: game.created_at,
            ended_at: game.ended_at,
            declined_reason: game.declined_reason,
            opponents: terms.opponents,
        }
    }
}
