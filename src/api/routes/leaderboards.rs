//! The leaderboards.

use actix_web::HttpRequest;

use crate::api::messages::RequestRefusal;
use crate::api::prelude::*;
use crate::rating::{Board, Rating};
use crate::referee::Time;
use crate::service::ratings::{Players, RankedPage, RatedPlayer, Ratings};

/// A player's place on a leaderboard.
#[derive(Serialize, ToSchema)]
pub struct LeaderboardRow {
    /// Among the players that the filters leave.
    pub rank: i64,
    pub id: Uuid,
    pub username: String,
    pub bot: bool,
    /// Glicko-2.
    pub rating: f64,
    pub deviation: f64,
    /// The deviation is 110 or more.
    pub provisional: bool,
    pub games: i32,
    pub wins: i32,
    pub losses: i32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub display_name: Option<String>,
}

/// One page of a list.
#[derive(Serialize, ToSchema)]
pub struct LeaderboardPage {
    pub items: Vec<LeaderboardRow>,
    /// Send it as `cursor` for the next page. Absent on the last.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_cursor: Option<String>,
    /// Send it as `cursor` for the page before. Absent on the first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub previous_cursor: Option<String>,
}

impl From<RankedPage> for LeaderboardPage {
    fn from(RankedPage { page, previous_cursor }: RankedPage) -> Self {
        let page = page.map(LeaderboardRow::from);
        Self { items: page.items, next_cursor: page.next_cursor, previous_cursor }
    }
}

impl From<RatedPlayer> for LeaderboardRow {
    fn from(RatedPlayer { rank, row }: RatedPlayer) -> Self {
        Self {
            rank,
            id: row.account_id.0,
            username: row.username.unwrap_or_default(),
            bot: row.bot,
            rating: row.rating,
            deviation: row.deviation,
            provisional: Rating::is_provisional(row.deviation),
            games: row.games,
            wins: row.wins,
            losses: row.losses,
            display_name: row.display_name,
        }
    }
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct LeaderboardParams {
    /// A username: `limit` rows with that player in the middle, shifted at either end.
    pub around: Option<String>,
    /// By default `all`.
    pub players: Option<Players>,
    /// Only this group's members.
    pub group: Option<Uuid>,
    pub limit: Option<u32>,
    pub cursor: Option<String>,
    /// Only the players with a rated game on this board that ended at this time or later.
    pub active_since: Option<Time>,
}

pub fn board_in(request: &HttpRequest) -> ApiResult<Board> {
    let unknown = |_| {
        let boards: Vec<&str> = Board::ALL.iter().map(|board| board.as_str()).collect();
        RequestRefusal::NoSuchBoard { boards }
    };
    Ok(request.match_info().query("board").parse().map_err(unknown)?)
}

policy!(get_leaderboard, Policy::optional_token());
/// Get a leaderboard
///
/// Ordered by rating less twice the deviation, then by account id.
#[utoipa::path(tag = "Ratings", params(LeaderboardParams), responses((status = 200, description = "Best first", body = LeaderboardPage)))]
#[get("/v1/leaderboards/{board}", wrap = "Self::POLICY")]
pub async fn get_leaderboard(
    ratings: Data<Ratings>,
    request: HttpRequest,
    Params(params): Params<LeaderboardParams>,
) -> ApiResult<Json<LeaderboardPage>> {
    let LeaderboardParams { around, players, group, limit, cursor, active_since } = params;
    let (board, paging) = (board_in(&request)?, Paging::new(limit, cursor)?);
    let leaderboard =
        ratings.leaderboard(board, players.unwrap_or(Players::All), group.map(GroupId), active_since).await?;
    Ok(Json(leaderboard.page(around.as_deref(), &paging).await?.into()))
}

/// A rated game's place in the order of rating.
#[derive(Serialize, ToSchema)]
pub struct LedgerEntry {
    /// Positions rise, with gaps.
    position: i64,
    game_id: Uuid,
}
page!(LedgerPage of LedgerEntry);

policy!(list_ledger, Policy::optional_token());
/// List the rated games in the order of their rating
///
/// With the games' logs, this is all that is needed to work out every leaderboard.
#[utoipa::path(tag = "Ratings", params(PageParams), responses((status = 200, description = "Oldest first", body = LedgerPage)))]
#[get("/v1/ratings/ledger", wrap = "Self::POLICY")]
pub async fn list_ledger(ratings: Data<Ratings>, Params(params): Params<PageParams>) -> ApiResult<Json<LedgerPage>> {
    let page = ratings.ledger(&params.paging()?).await?;
    Ok(Json(page.map(|(position, game)| LedgerEntry { position, game_id: game.0 }).into()))
}
