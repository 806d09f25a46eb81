//! The OpenAPI document, and the docs page.

mod examples;
mod operations;
mod policy;
mod schemas;
mod version_3_0;
mod walk;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use actix_web::dev::ResourceDef;
use actix_web::http::Method;
use actix_web::http::header::{ALLOW, HeaderValue};
use actix_web::middleware::DefaultHeaders;
use actix_web::web::{self, ServiceConfig};
use actix_web::{App, HttpRequest, HttpResponse};
use serde_json::json;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa::openapi::tag::{Tag, TagBuilder};
use utoipa::openapi::{Info, LicenseBuilder, OpenApi, Server};
use utoipa::{Modify, OpenApi as _};
use utoipa_actix_web::AppExt;
use utoipa_swagger_ui::SwaggerUi;

use super::games::ApiGame;
use super::problem::{Problem, ProblemBody};
use crate::api::delivery::CACHE_BRIEFLY;
use crate::api::messages::RequestRefusal;
use crate::referee::kinds::{Kind, with_kind};

const TOKEN_SCHEME: &str = "token";
/// The tag of each kind of game goes in after "Accounts" and "Games".
const TAGS_BEFORE_GAMES: usize = 2;

/// The tags in the order of the docs page, and the schemas that only parameters or errors use.
#[derive(utoipa::OpenApi)]
#[openapi(
    tags(
        (name = "Accounts", description = "Registering, sessions and API tokens"),
        (name = "Games", description = "Creating, joining and finding games of any kind"),
        (name = "Disputes", description = "Paper games, where players answer for themselves, and the procedure that settles who cheated"),
        (name = "Logs and audits", description = "Checking a game yourself"),
        (name = "Archive", description = "Every game exactly once, and proof that none was dropped or rewritten"),
        (name = "Checks", description = "Fleets and words, without a game"),
        (name = "Live events", description = "Streams and webhooks"),
        (name = "Finding a game", description = "Seeks and blocks"),
        (name = "Ratings", description = "Leaderboards and profiles"),
        (name = "Leagues", description = "Managed players, groups and tournaments"),
        (name = "Server", description = "For its operator"),
    ),
    components(schemas(ProblemBody, crate::rating::Board, crate::service::ratings::Players))
)]
struct Root;

fn game_tag(&kind: &Kind) -> Tag {
    with_kind!(kind, G => TagBuilder::new().name(G::TAG).description(Some(G::ROUTES_SUMMARY)).build())
}

fn build() -> OpenApi {
    let mut policies = BTreeMap::new();
    let app = App::new().into_utoipa_app().openapi(Root::openapi());
    let (_, mut api) = app.configure(|config| policies = super::routes::register(config)).split_for_parts();
    api.info = Info::new("paper-referee", env!("CARGO_PKG_VERSION"));
    api.info.description = Some(include_str!("introduction.md").replace("\r\n", "\n"));
    api.info.license = Some(LicenseBuilder::new().name("MIT").url(Some("https://spdx.org/licenses/MIT.html")).build());
    api.servers = Some(vec![Server::new("/")]);
    api.tags.get_or_insert_default().splice(TAGS_BEFORE_GAMES..TAGS_BEFORE_GAMES, Kind::ALL.iter().map(game_tag));
    let mut bearer = Http::new(HttpAuthScheme::Bearer);
    bearer.description = Some("A session's `access_token`, or an API token.".to_owned());
    api.components.get_or_insert_default().add_security_scheme(TOKEN_SCHEME, SecurityScheme::Http(bearer));
    // The modifiers run in order. Examples are added before the error responses and the plain-bytes downloads, so that
    // those get none. Unused schemas are dropped last.
    let modifiers: [&dyn Modify; 14] = [
        &schemas::NeverNull,
        &schemas::DefaultsInWords,
        &schemas::MergeFlattened,
        &examples::RequestExamples,
        &examples::AnswerExamples,
        &operations::UsualParameters,
        &policy::Policies(policies),
        &operations::LanguageParameter,
        &operations::JoinLines,
        &operations::WarnOfStreams,
        &operations::Links,
        &operations::PlainBytes,
        &schemas::OpenAnswers,
        &schemas::DropUnused,
    ];
    for modifier in modifiers {
        modifier.modify(&mut api);
    }
    api
}

/// OpenAPI 3.1, as it is committed.
pub fn document() -> &'static str {
    static DOCUMENT: LazyLock<String> = LazyLock::new(|| format!("{:#}\n", json!(build())));
    &DOCUMENT
}

/// The same API, for generators that read only 3.0.
pub fn document_3_0() -> &'static str {
    static DOCUMENT: LazyLock<String> = LazyLock::new(|| format!("{:#}\n", version_3_0::convert(json!(build()))));
    &DOCUMENT
}

pub fn serve(config: &mut ServiceConfig) {
    let json = |text: fn() -> &'static str| {
        web::get().to(move || async move {
            HttpResponse::Ok().content_type("application/json").insert_header(CACHE_BRIEFLY).body(text())
        })
    };
    let own = |media_type, text| {
        web::get().to(move || async move { HttpResponse::Ok().content_type(media_type).body::<&str>(text) })
    };
    config.route("/openapi.json", json(document)).route("/openapi-3.0.json", json(document_3_0));
    let files = web::scope("/docs")
        .route("/{page:|index.html}", own("text/html; charset=utf-8", include_str!("page/index.html")))
        .route("/swagger-initializer.js", own("text/javascript; charset=utf-8", include_str!("page/start.js")))
        .service(SwaggerUi::new("/{file:.*}"));
    config.service(web::redirect("/docs", "/docs/")).service(files.wrap(DefaultHeaders::new().add(CACHE_BRIEFLY)));
}

/// Answers a request that no route took: 405 if its address exists with another method, and otherwise 404.
pub async fn no_route(request: HttpRequest) -> HttpResponse {
    static METHODS: LazyLock<Vec<(ResourceDef, String)>> = LazyLock::new(|| {
        let mut by_path: BTreeMap<String, Vec<String>> = BTreeMap::new();
        for (path, method, _) in walk::operations(&mut build()) {
            by_path.entry(path.to_owned()).or_default().extend(json!(method).as_str().map(str::to_uppercase));
        }
        by_path.into_iter().map(|(path, methods)| (ResourceDef::new(path), methods.join(", "))).collect()
    });
    let documented =
        METHODS.iter().find(|(route, _)| route.is_match(request.path())).map(|(_, methods)| methods.as_str());
    let Some(methods) = documented.or(request.resource_map().has_resource(request.path()).then_some("GET")) else {
        return match *request.method() {
            Method::OPTIONS => HttpResponse::NoContent().finish(),
            _ => HttpResponse::from_error(Problem::from(RequestRefusal::NoSuchRoute)),
        };
    };
    let mut response =
        HttpResponse::from_error(Problem::from(RequestRefusal::WrongMethod { methods: methods.to_owned() }));
    if let Ok(methods) = HeaderValue::from_str(methods) {
        response.headers_mut().insert(ALLOW, methods);
    }
    response
}
