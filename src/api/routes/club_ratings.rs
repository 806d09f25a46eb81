//! A group's own leaderboards, as JSON and as CSV.

use actix_web::HttpRequest;

use super::leaderboards::{LeaderboardPage, LeaderboardRow, board_in};
use super::standings::inert;
use crate::api::messages::ServerFailure;
use crate::api::prelude::*;
use crate::referee::Time;
use crate::service::ratings::{Players, RatedPlayer, RatingSeason, Ratings};

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct ClubParams {
    /// Count the games that ended at this time or later. Everyone starts afresh then.
    since: Option<Time>,
    /// Count the games that ended before this time.
    until: Option<Time>,
    /// A username: `limit` rows with that player in the middle, shifted at either end.
    around: Option<String>,
    /// By default `all`.
    players: Option<Players>,
    limit: Option<u32>,
    cursor: Option<String>,
}

policy!(get_group_ratings, Policy::optional_token());
/// Get a group's ratings
///
/// Glicko-2 over the finished games that count in the group's standings, rated or not, in the order of their end.
/// Ordered by rating less twice the deviation, then by account id.
#[utoipa::path(tag = "Ratings", params(ClubParams), responses((status = 200, description = "Best first", body = LeaderboardPage)))]
#[get("/v1/groups/{id}/ratings/{board}", wrap = "Self::POLICY")]
pub async fn get_group_ratings(
    ratings: Data<Ratings>,
    request: HttpRequest,
    Asker(party): Asker,
    Id(id): Id<GroupId>,
    Params(params): Params<ClubParams>,
) -> ApiResult<Json<LeaderboardPage>> {
    let ClubParams { since, until, around, players, limit, cursor } = params;
    let (board, paging) = (board_in(&request)?, Paging::new(limit, cursor)?);
    let (season, players) = (RatingSeason { since, until }, players.unwrap_or(Players::All));
    let leaderboard = ratings.club_leaderboard(id, board, season, players, party).await?;
    Ok(Json(leaderboard.page(around.as_deref(), &paging).await?.into()))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct ClubCsvParams {
    /// Count the games that ended at this time or later. Everyone starts afresh then.
    since: Option<Time>,
    /// Count the games that ended before this time.
    until: Option<Time>,
    /// By default `all`.
    players: Option<Players>,
}

policy!(get_group_ratings_csv, Policy::optional_token());
/// Get a group's ratings as CSV
///
/// All rows, comma-separated, in UTF-8 with a BOM and a header. A name that starts with `=`, `+`, `-` or `@`
/// gets a leading apostrophe, so that no spreadsheet takes it for a formula.
#[utoipa::path(tag = "Ratings", params(ClubCsvParams), responses((status = 200, description = "Best first", content_type = "text/csv", body = String)))]
#[get("/v1/groups/{id}/ratings/{board}.csv", wrap = "Self::POLICY")]
pub async fn get_group_ratings_csv(
    ratings: Data<Ratings>,
    request: HttpRequest,
    Asker(party): Asker,
    Id(id): Id<GroupId>,
    Params(ClubCsvParams { since, until, players }): Params<ClubCsvParams>,
) -> ApiResult<HttpResponse> {
    let (board, season) = (board_in(&request)?, RatingSeason { since, until });
    let leaderboard = ratings.club_leaderboard(id, board, season, players.unwrap_or(Players::All), party).await?;
    let csv = to_csv(leaderboard.all().await?).map_err(|error| ServerFailure::Csv { cause: error.to_string() })?;
    let download = ("Content-Disposition", format!("attachment; filename=\"ratings-{board}.csv\""));
    Ok(HttpResponse::Ok().content_type("text/csv; charset=utf-8").insert_header(download).body(csv))
}

fn to_csv(players: Vec<RatedPlayer>) -> csv::Result<Vec<u8>> {
    const HEADER: &str = "rank,id,username,bot,rating,deviation,provisional,games,wins,losses,display_name";
    // The byte order mark makes Excel read the file as UTF-8.
    let mut csv = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::from("\u{FEFF}"));
    csv.write_record(HEADER.split(','))?;
    for row in players.into_iter().map(LeaderboardRow::from) {
        let LeaderboardRow { rank, id, bot, rating, deviation, provisional, games, wins, losses, .. } = row;
        let [name, shown] = [Some(row.username.as_str()), row.display_name.as_deref()].map(inert);
        csv.serialize((rank, id, name, bot, rating, deviation, provisional, games, wins, losses, shown))?;
    }
    Ok(csv.into_inner().map_err(csv::IntoInnerError::into_error)?)
}
