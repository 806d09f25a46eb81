//! A group's standings and a tournament's cross-table.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use actix_web::HttpResponse;
use actix_web::web::Data;
use askama::Template;
use serde::Deserialize;

use super::parts::{Cursors, Games, Who};
use super::show;
use super::words::*;
use crate::api::extract::{Asker, Id, Params};
use crate::api::games;
use crate::api::language::Lang;
use crate::api::pictures::font;
use crate::api::views::{Player, Views};
use crate::api::{ApiResult, wording};
use crate::base::{AccountId, GameId, GroupId, Locale, Message, TournamentId};
use crate::rating::{SeatResult, Tally};
use crate::service::archive::GameQuery;
use crate::service::common::{Page, Paging, WorkerPools};
use crate::service::groups::{Group, Groups};
use crate::service::leagues::{Leagues, Season, Standing, Tournament};

/// A single round robin of the most players fits.
const GAMES_IN_A_PAGE: usize = 2016;

#[derive(Template)]
#[template(path = "standings.html")]
struct Standings {
    rows: Vec<(i64, Who, Tally)>,
}

impl Standings {
    fn new(standings: &[Standing]) -> Self {
        let row = |row: &Standing| (row.rank, Who::from(&Player::from(&*row.account)), row.tally);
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
            standings: Standings::new(&standings.items),
            more_standings: standings.next_cursor,
            tournaments: leagues.tournaments_of(id, &Paging::new(None, from.tournaments)?).await?,
            games: Games::list(&views, GameQuery { group: Some(id), ..GameQuery::default() }, from.games, lang.locale)
                .await?,
        },
        lang,
    )
}

#[derive(Template)]
#[template(path = "tournament.html")]
struct TournamentPage {
    title: String,
    kind: Message,
    group: Group,
    tournament: Tournament,
    rows: Vec<CrossTableRow>,
    /// The rounds that each page of the cross-table has, counted from 1.
    pages: Vec<RangeInclusive<usize>>,
    shown: RangeInclusive<usize>,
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
    label: Message,
}

impl Meeting {
    fn new(game: GameId, round: usize, result: Option<SeatResult>) -> Self {
        let Some(SeatResult { score, violated }) = result else {
            return Self { game, sign: "…".to_owned(), label: text!("meeting-running", round = round) };
        };
        let (points, score) = (score.points(), Message::of_code(score.as_str()));
        let (sign, label) = match violated {
            true => (format!("{points}!"), text!("meeting-violated", round = round, score = score)),
            false => (points.to_string(), text!("meeting-played", round = round, score = score)),
        };
        Self { game, sign, label }
    }
}

fn cross_table(tournament: &Tournament, shown: &RangeInclusive<usize>, locale: Locale) -> Vec<CrossTableRow> {
    let mut meetings: HashMap<(AccountId, AccountId), Vec<Meeting>> = HashMap::new();
    for (round, pairings) in (1..).zip(&tournament.rounds).filter(|(round, _)| shown.contains(round)) {
        for (pairing, side) in pairings.iter().flat_map(|pairing| [(pairing, 0), (pairing, 1)]) {
            let meeting = Meeting::new(pairing.game, round, pairing.results.map(|results| results[side]));
            meetings.entry((pairing.players[side], pairing.players[1 - side])).or_default().push(meeting);
        }
    }
    let row = |(place, Standing { account, tally, .. }): (usize, &Standing)| {
        let player = Player::from(&**account);
        let against = |other: &Standing| meetings.remove(&(account.id, other.account.id)).unwrap_or_default();
        CrossTableRow {
            place,
            who: Who::from(&player),
            name: wording::name(&player, locale),
            points: tally.points,
            meetings: tournament.standings.iter().map(against).collect(),
        }
    };
    (1..).zip(&tournament.standings).map(row).collect()
}

#[derive(Deserialize)]
pub struct ShownRound {
    round: Option<usize>,
}

fn pages(tournament: &Tournament) -> Vec<RangeInclusive<usize>> {
    let last = tournament.rounds.len();
    let rounds = GAMES_IN_A_PAGE / tournament.rounds.first().map_or(1, |round| round.len().max(1));
    (1..=last).step_by(rounds).map(|first| first..=last.min(first + rounds - 1)).collect()
}

pub async fn tournament(
    groups: Data<Groups>,
    leagues: Data<Leagues>,
    workers: Data<WorkerPools>,
    Asker(party): Asker,
    lang: Lang,
    Id(id): Id<TournamentId>,
    Params(ShownRound { round }): Params<ShownRound>,
) -> ApiResult<HttpResponse> {
    let _turn = workers.reading.permit(party).await?;
    let tournament = leagues.tournament(id).await?;
    let pages = pages(&tournament);
    let shown = pages.iter().rfind(|page| *page.start() <= round.unwrap_or(1).max(1)).cloned().unwrap_or(1..=1);
    show(
        &TournamentPage {
            title: font::drawable(&tournament.name),
            kind: games::title(tournament.setup.rules.kind()),
            group: groups.group(None, tournament.group).await?,
            rows: cross_table(&tournament, &shown, lang.locale),
            pages,
            shown,
            standings: Standings::new(&tournament.standings),
            tournament,
        },
        lang,
    )
}
