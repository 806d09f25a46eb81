//! The front page, the leaderboards and a player's profile.

use actix_web::web::Data;
use actix_web::{HttpRequest, HttpResponse};
use askama::Template;
use serde::Deserialize;

use super::parts::{Cursors, Games, Who};
use super::show;
use super::words::*;
use crate::api::extract::{Name, Params};
use crate::api::games::{board_title, boards, title};
use crate::api::language::Lang;
use crate::api::routes::leaderboards::{self, LeaderboardPage, LeaderboardParams, board_in};
use crate::api::routes::players::{Profile, profile};
use crate::api::views::Views;
use crate::api::{ApiResult, wording};
use crate::base::Message;
use crate::rating::Board;
use crate::referee::kinds::Kind;
use crate::service::archive::GameQuery;
use crate::service::ratings::{Players, Ratings};

#[derive(Template)]
#[template(path = "front.html")]
struct Front {
    /// The titles of all kinds of game, as one phrase.
    kinds: Message,
    boards: Vec<(Board, Message)>,
    games: Games,
}

pub async fn front(views: Data<Views>, lang: Lang, Params(from): Params<Cursors>) -> ApiResult<HttpResponse> {
    let kinds = wording::both(Kind::ALL.iter().map(|&kind| title(kind))).unwrap_or_else(|| Message::verbatim(""));
    show(
        &Front {
            kinds,
            boards: boards(),
            games: Games::list(&views, GameQuery::default(), from.games, lang.locale).await?,
        },
        lang,
    )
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
    title: Message,
    boards: Vec<(Board, Message)>,
    players: Players,
    around: String,
    page: LeaderboardPage,
}

pub async fn leaderboard(
    ratings: Data<Ratings>,
    request: HttpRequest,
    lang: Lang,
    Params(Filters { around, players, cursor }): Params<Filters>,
) -> ApiResult<HttpResponse> {
    let board = board_in(&request)?;
    let params = LeaderboardParams { around: around.clone(), players, group: None, limit: None, cursor };
    show(
        &Leaderboard {
            board,
            title: board_title(board),
            boards: boards(),
            players: players.unwrap_or(Players::All),
            around: around.unwrap_or_default(),
            page: leaderboards::leaderboard(&ratings, board, params).await?,
        },
        lang,
    )
}

#[derive(Template)]
#[template(path = "player.html")]
struct ProfilePage {
    profile: Profile,
    /// The title of the leaderboard of each rating in `profile`, in the same order.
    titles: Vec<Message>,
    games: Games,
}

pub async fn player(
    ratings: Data<Ratings>,
    views: Data<Views>,
    lang: Lang,
    Name(name): Name,
    Params(from): Params<Cursors>,
) -> ApiResult<HttpResponse> {
    let profile = profile(&ratings, &name).await?;
    let games =
        Games::list(&views, GameQuery { player: Some(name), ..GameQuery::default() }, from.games, lang.locale).await?;
    show(
        &ProfilePage {
            titles: profile.ratings.iter().map(|rating| board_title(rating.board)).collect(),
            profile,
            games,
        },
        lang,
    )
}
