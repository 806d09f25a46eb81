//! The template fragments that several pages share.

use askama::Template;

use super::words::*;
use crate::api::views::{GameFacts, Player, Views};
use crate::api::wording::{self, Names};
use crate::api::{ApiResult, games};
use crate::base::{GameId, Locale, Message};
use crate::games::BySeat;
use crate::referee::Time;
use crate::referee::kinds::Kind;
use crate::service::archive::GameQuery;
use crate::service::common::{Page, Paging};
use crate::service::engine::Summary;

const GAMES_A_PAGE: u32 = 20;

/// A name that leads to its profile, unless the account is deleted.
#[derive(Template)]
#[template(path = "who.html")]
pub struct Who {
    username: Option<String>,
    display_name: Option<String>,
}

impl Who {
    pub fn new(username: &str, display_name: &Option<String>) -> Self {
        Self { username: Some(username.to_owned()), display_name: display_name.clone() }
    }
}

impl From<&Player> for Who {
    fn from(player: &Player) -> Self {
        Self { username: player.username.clone(), display_name: player.display_name.clone() }
    }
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

pub fn names(game: &GameFacts, locale: Locale) -> Names {
    BySeat::from_fn(|seat| {
        let seated = game.players.iter().find(|seated| seated.seat == seat);
        name_at(seated.map(|seated| &seated.player).or(game.challenged.as_ref()), locale)
    })
}

fn name_at(seat: Option<&Player>, locale: Locale) -> String {
    seat.map_or_else(|| text!("player-absent").render(&locale), |player| wording::name(player, locale))
}

pub fn game_title(kind: Kind, BySeat([first, second]): &Names) -> Message {
    text!("game-title", kind = games::title(kind), first = first, second = second)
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
    title: Message,
    state: Message,
    created: When,
}

impl Games {
    pub async fn list(views: &Views, query: GameQuery, cursor: Option<String>, locale: Locale) -> ApiResult<Self> {
        let page = views.archive.list_games(&query, &Paging::new(Some(GAMES_A_PAGE), cursor)?).await?;
        Self::of(views, page, locale).await
    }

    pub async fn outside_groups(views: &Views, cursor: Option<String>, locale: Locale) -> ApiResult<Self> {
        let page = views.archive.list_games_outside_groups(&Paging::new(Some(GAMES_A_PAGE), cursor)?).await?;
        Self::of(views, page, locale).await
    }

    async fn of(views: &Views, page: Page<Summary>, locale: Locale) -> ApiResult<Self> {
        let accounts = views.accounts.get_all(page.items.iter().flat_map(Summary::accounts)).await?;
        let page = page.map(|game| {
            let player = |seat| {
                let account = accounts.get(&game.players[seat].or(game.setup.terms.opponent)?)?;
                Some(Player::from(&**account))
            };
            let names = BySeat::from_fn(|seat| name_at(player(seat).as_ref(), locale));
            ListedGame {
                id: game.id,
                title: game_title(game.setup.rules.kind(), &names),
                state: wording::state(&game, &names),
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
