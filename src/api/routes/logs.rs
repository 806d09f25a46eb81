use actix_web::HttpRequest;
use actix_web::web::Bytes;
use futures_util::StreamExt;

use super::prelude::*;
use crate::api::extract::download_type;
use crate::api::openapi::LogSchema;
use crate::api::problem::Problem;
use crate::referee::receipt::Jwks;
use crate::service::ExportedLog;

/// Export a game's log
///
/// It never holds a live secret, and is the same for every reader.
#[utoipa::path(tag = "Logs and audits", responses((status = 200, description = "The log, with its open sheets and a receipt", body = LogSchema)))]
#[get("/v1/games/{id}/log")]
pub async fn get_log(service: Data<Service>, Id(id): Id) -> ApiResult<Json<ExportedLog>> {
    Ok(Json(service.log(id).await?))
}

/// The server's signature on a log as it stands.
#[derive(Serialize, ToSchema)]
struct Receipt {
    /// An EdDSA JWT with `game_id`, `seq`, `hash` and `final`. It does not expire.
    receipt: String,
}

/// Get a receipt
///
/// Keep it, and you can later prove that the server rewrote or dropped this game.
#[utoipa::path(tag = "Logs and audits", responses((status = 200, description = "The receipt", body = Receipt)))]
#[get("/v1/games/{id}/receipt")]
pub async fn get_receipt(service: Data<Service>, Id(id): Id) -> ApiResult<Json<Receipt>> {
    Ok(Json(Receipt { receipt: service.receipt(&*service.game(id).await?)? }))
}

/// Export a player's logs
///
/// One `Log` a line, for each finished game, newest first.
#[utoipa::path(tag = "Logs and audits", responses((status = 200, description = "The logs", content_type = "application/x-ndjson", body = String)))]
#[get("/v1/players/{username}/games.ndjson")]
pub async fn export_logs(service: Data<Service>, Name(name): Name, request: HttpRequest) -> ApiResult<HttpResponse> {
    let line = |log: ExportedLog| Bytes::from(serde_json::to_string(&log).unwrap_or_default() + "\n");
    let lines = service.into_inner().export(&name).await?.map(move |log| log.map(line).map_err(Problem));
    Ok(HttpResponse::Ok().content_type(download_type(&request, "application/x-ndjson")).streaming(lines))
}

/// Get the server's public keys
///
/// They verify receipts and access tokens. Retired keys stay.
#[utoipa::path(tag = "Logs and audits", security(()), responses((status = 200, description = "A JSON Web Key Set", body = Jwks)))]
#[get("/.well-known/jwks.json")]
pub async fn get_keys(service: Data<Service>) -> HttpResponse {
    HttpResponse::Ok().json(&*service.published_keys())
}
