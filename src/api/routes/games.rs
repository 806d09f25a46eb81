//! Creating a game, and reading one.

use crate::api::games::NewGame;
use crate::api::prelude::*;
use crate::api::waiting::patience;
use crate::service::engine::Engine;
use crate::service::matchmaking::Matchmaking;
use crate::service::streams::Streams;

const USUAL_WAIT_SECONDS: u32 = 30;

policy!(create_game, Policy::token().errors(&[NotFound, NotAllowedNow, IdempotencyMismatch]));
/// Create a game
///
/// With none of `opponent`, `house`, `invite` and `players`, anyone may join. An open game waits a day.
#[utoipa::path(tag = "Games",
    params(IdempotencyKey),
    request_body(content = NewGame, examples(
        ("Battleship against the built-in player" = (value = json!({"kind": "battleship", "house": "easy", "first_move": "creator"}))),
        ("Battleship on paper, open to anyone" = (value = json!({"kind": "battleship", "mode": "paper", "battleship": {"alphabet": "latin"}}))),
        ("Hangman, guessing the built-in player's word" = (value = json!({"kind": "hangman", "house": "easy", "hangman": {"language": "en", "setter": "opponent"}}))),
        ("Hangman, open to anyone" = (value = json!({"kind": "hangman"}))))),
    responses((status = 201, description = "The game", body = GameView)))]
#[post("/v1/games", wrap = "Self::POLICY")]
pub async fn create_game(
    matchmaking: Data<Matchmaking>,
    views: Data<Views>,
    Auth(caller): Auth,
    key: IdempotencyKey,
    Body(new): Body<NewGame>,
) -> ApiResult<HttpResponse> {
    let game = matchmaking.create_game(&caller, &new.into_request()?, key.bytes()).await?;
    Ok(HttpResponse::Created().json(views.game(&game, Some(&caller)).await?))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct Poll {
    /// Hold the answer until the game's `seq` is greater than this, or the game has ended.
    after: Option<u32>,
    /// With `after`: for how many seconds. By default 30, and more than 60 counts as 60.
    wait: Option<u32>,
}

policy!(get_game, Policy::optional_token().rate(LongPoll).errors(&[NotAllowedNow]));
/// Get a game
///
/// With `after` it is a long poll.
#[utoipa::path(tag = "Games", params(Poll), responses((status = 200, description = "The game, as you may see it", body = GameView)))]
#[get("/v1/games/{id}", wrap = "Self::POLICY")]
pub async fn get_game(
    engine: Data<Engine>,
    streams: Data<Streams>,
    views: Data<Views>,
    Viewer(viewer): Viewer,
    Id(id): Id<GameId>,
    Params(poll): Params<Poll>,
) -> ApiResult<Json<GameView>> {
    let patience = patience(poll.wait.unwrap_or(USUAL_WAIT_SECONDS));
    let game = match poll.after {
        Some(after) => streams.await_game(viewer.as_ref(), id, after, patience).await?,
        None => engine.game(id).await?,
    };
    views.game(&game, viewer.as_ref()).await.map(Json)
}
