//! Answers in paper games, and the claims and steps of a dispute.

use crate::api::games::NewAnswer;
use crate::api::prelude::*;
use crate::api::views::SeatedPlayer;
use crate::base::named;
use crate::games::Seat;
use crate::referee::{ClaimStatus, CommonCommand, Time};
use crate::service::engine::Engine;
use crate::service::moderation::Moderation;

policy!(
    answer_move,
    Policy::token().rate(Move).errors(&[
        InvalidCell,
        WrongAlphabet,
        InvalidLetter,
        IllegalWord,
        NotStarted,
        NotYourTurn,
        GameOver,
        NotAllowedNow
    ])
);
/// Answer a shot or a guess
///
/// In a paper game. The answer names what it answers. A lie is accepted, and is there to be found.
#[utoipa::path(tag = "Disputes",
    request_body(content = NewAnswer, examples(
        ("A shot" = (value = json!({"cell": "А1", "answer": "hit"}))),
        ("A letter" = (value = json!({"letter": "и", "positions": [2, 6]}))),
        ("A word" = (value = json!({"word": "шибениця", "correct": true}))))),
    responses((status = 200, description = "The game", body = GameView)))]
#[post("/v1/games/{id}/answers", wrap = "Self::POLICY")]
pub async fn answer_move(
    engine: Data<Engine>,
    views: Data<Views>,
    Auth(caller): Auth,
    Id(id): Id<GameId>,
    Body(new): Body<NewAnswer>,
) -> ApiResult<Json<GameView>> {
    views.response(&*new.give(&engine, &caller, id).await?, &caller).await
}

named! {
    /// What a player claims.
    ClaimType {
        Violation = "violation",
        Peeking = "peeking",
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewClaim {
    #[serde(rename = "type")]
    claim: ClaimType,
    #[schema(max_length = 500)]
    note: Option<String>,
}

policy!(make_claim, Policy::token().rate(Claim).errors(&[ClaimUnfounded, NotAllowedNow, GameOver]));
/// Inspect a sheet, or make a claim
///
/// `violation` in `review` is the inspection. In `playing` it claims that no legal sheet fits the answers so far, and
/// ends the game if that is proven. `peeking` can be claimed once, in play or review, and does not stop play.
#[utoipa::path(tag = "Disputes",
    request_body(content = NewClaim, examples(
        ("Inspect" = (value = json!({"type": "violation"}))),
        ("Peeking" = (value = json!({"type": "peeking", "note": "Twenty shots and no miss."}))))),
    responses((status = 200, description = "The game", body = GameView)))]
#[post("/v1/games/{id}/claims", wrap = "Self::POLICY")]
pub async fn make_claim(
    engine: Data<Engine>,
    views: Data<Views>,
    Auth(caller): Auth,
    Id(id): Id<GameId>,
    Body(new): Body<NewClaim>,
) -> ApiResult<Json<GameView>> {
    let game = match new.claim {
        ClaimType::Violation => engine.claim_violation(&caller, id, new.note.as_deref()).await?,
        ClaimType::Peeking => engine.claim_peeking(&caller, id, new.note.as_deref()).await?,
    };
    views.response(&game, &caller).await
}

policy!(accept_result, Policy::token().errors(&[NotAllowedNow, GameOver]));
/// Accept the result
///
/// Gives up your inspection. Letting the time pass counts as inspecting.
#[utoipa::path(tag = "Disputes", responses((status = 200, description = "The game", body = GameView)))]
#[post("/v1/games/{id}/accept", wrap = "Self::POLICY")]
pub async fn accept_result(
    engine: Data<Engine>,
    views: Data<Views>,
    Auth(caller): Auth,
    Id(id): Id<GameId>,
    _: Body<Nothing>,
) -> ApiResult<Json<GameView>> {
    views.response(&*engine.act(&caller, id, CommonCommand::Accept).await?, &caller).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"sheet": "шибениця", "salt": "00112233445566778899aabbccddeeff"})))]
struct Revelation {
    /// Byte for byte as it was sealed, up to 2 KB.
    sheet: String,
    #[schema(pattern = "^[0-9a-fA-F]{0,128}$")]
    salt: String,
}

policy!(reveal_sheet, Policy::token().errors(&[SealMismatch, NotAllowedNow, GameOver]));
/// Open your sealed sheet
///
/// For a player who sent a `seal`, at any time in `review`. After a mismatch you may try again until the deadline.
#[utoipa::path(tag = "Disputes", request_body = Revelation, responses((status = 200, description = "The game", body = GameView)))]
#[post("/v1/games/{id}/reveal", wrap = "Self::POLICY")]
pub async fn reveal_sheet(
    engine: Data<Engine>,
    views: Data<Views>,
    Auth(caller): Auth,
    Id(id): Id<GameId>,
    Body(shown): Body<Revelation>,
) -> ApiResult<Json<GameView>> {
    views.response(&*engine.reveal(&caller, id, &shown.sheet, &shown.salt).await?, &caller).await
}

