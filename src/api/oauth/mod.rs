//! OAuth 2. Its addresses are not in the OpenAPI document, as its RFCs give them other bodies and other errors.

mod authorize;
mod token;

use actix_web::http::header::HOST;
use actix_web::web::{self, Data, Payload, ServiceConfig};
use actix_web::{HttpRequest, HttpResponse};
use serde_json::json;

use super::ApiResult;
use super::extract::read_body;
use super::middleware::{Policy, RateClass};
use crate::service::accounts::Scope;
use crate::service::accounts::oauth::Parameters;

const MOST_FORM_BYTES: usize = 32 * 1024;

/// The server's public address, if the operator has named it.
pub struct Issuer(pub Option<String>);

impl Issuer {
    fn of(&self, request: &HttpRequest) -> String {
        let host = request.headers().get(HOST).and_then(|host| host.to_str().ok());
        self.0.clone().unwrap_or_else(|| format!("http://{}", host.unwrap_or("localhost")))
    }
}

pub fn register(config: &mut ServiceConfig) {
    let (usual, password) = (Policy::no_token(), Policy::no_token().rate(RateClass::Password));
    let (ask, sign_in) = (web::get().to(authorize::ask).wrap(usual), web::post().to(authorize::sign_in).wrap(password));
    config
        .service(web::resource("/.well-known/oauth-authorization-server").get(metadata).wrap(usual))
        .service(web::resource("/oauth/authorize").route(ask).route(sign_in))
        .service(web::resource("/oauth/consent").post(authorize::decide).wrap(usual))
        .service(web::resource("/oauth/token").post(token::issue).wrap(usual))
        .service(web::resource("/oauth/revoke").post(token::revoke).wrap(usual));
}

/// As RFC 8414 describes.
async fn metadata(issuer: Data<Issuer>, request: HttpRequest) -> HttpResponse {
    let issuer = issuer.of(&request);
    HttpResponse::Ok().json(json!({
        "issuer": issuer,
        "authorization_endpoint": format!("{issuer}/oauth/authorize"),
        "token_endpoint": format!("{issuer}/oauth/token"),
        "revocation_endpoint": format!("{issuer}/oauth/revoke"),
        "scopes_supported": Scope::ALL,
        "response_types_supported": ["code"],
        "response_modes_supported": ["query"],
        "grant_types_supported": ["authorization_code"],
        "code_challenge_methods_supported": ["S256"],
        "token_endpoint_auth_methods_supported": ["none"],
        "revocation_endpoint_auth_methods_supported": ["none"],
        "authorization_response_iss_parameter_supported": true,
    }))
}

async fn read_form(request: &HttpRequest, payload: Payload) -> ApiResult<Parameters> {
    Ok(Parameters::parse(&read_body(request, payload, MOST_FORM_BYTES).await?))
}
