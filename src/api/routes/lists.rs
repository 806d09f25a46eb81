//! Lists of games: everyone's, and the caller's own.

use crate::api::games::GameSummary;
use crate::api::prelude::*;
use crate::api::views::Viewpoint;
use crate::referee::kinds::Kind;
use crate::referee::{Status, Time};
use crate::service::archive::{Archive, GameQuery, OwnGames};
use crate::service::common::Page;

/// The default page size. It is above the cap on unfinished games, so that one page holds all that a player is playing.
const OWN_GAMES_A_PAGE: u32 = 250;

/// One page of a list.
#[derive(Serialize, ToSchema)]
pub struct GamePage {
    items: Vec<GameSummary>,
    /// Send it as `cursor` for the next page. Absent on the last.
    #[serde(skip_serializing_if = "Option::is_none")]
    next_cursor: Option<String>,
    /// In a poll with `changed_since`: send the first page's value in the next poll, and no change is missed.
    #[serde(skip_serializing_if = "Option::is_none")]
    next_changed_since: Option<Time>,
}

impl From<Page<GameSummary>> for GamePage {
    fn from(Page { items, next_cursor }: Page<GameSummary>) -> Self {
        Self { items, next_cursor, next_changed_since: None }
    }
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct GameParams {
    /// A username.
    player: Option<String>,
    kind: Option<Kind>,
    /// `open` without `player` lists the games that anyone may join, or with `group` any member.
    status: Option<Status>,
    rated: Option<bool>,
    /// Created at this time or later.
    since: Option<Time>,
    group: Option<Uuid>,
    limit: Option<u32>,
    cursor: Option<String>,
    /// Finished or aborted at this time or later.
    ended_since: Option<Time>,
    /// Finished with a violation other than a missed turn, which the audit finds whether or not a player claimed it.
    violations: Option<bool>,
    tournament: Option<Uuid>,
}

policy!(list_games, Policy::optional_token().errors(&[NotFound]));
/// List games
#[utoipa::path(tag = "Games", params(GameParams), responses((status = 200, description = "Newest first", body = GamePage)))]
#[get("/v1/games", wrap = "Self::POLICY")]
pub async fn list_games(
    archive: Data<Archive>,
    views: Data<Views>,
    Viewer(viewer): Viewer,
    Params(params): Params<GameParams>,
) -> ApiResult<Json<GamePage>> {
    let GameParams { player, kind, status, rated, since, ended_since, violations, .. } = params;
    let (group, tournament) = (params.group.map(GroupId), params.tournament.map(TournamentId));
    let query = GameQuery { player, kind, status, rated, group, tournament, since, ended_since, violations };
    let page = archive.list_games(&query, &Paging::new(params.limit, params.cursor)?).await?;
    Ok(Json(views.summaries(page, Viewpoint::of(viewer.as_ref())).await?.into()))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct OwnGameParams {
    /// Only the games that wait for you.
    awaiting: Option<bool>,
    kind: Option<Kind>,
    status: Option<Status>,
    rated: Option<bool>,
    /// Created at this time or later.
    since: Option<Time>,
    /// By default 250.
    limit: Option<u32>,
    cursor: Option<String>,
    /// The games of all your managed players in place of your own. Where two of them meet, `you` is one that is awaited.
    managed: Option<bool>,
    /// Only the games that have had an event at this time or later.
    changed_since: Option<Time>,
}

policy!(list_my_games, Policy::token());
/// List your games
///
/// Open challenges to you are among them.
#[utoipa::path(tag = "Games", params(OwnGameParams), responses((status = 200, description = "Newest first", body = GamePage)))]
#[get("/v1/me/games", wrap = "Self::POLICY")]
pub async fn list_my_games(
    archive: Data<Archive>,
    views: Data<Views>,
    Auth(caller): Auth,
    Params(params): Params<OwnGameParams>,
) -> ApiResult<Json<GamePage>> {
    let OwnGameParams { awaiting, kind, status, rated, since, limit, cursor, managed, changed_since } = params;
    let query = GameQuery { kind, status, rated, since, ..GameQuery::default() };
    let paging = Paging::new(limit.or(Some(OWN_GAMES_A_PAGE)), cursor)?;
    let own = OwnGames { awaiting: awaiting.unwrap_or(false), managed: managed.unwrap_or(false), changed_since };
    let (page, next_poll) = archive.list_own_games(&caller, &query, own, &paging).await?;
    let viewpoint = if own.managed { Viewpoint::PlayersOf(caller.id()) } else { Viewpoint::of(Some(&caller)) };
    let page = views.summaries(page, viewpoint).await?;
    Ok(Json(GamePage { next_changed_since: changed_since.map(|_| next_poll), ..page.into() }))
}
