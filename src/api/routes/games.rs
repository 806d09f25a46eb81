use std::time::Duration;

use actix_web::HttpRequest;

use super::new_game::NewGame;
use super::prelude::*;
use crate::api::extract::header;

const LONGEST_KEY: usize = 255;
const USUAL_WAIT_SECONDS: u32 = 30;
const LONGEST_WAIT_SECONDS: u32 = 60;

/// Create a game
///
/// With none of `opponent`, `house`, `invite` and `players`, anyone may join. An open game waits a day.
///
/// Errors: `not_found`, `not_allowed_now`, `idempotency_mismatch`.
#[utoipa::path(tag = "Games", security(("token" = [])),
    params(("Idempotency-Key" = Option<String>, Header, min_length = 1, max_length = 255,
        description = "For a day, the same key and body give the same game.")),
    request_body(content = NewGame, examples(
        ("Battleship against the built-in player" = (value = json!({"kind": "battleship", "house": "easy", "first_move": "creator"}))),
        ("Battleship on paper, open to anyone" = (value = json!({"kind": "battleship", "mode": "paper", "battleship": {"alphabet": "latin"}}))),
        ("Hangman, guessing the built-in player's word" = (value = json!({"kind": "hangman", "house": "easy", "hangman": {"language": "en", "setter": "opponent"}}))),
        ("Hangman, open to anyone" = (value = json!({"kind": "hangman"}))))),
    responses((status = 201, description = "The game", body = GameView)))]
#[post("/v1/games")]
pub async fn create_game(
    service: Data<Service>,
    Auth(caller): Auth,
    request: HttpRequest,
    Body(new): Body<NewGame>,
) -> ApiResult<HttpResponse> {
    let key = header(&request, "Idempotency-Key")?;
    if key.is_some_and(|key| !(1..=LONGEST_KEY).contains(&key.chars().count())) {
        Err(Code::InvalidRequest.because(format!("Give the `Idempotency-Key` 1 to {LONGEST_KEY} characters.")))?;
    }
    let game = service.create_game(&caller, &new.wish()?, key.map(str::as_bytes)).await?;
    Ok(HttpResponse::Created().json(GameView::new(&service, &game, Some(&caller)).await?))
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

/// Get a game
///
/// With `after` it is a long poll.
///
/// Errors: `not_allowed_now`.
#[utoipa::path(tag = "Games", params(Poll), responses((status = 200, description = "The game, as you may see it", body = GameView)))]
#[get("/v1/games/{id}")]
pub async fn get_game(
    service: Data<Service>,
    Viewer(viewer): Viewer,
    Id(id): Id,
    Params(poll): Params<Poll>,
) -> ApiResult<Json<GameView>> {
    let patience = Duration::from_secs(poll.wait.unwrap_or(USUAL_WAIT_SECONDS).min(LONGEST_WAIT_SECONDS).into());
    let game = match poll.after {
        Some(after) => service.await_game(viewer.as_ref(), id, after, patience).await?,
        None => service.game(id).await?,
    };
    GameView::new(&service, &game, viewer.as_ref()).await.map(Json)
}
