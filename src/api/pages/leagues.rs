//! A group's standings and a tournament's cross-table.

use std::collections::HashMap;

use actix_web::HttpResponse;
use actix_web::web::Data;
use askama::Template;

use super::parts::{Cursors, Games, Who};
use super::show;
use crate::api::extract::{Id, Params};
use crate::api::games;
use crate::api::pictures::font;
use crate::api::views::Views;
use crate::api::{ApiResult, wording};
use crate::base::{AccountId, GameId, GroupId, TournamentId};
use crate::rating::{SeatResult, Tally};
use crate::service::archive::GameQuery;
use crate::service::common::{Page, Paging};
use crate::service::groups::{Group, Groups};
use crate::service::leagues::{Leagues, Season, Standing, Tournament};

#[derive(Template)]
#[template(path = "standings.html")]
struct Standings {
    rows: Vec<(i64, Who, Tally)>,
}

impl Standings {
    fn new(standings: &[Standing]) -> Self {
        let row = |row: &Standing| (row.rank, Who { username: row.account.username.clone() }, row.tally);
        Self { rows: standings.iter().map(row).collect() }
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
    Id(id): Id<GroupId>,
    Params(from): Params<Cursors>,
) -> ApiResult<HttpResponse> {
    let group = groups.group(None, id).await?;
    let standings = leagues.standings(id, Season::default(), Some(&Paging::new(None, from.standings)?)).await?;
    show(&GroupPage {
        title: font::drawable(&group.name),
        owner: Who { username: group.owner.username.clone() },
        group,
        standings: Standings::new(&standings.items),
        more_standings: standings.next_cursor,
        tournaments: leagues.tournaments_of(id, &Paging::new(None, from.tournaments)?).await?,
        games: Games::list(&views, GameQuery { group: Some(id), ..GameQuery::default() }, from.games).await?,
    })
}

#[derive(Template)]
#[template(path = "tournament.html")]
struct TournamentPage {
    title: String,
    kind: &'static str,
    group: Group,
    tournament: Tournament,
    rows: Vec<CrossTableRow>,
    standings: Standings,
}

struct CrossTableRow {
    place: usize,
    who: Who,
    name: String,
    points: i64,
    /// This player's games against each player, in the order of the rows.
    meetings: Vec<Vec<Meeting>>,
}

/// A game, as it counts for one of its players.
struct Meeting {
    game: GameId,
    /// The points, or dots while it runs.
    sign: String,
    label: String,
}

impl Meeting {
    fn new(game: GameId, round: usize, result: Option<SeatResult>) -> Self {
        let Some(SeatResult { score, violated }) = result else {
            return Self { game, sign: "…".to_owned(), label: format!("Round {round}: being played") };
        };
        let (sign, cause) = if violated { ("!", ", with a violation") } else { ("", "") };
        Self { game, sign: format!("{}{sign}", score.points()), label: format!("Round {round}: a {score}{cause}") }
    }
}

fn cross_table(tournament: &Tournament) -> Vec<CrossTableRow> {
    let mut meetings: HashMap<(AccountId, AccountId), Vec<Meeting>> = HashMap::new();
    for (round, pairings) in (1..).zip(&tournament.rounds) {
        for (pairing, side) in pairings.iter().flat_map(|pairing| [(pairing, 0), (pairing, 1)]) {
            let meeting = Meeting::new(pairing.game, round, pairing.results.map(|results| results[side]));
            meetings.entry((pairing.players[side], pairing.players[1 - side])).or_default().push(meeting);
        }
    }
    let row = |(place, Standing { account, tally, .. }): (usize, &Standing)| {
        let against = |other: &Standing| meetings.remove(&(account.id, other.account.id)).unwrap_or_default();
        CrossTableRow {
            place,
            who: Who { username: account.username.clone() },
            name: wording::name(account.username.as_deref()),
            points: tally.points,
            meetings: tournament.standings.iter().map(against).collect(),
        }
    };
    (1..).zip(&tournament.standings).map(row).collect()
}

pub async fn tournament(
    groups: Data<Groups>,
    leagues: Data<Leagues>,
    Id(id): Id<TournamentId>,
) -> ApiResult<HttpResponse> {
    let tournament = leagues.tournament(id).await?;
    show(&TournamentPage {
        title: font::drawable(&tournament.name),
        kind: games::title(tournament.setup.rules.kind()),
        group: groups.group(None, tournament.group).await?,
        rows: cross_table(&tournament),
        standings: Standings::new(&tournament.standings),
        tournament,
    })
}
