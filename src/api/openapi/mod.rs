//! The OpenAPI document, and the docs page.

mod examples;
mod log_schema;
mod operations;
mod schemas;
mod version_3_0;

use std::sync::LazyLock;

use actix_web::dev::ResourceDef;
use actix_web::http::header::{ALLOW, HeaderValue};
use actix_web::web::{self, ServiceConfig};
use actix_web::{App, HttpRequest, HttpResponse, ResponseError};
use serde_json::{Value, json};
use utoipa::OpenApi;
use utoipa_actix_web::AppExt;
use utoipa_swagger_ui::{Config, SwaggerUi};

use super::problem::{Problem, ProblemBody};
use crate::base::Code;
pub use log_schema::{LogSchema, SubmissionSchema};

/// In the order of the docs page.
const TAGS: [(&str, &str); 12] = [
    ("Accounts", "Registering, sessions and API tokens"),
    ("Games", "Creating, joining and finding games of any kind"),
    ("Battleship", "Fleets and shots"),
    ("Hangman", "Words and guesses"),
    ("Disputes", "Paper games, where players answer for themselves, and the procedure that settles who cheated"),
    ("Logs and audits", "Checking a game yourself"),
    ("Checks", "Fleets and words, without a game"),
    ("Live events", "Streams for bots and browsers"),
    ("Finding a game", "Seeks and blocks"),
    ("Ratings", "Leaderboards and profiles"),
    ("Leagues", "Managed players, groups and tournaments"),
    ("Server", "For its operator"),
];

/// Schemas that only parameters or errors use, which no route's body brings in.
#[derive(OpenApi)]
#[openapi(components(schemas(ProblemBody, crate::rating::Board, crate::service::Players)))]
struct Root;

fn build() -> Value {
    let (_, generated) =
        App::new().into_utoipa_app().openapi(Root::openapi()).configure(super::routes::register).split_for_parts();
    let mut document = json!(generated);
    document["info"] = json!({
        "title": "paper-referee",
        "version": env!("CARGO_PKG_VERSION"),
        "description": include_str!("introduction.md").replace("\r\n", "\n"),
        "license": {"name": "MIT"},
    });
    document["tags"] =
        TAGS.iter().map(|(name, description)| json!({"name": name, "description": description})).collect();
    document["components"]["securitySchemes"] = json!({
        "token": {"type": "http", "scheme": "bearer", "description": "A session's `access_token`, or an API token."},
    });
    operations::complete(&mut document);
    schemas::simplify(&mut document);
    examples::add(&mut document);
    document
}

/// OpenAPI 3.1, as it is committed.
pub fn document() -> &'static str {
    static DOCUMENT: LazyLock<String> = LazyLock::new(|| format!("{:#}\n", build()));
    &DOCUMENT
}

/// The same API, for generators that read only 3.0.
pub fn document_3_0() -> &'static str {
    static DOCUMENT: LazyLock<String> = LazyLock::new(|| format!("{:#}\n", version_3_0::convert(build())));
    &DOCUMENT
}

pub fn serve(config: &mut ServiceConfig) {
    let json = |text: fn() -> &'static str| {
        web::get().to(move || async move { HttpResponse::Ok().content_type("application/json").body(text()) })
    };
    let page = Config::from("/openapi.json")
        .use_base_layout()
        .validator_url("none")
        .persist_authorization(true)
        .try_it_out_enabled(true)
        .default_models_expand_depth(0);
    config.route("/openapi.json", json(document)).route("/openapi-3.0.json", json(document_3_0));
    config.service(web::redirect("/docs", "/docs/")).service(SwaggerUi::new("/docs/{file:.*}").config(page));
}

/// Tells a wrong method from a wrong address.
pub async fn no_route(request: HttpRequest) -> HttpResponse {
    static METHODS: LazyLock<Vec<(ResourceDef, String)>> = LazyLock::new(|| {
        let methods = |item: &Value| {
            item.as_object().into_iter().flat_map(|item| item.keys()).cloned().collect::<Vec<_>>().join(", ")
        };
        let document = build();
        let paths = document["paths"].as_object().into_iter().flatten();
        paths.map(|(path, item)| (ResourceDef::new(path.as_str()), methods(item).to_uppercase())).collect()
    });
    let documented =
        METHODS.iter().find(|(route, _)| route.is_match(request.path())).map(|(_, methods)| methods.as_str());
    let Some(methods) = documented.or(request.resource_map().has_resource(request.path()).then_some("GET")) else {
        return Problem(Code::NotFound.because("There is no such route. The routes are listed at /docs/."))
            .error_response();
    };
    let mut response =
        Problem(Code::MethodNotAllowed.because(format!("This route takes {methods}. Use that."))).error_response();
    if let Ok(methods) = HeaderValue::from_str(methods) {
        response.headers_mut().insert(ALLOW, methods);
    }
    response
}
