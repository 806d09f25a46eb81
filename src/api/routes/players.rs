//! A player's profile and rating history.

use super::leaderboards::LeaderboardRow;
use crate::api::prelude::*;
use crate::rating::{Board, FairPlay};
use crate::referee::Time;
use crate::service::ratings::{RatingChange, Ratings};

/// A player's row on one leaderboard.
#[derive(Serialize, ToSchema)]
pub struct BoardRating {
    pub board: Board,
    #[serde(flatten)]
    pub row: LeaderboardRow,
}

/// Paired games that were aborted. Standings count them, and a profile's `games`, `wins` and `losses` do not.
#[derive(Serialize, ToSchema)]
pub struct Forfeits {
    /// The games that the opponent forfeited.
    pub wins: i64,
    /// The games that this player forfeited, alone or with the opponent.
    pub losses: i64,
}

/// A player's record. The counts are over all finished games, rated or not.
#[derive(Serialize, ToSchema)]
pub struct Profile {
    pub id: Uuid,
    pub username: String,
    pub bot: bool,
    pub ratings: Vec<BoardRating>,
    pub games: i64,
    pub wins: i64,
    pub draws: i64,
    pub losses: i64,
    /// The games in which a violation by this player was established, a missed turn included.
    pub violations: i64,
    pub fair_play: FairPlay,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub display_name: Option<String>,
    pub forfeits: Forfeits,
}

pub async fn profile(ratings: &Ratings, name: &str) -> ApiResult<Profile> {
    let found = ratings.profile(name).await?;
    Ok(Profile {
        id: found.account.id.0,
        username: found.account.username.unwrap_or_default(),
        bot: found.account.bot,
        ratings: found.ratings.into_iter().map(|(board, row)| BoardRating { board, row: row.into() }).collect(),
        games: found.tally.games,
        wins: found.tally.wins,
        draws: found.tally.draws,
        losses: found.tally.losses,
        violations: found.tally.violations,
        forfeits: Forfeits { wins: found.forfeits.wins, losses: found.forfeits.losses },
        fair_play: found.fair_play,
        display_name: found.account.display_name,
    })
}

policy!(get_player, Policy::optional_token());
/// Get a player's profile
#[utoipa::path(tag = "Ratings", responses((status = 200, description = "The profile", body = Profile)))]
#[get("/v1/players/{username}", wrap = "Self::POLICY")]
pub async fn get_player(ratings: Data<Ratings>, Name(name): Name) -> ApiResult<Json<Profile>> {
    profile(&ratings, &name).await.map(Json)
}

/// A player's rating after one game.
#[derive(Serialize, ToSchema)]
pub struct RatingPoint {
    game_id: Uuid,
    at: Time,
    board: Board,
    rating: f64,
    deviation: f64,
}
page!(RatingHistoryPage of RatingPoint);

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct HistoryParams {
    board: Option<Board>,
    limit: Option<u32>,
    cursor: Option<String>,
}

policy!(list_rating_history, Policy::optional_token());
/// List a player's rating after each game
#[utoipa::path(tag = "Ratings", params(HistoryParams), responses((status = 200, description = "Newest first", body = RatingHistoryPage)))]
#[get("/v1/players/{username}/rating-history", wrap = "Self::POLICY")]
pub async fn list_rating_history(
    ratings: Data<Ratings>,
    Name(name): Name,
    Params(params): Params<HistoryParams>,
) -> ApiResult<Json<RatingHistoryPage>> {
    let page = ratings.rating_history(&name, params.board, &Paging::new(params.limit, params.cursor)?).await?;
    let point = |RatingChange { game_id, at, board, rating, deviation }| RatingPoint {
        game_id: game_id.0,
        at,
        board,
        rating,
        deviation,
    };
    Ok(Json(page.map(point).into()))
}
