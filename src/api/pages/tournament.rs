//! A tournament's page: its standings, and its bracket, rounds or cross-table.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use actix_web::HttpResponse;
use actix_web::web::Data;
use askama::Template;
use serde::Deserialize;

use super::leagues::Standings;
use super::parts::{When, Who};
use super::show;
use super::words::*;
use crate::api::extract::{Asker, Id, Params};
use crate::api::language::Lang;
use crate::api::pictures::font;
use crate::api::views::Player;
use crate::api::{ApiResult, games, wording};
use crate::base::{GameId, Locale, Message, TournamentId};
use crate::rating::SeatResult;
use crate::service::common::WorkerPools;
use crate::service::groups::{Group, Groups};
use crate::service::leagues::{Leagues, Standing, Tournament, TournamentReport};
use crate::tournament::knockout::{self, Match};
use crate::tournament::{Schedule, WithdrawnBy};

/// A single round robin of the most players fits.
const GAMES_IN_A_PAGE: usize = 2016;
/// A Swiss with more players has no cross-table, as nearly all its cells would be empty.
const WIDEST_CROSS_TABLE: usize = 64;

#[derive(Template)]
#[template(path = "tournament.html")]
struct TournamentPage<'a> {
    title: String,
    kind: Message,
    format: Message,
    start: Option<When>,
    group: Group,
    tournament: &'a Tournament,
    standings: Standings,
    order: Message,
    withdrawn: Vec<(Who, Message)>,
    /// Each round's matches, and each match's two lines.
    bracket: Vec<Vec<[Line; 2]>>,
    swiss_rounds: Vec<SwissRound>,
    cross_table: Vec<CrossTableRow>,
    /// The rounds that each page has, counted from 1.
    pages: Vec<RangeInclusive<usize>>,
    shown: RangeInclusive<usize>,
}

/// One player of a match or a pairing, with that player's results in it.
struct Line {
    who: Option<Who>,
    seed: usize,
    has_won: bool,
    meetings: Vec<Meeting>,
}

struct SwissRound {
    number: usize,
    pairings: Vec<[Line; 2]>,
    byes: Vec<Who>,
}

struct CrossTableRow {
    who: Who,
    name: String,
    points: i64,
    /// This player's games against each player, in the order of the rows.
    meetings: Vec<Vec<Meeting>>,
}

/// A game, as it counts for one of its players.
#[derive(Template)]
#[template(
    ext = "html",
    source = r#"<a href="/games/{{ game }}{{ LANG }}#audit" title="{{ label }}" aria-label="{{ sign }}. {{ label }}">{{ sign }}</a>"#
)]
struct Meeting {
    game: GameId,
    /// The points, or dots while it runs.
    sign: String,
    label: Message,
}

