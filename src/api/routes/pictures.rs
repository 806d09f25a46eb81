//! A game as an SVG or a PNG.

use actix_web::http::header::{CACHE_CONTROL, CONTENT_LANGUAGE, CONTENT_SECURITY_POLICY, VARY};
use actix_web::{HttpRequest, HttpResponseBuilder};
use serde::de::IgnoredAny;

use crate::api::extract::download_type;
use crate::api::games::scene;
use crate::api::middleware::party_of;
use crate::api::pictures::Scene;
use crate::api::prelude::*;
use crate::api::views::Binary;
use crate::service::accounts::Caller;
use crate::service::common::WorkerPools;
use crate::service::engine::{Engine, LiveGame};

/// A browser treats an SVG that is opened directly as a document. This Content-Security-Policy lets it use its embedded
/// font, and load nothing else.
const SVG_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; font-src data:";

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct PictureParams {
    /// Show the game as it stood after this event. A sheet that was not open then shows only to its owner.
    #[param(minimum = 1)]
    seq: Option<u32>,
    #[serde(rename = "ticket")]
    #[param(value_type = Option<String>)]
    _ticket: Option<IgnoredAny>,
    /// Ring what the audit finds, once play has ended. It counts against the rate of audits too.
    findings: Option<bool>,
}

/// Even an ended game's picture is kept only for a minute, since an operator may remove a word or a hint from it.
fn cacheable(game: &LiveGame, is_signed_in: bool, lang: Lang) -> HttpResponseBuilder {
    let lifetime = match (game.lifecycle().is_over(), is_signed_in) {
        (true, false) => "public, max-age=60",
        (true, true) => "private, max-age=60",
        (false, _) => "private, no-cache",
    };
    let mut response = HttpResponse::Ok();
    response.insert_header((CACHE_CONTROL, lifetime)).insert_header((CONTENT_LANGUAGE, lang.locale.as_str()));
    response.insert_header((VARY, "Accept, Accept-Language, Authorization, Referee-As"));
    response
}

impl PictureParams {
    async fn scene(
        &self,
        views: &Views,
        game: &LiveGame,
        viewer: Option<&Caller>,
        request: &HttpRequest,
    ) -> ApiResult<Scene> {
        let audit = if self.findings == Some(true) { views.audit_after_play(game, request).await? } else { None };
        let findings = audit.map(|audit| audit.findings).unwrap_or_default();
        scene(views, game, viewer, self.seq, &findings, Lang::of(request).locale).await
    }
}

policy!(get_picture_svg, Policy::optional_token().or_ticket().rate(Picture));
/// Draw a game as SVG
///
/// The two fields, or the gallows and the mask, as you may see them.
#[utoipa::path(tag = "Games", params(PictureParams),
    responses((status = 200, description = "The picture", content_type = "image/svg+xml", body = inline(Binary))))]
#[get("/v1/games/{id}/picture.svg", wrap = "Self::POLICY")]
pub async fn get_picture_svg(
    engine: Data<Engine>,
    views: Data<Views>,
    Viewer(viewer): Viewer,
    Id(id): Id<GameId>,
    Params(params): Params<PictureParams>,
    request: HttpRequest,
) -> ApiResult<HttpResponse> {
    let (game, lang) = (engine.game(id).await?, Lang::of(&request));
    let scene = params.scene(&views, &game, viewer.as_ref(), &request).await?;
    Ok(cacheable(&game, viewer.is_some(), lang)
        .content_type(download_type(&request, "image/svg+xml"))
        .insert_header((CONTENT_SECURITY_POLICY, SVG_POLICY))
        .body(scene.svg(lang.locale)))
}

policy!(get_picture_png, Policy::optional_token().or_ticket().rate(Picture));
/// Draw a game as PNG
///
/// The same picture, for chats that show no SVG.
#[utoipa::path(tag = "Games", params(PictureParams),
    responses((status = 200, description = "The picture", content_type = "image/png", body = inline(Binary))))]
#[get("/v1/games/{id}/picture.png", wrap = "Self::POLICY")]
pub async fn get_picture_png(
    engine: Data<Engine>,
    views: Data<Views>,
    workers: Data<WorkerPools>,
    Viewer(viewer): Viewer,
    Id(id): Id<GameId>,
    Params(params): Params<PictureParams>,
    request: HttpRequest,
) -> ApiResult<HttpResponse> {
    let (game, lang) = (engine.game(id).await?, Lang::of(&request));
    let scene = params.scene(&views, &game, viewer.as_ref(), &request).await?;
    let png = workers.drawing.run(party_of(&request), move || scene.png(lang.locale)).await?;
    Ok(cacheable(&game, viewer.is_some(), lang).content_type(download_type(&request, "image/png")).body(png))
}
