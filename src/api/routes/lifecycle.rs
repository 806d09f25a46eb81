use super::prelude::*;
use crate::referee::Act;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"nonce": "5eed"})))]
struct Joining {
    /// For a game by invitation.
    invite_code: Option<String>,
    /// Your share in the lot, so that the server cannot steer it.
    #[schema(pattern = "^[0-9a-fA-F]{0,64}$")]
    nonce: Option<String>,
}

/// Join a game
///
/// Errors: `game_full`, `game_over`, `not_allowed_now`.
#[utoipa::path(tag = "Games", request_body = Option<Joining>, security(("token" = [])), responses((status = 200, description = "The game", body = GameView)))]
#[post("/v1/games/{id}/join")]
pub async fn join_game(
    service: Data<Service>,
    Auth(caller): Auth,
    Id(id): Id,
    Body(joining): Body<Joining>,
) -> ApiResult<Json<GameView>> {
    let game = service.join(&caller, id, joining.invite_code.as_deref(), joining.nonce.as_deref()).await?;
    GameView::reply(&service, &game, &caller).await
}

/// Decline a challenge
///
/// Errors: `game_over`, `not_allowed_now`.
#[utoipa::path(tag = "Games", security(("token" = [])), responses((status = 200, description = "The aborted game", body = GameView)))]
#[post("/v1/games/{id}/decline")]
pub async fn decline_game(
    service: Data<Service>,
    Auth(caller): Auth,
    Id(id): Id,
    _: Body<Nothing>,
) -> ApiResult<Json<GameView>> {
    GameView::reply(&service, &*service.act(&caller, id, Act::Decline).await?, &caller).await
}

/// Abort a game before play
///
/// Nobody loses, and no sheet opens. In a game that a group's owner or a tournament paired, it counts as a forfeit.
/// A Hangman setter may also abort once a guesser who created the game has let `move_seconds` pass without a guess.
///
/// Errors: `game_over`, `not_allowed_now`.
#[utoipa::path(tag = "Games", security(("token" = [])), responses((status = 200, description = "The aborted game", body = GameView)))]
#[post("/v1/games/{id}/abort")]
pub async fn abort_game(
    service: Data<Service>,
    Auth(caller): Auth,
    Id(id): Id,
    _: Body<Nothing>,
) -> ApiResult<Json<GameView>> {
    GameView::reply(&service, &*service.act(&caller, id, Act::Abort).await?, &caller).await
}

/// Resign during play
///
/// Errors: `not_started`, `game_over`.
#[utoipa::path(tag = "Games", security(("token" = [])), responses((status = 200, description = "The game", body = GameView)))]
#[post("/v1/games/{id}/resign")]
pub async fn resign_game(
    service: Data<Service>,
    Auth(caller): Auth,
    Id(id): Id,
    _: Body<Nothing>,
) -> ApiResult<Json<GameView>> {
    GameView::reply(&service, &*service.act(&caller, id, Act::Resign).await?, &caller).await
}

/// Ask for a rematch
///
/// A new challenge with the same rules, which the other player joins or also asks for. Seats stay, the first move
/// goes by lot, and a guesser who won sets the next word.
///
/// Errors: `not_allowed_now`, `game_over`.
#[utoipa::path(tag = "Games", security(("token" = [])), responses((status = 200, description = "The new game, the same for both", body = GameView)))]
#[post("/v1/games/{id}/rematch")]
pub async fn ask_rematch(
    service: Data<Service>,
    Auth(caller): Auth,
    Id(id): Id,
    _: Body<Nothing>,
) -> ApiResult<Json<GameView>> {
    GameView::reply(&service, &*service.rematch(&caller, id).await?, &caller).await
}
