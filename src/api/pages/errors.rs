//! The pages that explain the error codes, and the rendering of an error as an HTML page.

use actix_web::dev::ServiceRequest;
use actix_web::http::header::ACCEPT;
use actix_web::{HttpRequest, HttpResponse};
use askama::Template;

use super::words::*;
use super::{SECTIONS, show};
use crate::api::ApiResult;
use crate::api::language::Lang;
use crate::api::messages::RequestRefusal;
use crate::api::problem::{Meaning, meaning, refusal_in};
use crate::base::{Code, Message};

#[derive(Template)]
#[template(path = "errors.html")]
struct ErrorList {
    codes: Vec<(Code, Meaning)>,
}

#[derive(Template)]
#[template(path = "error.html")]
struct ErrorPage {
    code: Code,
    meaning: Meaning,
    /// The cause, if the page reports an error and does not only explain its code.
    detail: Option<Message>,
}

pub async fn list(lang: Lang) -> ApiResult<HttpResponse> {
    show(&ErrorList { codes: Code::ALL.iter().map(|&code| (code, meaning(code))).collect() }, lang)
}

pub async fn explain(request: HttpRequest, lang: Lang) -> ApiResult<HttpResponse> {
    let unknown = |_| RequestRefusal::NoSuchErrorCode;
    let code = request.match_info().query("code").parse().map_err(unknown)?;
    show(&ErrorPage { code, meaning: meaning(code), detail: None }, lang)
}

/// Whether errors are shown as HTML. They are for a page, and for any other address outside `/v1` that a browser opens.
pub fn is_for_people(request: &ServiceRequest) -> bool {
    let section = request.path().split('/').nth(1).unwrap_or_default();
    let wants_html = || request.headers().get(ACCEPT).is_some_and(|accept| accept.as_bytes().starts_with(b"text/html"));
    section != "v1" && (SECTIONS.contains(&section) || wants_html())
}

/// Gives an error the body of a page. Its status, its other headers and its cause stay.
pub fn as_page(mut response: HttpResponse, lang: Lang) -> HttpResponse {
    let refusal = refusal_in(&response);
    let by_status = || Code::ALL.iter().copied().find(|&code| meaning(code).status == response.status());
    let has_own_page = refusal.is_none() && response.headers().contains_key("content-security-policy");
    let Some(code) = refusal.map(|refusal| refusal.code).or_else(by_status).filter(|_| !has_own_page) else {
        return response;
    };
    let meaning = meaning(code);
    let detail = Some(refusal.map_or(&meaning.explanation, |refusal| &refusal.data).clone());
    let Ok(page) = show(&ErrorPage { code, meaning, detail }, lang) else { return response };
    for (name, value) in page.headers() {
        response.headers_mut().insert(name.clone(), value.clone());
    }
    response.set_body(page.into_body())
}