impl Meeting {
    fn new(tournament: &Tournament, round: usize, index: usize, player: usize) -> Self {
        let (game, played) = (tournament.game_ids[round][index], tournament.draw.rounds[round].games[index]);
        let (result, round) =
            (played.results.map(|results| results[usize::from(played.players[1] == player)]), round + 1);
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

fn who(report: &TournamentReport, player: usize) -> Who {
    Who::from(&Player::from(&*report.entrants[player]))
}

fn line(report: &TournamentReport, round: usize, games: &[usize], player: Option<usize>, has_won: bool) -> Line {
    let meetings = |player| games.iter().map(|&game| Meeting::new(&report.tournament, round, game, player)).collect();
    Line {
        who: player.map(|player| who(report, player)),
        seed: player.map_or(0, |player| report.tournament.draw.seed(player) + 1),
        has_won,
        meetings: player.map(meetings).unwrap_or_default(),
    }
}

fn bracket(report: &TournamentReport, best_of: usize) -> Vec<Vec<[Line; 2]>> {
    let lines = |round, tie: &Match| {
        tie.sides.map(|side| line(report, round, &tie.games, side, side.is_some() && side == tie.winner()))
    };
    let rounds = knockout::bracket(&report.tournament.draw, best_of).into_iter().enumerate();
    rounds.map(|(round, matches)| matches.iter().map(|tie| lines(round, tie)).collect()).collect()
}

fn swiss_round(report: &TournamentReport, number: usize) -> SwissRound {
    let (draw, index) = (&report.tournament.draw, number - 1);
    let round = &draw.rounds[index];
    let lines = |games: &[usize]| round.games[games[0]].players.map(|own| line(report, index, games, Some(own), false));
    SwissRound {
        number,
        pairings: Vec::from_iter(0..round.games.len()).chunks(draw.games_a_pairing()).map(lines).collect(),
        byes: round.byes.iter().map(|&player| who(report, player)).collect(),
    }
}

fn cross_table(report: &TournamentReport, shown: &RangeInclusive<usize>, locale: Locale) -> Vec<CrossTableRow> {
    let (tournament, mut meetings) = (&report.tournament, HashMap::<_, Vec<Meeting>>::new());
    for (round, own) in tournament.draw.rounds.iter().enumerate().filter(|(round, _)| shown.contains(&(round + 1))) {
        for (index, game) in own.games.iter().enumerate() {
            let [one, other] = game.players;
            for pair in [[one, other], [other, one]] {
                let accounts = pair.map(|player| tournament.players[player]);
                meetings.entry(accounts).or_default().push(Meeting::new(tournament, round, index, pair[0]));
            }
        }
    }
    let row = |Standing { account, tally, .. }: &Standing| {
        let player = Player::from(&**account);
        let against = |other: &Standing| meetings.remove(&[account.id, other.account.id]).unwrap_or_default();
        CrossTableRow {
            who: Who::from(&player),
            name: wording::name(&player, locale),
            points: tally.points,
            meetings: report.standings.iter().map(against).collect(),
        }
    };
    report.standings.iter().map(row).collect()
}

fn withdrawn(report: &TournamentReport) -> Vec<(Who, Message)> {
    let entries = report.tournament.draw.entries.iter().enumerate();
    let cause = |by| match by {
        WithdrawnBy::Entrant => text!("withdrawn-by-entrant"),
        WithdrawnBy::Owner => text!("withdrawn-by-owner"),
        WithdrawnBy::Forfeits => text!("withdrawn-by-forfeits"),
        WithdrawnBy::Departure => text!("withdrawn-by-departure"),
    };
    entries.filter_map(|(player, entry)| Some((who(report, player), cause(entry.withdrawal?.by)))).collect()
}

#[derive(Deserialize)]
pub struct ShownRound {
    round: Option<usize>,
}

fn pages(tournament: &Tournament) -> Vec<RangeInclusive<usize>> {
    let (last, largest) = (tournament.game_ids.len(), tournament.game_ids.iter().map(Vec::len).max());
    let rounds = (GAMES_IN_A_PAGE / largest.unwrap_or(1).max(1)).max(1);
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
    let report = leagues.report(id).await?;
    let (tournament, schedule) = (&report.tournament, report.tournament.draw.schedule);
    let (format, order, first_tie_break) = match schedule {
        Schedule::RoundRobin { .. } => {
            (text!("format-round-robin"), text!("order-round-robin"), Some(text!("column-among-tied")))
        }
        Schedule::Swiss { .. } => (text!("format-swiss"), text!("order-swiss"), Some(text!("column-buchholz"))),
        Schedule::Knockout { best_of } => (text!("format-knockout", legs = best_of), text!("order-knockout"), None),
    };
    let pages = if schedule.best_of().is_some() { Vec::new() } else { pages(tournament) };
    let shown = pages.iter().rfind(|page| *page.start() <= round.unwrap_or(1).max(1)).cloned();
    let swiss_rounds = shown.clone().filter(|_| matches!(schedule, Schedule::Swiss { .. })).into_iter().flatten();
    let crossed = shown.as_ref().filter(|_| report.standings.len() <= WIDEST_CROSS_TABLE);
    let best_of = schedule.best_of().filter(|_| !tournament.draw.rounds.is_empty());
    let page = TournamentPage {
        title: font::drawable(&tournament.name),
        kind: games::title(tournament.setup.rules.kind()),
        format,
        start: tournament.starts_at.map(|time| When { time }),
        group: groups.group(None, tournament.group).await?,
        tournament,
        standings: Standings::new(&report.standings, first_tie_break),
        order,
        withdrawn: withdrawn(&report),
        bracket: best_of.map(|best_of| bracket(&report, best_of)).unwrap_or_default(),
        swiss_rounds: swiss_rounds.rev().map(|number| swiss_round(&report, number)).collect(),
        cross_table: crossed.map(|shown| cross_table(&report, shown, lang.locale)).unwrap_or_default(),
        pages,
        shown: shown.unwrap_or(1..=1),
    };
    show(&page, lang)
}
