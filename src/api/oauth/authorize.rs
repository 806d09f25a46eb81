//! The pages on which a person signs in or registers, and then allows or denies an app.

use actix_web::http::StatusCode;
use actix_web::http::header::{self, HeaderValue};
use actix_web::web::{Data, Payload};
use actix_web::{HttpRequest, HttpResponse};
use askama::Template;

use super::token::error_fields;
use super::{Issuer, read_form};
use crate::api::extract::Asker;
use crate::api::language::Lang;
use crate::api::pages::words::*;
use crate::api::pages::{self, CONTENT_POLICY};
use crate::api::problem::Problem;
use crate::api::views::Player;
use crate::api::{ApiResult, wording};
use crate::base::Message;
use crate::service::accounts::oauth::{App, AppRequest, OauthRefusal, Parameters, SignIn};
use crate::service::accounts::{Accounts, Scope};

#[derive(Template)]
#[template(path = "authorize.html")]
struct AuthorizePage<'a> {
    app: &'a App,
    scopes: &'a [Scope],
    step: Step,
    refusal: Option<Message>,
}

enum Step {
    /// The form is sent to the page's own address, which holds the app's request.
    SignIn {
        username: String,
    },
    Consent {
        who: String,
        secret: String,
    },
    /// The app's request cannot be served, and this address tells it so.
    Faulty {
        address: String,
    },
}

impl AuthorizePage<'_> {
    fn scopes(&self) -> Vec<(Scope, Message)> {
        let meaning = |scope| match scope {
            Scope::Read => text!("oauth-scope-read"),
            Scope::Play => text!("oauth-scope-play"),
            Scope::Manage => text!("oauth-scope-manage"),
        };
        self.scopes.iter().map(|&scope| (scope, meaning(scope))).collect()
    }

    fn show(&self, lang: Lang) -> ApiResult<HttpResponse> {
        let mut response = pages::show(self, lang)?;
        // Browsers apply `form-action` to a form's redirect too, and so would stop the one to the app.
        if let Ok(policy) = HeaderValue::from_str(&CONTENT_POLICY.replace(" form-action 'self';", "")) {
            response.headers_mut().insert(header::CONTENT_SECURITY_POLICY, policy);
        }
        Ok(response)
    }
}

fn redirect(address: String) -> HttpResponse {
    HttpResponse::SeeOther().insert_header((header::LOCATION, address)).finish()
}

fn refusal_address(app: &App, issuer: &str, refusal: &OauthRefusal) -> String {
    let fields = error_fields(refusal);
    app.answer(issuer, &fields.each_ref().map(|(name, value)| (*name, value.as_str())))
}

/// The app's request, or else the answer to a faulty one.
fn read_request(request: &HttpRequest, issuer: &Issuer) -> ApiResult<Result<AppRequest, HttpResponse>> {
    let parameters = Parameters::parse(request.query_string().as_bytes());
    let app = App::read(&parameters);
    let (app, refusal) = match app.map(|app| (AppRequest::read(app.clone(), &parameters), app)) {
        Ok((Ok(asked), _)) => return Ok(Ok(asked)),
        Ok((Err(refusal), app)) => (app, refusal),
        Err(refusal) => {
            let mut page = pages::as_page(HttpResponse::from_error(Problem::from(refusal)), Lang::of(request));
            *page.status_mut() = StatusCode::BAD_REQUEST;
            return Ok(Err(page));
        }
    };
    let address = refusal_address(&app, &issuer.of(request), &refusal);
    // Anyone can name any https address, so a redirect there without a click would lend this server's name to it.
    if app.is_on_loopback {
        return Ok(Err(redirect(address)));
    }
    let page = AuthorizePage { app: &app, scopes: &[], step: Step::Faulty { address }, refusal: Some(refusal.into()) };
    let mut page = page.show(Lang::of(request))?;
    *page.status_mut() = StatusCode::BAD_REQUEST;
    Ok(Err(page))
}

/// A browser says where a form was sent from. A program says nothing, but neither can it be tricked into sending one.
fn require_own_form(request: &HttpRequest, issuer: &Issuer) -> Result<(), OauthRefusal> {
    let header = |name: &str| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
    let is_own =
        |origin: &str| origin == issuer.of(request) || origin.split_once("://").map(|(_, host)| host) == header("host");
    match (header("sec-fetch-site"), header("origin")) {
        (Some("same-origin"), _) | (None, None) => Ok(()),
        (None, Some(origin)) if is_own(origin) => Ok(()),
        _ => Err(OauthRefusal::CrossSite),
    }
}

pub async fn ask(issuer: Data<Issuer>, request: HttpRequest, lang: Lang) -> ApiResult<HttpResponse> {
    let show = |AppRequest { app, scopes, .. }| {
        let step = Step::SignIn { username: String::new() };
        AuthorizePage { app: &app, scopes: &scopes, step, refusal: None }.show(lang)
    };
    read_request(&request, &issuer)?.map_or_else(Ok, show)
}

pub async fn sign_in(
    accounts: Data<Accounts>,
    issuer: Data<Issuer>,
    Asker(party): Asker,
    request: HttpRequest,
    lang: Lang,
    payload: Payload,
) -> ApiResult<HttpResponse> {
    require_own_form(&request, &issuer)?;
    let asked = match read_request(&request, &issuer)? {
        Ok(asked) => asked,
        Err(response) => return Ok(response),
    };
    let form = read_form(&request, payload).await?;
    let typed = |name| form.optional(name).map(Option::unwrap_or_default);
    let (username, password) = (typed("username")?.trim(), typed("password")?);
    let sign_in = SignIn { username, password, registers: typed("action")? == "register" };
    let page = |step, refusal| AuthorizePage { app: &asked.app, scopes: &asked.scopes, step, refusal }.show(lang);
    match accounts.sign_in_for_app(party, sign_in, &asked).await {
        Ok((account, secret)) => {
            page(Step::Consent { who: wording::name(&Player::from(&account), lang.locale), secret }, None)
        }
        Err(refusal) => {
            let step = Step::SignIn { username: username.to_owned() };
            Ok(pages::refusing(page(step, Some(refusal.data.clone()))?, &refusal))
        }
    }
}

pub async fn decide(
    accounts: Data<Accounts>,
    issuer: Data<Issuer>,
    request: HttpRequest,
    payload: Payload,
) -> ApiResult<HttpResponse> {
    require_own_form(&request, &issuer)?;
    let (form, issuer) = (read_form(&request, payload).await?, issuer.of(&request));
    let secret = form.optional("consent")?.ok_or(OauthRefusal::ConsentExpired)?;
    Ok(redirect(match accounts.decide_on_app(secret, form.optional("decision")? == Some("allow")).await? {
        (app, Some(code)) => app.answer(&issuer, &[("code", &code)]),
        (app, None) => refusal_address(&app, &issuer, &OauthRefusal::Denied),
    }))
}
