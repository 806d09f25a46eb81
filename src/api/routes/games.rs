//! Creating a game, and reading one.

use std::time::Duration;

use actix_web::HttpRequest;

use crate::api::extract::header;
use crate::api::games::NewGame;
use crate::api::messages::RequestRefusal;
use crate::api::prelude::*;
use crate::service::engine::Engine;
use crate::service::matchmaking::Matchmaking;
use crate::service::streams::Streams;

const LONGEST_KEY: usize = 255;
const USUAL_WAIT_SECONDS: u32 = 30;
const LONGEST_WAIT_SECONDS: u32 = 60;

policy!(create_game, Policy::token().errors(&[NotFound, NotAllowedNow, IdempotencyMismatch]));
/// Create a game
///
/// With none of `opponent`, `house`, `invite` and `players`, anyone may join. An open game waits a day.
#[utoipa::path(tag = "Games",
    params(("Idempotency-Key" = Option<String>, Header, min_length = 1, max_length = 255,
        description = "For a day, the same key and body give the same game.")),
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
    request: HttpRequest,
    Body(new): Body<NewGame>,
) -> ApiResult<HttpResponse> {
    let key = header(&request, "Idempotency-Key")?;
    if key.is_some_and(|key| !(1..=LONGEST_KEY).contains(&key.chars().count())) {
        Err(RequestRefusal::IdempotencyKeyLength { most: LONGEST_KEY })?;
    }
    let game = matchmaking.create_game(&caller, &new.into_request()?, key.map(str::as_bytes)).await?;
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
    let patience = Duration::from_secs(poll.wait.unwrap_or(USUAL_WAIT_SECONDS).min(LONGEST_WAIT_SECONDS).into());
    let game = match poll.after {
        Some(after) => streams.await_game(viewer.as_ref(), id, after, patience).await?,
        None => engine.game(id).await?,
    };
    views.game(&game, viewer.as_ref()).await.map(Json)
}
