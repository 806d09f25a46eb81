//! A group's page, and the table of standings.

use actix_web::HttpResponse;
use actix_web::web::Data;
use askama::Template;

use super::parts::{Cursors, Games, Who};
use super::show;
use super::words::*;
use crate::api::ApiResult;
use crate::api::extract::{Id, Params};
use crate::api::language::Lang;
use crate::api::pictures::font;
use crate::api::views::{Player, StandingRow, Views};
use crate::base::{GroupId, Message};
use crate::service::archive::GameQuery;
use crate::service::common::{Page, Paging};
use crate::service::groups::{Group, Groups};
use crate::service::leagues::{Leagues, Season, Standing, Tournament};

#[derive(Template)]
#[template(path = "standings.html")]
pub struct Standings {
    rows: Vec<(Who, StandingRow)>,
    /// Its heading, if the rows have tie-breaks.
    first_tie_break: Option<Message>,
}

impl Standings {
    pub fn new(standings: &[Standing], first_tie_break: Option<Message>) -> Self {
        let row = |row: &Standing| (Who::from(&Player::from(&*row.account)), row.into());
        Self { rows: standings.iter().map(row).collect(), first_tie_break }
    }
}

#[derive(Template)]
#[template(path = "group.html")]
struct GroupPage {
    /// Plain text for the window's title, where `<bdi>` cannot be used.
    title: String,
    group: Group,
    owner: Who,
    standings: Standings,
    more_standings: Option<String>,
    tournaments: Page<Tournament>,
    games: Games,
}

pub async fn group(
    groups: Data<Groups>,
    leagues: Data<Leagues>,
    views: Data<Views>,
    lang: Lang,
    Id(id): Id<GroupId>,
    Params(from): Params<Cursors>,
) -> ApiResult<HttpResponse> {
    let group = groups.group(None, id).await?;
    let standings = leagues.standings(id, Season::default(), Some(&Paging::new(None, from.standings)?)).await?;
    show(
        &GroupPage {
            title: font::drawable(&group.name),
            owner: Who::from(&Player::from(&*group.owner)),
            group,
            standings: Standings::new(&standings.items, None),
            more_standings: standings.next_cursor,
            tournaments: leagues.tournaments_of(id, &Paging::new(None, from.tournaments)?).await?,
            games: Games::list(&views, GameQuery { group: Some(id), ..GameQuery::default() }, from.games, lang.locale)
                .await?,
        },
        lang,
    )
}
