//! Read-only HTML pages. They show what the API gives to a reader with no token, and are not in the OpenAPI document.

mod check;
mod errors;
mod game;
mod history;
mod leaderboards;
mod leagues;
mod lists;
mod narration;
mod parts;
mod retelling;
mod tournament;
mod verdict;
pub mod words;

use actix_web::HttpResponse;
use actix_web::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, REFERRER_POLICY, RETRY_AFTER, X_FRAME_OPTIONS};
use actix_web::web::{self, ServiceConfig};
use askama::Template;

use super::ApiResult;
use super::language::Lang;
use super::middleware::{Policy, RateClass};
use super::pictures::font;
use super::problem::meaning;
use crate::base::{Code, Refusal};
pub use errors::{as_page, is_for_people};

pub const CONTENT_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; \
                      connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

/// The first part of each page's address.
const SECTIONS: [&str; 8] = ["", "games", "leaderboards", "players", "check", "groups", "tournaments", "errors"];

const ASSETS: [(&str, &str, &[u8]); 4] = [
    ("/assets/pages.css", "text/css; charset=utf-8", include_bytes!("assets/pages.css")),
    ("/assets/game.js", "text/javascript; charset=utf-8", include_bytes!("assets/game.js")),
    ("/assets/icon.svg", "image/svg+xml", include_bytes!("assets/icon.svg")),
    ("/assets/copybook.ttf", "font/ttf", font::BYTES),
];

/// `/check` is the only page with a policy of its own, because a form sent to it counts as an upload for an audit.
pub fn register_check(config: &mut ServiceConfig) {
    let blank = web::get().to(check::blank).wrap(Policy::no_token());
    let judge = web::post().to(check::judge).wrap(Policy::no_token().rate(RateClass::Upload));
    config.service(web::resource("/check").route(blank).route(judge));
}

pub fn register(config: &mut ServiceConfig) {
    config
        .service(web::resource("/").get(lists::front))
        .service(web::resource("/games/{id}").get(game::game))
        .service(web::resource("/leaderboards/{board}").get(leaderboards::server))
        .service(web::resource("/groups/{id}/ratings/{board}").get(leaderboards::club))
        .service(web::resource("/players/{username}").get(lists::player))
        .service(web::resource("/groups/{id}").get(leagues::group))
        .service(web::resource("/tournaments/{id}").get(tournament::tournament))
        .service(web::resource("/errors").get(errors::list))
        .service(web::resource("/errors/{code}").get(errors::explain));
    for (path, media_type, bytes) in ASSETS {
        // A browser keeps the file, and checks on each use whether a new release has changed it.
        let asset =
            move || HttpResponse::Ok().content_type(media_type).insert_header((CACHE_CONTROL, "no-cache")).body(bytes);
        config.route(path, web::get().to(move || std::future::ready(asset())));
    }
}

pub fn show(page: &impl Template, lang: Lang) -> ApiResult<HttpResponse> {
    Ok(HttpResponse::Ok()
        .content_type("text/html; charset=utf-8")
        .insert_header((CONTENT_SECURITY_POLICY, CONTENT_POLICY))
        .insert_header((X_FRAME_OPTIONS, "DENY"))
        .insert_header((REFERRER_POLICY, "same-origin"))
        .body(words::render(page, lang)?))
}

/// Gives a page that shows its form again the status of the refusal that it explains.
pub fn refusing(mut page: HttpResponse, refusal: &Refusal) -> HttpResponse {
    // A 401 would have to offer a scheme of HTTP authentication, which a form is not.
    *page.status_mut() =
        meaning(if refusal.code == Code::Unauthenticated { Code::Forbidden } else { refusal.code }).status;
    if let Some(seconds) = refusal.retry_after {
        page.headers_mut().insert(RETRY_AFTER, seconds.into());
    }
    page
}
