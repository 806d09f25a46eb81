//! The tournaments of a group.

use crate::api::games::NewGame;
use crate::api::prelude::*;
use crate::api::views::{TournamentSummary, TournamentView};
use crate::referee::Time;
use crate::service::common::WorkerPools;
use crate::service::leagues::{Leagues, TournamentRequest};
use crate::tournament::TournamentFormat;

page!(TournamentPage of TournamentSummary);

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"name": "Winter cup", "game": {"kind": "battleship", "move_seconds": 600}, "players": ["captain", "cadet"]})))]
struct NewTournament {
    #[schema(min_length = 1, max_length = 100)]
    name: String,
    game: NewGame,
    /// The usernames of members, the highest seed first: 2 to 512, or to 64 in a round robin. With `starts_at` it may be
    /// shorter, or left out.
    #[serde(default)]
    #[schema(max_items = 512)]
    players: Vec<String>,
    /// For a round robin, by default 1. In Hangman with a gallows each is two games, with the roles swapped.
    #[schema(minimum = 1, maximum = 100)]
    games_per_pair: Option<u32>,
    /// By default `round_robin`.
    format: Option<TournamentFormat>,
    /// For a Swiss. By default it is enough to find a winner: 3 for up to 8 players, 4 for up to 16, and so on.
    #[schema(minimum = 1, maximum = 100)]
    round_count: Option<u32>,
    /// For a knock-out: the legs of a match, an odd number and by default 1.
    #[schema(minimum = 1, maximum = 99)]
    best_of: Option<u32>,
    /// Withdraw a player after this many forfeits in a row.
    #[schema(minimum = 1, maximum = 100)]
    withdraw_after: Option<u32>,
    /// Start at this time, and take entries until then. By default it starts at once.
    starts_at: Option<Time>,
}

policy!(create_tournament, Policy::token().errors(&[NotAllowedNow, IdempotencyMismatch]));
/// Start or schedule a tournament
///
/// For the group's owner. The server creates a round's games when every game of the round before has ended, disputes
/// included.
#[utoipa::path(tag = "Leagues", params(IdempotencyKey), request_body = NewTournament,
    responses((status = 201, description = "The tournament, with its first round unless it is scheduled", body = TournamentView)))]
#[post("/v1/groups/{id}/tournaments", wrap = "Self::POLICY")]
pub async fn create_tournament(
    leagues: Data<Leagues>,
    Auth(caller): Auth,
    Id(id): Id<GroupId>,
    key: IdempotencyKey,
    Body(new): Body<NewTournament>,
) -> ApiResult<HttpResponse> {
    let request = TournamentRequest {
        group: id,
        name: new.name,
        game: new.game.into_request()?,
        players: new.players,
        games_per_pair: new.games_per_pair.unwrap_or(1),
        format: new.format,
        round_count: new.round_count,
        best_of: new.best_of,
        withdraw_after: new.withdraw_after,
        starts_at: new.starts_at,
    };
    let report = leagues.create_tournament(&caller, &request, key.bytes()).await?;
    Ok(HttpResponse::Created().json(TournamentView::from(&report)))
}

policy!(list_tournaments, Policy::optional_token());
/// List a group's tournaments
#[utoipa::path(tag = "Leagues", params(PageParams), responses((status = 200, description = "Newest first", body = TournamentPage)))]
#[get("/v1/groups/{id}/tournaments", wrap = "Self::POLICY")]
pub async fn list_tournaments(
    leagues: Data<Leagues>,
    Id(id): Id<GroupId>,
    Params(page): Params<PageParams>,
) -> ApiResult<Json<TournamentPage>> {
    let page = leagues.tournaments_of(id, &page.paging()?).await?;
    Ok(Json(page.map(|tournament| TournamentSummary::from(&tournament)).into()))
}

policy!(get_tournament, Policy::optional_token());
/// Get a tournament
#[utoipa::path(tag = "Leagues", responses((status = 200, description = "The tournament", body = TournamentView)))]
#[get("/v1/tournaments/{id}", wrap = "Self::POLICY")]
pub async fn get_tournament(
    leagues: Data<Leagues>,
    workers: Data<WorkerPools>,
    Asker(party): Asker,
    Id(id): Id<TournamentId>,
) -> ApiResult<Json<TournamentView>> {
    let _turn = workers.reading.permit(party).await?;
    Ok(Json((&leagues.report(id).await?).into()))
}

policy!(cancel_tournament, Policy::token().errors(&[NotAllowedNow]));
/// Cancel a tournament
///
/// For the group's owner. Running games finish, and no further round is created.
#[utoipa::path(tag = "Leagues", responses((status = 200, description = "The tournament", body = TournamentView)))]
#[post("/v1/tournaments/{id}/cancel", wrap = "Self::POLICY")]
pub async fn cancel_tournament(
    leagues: Data<Leagues>,
    Auth(caller): Auth,
    Id(id): Id<TournamentId>,
    _: Body<Nothing>,
) -> ApiResult<Json<TournamentView>> {
    Ok(Json((&leagues.cancel_tournament(&caller, id).await?).into()))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"username": "cadet"})))]
struct NewEntrant {
    /// A member of the tournament's group.
    username: String,
}

policy!(enter_tournament, Policy::token().errors(&[NotAllowedNow]));
/// Enter a tournament
///
/// By the group's owner, or by that member: before the start, or in a Swiss before its last round. A late entrant has no
/// points for the rounds before. Entering again changes nothing.
#[utoipa::path(tag = "Leagues", request_body = NewEntrant,
    responses((status = 200, description = "The tournament", body = TournamentView)))]
#[post("/v1/tournaments/{id}/entrants", wrap = "Self::POLICY")]
pub async fn enter_tournament(
    leagues: Data<Leagues>,
    Auth(caller): Auth,
    Id(id): Id<TournamentId>,
    Body(new): Body<NewEntrant>,
) -> ApiResult<Json<TournamentView>> {
    Ok(Json((&leagues.enter(&caller, id, &new.username).await?).into()))
}

policy!(withdraw_from_tournament, Policy::token().errors(&[NotAllowedNow]));
/// Withdraw from a tournament
///
/// By the group's owner, or by that entrant, who stays in the group. Running games go on, and no further one is created.
#[utoipa::path(tag = "Leagues", responses((status = 204, description = "Withdrawn")))]
#[delete("/v1/tournaments/{id}/entrants/{username}", wrap = "Self::POLICY")]
pub async fn withdraw_from_tournament(
    leagues: Data<Leagues>,
    Auth(caller): Auth,
    Id(id): Id<TournamentId>,
    Name(name): Name,
) -> ApiResult<HttpResponse> {
    leagues.withdraw(&caller, id, &name).await?;
    Ok(HttpResponse::NoContent().finish())
}
