//! The outermost middleware. It gives every response, errors included, CORS headers, a request id, a metric and a log
//! line.

use std::time::Instant;

use actix_cors::Cors;
use actix_web::body::{BoxBody, MessageBody};
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::error::InternalError;
use actix_web::http::header::{self, HeaderMap, HeaderName, HeaderValue};
use actix_web::http::{Method, StatusCode};
use actix_web::middleware::Next;
use actix_web::web::Data;
use actix_web::{Error, HttpResponse};
use tracing::Instrument;

use crate::api::delivery::Delivery;
use crate::api::language::Lang;
use crate::api::messages::RequestRefusal;
use crate::api::pages;
use crate::api::problem::{self, Problem};
use crate::service::common::Metrics;

const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
const METHODS: [&str; 7] = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"];

pub async fn envelope(
    metrics: Data<Metrics>,
    delivery: Data<Delivery>,
    mut request: ServiceRequest,
    next: Next<impl MessageBody + 'static>,
) -> Result<ServiceResponse<BoxBody>, Error> {
    let (started, id) = (Instant::now(), hex::encode(rand::random::<[u8; 8]>()));
    let method = METHODS.into_iter().find(|&known| known == request.method().as_str()).unwrap_or("other");
    if request.method() == Method::HEAD {
        // Route HEAD as GET. The connection remembers the real method, and sends no body.
        request.head_mut().method = Method::GET;
    }
    // The span has the highest level, so that no log filter drops it and leaves a line without the request's id.
    let span = tracing::error_span!("request", request_id = id.as_str());
    let (for_people, lang) = (pages::is_for_people(&request), Lang::of(request.request()));
    let outcome = next.call(request).instrument(span.clone()).await.map(ServiceResponse::map_into_boxed_body);
    let (request, mut response) = match outcome.map(ServiceResponse::into_parts) {
        Ok((request, response)) => (Some(request), response),
        Err(error) => (None, error.error_response()),
    };
    if response.status() == StatusCode::NOT_FOUND && !response.headers().contains_key(header::CONTENT_TYPE) {
        response = HttpResponse::from_error(Problem::from(RequestRefusal::NoSuchFile));
    }
    if method == "OPTIONS" && response.status() == StatusCode::OK {
        // The CORS middleware answers a preflight with 200, but earlier releases answered 204, so keep that.
        *response.status_mut() = StatusCode::NO_CONTENT;
    }
    if response.status() == StatusCode::METHOD_NOT_ALLOWED {
        response = with_all_methods(response, method);
    }
    response = if for_people { pages::as_page(response, lang) } else { problem::translate(response, lang.locale) };
    // Of the answers that may be cached, only pictures have a language, and they say so themselves.
    if !response.headers().contains_key(header::CACHE_CONTROL) {
        lang.label(response.headers_mut());
    }
    if let Some(request) = request.as_ref().filter(|_| Delivery::concerns(&response)) {
        response = Box::pin(delivery.prepare(request, response, method == "HEAD")).await;
    }
    add_headers(response.headers_mut(), &id);

    // The route's pattern stands in for the address, which may hold a ticket or anyone's text.
    let route = request.as_ref().and_then(|request| request.match_pattern()).unwrap_or_else(|| "other".to_owned());
    let (status, took) = (response.status().as_u16(), started.elapsed());
    let problem = problem::refusal_in(&response);
    let (code, millis) = (problem.map(|refusal| refusal.code.as_str()), took.as_millis() as u64);
    span.in_scope(|| match status {
        500 => tracing::error!(method, route, status, millis, cause = problem.map(|refusal| &refusal.detail), "failed"),
        429 | 503 | ..400 => tracing::debug!(method, route, status, code, millis, "answered"),
        _ => tracing::info!(method, route, status, code, millis, "refused"),
    });
    metrics.observe(method, route, status, took);
    match request {
        Some(request) => Ok(ServiceResponse::new(request, response)),
        None => Err(InternalError::from_response("answered without its request", response).into()),
    }
}

/// Adds the two methods to `Allow` that no route declares, and answers an `OPTIONS` that is no preflight with the list.
fn with_all_methods(mut response: HttpResponse, method: &str) -> HttpResponse {
    let declared = response.headers().get(header::ALLOW).and_then(|methods| methods.to_str().ok()).unwrap_or_default();
    let is_allowed =
        |method: &&str| *method == "OPTIONS" || declared.contains(if *method == "HEAD" { "GET" } else { method });
    let allowed = METHODS.into_iter().filter(is_allowed).collect::<Vec<_>>().join(", ");
    if method == "OPTIONS" {
        response = HttpResponse::NoContent().finish();
    }
    if let Ok(allowed) = HeaderValue::from_str(&allowed) {
        response.headers_mut().insert(header::ALLOW, allowed);
    }
    response
}

/// The CORS headers go on every response, even if the request has no `Origin`, because earlier releases did so.
fn add_headers(headers: &mut HeaderMap, id: &str) {
    headers.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, HeaderValue::from_static("*"));
    headers.insert(header::ACCESS_CONTROL_EXPOSE_HEADERS, HeaderValue::from_static("Retry-After, X-Request-Id"));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    if !headers.contains_key(header::CACHE_CONTROL) {
        headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    }
    if let Ok(id) = HeaderValue::from_str(id) {
        headers.insert(REQUEST_ID, id);
    }
}

/// Answers a browser's preflight. Every origin is allowed, as a caller is known by a token and never by a cookie.
pub fn preflights() -> Cors {
    let any_origin = Cors::default().allow_any_origin().send_wildcard().disable_vary_header();
    any_origin.allowed_methods(METHODS).allow_any_header().max_age(86_400)
}