policy!(admit_peeking, Policy::token().errors(&[NotAllowedNow, GameOver]));
/// Admit peeking
#[utoipa::path(tag = "Disputes", responses((status = 200, description = "The game", body = GameView)))]
#[post("/v1/games/{id}/admit", wrap = "Self::POLICY")]
pub async fn admit_peeking(
    engine: Data<Engine>,
    views: Data<Views>,
    Auth(caller): Auth,
    Id(id): Id<GameId>,
    _: Body<Nothing>,
) -> ApiResult<Json<GameView>> {
    views.response(&*engine.act(&caller, id, CommonCommand::AnswerPeeking { admitted: true }).await?, &caller).await
}

policy!(deny_peeking, Policy::token().errors(&[NotAllowedNow, GameOver]));
/// Deny peeking
///
/// That ends the claim in an unrated game, and leaves it to a moderator in a rated one.
#[utoipa::path(tag = "Disputes", responses((status = 200, description = "The game", body = GameView)))]
#[post("/v1/games/{id}/deny", wrap = "Self::POLICY")]
pub async fn deny_peeking(
    engine: Data<Engine>,
    views: Data<Views>,
    Auth(caller): Auth,
    Id(id): Id<GameId>,
    _: Body<Nothing>,
) -> ApiResult<Json<GameView>> {
    views.response(&*engine.act(&caller, id, CommonCommand::AnswerPeeking { admitted: false }).await?, &caller).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"seat": 0, "upheld": true, "reason": "Twenty hits in a row."})))]
#[schema(as = Decision)]
struct PeekingDecision {
    /// The accused.
    seat: Seat,
    upheld: bool,
    #[schema(min_length = 1, max_length = 500)]
    reason: String,
}

policy!(decide_peeking, Policy::token().errors(&[NotAllowedNow, GameOver]));
/// Decide a peeking claim
///
/// For a moderator who does not play in the game. The decision is final.
#[utoipa::path(tag = "Disputes", request_body = PeekingDecision, responses((status = 200, description = "The game", body = GameView)))]
#[post("/v1/games/{id}/decision", wrap = "Self::POLICY")]
pub async fn decide_peeking(
    moderation: Data<Moderation>,
    views: Data<Views>,
    Auth(caller): Auth,
    Id(id): Id<GameId>,
    Body(decision): Body<PeekingDecision>,
) -> ApiResult<Json<GameView>> {
    let game = moderation.decide_peeking(&caller, id, decision.seat, decision.upheld, &decision.reason).await?;
    views.response(&game, &caller).await
}

/// A denied peeking claim in a rated game.
#[derive(Serialize, ToSchema)]
pub struct WaitingClaim {
    game_id: Uuid,
    /// The accused.
    seat: Seat,
    players: Vec<SeatedPlayer>,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
    /// When it lapses. Absent while the game still waits for something else.
    #[serde(skip_serializing_if = "Option::is_none")]
    deadline: Option<Time>,
}
page!(WaitingClaimPage of WaitingClaim);

policy!(list_claims, Policy::token());
/// List the claims that wait for a moderator
///
/// For moderators. `limit` counts games, and a game can have a claim against each player.
#[utoipa::path(tag = "Disputes", params(PageParams),
    responses((status = 200, description = "Newest game first", body = WaitingClaimPage)))]
#[get("/v1/claims", wrap = "Self::POLICY")]
pub async fn list_claims(
    moderation: Data<Moderation>,
    views: Data<Views>,
    Auth(caller): Auth,
    Params(page): Params<PageParams>,
) -> ApiResult<Json<WaitingClaimPage>> {
    let games = moderation.waiting_claims(&caller, &page.paging()?).await?;
    let mut items = Vec::new();
    for game in &games.items {
        let GameView { facts, peeking, .. } = views.game(game, None).await?;
        for claim in peeking.into_iter().filter(|claim| claim.status == ClaimStatus::Referred) {
            let (players, deadline) = (facts.players.clone(), game.lifecycle().claim_lapses(claim.seat));
            items.push(WaitingClaim { game_id: facts.id, seat: claim.seat, players, note: claim.note, deadline });
        }
    }
    Ok(Json(WaitingClaimPage { items, next_cursor: games.next_cursor }))
}
