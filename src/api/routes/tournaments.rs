use super::new_game::NewGame;
use super::prelude::*;
use super::standings::StandingRow;
use crate::referee::Time;
use crate::referee::kinds::Kind;
use crate::service::{Tournament, TournamentStatus};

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
        Self { id, name, status, group, kind, games_per_pair, planned_rounds, created_at }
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
                .map(|round| Round { games: round.iter().map(|pairing| pairing.game).collect() })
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

/// Start a tournament
///
/// For the group's owner. The server creates a round's games when every game of the round before has ended, disputes
/// included.
///
/// Errors: `not_allowed_now`.
#[utoipa::path(tag = "Leagues", request_body = NewTournament, security(("token" = [])),
    responses((status = 201, description = "The tournament, with its first round", body = TournamentView)))]
#[post("/v1/groups/{id}/tournaments")]
pub async fn create_tournament(
    service: Data<Service>,
    Auth(caller): Auth,
    Id(id): Id,
    Body(new): Body<NewTournament>,
) -> ApiResult<HttpResponse> {
    let (game, games_per_pair) = (new.game.wish()?, new.games_per_pair.unwrap_or(1));
    let tournament = service.create_tournament(&caller, id, &new.name, &game, &new.players, games_per_pair).await?;
    Ok(HttpResponse::Created().json(TournamentView::from(tournament)))
}

/// List a group's tournaments
#[utoipa::path(tag = "Leagues", params(PageParams), responses((status = 200, description = "Newest first", body = TournamentPage)))]
#[get("/v1/groups/{id}/tournaments")]
pub async fn list_tournaments(
    service: Data<Service>,
    Id(id): Id,
    Params(page): Params<PageParams>,
) -> ApiResult<Json<TournamentPage>> {
    Ok(Json(
        service
            .tournaments_of(id, &page.paging()?)
            .await?
            .map(|tournament| TournamentSummary::from(&tournament))
            .into(),
    ))
}

/// Get a tournament
#[utoipa::path(tag = "Leagues", responses((status = 200, description = "The tournament", body = TournamentView)))]
#[get("/v1/tournaments/{id}")]
pub async fn get_tournament(service: Data<Service>, Id(id): Id) -> ApiResult<Json<TournamentView>> {
    Ok(Json(service.tournament(id).await?.into()))
}

/// Cancel a tournament
///
/// For the group's owner. Running games finish, and no further round is created.
///
/// Errors: `not_allowed_now`.
#[utoipa::path(tag = "Leagues", security(("token" = [])), responses((status = 200, description = "The tournament", body = TournamentView)))]
#[post("/v1/tournaments/{id}/cancel")]
pub async fn cancel_tournament(
    service: Data<Service>,
    Auth(caller): Auth,
    Id(id): Id,
    _: Body<Nothing>,
) -> ApiResult<Json<TournamentView>> {
    Ok(Json(service.cancel_tournament(&caller, id).await?.into()))
}
