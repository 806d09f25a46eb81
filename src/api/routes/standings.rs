//! The standings of a group or a tournament, as JSON and as CSV.

use crate::api::messages::ServerFailure;
use crate::api::prelude::*;
use crate::api::views::StandingRow;
use crate::rating::Tally;
use crate::referee::Time;
use crate::referee::kinds::Kind;
use crate::service::common::WorkerPools;
use crate::service::leagues::{Leagues, Season, Standing};

/// The default page size, large enough to show most groups on one page.
const ROWS_A_PAGE: u32 = 1000;

page!(StandingPage of StandingRow);

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct StandingParams {
    kind: Option<Kind>,
    /// Count the games that ended at this time or later.
    since: Option<Time>,
    /// Count the games that ended before this time.
    until: Option<Time>,
    /// By default 1000.
    limit: Option<u32>,
    cursor: Option<String>,
}

policy!(get_standings, Policy::optional_token());
/// Get a group's standings
///
/// They count the group's finished games, rated or not, and the forfeits of games that its owner or a tournament
/// paired. Every member is listed, and every former one with a game. Ordered by points, then by account id.
/// Those with equal points share a `place`.
#[utoipa::path(tag = "Leagues", params(StandingParams), responses((status = 200, description = "Best first", body = StandingPage)))]
#[get("/v1/groups/{id}/standings", wrap = "Self::POLICY")]
pub async fn get_standings(
    leagues: Data<Leagues>,
    Id(id): Id<GroupId>,
    Params(params): Params<StandingParams>,
) -> ApiResult<Json<StandingPage>> {
    let StandingParams { kind, since, until, limit, cursor } = params;
    let paging = Paging::new(limit.or(Some(ROWS_A_PAGE)), cursor)?;
    Ok(Json(
        leagues
            .standings(id, Season { kind, since, until }, Some(&paging))
            .await?
            .map(|row| StandingRow::from(&row))
            .into(),
    ))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct SeasonParams {
    kind: Option<Kind>,
    /// Count the games that ended at this time or later.
    since: Option<Time>,
    /// Count the games that ended before this time.
    until: Option<Time>,
}

policy!(get_standings_csv, Policy::optional_token());
/// Get a group's standings as CSV
///
/// All rows, comma-separated, in UTF-8 with a BOM and a header. A name that starts with `=`, `+`, `-` or `@`
/// gets a leading apostrophe, so that no spreadsheet takes it for a formula.
#[utoipa::path(tag = "Leagues", params(SeasonParams), responses((status = 200, description = "Best first", content_type = "text/csv", body = String)))]
#[get("/v1/groups/{id}/standings.csv", wrap = "Self::POLICY")]
pub async fn get_standings_csv(
    leagues: Data<Leagues>,
    Id(id): Id<GroupId>,
    Params(params): Params<SeasonParams>,
) -> ApiResult<HttpResponse> {
    let SeasonParams { kind, since, until } = params;
    download(leagues.standings(id, Season { kind, since, until }, None).await?.items)
}

policy!(get_tournament_csv, Policy::optional_token());
/// Get a tournament's standings as CSV
///
/// It has the form and the columns of a group's.
#[utoipa::path(tag = "Leagues", responses((status = 200, description = "Best first", content_type = "text/csv", body = String)))]
#[get("/v1/tournaments/{id}/standings.csv", wrap = "Self::POLICY")]
pub async fn get_tournament_csv(
    leagues: Data<Leagues>,
    workers: Data<WorkerPools>,
    Asker(party): Asker,
    Id(id): Id<TournamentId>,
) -> ApiResult<HttpResponse> {
    let _turn = workers.reading.permit(party).await?;
    download(leagues.report(id).await?.standings)
}

fn download(standings: Vec<Standing>) -> ApiResult<HttpResponse> {
    let csv = to_csv(standings).map_err(|error| ServerFailure::Csv { cause: error.to_string() })?;
    let download = ("Content-Disposition", "attachment; filename=\"standings.csv\"");
    Ok(HttpResponse::Ok().content_type("text/csv; charset=utf-8").insert_header(download).body(csv))
}

fn to_csv(standings: Vec<Standing>) -> csv::Result<Vec<u8>> {
    // The byte order mark makes Excel read the file as UTF-8.
    let mut csv = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::from("\u{FEFF}"));
    csv.write_record([
        "rank",
        "id",
        "username",
        "points",
        "games",
        "wins",
        "draws",
        "losses",
        "violations",
        "display_name",
        "place",
    ])?;
    for Standing { rank, place, account, tally, .. } in standings {
        let Tally { points, games, wins, draws, losses, violations } = tally;
        let [name, display_name] = [&account.username, &account.display_name].map(|name| inert(name.as_deref()));
        csv.serialize((rank, account.id, name, points, games, wins, draws, losses, violations, display_name, place))?;
    }
    Ok(csv.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

/// Keeps a spreadsheet from taking a user's text for a formula. In many countries one also starts a cell at a semicolon.
pub(super) fn inert(text: Option<&str>) -> String {
    let cell = |cell: &str| match cell.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']) {
        true => format!("'{cell}"),
        false => cell.to_owned(),
    };
    text.unwrap_or_default().split(';').map(cell).collect::<Vec<_>>().join(";")
}
