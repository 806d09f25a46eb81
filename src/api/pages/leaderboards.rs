//! The server's leaderboards, and those of a group.

use actix_web::http::StatusCode;
use actix_web::web::Data;
use actix_web::{HttpRequest, HttpResponse};
use askama::Template;
use serde::{Deserialize, Deserializer};

use super::parts::Who;
use super::show;
use super::words::*;
use crate::api::ApiResult;
use crate::api::extract::{Asker, Id, Params};
use crate::api::games::{board_title, boards};
use crate::api::language::Lang;
use crate::api::pictures::font;
use crate::api::routes::leaderboards::{LeaderboardPage, board_in};
use crate::base::{AccountId, GroupId, Message};
use crate::rating::Board;
use crate::referee::Time;
use crate::service::common::Paging;
use crate::service::groups::{Group, Groups};
use crate::service::ratings::{Leaderboard, Players, RatingSeason, Ratings};

const ACTIVE_DAYS: u32 = 30;

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Active {
    Recently,
    All,
}

#[derive(Deserialize)]
pub struct Filters {
    around: Option<String>,
    cursor: Option<String>,
    players: Option<Players>,
    active: Option<Active>,
    #[serde(default, deserialize_with = "day_or_time")]
    active_since: Option<Time>,
    #[serde(default, deserialize_with = "day_or_time")]
    since: Option<Time>,
    #[serde(default, deserialize_with = "day_or_time")]
    until: Option<Time>,
}

/// A form sends a day, which starts at midnight in UTC, or nothing if its box is empty.
fn day_or_time<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Time>, D::Error> {
    let text = String::deserialize(deserializer)?;
    if text.is_empty() {
        return Ok(None);
    }
    match Time::try_from(format!("{text}T00:00:00Z")) {
        Ok(midnight) => Ok(Some(midnight)),
        Err(_) => Time::deserialize(serde::de::value::StringDeserializer::new(text)).map(Some),
    }
}

impl Filters {
    /// A name may be typed as pages show it, after an `@`.
    fn name(&self) -> Option<&str> {
        let name = self.around.as_deref()?.trim();
        Some(name.strip_prefix('@').unwrap_or(name)).filter(|name| !name.is_empty() && self.cursor.is_none())
    }

    fn players(&self) -> Players {
        self.players.unwrap_or(Players::All)
    }

    /// The parameters that a link or a form carries on, except the ones that it sets itself.
    fn kept(&self, except: &[&str]) -> Vec<(&'static str, String)> {
        let time = |time: Option<Time>| time.map(String::from);
        let all = [
            ("players", self.players.map(|players| players.to_string())),
            ("active", (self.active == Some(Active::All)).then(|| "all".to_owned())),
            ("active_since", time(self.active_since)),
            ("since", time(self.since)),
            ("until", time(self.until)),
        ];
        all.into_iter()
            .filter(|(name, _)| !except.contains(name))
            .filter_map(|(name, own)| Some((name, own?)))
            .collect()
    }
}

/// The rows that a page shows.
struct Listing {
    page: LeaderboardPage,
    /// The player whom the page is centred on.
    marked: Option<AccountId>,
    /// The rows are the players whose names hold a text, and not a stretch of the board.
    are_matches: bool,
}

impl Listing {
    async fn of(leaderboard: &Leaderboard<'_>, filters: &Filters) -> ApiResult<Self> {
        let (name, mut marked) = (filters.name(), None);
        if let Some(name) = name {
            marked = leaderboard.find(name).await?;
            if marked.is_none() {
                let items = leaderboard.search(name).await?.into_iter().map(Into::into).collect();
                let page = LeaderboardPage { items, next_cursor: None, previous_cursor: None };
                return Ok(Self { page, marked, are_matches: true });
            }
        }
        let page = leaderboard.page(name, &Paging::new(None, filters.cursor.clone())?).await?.into();
        Ok(Self { page, marked, are_matches: false })
    }
}

