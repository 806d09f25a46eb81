//! The public archive, as c2sp.org/tlog-tiles serves a transparency log, with its logs and proofs.

use actix_web::HttpRequest;
use actix_web::http::header::{CACHE_CONTROL, ContentType};
use actix_web::web::Bytes;
use futures_util::TryStreamExt;
use sha2::{Digest, Sha256};

use crate::api::extract::download_type;
use crate::api::prelude::*;
use crate::api::problem::Problem;
use crate::api::views::Binary;
use crate::service::transparency::{ArchiveFacts, Transparency};

/// The public archive: an entry for every game that has ended, and for every sheet that was removed.
#[derive(Serialize, ToSchema)]
#[schema(as = Archive)]
struct ArchiveView {
    /// The archive's name, which is the first line of its checkpoints.
    origin: String,
    /// The number of entries.
    size: u64,
    /// The signed-note verifier keys, newest first. Retired keys stay.
    keys: Vec<String>,
    /// Oldest first. Each is a JWT in which a key names the one that replaced it, as `successor`.
    rotations: Vec<String>,
}

policy!(get_archive, Policy::optional_token());
/// Describe the archive
///
/// It is a transparency log in the formats of C2SP, so that anyone can prove that a game was dropped or rewritten.
#[utoipa::path(tag = "Archive", responses((status = 200, description = "Its name, size and keys", body = ArchiveView)))]
#[get("/v1/archive", wrap = "Self::POLICY")]
pub async fn get_archive(archive: Data<Transparency>) -> ApiResult<Json<ArchiveView>> {
    let ArchiveFacts { head, verifier_keys, vouchers } = archive.facts().await?;
    Ok(Json(ArchiveView { origin: head.origin, size: head.size, keys: verifier_keys, rotations: vouchers }))
}

policy!(get_checkpoint, Policy::optional_token());
/// Get the archive's checkpoint
///
/// The size and the root hash of the tree, signed, as c2sp.org/tlog-checkpoint specifies.
#[utoipa::path(tag = "Archive", responses((status = 200, description = "A signed note", content_type = "text/plain", body = String)))]
#[get("/v1/archive/checkpoint", wrap = "Self::POLICY")]
pub async fn get_checkpoint(archive: Data<Transparency>) -> ApiResult<HttpResponse> {
    Ok(HttpResponse::Ok().content_type(ContentType::plaintext()).body(archive.checkpoint().await?.text))
}

async fn tile(archive: &Transparency, level: &str, request: &HttpRequest) -> ApiResult<HttpResponse> {
    // A generated client escapes the slashes within a parameter.
    let index = request.match_info().query("index").replace("%2F", "/");
    Ok(HttpResponse::Ok()
        .content_type(ContentType::octet_stream())
        .insert_header((CACHE_CONTROL, "public, max-age=31536000, immutable"))
        .body(archive.tile(&format!("{level}/{index}")).await?))
}

policy!(get_entry_bundle, Policy::optional_token());
/// Get a bundle of entries
///
/// 256 entries, each after its length in two bytes, big-endian. `index` is written as for a tile.
#[utoipa::path(tag = "Archive", responses((status = 200, description = "The entries", content_type = "application/octet-stream", body = inline(Binary))))]
#[get("/v1/archive/tile/entries/{index:.*}", wrap = "Self::POLICY")]
pub async fn get_entry_bundle(archive: Data<Transparency>, request: HttpRequest) -> ApiResult<HttpResponse> {
    tile(&archive, "entries", &request).await
}

policy!(get_tile, Policy::optional_token());
/// Get a tile of the tree
///
/// 256 hashes, as c2sp.org/tlog-tiles specifies. `index` has groups of three digits, as in `000` and `x001/234`. For
/// the first W hashes of a tile that is not full, add `.p/W`.
#[utoipa::path(tag = "Archive", responses((status = 200, description = "The hashes", content_type = "application/octet-stream", body = inline(Binary))))]
#[get("/v1/archive/tile/{level}/{index:.*}", wrap = "Self::POLICY")]
pub async fn get_tile(archive: Data<Transparency>, request: HttpRequest) -> ApiResult<HttpResponse> {
    tile(&archive, request.match_info().query("level"), &request).await
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct RangeParams {
    /// The index of the first entry. By default 0.
    from: Option<u64>,
    /// By default 1,000.
    #[param(minimum = 1, maximum = 10_000)]
    limit: Option<u32>,
}

policy!(export_archive, Policy::optional_token().rate(Export));
/// Export the archive's logs
///
/// One line for each entry, in order: `index`, `entry`, and the `Log` as `log` unless the entry is a redaction. Past
/// the end it is empty. To get every game exactly once, ask again from the index after the last one that you have.
#[utoipa::path(tag = "Archive", params(RangeParams), responses((status = 200, description = "The entries and their logs", content_type = "application/x-ndjson", body = String)))]
#[get("/v1/archive/logs.ndjson", wrap = "Self::POLICY")]
pub async fn export_archive(
    archive: Data<Transparency>,
    Params(RangeParams { from, limit }): Params<RangeParams>,
    request: HttpRequest,
) -> ApiResult<HttpResponse> {
    let lines = archive.into_inner().export(from.unwrap_or(0), limit).await?;
    let lines = lines.map_ok(|line| Bytes::from(line + "\n")).map_err(Problem);
    Ok(HttpResponse::Ok().content_type(download_type(&request, "application/x-ndjson")).streaming(lines))
}

policy!(list_archive_digests, Policy::optional_token().rate(Export));
/// List the digests of the archive's logs
///
/// The SHA-256 of each line of the export, without its line break, in hex. With them you can notice that a log which
/// you have copied is now served differently, and need not download it again to find out.
#[utoipa::path(tag = "Archive", params(RangeParams), responses((status = 200, description = "One digest a line", content_type = "text/plain", body = String)))]
#[get("/v1/archive/digests.txt", wrap = "Self::POLICY")]
pub async fn list_archive_digests(
    archive: Data<Transparency>,
    Params(RangeParams { from, limit }): Params<RangeParams>,
) -> ApiResult<HttpResponse> {
    let lines = archive.into_inner().export(from.unwrap_or(0), limit).await?;
    let digests = lines.map_ok(|line| Bytes::from(hex::encode(Sha256::digest(line)) + "\n")).map_err(Problem);
    Ok(HttpResponse::Ok().content_type(ContentType::plaintext()).streaming(digests))
}

policy!(get_proof, Policy::optional_token().errors(&[NotAllowedNow]));
/// Get the proof that a game is in the archive
///
/// As c2sp.org/tlog-proof specifies, with the game's entry as its `extra`. A game is entered within 5 s of its end.
#[utoipa::path(tag = "Archive", responses((status = 200, description = "The proof", content_type = "text/plain", body = String)))]
#[get("/v1/games/{id}/proof", wrap = "Self::POLICY")]
pub async fn get_proof(archive: Data<Transparency>, Id(id): Id<GameId>) -> ApiResult<HttpResponse> {
    Ok(HttpResponse::Ok().content_type(ContentType::plaintext()).body(archive.proof(id).await?.to_string()))
}
