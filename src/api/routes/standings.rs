//! A group's standings, as JSON and as CSV.

use crate::api::messages::ServerFailure;
use crate::api::prelude::*;
use crate::rating::Tally;
use crate::referee::Time;
use crate::referee::kinds::Kind;
use crate::service::leagues::{Leagues, Season, Standing};

/// The default page size, large enough to show most groups on one page.
const ROWS_A_PAGE: u32 = 1000;

/// A player's place in a table. A deleted account has no `username`.
#[derive(Serialize, ToSchema)]
#[schema(as = Standing)]
pub struct StandingRow {
    pub rank: i64,
    pub id: Uuid,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub username: Option<String>,
    #[serde(flatten)]
    pub tally: Tally,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub display_name: Option<String>,
}
page!(StandingPage of StandingRow);

impl From<Standing> for StandingRow {
    fn from(Standing { rank, account, tally }: Standing) -> Self {
        Self {
            rank,
            id: account.id.0,
            username: account.username.clone(),
            tally,
            display_name: account.display_name.clone(),
        }
    }
}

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
#[utoipa::path(tag = "Leagues", params(StandingParams), responses((status = 200, description = "Best first", body = StandingPage)))]
#[get("/v1/groups/{id}/standings", wrap = "Self::POLICY")]
pub async fn get_standings(
    leagues: Data<Leagues>,
    Id(id): Id<GroupId>,
    Params(params): Params<StandingParams>,
) -> ApiResult<Json<StandingPage>> {
    let StandingParams { kind, since, until, limit, cursor } = params;
    let paging = Paging::new(limit.or(Some(ROWS_A_PAGE)), cursor)?;
    Ok(Json(leagues.standings(id, Season { kind, since, until }, Some(&paging)).await?.map(StandingRow::from).into()))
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
    let standings = leagues.standings(id, Season { kind, since, until }, None).await?.items;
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
    ])?;
    for Standing { rank, account, tally: Tally { points, games, wins, draws, losses, violations } } in standings {
        let [name, display_name] = [&account.username, &account.display_name].map(|name| inert(name.as_deref()));
        csv.serialize((rank, account.id, name, points, games, wins, draws, losses, violations, display_name))?;
    }
    Ok(csv.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

/// Keeps a spreadsheet from taking a user's text for a formula. In many countries one also starts a cell at a semicolon.
fn inert(text: Option<&str>) -> String {
    let cell = |cell: &str| match cell.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']) {
        true => format!("'{cell}"),
        false => cell.to_owned(),
    };
    text.unwrap_or_default().split(';').map(cell).collect::<Vec<_>>().join(";")
}