#[derive(Template)]
#[template(path = "leaderboard.html")]
struct BoardPage {
    board: Board,
    title: Message,
    boards: Vec<(Board, Message)>,
    /// The group whose ratings these are, if they are not the server's.
    club: Option<Group>,
    filters: Filters,
    listing: Listing,
    lang: Lang,
}

impl BoardPage {
    fn respond(
        board: Board,
        club: Option<Group>,
        filters: Filters,
        listing: Listing,
        lang: Lang,
    ) -> ApiResult<HttpResponse> {
        let found_nobody = listing.are_matches && listing.page.items.is_empty();
        let mut page =
            show(&Self { board, title: board_title(board), boards: boards(), club, filters, listing, lang }, lang)?;
        if found_nobody {
            *page.status_mut() = StatusCode::NOT_FOUND;
        }
        Ok(page)
    }

    fn path(&self, board: &Board) -> String {
        match &self.club {
            Some(group) => format!("/groups/{}/ratings/{board}", group.id),
            None => format!("/leaderboards/{board}"),
        }
    }

    /// The parameters of this page without those in `except`, for a form's hidden fields.
    fn fields(&self, except: &[&str]) -> Vec<(&'static str, String)> {
        let mut fields = self.filters.kept(except);
        fields.extend(self.lang.is_in_address.then(|| ("lang", self.lang.locale.to_string())));
        fields
    }

    fn board_link(&self, board: &Board) -> String {
        address(self.path(board), self.fields(&[]))
    }

    /// This page with one parameter set.
    fn link(&self, name: &'static str, value: &str) -> String {
        let mut fields = self.fields(&[name, if name == "active" { "active_since" } else { name }]);
        fields.insert(0, (name, value.to_owned()));
        address(String::new(), fields)
    }

    fn csv_link(&self) -> String {
        address(format!("/v1{}.csv", self.path(&self.board)), self.filters.kept(&[]))
    }

    fn shows_all(&self) -> bool {
        self.filters.active == Some(Active::All)
    }

    fn is_marked(&self, id: &uuid::Uuid) -> bool {
        self.listing.marked == Some(AccountId(*id))
    }
}

fn address(path: String, fields: Vec<(&str, String)>) -> String {
    let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish();
    if query.is_empty() { path } else { format!("{path}?{query}") }
}

fn day(time: &Option<Time>) -> String {
    time.map(|time| time.to_string().chars().take_while(|&character| character != 'T').collect()).unwrap_or_default()
}

pub async fn server(
    ratings: Data<Ratings>,
    request: HttpRequest,
    lang: Lang,
    Params(filters): Params<Filters>,
) -> ApiResult<HttpResponse> {
    let (board, mut filters) = (board_in(&request)?, Filters { since: None, until: None, ..filters });
    let since = filters.active_since.unwrap_or_else(|| ratings.active_in(ACTIVE_DAYS));
    let since = (filters.active != Some(Active::All)).then_some(since);
    let mut leaderboard = ratings.leaderboard(board, filters.players(), None, since).await?;
    // A search also finds those who have been away.
    if let Some(name) = filters.name()
        && leaderboard.find(name).await?.is_none()
    {
        leaderboard = ratings.leaderboard(board, filters.players(), None, None).await?;
        filters.active = Some(Active::All);
    }
    filters.active_since.take_if(|_| filters.active == Some(Active::All));
    let listing = Listing::of(&leaderboard, &filters).await?;
    BoardPage::respond(board, None, filters, listing, lang)
}

pub async fn club(
    ratings: Data<Ratings>,
    groups: Data<Groups>,
    request: HttpRequest,
    Asker(party): Asker,
    lang: Lang,
    Id(id): Id<GroupId>,
    Params(filters): Params<Filters>,
) -> ApiResult<HttpResponse> {
    let (board, filters) = (board_in(&request)?, Filters { active: None, active_since: None, ..filters });
    let season = RatingSeason { since: filters.since, until: filters.until };
    let leaderboard = ratings.club_leaderboard(id, board, season, filters.players(), party).await?;
    let listing = Listing::of(&leaderboard, &filters).await?;
    BoardPage::respond(board, Some(groups.group(None, id).await?), filters, listing, lang)
}
