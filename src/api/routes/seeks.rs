use serde_json::{Map, Value};

use super::new_game::NewGame;
use super::prelude::*;
use crate::base::{Refusal, json};
use crate::referee::Time;
use crate::service::{Players, Seek};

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
    /// By default `all`.
    opponents: Option<Players>,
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
        Self { id, game_id, expires_at }
    }
}

/// A misspelt field is refused with the fields of a game alone.
fn with_own_fields(mut refusal: Refusal) -> Refusal {
    if refusal.detail.contains("unknown field") {
        refusal.detail.push_str(" A seek also takes `rating_range` and `opponents`.");
    }
    refusal
}

/// Seek an opponent
///
/// Pairs you with someone who seeks the same game. A repeat while it waits gives the same seek. It expires after ten
/// minutes without a `GET` of it or an open account stream. In Hangman `setter` is `creator` (you set), `opponent`
/// (you guess) or `lot` (either).
///
/// Errors: `not_found`, `not_allowed_now`.
#[utoipa::path(tag = "Finding a game", request_body = NewSeek, security(("token" = [])), responses((status = 201, description = "The seek", body = SeekView)))]
#[post("/v1/seeks")]
pub async fn create_seek(
    service: Data<Service>,
    Auth(caller): Auth,
    Body(new): Body<NewSeek>,
) -> ApiResult<HttpResponse> {
    let wish = json::shape::<NewGame>(&new.game.into()).map_err(with_own_fields)?.wish()?;
    let seek = service.create_seek(&caller, &wish, new.rating_range, new.opponents.unwrap_or(Players::All)).await?;
    Ok(HttpResponse::Created().json(SeekView::from(seek)))
}

/// Get your seek
///
/// This keeps it alive.
#[utoipa::path(tag = "Finding a game", security(("token" = [])), responses((status = 200, description = "The seek", body = SeekView)))]
#[get("/v1/seeks/{id}")]
pub async fn get_seek(service: Data<Service>, Auth(caller): Auth, Id(id): Id) -> ApiResult<Json<SeekView>> {
    Ok(Json(service.seek(&caller, id).await?.into()))
}

/// Withdraw your seek
///
/// Errors: `not_allowed_now`.
#[utoipa::path(tag = "Finding a game", security(("token" = [])), responses((status = 204, description = "Withdrawn")))]
#[delete("/v1/seeks/{id}")]
pub async fn delete_seek(service: Data<Service>, Auth(caller): Auth, Id(id): Id) -> ApiResult<HttpResponse> {
    service.delete_seek(&caller, id).await?;
    Ok(HttpResponse::NoContent().finish())
}
