//! Seeks: waiting to be paired with an opponent.

use serde_json::{Map, Value};

use crate::api::games::NewGame;
use crate::api::messages::RequestAdvice;
use crate::api::prelude::*;
use crate::base::json_error::ShapeError;
use crate::base::{Message, Refusal, json};
use crate::referee::Time;
use crate::service::matchmaking::{Matchmaking, Seek};

/// A request for a game, and for who the opponent may be.
#[derive(Deserialize, ToSchema)]
#[schema(examples(json!({"kind": "battleship", "rated": true, "move_seconds": 60, "rating_range": 300})))]
struct NewSeek {
    /// Read in a second step, as a flattened struct would let unknown fields pass.
    #[serde(flatten)]
    #[schema(value_type = NewGame)]
    game: Map<String, Value>,
    /// How far the opponent's rating may lie from yours, either way.
    rating_range: Option<u32>,
}

/// A wait for an opponent.
#[derive(Serialize, ToSchema)]
#[schema(as = Seek)]
struct SeekView {
    id: Uuid,
    /// Once you have been paired.
    #[serde(skip_serializing_if = "Option::is_none")]
    game_id: Option<Uuid>,
    expires_at: Time,
}

impl From<Seek> for SeekView {
    fn from(Seek { id, game_id, expires_at }: Seek) -> Self {
        Self { id: id.0, game_id: game_id.map(|game| game.0), expires_at }
    }
}

/// The refusal of an unknown field lists only the fields of a game, so this adds those of a seek.
fn mention_seek_fields(refusal: Refusal) -> Refusal {
    if !matches!(refusal.data.find(), Some(ShapeError::UnknownField { .. })) {
        return refusal;
    }
    let message = Message::sentences([refusal.data.clone(), RequestAdvice::SeekFields.into()]);
    refusal.saying(message)
}

policy!(create_seek, Policy::token().errors(&[NotFound, NotAllowedNow]));
/// Seek an opponent
///
/// Pairs you with someone who seeks the same game. A repeat while it waits gives the same seek. It expires after ten
/// minutes without a `GET` of it or an open account stream. In Hangman `setter` is `creator` (you set), `opponent`
/// (you guess) or `lot` (either).
#[utoipa::path(tag = "Finding a game", request_body = NewSeek, responses((status = 201, description = "The seek", body = SeekView)))]
#[post("/v1/seeks", wrap = "Self::POLICY")]
pub async fn create_seek(
    matchmaking: Data<Matchmaking>,
    Auth(caller): Auth,
    Body(new): Body<NewSeek>,
) -> ApiResult<HttpResponse> {
    let request = json::shape::<NewGame>(&new.game.into()).map_err(mention_seek_fields)?.into_request()?;
    let seek = matchmaking.create_seek(&caller, &request, new.rating_range).await?;
    Ok(HttpResponse::Created().json(SeekView::from(seek)))
}

policy!(get_seek, Policy::token());
/// Get your seek
///
/// This keeps it alive.
#[utoipa::path(tag = "Finding a game", responses((status = 200, description = "The seek", body = SeekView)))]
#[get("/v1/seeks/{id}", wrap = "Self::POLICY")]
pub async fn get_seek(
    matchmaking: Data<Matchmaking>,
    Auth(caller): Auth,
    Id(id): Id<SeekId>,
) -> ApiResult<Json<SeekView>> {
    Ok(Json(matchmaking.seek(&caller, id).await?.into()))
}

policy!(delete_seek, Policy::token().errors(&[NotAllowedNow]));
/// Withdraw your seek
#[utoipa::path(tag = "Finding a game", responses((status = 204, description = "Withdrawn")))]
#[delete("/v1/seeks/{id}", wrap = "Self::POLICY")]
pub async fn delete_seek(
    matchmaking: Data<Matchmaking>,
    Auth(caller): Auth,
    Id(id): Id<SeekId>,
) -> ApiResult<HttpResponse> {
    matchmaking.delete_seek(&caller, id).await?;
    Ok(HttpResponse::NoContent().finish())
}
