//! A game as the caller may see it, whole or as an item of a list.

use actix_web::web::Json;
use serde::Serialize;
use utoipa::ToSchema;

use super::battleship::{BattleshipSummary, BattleshipView};
use super::hangman::{HangmanSummary, HangmanView};
use crate::api::ApiResult;
use crate::api::views::{GameFacts, Viewpoint, Views};
use crate::games::Seat;
use crate::referee::ClaimStatus;
use crate::referee::kinds::{AnyRules, AnyTable};
use crate::service::accounts::Caller;
use crate::service::common::Page;
use crate::service::engine::{LiveGame, RemarkKind, Summary};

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
        let view = self.game_from(game, Viewpoint::of(viewer), game.insider(viewer)).await?;
        Ok(GameView { invite_code: game.invite_code_for(viewer).map(str::to_owned), ..view })
    }

    /// It shows the unopened sheet of `insider`, and no other secret.
    pub async fn game_from(&self, game: &LiveGame, viewpoint: Viewpoint, insider: Option<Seat>) -> ApiResult<GameView> {
        let mut summary = Summary::of(&game.table);
        self.ratings.foresee_ratings(std::slice::from_mut(&mut summary)).await?;
        let accounts = self.accounts.get_all(summary.accounts()).await?;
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
            AnyTable::Hangman(table) => (None, Some(HangmanView::new(table, game, insider))),
        };
        Ok(GameView {
            facts: GameFacts::new(summary, &accounts, viewpoint, self.engine.now()),
            hash: game.lifecycle().hash.clone(),
            invite_code: None,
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
    pub async fn summaries(&self, mut page: Page<Summary>, viewpoint: Viewpoint) -> ApiResult<Page<GameSummary>> {
        self.ratings.foresee_ratings(&mut page.items).await?;
        let accounts = self.accounts.get_all(page.items.iter().flat_map(Summary::accounts)).await?;
        let now = self.engine.now();
        Ok(page.map(|game| {
            let (battleship, hangman) = match game.setup.rules {
                AnyRules::Battleship(rules) => (Some(BattleshipSummary { rules }), None),
                AnyRules::Hangman(rules) => (None, Some(HangmanSummary { rules })),
            };
            GameSummary { facts: GameFacts::new(game, &accounts, viewpoint, now), battleship, hangman }
        }))
    }
}
