//! Extractors for the parts of a request. Each refuses bad input with a problem that names the cause.

use std::future::{Ready, ready};
use std::str::FromStr;
use std::time::Duration;

use actix_web::body::{BodyStream, MessageBody, SizedStream, to_bytes_limited};
use actix_web::dev::Payload;
use actix_web::error::PayloadError;
use actix_web::http::header::CONTENT_LENGTH;
use actix_web::web::Bytes;
use actix_web::{FromRequest, HttpMessage, HttpRequest};
use futures_util::Stream;
use futures_util::future::LocalBoxFuture;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use utoipa::{IntoParams, ToSchema};

use super::middleware::{missing_token, party_of};
use super::problem::Problem;
use super::{ApiResult, language};
use crate::api::messages::RequestRefusal;
use crate::base::{Refusal, json};
use crate::service::accounts::Caller;
use crate::service::common::{Paging, Party};

const MOST_BODY_BYTES: usize = 64 * 1024;
const LONGEST_KEY: usize = 255;
const BODY_TIME_LIMIT: Duration = Duration::from_secs(30);

/// Implements an extractor that needs only the head of the request.
macro_rules! from_head {
    ($name:ident $(<$generic:ident: $bound:path>)?, |$request:ident| $extract:expr) => {
        impl$(<$generic: $bound>)? FromRequest for $name$(<$generic>)? {
            type Error = Problem;
            type Future = Ready<ApiResult<Self>>;

            fn from_request($request: &HttpRequest, _: &mut Payload) -> Self::Future {
                let extracted: Result<_, Refusal> = $extract;
                ready(extracted.map(Self).map_err(Problem))
            }
        }
    };
}

/// The caller, who must be signed in.
pub struct Auth(pub Caller);
from_head!(Auth, |request| request.extensions().get().cloned().ok_or_else(missing_token));

/// The caller, if signed in.
pub struct Viewer(pub Option<Caller>);
from_head!(Viewer, |request| Ok(request.extensions().get().cloned()));

/// Whose share of the server the request uses: the caller's owner, or else the client's address.
pub struct Asker(pub Party);
from_head!(Asker, |request| Ok(party_of(request)));

/// The `{id}` in the address.
pub struct Id<T>(pub T);
from_head!(Id<T: FromStr>, |request| {
    request.match_info().query("id").parse().map_err(|_| Refusal::from(RequestRefusal::IdNotUuid))
});

/// The `{username}` in the address.
pub struct Name(pub String);
from_head!(Name, |request| Ok(request.match_info().query("username").to_owned()));

/// The parameters after the `?`, other than the language.
pub struct Params<T>(pub T);
from_head!(Params<T: DeserializeOwned>, |request| {
    let is_own = |pair: &&str| pair.split('=').next() != Some(language::PARAMETER);
    let own = request.query_string().split('&').filter(is_own).collect::<Vec<_>>().join("&");
    let pairs = serde_urlencoded::Deserializer::new(form_urlencoded::parse(own.as_bytes()));
    serde_path_to_error::deserialize(pairs).map_err(|error| json::misshapen(&error))
});

/// The parameters of a list that has no others.
#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct PageParams {
    limit: Option<u32>,
    cursor: Option<String>,
}

impl PageParams {
    pub fn paging(self) -> ApiResult<Paging> {
        Ok(Paging::new(self.limit, self.cursor)?)
    }
}

/// A JSON body, whatever its `Content-Type`.
pub struct Body<T>(pub T);

/// The body of an action that takes no field.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Nothing {}

impl<T: DeserializeOwned> FromRequest for Body<T> {
    type Error = Problem;
    type Future = LocalBoxFuture<'static, ApiResult<Self>>;

    fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
        let reading = read_body(request, payload.take(), MOST_BODY_BYTES);
        Box::pin(async move { Ok(Self(json::read(&reading.await?)?)) })
    }
}

/// Reads a body of at most `most` bytes. One whose `Content-Length` is larger is refused without being read.
pub fn read_body<Chunks>(
    request: &HttpRequest,
    chunks: Chunks,
    most: usize,
) -> impl Future<Output = ApiResult<Bytes>> + use<Chunks>
where
    Chunks: Stream<Item = Result<Bytes, PayloadError>> + 'static,
{
    let body = match request.headers().get(CONTENT_LENGTH).and_then(|length| length.to_str().ok()?.parse().ok()) {
        Some(length) => SizedStream::new(length, chunks).boxed(),
        None => BodyStream::new(chunks).boxed(),
    };
    async move {
        Err(Problem(match tokio::time::timeout(BODY_TIME_LIMIT, to_bytes_limited(body, most)).await {
            Ok(Ok(Ok(bytes))) => return Ok(bytes),
            Ok(Err(_)) => Refusal::from(RequestRefusal::BodyTooLarge { most_kib: most / 1024 }),
            Ok(Ok(Err(_))) | Err(_) => RequestRefusal::BodyCutShort.into(),
        }))
    }
}

/// A header as text, if it is there.
pub fn header<'a>(request: &'a HttpRequest, name: &str) -> ApiResult<Option<&'a str>> {
    let text = request.headers().get(name).map(|value| str::from_utf8(value.as_bytes())).transpose();
    Ok(text.map_err(|_| RequestRefusal::HeaderNotText { name: name.to_owned() })?)
}

/// A download's media type, or `application/octet-stream` for a client that asks for just that.
pub fn download_type(request: &HttpRequest, own: &'static str) -> &'static str {
    const BYTES: &str = "application/octet-stream";
    if request.headers().get("accept").is_some_and(|accept| accept == BYTES) { BYTES } else { own }
}

/// The header with which a request to create something is safe to send again.
#[derive(IntoParams)]
#[into_params(names("Idempotency-Key"), parameter_in = Header)]
pub struct IdempotencyKey(
    /// For a day, the same key and body give the same answer, and create nothing more.
    #[param(min_length = 1, max_length = 255)]
    Option<String>,
);
from_head!(IdempotencyKey, |request| match header(request, "Idempotency-Key") {
    Ok(Some(key)) if !(1..=LONGEST_KEY).contains(&key.chars().count()) => {
        Err(RequestRefusal::IdempotencyKeyLength { most: LONGEST_KEY }.into())
    }
    key => key.map(|key| key.map(str::to_owned)).map_err(|Problem(refusal)| refusal),
});

impl IdempotencyKey {
    pub fn bytes(&self) -> Option<&[u8]> {
        self.0.as_deref().map(str::as_bytes)
    }
}
