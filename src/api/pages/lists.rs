//! The front page, the leaderboards and a player's profile.

use actix_web::web::Data;
use actix_web::{HttpRequest, HttpResponse};
use askama::Template;
use serde::Deserialize;

use super::parts::{Cursors, Games};
use super::show;
use crate::api::ApiResult;
use crate::api::extract::{Name, Params};
use crate::api::games::{board_title, boards, title};
use crate::api::routes::leaderboards::{self, LeaderboardPage, LeaderboardParams, board_in};
use crate::api::routes::players::{Profile, profile};
use crate::api::views::Views;
use crate::rating::Board;
use crate::referee::kinds::Kind;
use crate::service::archive::GameQuery;
use crate::service::ratings::{Players, Ratings};

#[derive(Template)]
#[template(path = "front.html")]
struct Front {
    /// The titles of all kinds of game, as one phrase.
    kinds: String,
    boards: Vec<(Board, &'static str)>,
    games: Games,
}

pub async fn front(views: Data<Views>, Params(from): Params<Cursors>) -> ApiResult<HttpResponse> {
    let kinds = Kind::ALL.iter().map(|&kind| title(kind)).collect::<Vec<_>>().join(" and ");
    show(&Front { kinds, boards: boards(), games: Games::list(&views, GameQuery::default(), from.games).await? })
}

#[derive(Deserialize)]
pub struct Filters {
    around: Option<String>,
    players: Option<Players>,
    cursor: Option<String>,
}

#[derive(Template)]
#[template(path = "leaderboard.html")]
struct Leaderboard {
    board: Board,
    title: &'static str,
    boards: Vec<(Board, &'static str)>,
    players: Players,
    around: String,
    page: LeaderboardPage,
}

pub async fn leaderboard(
    ratings: Data<Ratings>,
    request: HttpRequest,
    Params(Filters { around, players, cursor }): Params<Filters>,
) -> ApiResult<HttpResponse> {
    let board = board_in(&request)?;
    let params = LeaderboardParams { around: around.clone(), players, group: None, limit: None, cursor };
    show(&Leaderboard {
        board,
        title: board_title(board),
        boards: boards(),
        players: players.unwrap_or(Players::All),
        around: around.unwrap_or_default(),
        page: leaderboards::leaderboard(&ratings, board, params).await?,
    })
}

#[derive(Template)]
#[template(path = "player.html")]
struct ProfilePage {
    profile: Profile,
    /// The title of the leaderboard of each rating in `profile`, in the same order.
    titles: Vec<&'static str>,
    games: Games,
}

pub async fn player(
    ratings: Data<Ratings>,
    views: Data<Views>,
    Name(name): Name,
    Params(from): Params<Cursors>,
) -> ApiResult<HttpResponse> {
    let profile = profile(&ratings, &name).await?;
    let games = Games::list(&views, GameQuery { player: Some(name), ..GameQuery::default() }, from.games).await?;
    show(&ProfilePage {
        titles: profile.ratings.iter().map(|rating| board_title(rating.board)).collect(),
        profile,
        games,
    })
}
