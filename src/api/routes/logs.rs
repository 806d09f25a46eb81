//! Logs, their receipts, and the keys that sign them.

use actix_web::HttpRequest;
use actix_web::web::Bytes;
use futures_util::StreamExt;

use crate::api::extract::download_type;
use crate::api::games::LogSchema;
use crate::api::prelude::*;
use crate::api::problem::Problem;
use crate::referee::Time;
use crate::referee::receipt::Jwks;
use crate::service::accounts::Keyring;
use crate::service::archive::{Archive, ExportedLog};
use crate::service::engine::Engine;

policy!(get_log, Policy::optional_token());
/// Export a game's log
///
/// It never holds a live secret, and is the same for every reader.
#[utoipa::path(tag = "Logs and audits", responses((status = 200, description = "The log, with its open sheets and a receipt", body = LogSchema)))]
#[get("/v1/games/{id}/log", wrap = "Self::POLICY")]
pub async fn get_log(archive: Data<Archive>, Id(id): Id<GameId>) -> ApiResult<Json<ExportedLog>> {
    Ok(Json(archive.log(id).await?))
}

/// The server's signature on a log as it stands.
#[derive(Serialize, ToSchema)]
struct Receipt {
    /// An EdDSA JWT with `game_id`, `seq`, `hash` and `final`. It does not expire.
    receipt: String,
}

policy!(get_receipt, Policy::optional_token());
/// Get a receipt
///
/// Keep it, and you can later prove that the server rewrote or dropped this game.
#[utoipa::path(tag = "Logs and audits", responses((status = 200, description = "The receipt", body = Receipt)))]
#[get("/v1/games/{id}/receipt", wrap = "Self::POLICY")]
pub async fn get_receipt(archive: Data<Archive>, engine: Data<Engine>, Id(id): Id<GameId>) -> ApiResult<Json<Receipt>> {
    Ok(Json(Receipt { receipt: archive.receipt(&*engine.game(id).await?)? }))
}

/// Unknown parameters are ignored here, as release 0.1.0 ignored them.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct ExportParams {
    /// Only the games that finished at this time or later.
    since: Option<Time>,
}

policy!(export_logs, Policy::optional_token().rate(Export));
/// Export a player's logs
///
/// One `Log` a line, for each finished game, newest first.
#[utoipa::path(tag = "Logs and audits", params(ExportParams), responses((status = 200, description = "The logs", content_type = "application/x-ndjson", body = String)))]
#[get("/v1/players/{username}/games.ndjson", wrap = "Self::POLICY")]
pub async fn export_logs(
    archive: Data<Archive>,
    Name(name): Name,
    Params(params): Params<ExportParams>,
    request: HttpRequest,
) -> ApiResult<HttpResponse> {
    let line = |log: ExportedLog| Bytes::from(serde_json::to_string(&log).unwrap_or_default() + "\n");
    let lines = archive.into_inner().export(&name, params.since).await?.map(move |log| log.map(line).map_err(Problem));
    Ok(HttpResponse::Ok().content_type(download_type(&request, "application/x-ndjson")).streaming(lines))
}

policy!(get_keys, Policy::no_token());
/// Get the server's public keys
///
/// They verify receipts and access tokens. Retired keys stay.
#[utoipa::path(tag = "Logs and audits", responses((status = 200, description = "A JSON Web Key Set", body = Jwks)))]
#[get("/.well-known/jwks.json", wrap = "Self::POLICY")]
pub async fn get_keys(keyring: Data<Keyring>) -> HttpResponse {
    HttpResponse::Ok().json(&*keyring.published())
}
