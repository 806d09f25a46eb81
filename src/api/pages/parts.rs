//! The template fragments that several pages share.

use askama::Template;

use crate::api::views::{GameFacts, Views};
use crate::api::wording::{self, Names};
use crate::api::{ApiResult, games};
use crate::base::GameId;
use crate::games::{BySeat, Seat};
use crate::referee::Time;
use crate::service::archive::GameQuery;
use crate::service::common::Paging;
use crate::service::engine::Summary;

const GAMES_A_PAGE: u32 = 20;
const EMPTY_SEAT: &str = "an empty seat";

/// A name that leads to its profile, unless the account is deleted.
#[derive(Template)]
#[template(
    ext = "html",
    source = r#"{% if let Some(name) = username %}<a href="/players/{{ name|urlencode_strict }}"><bdi>{{ name }}</bdi></a>
        {%- else %}a deleted player{% endif %}"#
)]
pub struct Who {
    pub username: Option<String>,
}

#[derive(Template)]
#[template(ext = "html", source = r#"<time datetime="{{ time }}">{{ self.minute() }} UTC</time>"#)]
pub struct When {
    pub time: Time,
}

impl When {
    fn minute(&self) -> String {
        self.time.to_string().replace('T', " ").chars().take("2030-01-31 12:00".len()).collect()
    }
}

pub fn names(game: &GameFacts) -> Names {
    let seated = |seat: Seat| game.players.iter().find(|seated| seated.seat == seat);
    BySeat::from_fn(|seat| {
        seated(seat).map_or_else(|| EMPTY_SEAT.to_owned(), |seated| wording::name(seated.player.username.as_deref()))
    })
}

/// One page of a list of games.
#[derive(Template)]
#[template(path = "games.html")]
pub struct Games {
    rows: Vec<ListedGame>,
    next_cursor: Option<String>,
}

struct ListedGame {
    id: GameId,
    kind: &'static str,
    names: [String; 2],
    state: String,
    created: When,
}

impl Games {
    pub async fn list(views: &Views, query: GameQuery, cursor: Option<String>) -> ApiResult<Self> {
        let page = views.archive.list_games(&query, &Paging::new(Some(GAMES_A_PAGE), cursor)?).await?;
        let accounts = views.accounts.get_all(page.items.iter().flat_map(Summary::accounts)).await?;
        let page = page.map(|game| {
            let name = |id| wording::name(accounts.get(&id).and_then(|account| account.username.as_deref()));
            let names = BySeat::from_fn(|seat| game.players[seat].map_or_else(|| EMPTY_SEAT.to_owned(), name));
            ListedGame {
                id: game.id,
                kind: games::title(game.setup.rules.kind()),
                state: wording::state(&game, &names),
                names: names.0,
                created: When { time: game.created_at },
            }
        });
        Ok(Self { rows: page.items, next_cursor: page.next_cursor })
    }
}

/// The cursors of a page's lists. Unknown parameters are ignored, because chat apps add their own to links.
#[derive(serde::Deserialize)]
pub struct Cursors {
    pub games: Option<String>,
    pub standings: Option<String>,
    pub tournaments: Option<String>,
}
