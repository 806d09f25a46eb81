//! Errors as RFC 9457 problems.

use actix_web::http::StatusCode;
use actix_web::http::header::{RETRY_AFTER, WWW_AUTHENTICATE};
use actix_web::{HttpResponse, ResponseError};
use serde::Serialize;
use utoipa::ToSchema;

use crate::base::{Code, Coded, Flaw, Refusal, WordFault};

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
    /// With `illegal_fleet`: everything that is wrong.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    violations: Vec<Flaw>,
    /// With `illegal_word`.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<WordFault>,
}

pub struct Meaning {
    pub status: StatusCode,
    pub title: &'static str,
    pub explanation: &'static str,
}

#[rustfmt::skip]
pub const fn meaning(code: Code) -> Meaning {
    use StatusCode as S;
    let (status, title, explanation) = match code {
        Code::MalformedJson => (S::BAD_REQUEST, "Not JSON", "The body is not JSON in UTF-8 or UTF-16. The detail names the line and the column."),
        Code::Unauthenticated => (S::UNAUTHORIZED, "Not signed in", "The token is missing, wrong, expired or revoked, or the password is wrong at sign-in. Refresh the session or sign in."),
        Code::Forbidden => (S::FORBIDDEN, "Not yours to do", "The caller is known but may not do this: not a player of the game, not a member, blocked, suspended, or without the scope, the invite code or the present password."),
        Code::NotFound => (S::NOT_FOUND, "Not found", "There is no such route, game, player or other thing. Check the address."),
        Code::MethodNotAllowed => (S::METHOD_NOT_ALLOWED, "Wrong method", "The route exists, but not with this method. The Allow header lists those that it takes."),
        Code::UsernameTaken => (S::CONFLICT, "Name taken", "Someone has or had this name, in any case or Unicode form. Choose another."),
        Code::GameFull => (S::CONFLICT, "Game full", "Both seats are taken. Join another game."),
        Code::NotStarted => (S::CONFLICT, "Not started", "The game still waits for a player or a sheet. Its awaiting list says for whom."),
        Code::NotYourTurn => (S::CONFLICT, "Not your turn", "It is the other player's turn. Wait until the awaiting list names your seat."),
        Code::AnswerPending => (S::CONFLICT, "Answer pending", "In a paper game the last move must be answered before another is made."),
        Code::GameOver => (S::CONFLICT, "Game over", "Play has ended, or the game was aborted. Repeating a move that took effect still answers 200."),
        Code::AlreadySealed => (S::CONFLICT, "Already sealed", "You have handed in another sheet, and a sheet cannot be changed."),
        Code::NotAllowedNow => (S::CONFLICT, "Not allowed now", "The action does not suit the game's kind, mode or present step, or a cap is reached. The detail says which."),
        Code::TooLarge => (S::PAYLOAD_TOO_LARGE, "Too large", "The body or the record is over its limit, which the detail states."),
        Code::InvalidRequest => (S::UNPROCESSABLE_ENTITY, "Invalid request", "A field, a parameter or a header is unknown, missing or out of range. The detail names it."),
        Code::InvalidCell => (S::UNPROCESSABLE_ENTITY, "No such cell", "The cell is not on the field. Write a column letter and a row from 1 to 10."),
        Code::WrongAlphabet => (S::UNPROCESSABLE_ENTITY, "Wrong alphabet", "The column letter is of the other alphabet, where it could mean another column. Use the game's letters, or numbers."),
        Code::InvalidLetter => (S::UNPROCESSABLE_ENTITY, "No such letter", "The guess is not one letter of the game's alphabet. Look-alikes from other alphabets are refused too."),
        Code::IllegalFleet => (S::UNPROCESSABLE_ENTITY, "Illegal fleet", "The fleet breaks the rules, or the field cannot be read. The violations list has every fault, with its cells."),
        Code::IllegalWord => (S::UNPROCESSABLE_ENTITY, "Illegal word", "The word is not one that the rules allow. The reason field says why."),
        Code::SealMismatch => (S::UNPROCESSABLE_ENTITY, "Seal mismatch", "The sheet and the salt do not give the seal. Nothing is logged, and you may try again until the deadline."),
        Code::ClaimUnfounded => (S::UNPROCESSABLE_ENTITY, "Claim unfounded", "The answers so far do not prove a violation. Play on, and inspect the sheet at the end. If you are sure of a lie, resign, then inspect."),
        Code::IdempotencyMismatch => (S::UNPROCESSABLE_ENTITY, "Key used before", "This Idempotency-Key came with another body within the last day. Use a new key."),
        Code::UnsupportedLog => (S::UNPROCESSABLE_ENTITY, "Log too new", "The log has a format, a version or an event that this release does not know. Audit it with a newer one."),
        Code::RateLimited => (S::TOO_MANY_REQUESTS, "Too many requests", "A rate limit is reached. The same request works after the seconds in Retry-After."),
        Code::Internal => (S::INTERNAL_SERVER_ERROR, "Server fault", "The server failed. Give its operator the X-Request-Id of the answer."),
        Code::Unavailable => (S::SERVICE_UNAVAILABLE, "Unavailable", "The database does not answer. A game action may or may not have taken effect, and is safe to send again after Retry-After."),
    };
    Meaning { status, title, explanation }
}

impl<T: Coded<Code>> From<T> for Problem {
    fn from(message: T) -> Self {
        Self(message.into())
    }
}

impl ResponseError for Problem {
    fn status_code(&self) -> StatusCode {
        meaning(self.0.code).status
    }

    fn error_response(&self) -> HttpResponse {
        let Refusal { code, detail, violations, reason, retry_after, .. } = self.0.clone();
        let Meaning { status, title, .. } = meaning(code);
        let mut response = HttpResponse::build(status);
        if let Some(seconds) = retry_after {
            response.insert_header((RETRY_AFTER, seconds));
        }
        if code == Code::Unauthenticated {
            response.insert_header((WWW_AUTHENTICATE, "Bearer"));
        }
        let (explained_at, title, status) = (format!("/errors/{code}"), title.to_owned(), status.as_u16());
        response.content_type(CONTENT_TYPE).json(ProblemBody {
            explained_at,
            title,
            status,
            code,
            detail,
            violations,
            reason,
        })
    }
}
