//! The tournaments of a group.

use super::standings::StandingRow;
use crate::api::games::NewGame;
use crate::api::prelude::*;
use crate::referee::Time;
use crate::referee::kinds::Kind;
use crate::service::common::WorkerPools;
use crate::service::leagues::{Leagues, Tournament, TournamentRequest, TournamentStatus};

/// A tournament without its games.
#[derive(Serialize, ToSchema)]
pub struct TournamentSummary {
    pub id: Uuid,
    pub name: String,
    pub status: TournamentStatus,
    pub group: Uuid,
    pub kind: Kind,
    pub games_per_pair: i32,
    /// How many rounds it has when it is played out.
    pub planned_rounds: usize,
    pub created_at: Time,
}
page!(TournamentPage of TournamentSummary);

impl From<&Tournament> for TournamentSummary {
    fn from(tournament: &Tournament) -> Self {
        let &Tournament { id, group, status, games_per_pair, planned_rounds, created_at, .. } = tournament;
        let (name, kind) = (tournament.name.clone(), tournament.setup.rules.kind());
        Self { id: id.0, name, status, group: group.0, kind, games_per_pair, planned_rounds, created_at }
    }
}

/// The games that are played at one time.
#[derive(Serialize, ToSchema)]
struct Round {
    games: Vec<Uuid>,
}

/// A round robin.
#[derive(Serialize, ToSchema)]
#[schema(as = Tournament)]
struct TournamentView {
    #[serde(flatten)]
    summary: TournamentSummary,
    /// Those created so far.
    rounds: Vec<Round>,
    /// By points, then by the games between the tied, then by Sonneborn–Berger score, then by account id.
    standings: Vec<StandingRow>,
}

impl From<Tournament> for TournamentView {
    fn from(tournament: Tournament) -> Self {
        Self {
            summary: (&tournament).into(),
            rounds: tournament
                .rounds
                .iter()
                .map(|round| Round { games: round.iter().map(|pairing| pairing.game.0).collect() })
                .collect(),
            standings: tournament.standings.into_iter().map(StandingRow::from).collect(),
        }
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"name": "Winter cup", "game": {"kind": "battleship", "move_seconds": 600}, "players": ["captain", "cadet"]})))]
struct NewTournament {
    #[schema(min_length = 1, max_length = 100)]
    name: String,
    game: NewGame,
    /// The usernames of members.
    #[schema(min_items = 2, max_items = 64)]
    players: Vec<String>,
    /// By default 1. In Hangman with a gallows each is two games, with the roles swapped.
    #[schema(minimum = 1, maximum = 100)]
    games_per_pair: Option<u32>,
}

policy!(create_tournament, Policy::token().errors(&[NotAllowedNow, IdempotencyMismatch]));
/// Start a tournament
///
/// For the group's owner. The server creates a round's games when every game of the round before has ended, disputes
/// included.
#[utoipa::path(tag = "Leagues", params(IdempotencyKey), request_body = NewTournament,
    responses((status = 201, description = "The tournament, with its first round", body = TournamentView)))]
#[post("/v1/groups/{id}/tournaments", wrap = "Self::POLICY")]
pub async fn create_tournament(
    leagues: Data<Leagues>,
    Auth(caller): Auth,
    Id(id): Id<GroupId>,
    key: IdempotencyKey,
    Body(new): Body<NewTournament>,
) -> ApiResult<HttpResponse> {
    let (game, games_per_pair) = (new.game.into_request()?, new.games_per_pair.unwrap_or(1));
    let request = TournamentRequest { group: id, name: new.name, game, players: new.players, games_per_pair };
    let tournament = leagues.create_tournament(&caller, &request, key.bytes()).await?;
    Ok(HttpResponse::Created().json(TournamentView::from(tournament)))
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
    Ok(Json(
        leagues
            .tournaments_of(id, &page.paging()?)
            .await?
            .map(|tournament| TournamentSummary::from(&tournament))
            .into(),
    ))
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
    Ok(Json(leagues.tournament(id).await?.into()))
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
    Ok(Json(leagues.cancel_tournament(&caller, id).await?.into()))
}
