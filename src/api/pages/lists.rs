//! The front page and a player's profile.

use actix_web::HttpResponse;
use actix_web::web::Data;
use askama::Template;

use super::history::HistoryChart;
use super::parts::{Cursors, Games};
use super::show;
use super::words::*;
use crate::api::extract::{Name, Params};
use crate::api::games::{board_title, boards, title};
use crate::api::language::Lang;
use crate::api::routes::players::{Profile, profile};
use crate::api::views::Views;
use crate::api::{ApiResult, wording};
use crate::base::Message;
use crate::rating::Board;
use crate::referee::kinds::Kind;
use crate::service::archive::GameQuery;
use crate::service::ratings::Ratings;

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
    show(&Front { kinds, boards: boards(), games: Games::outside_groups(&views, from.games, lang.locale).await? }, lang)
}

#[derive(Template)]
#[template(path = "player.html")]
struct ProfilePage {
    profile: Profile,
    /// The title of the leaderboard of each rating in `profile`, in the same order.
    titles: Vec<Message>,
    charts: Vec<HistoryChart>,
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
    let mut charts = Vec::new();
    for rating in &profile.ratings {
        charts.extend(HistoryChart::of(&ratings, &name, rating.board).await?);
    }
    let games =
        Games::list(&views, GameQuery { player: Some(name), ..GameQuery::default() }, from.games, lang.locale).await?;
    show(
        &ProfilePage {
            titles: profile.ratings.iter().map(|rating| board_title(rating.board)).collect(),
            profile,
            charts,
            games,
        },
        lang,
    )
}
