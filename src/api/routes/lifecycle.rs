//! Joining, declining, aborting and resigning a game, giving time in it, and asking for a rematch.

use crate::api::prelude::*;
use crate::referee::{CommonCommand, DeclineReason};
use crate::service::engine::Engine;
use crate::service::matchmaking::{JoinRequest, Matchmaking};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"nonce": "5eed"})))]
struct Joining {
    /// For a game by invitation.
    invite_code: Option<String>,
    /// Your share in the lot, so that the server cannot steer it.
    #[schema(pattern = "^[0-9a-fA-F]{0,64}$")]
    nonce: Option<String>,
    /// Says that you have read the game's rules. Needed if they set Battleship's `size`, `fleet`, `side_touch` or
    /// `extra_shot`, or Hangman's `alphabet` or `phrases`.
    accept_rules: Option<bool>,
}

policy!(join_game, Policy::token().errors(&[GameFull, GameOver, NotAllowedNow]));
/// Join a game
#[utoipa::path(tag = "Games", request_body = Option<Joining>, responses((status = 200, description = "The game", body = GameView)))]
#[post("/v1/games/{id}/join", wrap = "Self::POLICY")]
pub async fn join_game(
    matchmaking: Data<Matchmaking>,
    views: Data<Views>,
    Auth(caller): Auth,
    Id(id): Id<GameId>,
    Body(joining): Body<Joining>,
) -> ApiResult<Json<GameView>> {
    let request = JoinRequest {
        invite_code: joining.invite_code.as_deref(),
        nonce: joining.nonce.as_deref(),
        accepts_rules: joining.accept_rules.unwrap_or(false),
    };
    let game = matchmaking.join(&caller, id, request).await?;
    views.response(&game, &caller).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"reason": "later"})))]
struct Declining {
    /// The challenger sees it as `declined_reason`.
    reason: Option<DeclineReason>,
}

policy!(decline_game, Policy::token().errors(&[GameOver, NotAllowedNow]));
/// Decline a challenge
#[utoipa::path(tag = "Games", request_body = Option<Declining>,
    responses((status = 200, description = "The aborted game", body = GameView)))]
#[post("/v1/games/{id}/decline", wrap = "Self::POLICY")]
pub async fn decline_game(
    engine: Data<Engine>,
    views: Data<Views>,
    Auth(caller): Auth,
    Id(id): Id<GameId>,
    Body(declining): Body<Declining>,
) -> ApiResult<Json<GameView>> {
    views.response(&*engine.act(&caller, id, CommonCommand::Decline(declining.reason)).await?, &caller).await
}

policy!(abort_game, Policy::token().errors(&[GameOver, NotAllowedNow]));
/// Abort a game before play
///
/// Nobody loses, and no sheet opens. In a game that a group's owner or a tournament paired, it counts as a forfeit.
/// A Hangman setter may also abort once a guesser who created the game has let `move_seconds`, or a shorter
/// `clock`, pass without a guess.
#[utoipa::path(tag = "Games", responses((status = 200, description = "The aborted game", body = GameView)))]
#[post("/v1/games/{id}/abort", wrap = "Self::POLICY")]
pub async fn abort_game(
    engine: Data<Engine>,
    views: Data<Views>,
    Auth(caller): Auth,
    Id(id): Id<GameId>,
    _: Body<Nothing>,
) -> ApiResult<Json<GameView>> {
    views.response(&*engine.act(&caller, id, CommonCommand::Abort).await?, &caller).await
}

policy!(resign_game, Policy::token().errors(&[NotStarted, GameOver]));
/// Resign during play
#[utoipa::path(tag = "Games", responses((status = 200, description = "The game", body = GameView)))]
#[post("/v1/games/{id}/resign", wrap = "Self::POLICY")]
pub async fn resign_game(
    engine: Data<Engine>,
    views: Data<Views>,
    Auth(caller): Auth,
    Id(id): Id<GameId>,
    _: Body<Nothing>,
) -> ApiResult<Json<GameView>> {
    views.response(&*engine.act(&caller, id, CommonCommand::Resign).await?, &caller).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"seconds": 300})))]
struct Extension {
    /// You can give a day at most in one game.
    #[schema(minimum = 1, maximum = 86_400)]
    seconds: u32,
}

policy!(extend_game, Policy::token().errors(&[NotStarted, GameOver, NotAllowedNow, IdempotencyMismatch]));
/// Give your opponent time
///
/// During play, it adds to the opponent's clock, and to the deadline if that is the opponent's. In a game without a
/// clock, time given on your own turn goes to the opponent's next deadline. It is refused in a tournament.
#[utoipa::path(tag = "Games", params(IdempotencyKey), request_body = Extension,
    responses((status = 200, description = "The game", body = GameView)))]
#[post("/v1/games/{id}/extend", wrap = "Self::POLICY")]
pub async fn extend_game(
    engine: Data<Engine>,
    views: Data<Views>,
    Auth(caller): Auth,
    Id(id): Id<GameId>,
    key: IdempotencyKey,
    Body(extension): Body<Extension>,
) -> ApiResult<Json<GameView>> {
    views.response(&*engine.give_time(&caller, id, extension.seconds, key.bytes()).await?, &caller).await
}

policy!(ask_rematch, Policy::token().errors(&[NotAllowedNow, GameOver]));
/// Ask for a rematch
///
/// A new challenge with the same rules, which the other player joins or also asks for. Seats stay, the first move
/// goes by lot, and a guesser who won sets the next word.
#[utoipa::path(tag = "Games", responses((status = 200, description = "The new game, the same for both", body = GameView)))]
#[post("/v1/games/{id}/rematch", wrap = "Self::POLICY")]
pub async fn ask_rematch(
    matchmaking: Data<Matchmaking>,
    views: Data<Views>,
    Auth(caller): Auth,
    Id(id): Id<GameId>,
    _: Body<Nothing>,
) -> ApiResult<Json<GameView>> {
    views.response(&*matchmaking.rematch(&caller, id).await?, &caller).await
}
