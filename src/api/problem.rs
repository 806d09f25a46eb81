//! Errors as RFC 9457 problems.

use actix_web::body::BoxBody;
use actix_web::http::StatusCode;
use actix_web::http::header::{RETRY_AFTER, WWW_AUTHENTICATE};
use actix_web::{HttpResponse, ResponseError};
use serde::Serialize;
use utoipa::ToSchema;

use crate::base::{Code, Coded, Flaw, Locale, Message, Refusal, Translate, WordFault, params};

pub const CONTENT_TYPE: &str = "application/problem+json";

#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct Problem(#[from] pub Refusal);

/// An error, as RFC 9457 describes. The request changed nothing and cost no turn.
#[derive(Serialize, ToSchema)]
#[schema(as = Problem)]
pub struct ProblemBody {
    /// Where this server explains the code.
    #[serde(rename = "type")]
    #[schema(format = "uri-reference")]
    explained_at: String,
    title: String,
    status: u16,
    code: Code,
    /// The cause, and what to do.
    detail: String,
    #[serde(serialize_with = "params::serialize")]
    #[schema(schema_with = params::schema)]
    params: Message,
    /// With `illegal_fleet`: everything that is wrong.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    violations: Vec<Flaw>,
    /// With `illegal_word`.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<WordFault>,
}

impl ProblemBody {
    pub fn new(refusal: Refusal, locale: Locale) -> Self {
        let Refusal { code, detail, data, violations, reason, .. } = refusal.translated(locale);
        let Meaning { status, title, .. } = meaning(code);
        let (explained_at, title) = (format!("/errors/{code}"), title.render(&locale));
        Self { explained_at, title, status: status.as_u16(), code, detail, params: data, violations, reason }
    }
}

pub struct Meaning {
    pub status: StatusCode,
    pub title: Message,
    pub explanation: Message,
}

pub fn meaning(code: Code) -> Meaning {
    let words = |part: &str| Message::named(format!("{part}-{code}"), Vec::new());
    Meaning { status: status(code), title: words("title"), explanation: words("meaning") }
}

const fn status(code: Code) -> StatusCode {
    match code {
        Code::MalformedJson => StatusCode::BAD_REQUEST,
        Code::Unauthenticated => StatusCode::UNAUTHORIZED,
        Code::Forbidden => StatusCode::FORBIDDEN,
        Code::NotFound => StatusCode::NOT_FOUND,
        Code::MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
        Code::UsernameTaken
        | Code::GameFull
        | Code::NotStarted
        | Code::NotYourTurn
        | Code::AnswerPending
        | Code::GameOver
        | Code::AlreadySealed
        | Code::NotAllowedNow => StatusCode::CONFLICT,
        Code::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
        Code::InvalidRequest
        | Code::InvalidCell
        | Code::WrongAlphabet
        | Code::InvalidLetter
        | Code::IllegalFleet
        | Code::IllegalWord
        | Code::SealMismatch
        | Code::ClaimUnfounded
        | Code::IdempotencyMismatch
        | Code::UnsupportedLog => StatusCode::UNPROCESSABLE_ENTITY,
        Code::RateLimited => StatusCode::TOO_MANY_REQUESTS,
        Code::Internal => StatusCode::INTERNAL_SERVER_ERROR,
        Code::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
    }
}

/// The refusal that a response reports, if any.
pub fn refusal_in(response: &HttpResponse) -> Option<&Refusal> {
    response.error()?.as_error::<Problem>().map(|Problem(refusal)| refusal)
}

/// An error becomes a response without its request, and so in English. This writes its body again.
pub fn translate(response: HttpResponse, locale: Locale) -> HttpResponse {
    let Some(refusal) = refusal_in(&response).filter(|_| locale != Locale::English) else { return response };
    match serde_json::to_vec(&ProblemBody::new(refusal.clone(), locale)) {
        Ok(body) => response.set_body(BoxBody::new(body)),
        Err(_) => response,
    }
}

impl<T: Coded<Code>> From<T> for Problem {
    fn from(message: T) -> Self {
        Self(message.into())
    }
}

impl ResponseError for Problem {
    fn status_code(&self) -> StatusCode {
        status(self.0.code)
    }

    fn error_response(&self) -> HttpResponse {
        let Refusal { code, retry_after, .. } = self.0;
        let mut response = HttpResponse::build(status(code));
        if let Some(seconds) = retry_after {
            response.insert_header((RETRY_AFTER, seconds));
        }
        if code == Code::Unauthenticated {
            response.insert_header((WWW_AUTHENTICATE, "Bearer"));
        }
        response.content_type(CONTENT_TYPE).json(ProblemBody::new(self.0.clone(), Locale::English))
    }
}
