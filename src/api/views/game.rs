//! A game, as the caller may see it.

use std::collections::HashMap;
use std::sync::Arc;

use actix_web::web::Json;
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::battleship::BattleshipView;
use super::hangman::HangmanView;
use super::{Player, Views};
use crate::api::ApiResult;
use crate::games::battleship::BattleshipRules;
use crate::games::hangman::HangmanRules;
use crate::games::{Choice, GameResult, Level, Seat};
use crate::referee::kinds::{AnyRules, AnyTable, Kind};
use crate::referee::{Aborted, Awaited, ClaimStatus, Mode, Status, Time, UnratedReason};
use crate::service::accounts::{Account, Caller};
use crate::service::common::Page;
use crate::service::engine::{LiveGame, RemarkKind, Summary};

type AccountsById = HashMap<Uuid, Arc<Account>>;

/// A player at a game. A deleted account has no `username`.
#[derive(Clone, Serialize, ToSchema)]
pub struct SeatedPlayer {
    pub seat: Seat,
    #[serde(flatten)]
    pub player: Player,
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
}

impl GameFacts {
    fn new(game: Summary, accounts: &AccountsById, viewer: Option<&Caller>) -> Self {
        let terms = game.setup.terms;
        let player = |id: Uuid| accounts.get(&id).map(|account| Player::from(&**account));
        let empty_seat = game.players.iter().find(|(_, player)| player.is_none()).map(|(seat, _)| seat);
        let challenged = terms.opponent.filter(|_| empty_seat.is_some());
        let seat_of =
            |id| game.players.iter().find(|&(_, &player)| player.or(challenged) == Some(id)).map(|(seat, _)| seat);
        Self {
            id: game.id,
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
            you: viewer.map(Caller::id).and_then(seat_of),
            challenged: challenged.and_then(player),
            awaiting: game.awaiting,
            deadline: game.deadline,
            seq: game.seq,
            result: game.result,
            aborted: game.aborted,
            first_move: terms.first_move,
            move_seconds: terms.move_seconds,
            dispute_seconds: terms.dispute_seconds,
            house: terms.house,
            group: terms.group,
            tournament: terms.tournament,
            created_at: game.created_at,
            ended_at: game.ended_at,
        }
    }
}

/// A claim that one player saw the other's sheet.
#[derive(Serialize, ToSchema)]
pub struct PeekingClaim {
    /// The accused.
    pub seat: Seat,
    pub status: ClaimStatus,
    /// The claimant's words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// The moderator's words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

/// What a player wrote with a claim of violation.
#[derive(Serialize, ToSchema)]
pub struct ClaimNote {
    pub seat: Seat,
    pub note: String,
}

/// A game, as the caller may see it. The fields of its kind sit under the kind's name.
#[derive(Serialize, ToSchema)]
#[schema(as = Game)]
pub struct GameView {
    #[serde(flatten)]
    pub facts: GameFacts,
    /// The hash of the log's last event.
    pub hash: String,
    /// Only for the creator of a game by invitation, until someone joins.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub invite_code: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub peeking: Vec<PeekingClaim>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<ClaimNote>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub battleship: Option<BattleshipView>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hangman: Option<HangmanView>,
}

impl Views {
    pub async fn game(&self, game: &LiveGame, viewer: Option<&Caller>) -> ApiResult<GameView> {
        let mut summary = Summary::of(&game.table);
        self.ratings.foresee_rating(&mut summary).await?;
        let accounts = self.accounts.get_all(summary.accounts()).await?;
        let insider = game.insider(viewer);
        let remark = |kind, seat| game.remark(kind, seat).map(str::to_owned);
        let claim = |seat| {
            let status = game.lifecycle().claim_status(seat)?;
            Some(PeekingClaim {
                seat,
                status,
                note: remark(RemarkKind::Peeking, seat),
                reason: remark(RemarkKind::Reason, seat),
            })
        };
        let note = |seat| Some(ClaimNote { seat, note: remark(RemarkKind::Claim, seat)? });
        let (battleship, hangman) = match &game.table {
            AnyTable::Battleship(table) => (Some(BattleshipView::new(table, insider)), None),
            AnyTable::Hangman(table) => {
                (None, Some(HangmanView::new(table, insider, |seat| remark(RemarkKind::Hint, seat))))
            }
        };
        Ok(GameView {
            facts: GameFacts::new(summary, &accounts, viewer),
            hash: game.lifecycle().hash.clone(),
            invite_code: game.invite_code_for(viewer).map(str::to_owned),
            peeking: Seat::BOTH.into_iter().filter_map(claim).collect(),
            notes: Seat::BOTH.into_iter().filter_map(note).collect(),
            battleship,
            hangman,
        })
    }

    /// The game as the response to a player's action.
    pub async fn response(&self, game: &LiveGame, caller: &Caller) -> ApiResult<Json<GameView>> {
        self.game(game, Some(caller)).await.map(Json)
    }
}

/// The rules of a game of Battleship in a list.
#[derive(Serialize, ToSchema)]
pub struct BattleshipSummary {
    pub rules: BattleshipRules,
}

/// The rules of a game of Hangman in a list.
#[derive(Serialize, ToSchema)]
pub struct HangmanSummary {
    pub rules: HangmanRules,
}

/// A game without its boards.
#[derive(Serialize, ToSchema)]
pub struct GameSummary {
    #[serde(flatten)]
    pub facts: GameFacts,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub battleship: Option<BattleshipSummary>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hangman: Option<HangmanSummary>,
}

impl Views {
    pub async fn summaries(&self, mut page: Page<Summary>, viewer: Option<&Caller>) -> ApiResult<Page<GameSummary>> {
        for game in &mut page.items {
            self.ratings.foresee_rating(game).await?;
        }
        let accounts = self.accounts.get_all(page.items.iter().flat_map(Summary::accounts)).await?;
        Ok(page.map(|game| {
            let (battleship, hangman) = match game.setup.rules {
                AnyRules::Battleship(rules) => (Some(BattleshipSummary { rules }), None),
                AnyRules::Hangman(rules) => (None, Some(HangmanSummary { rules })),
            };
            GameSummary { facts: GameFacts::new(game, &accounts, viewer), battleship, hangman }
        }))
    }
}
