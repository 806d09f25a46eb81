//! The language that a request asks for.

use std::convert::Infallible;
use std::future::{Ready, ready};

use actix_web::dev::Payload;
use actix_web::http::header::{self, AcceptLanguage, Header, HeaderMap, HeaderValue, Quality};
use actix_web::{FromRequest, HttpRequest};

use crate::base::Locale;

/// The name of the parameter, which every address takes.
pub const PARAMETER: &str = "lang";

/// From `?lang=`, or else from `Accept-Language`. A language that the server lacks is English.
#[derive(Clone, Copy)]
pub struct Lang {
    pub locale: Locale,
    /// It was named in the address, so a page's links must carry it on.
    pub is_in_address: bool,
}

impl Lang {
    pub fn of(request: &HttpRequest) -> Self {
        let named = form_urlencoded::parse(request.query_string().as_bytes()).find(|(name, _)| name == PARAMETER);
        let locale = match &named {
            Some((_, tag)) => Locale::of_tag(tag),
            None => preferred(request),
        };
        Self { locale: locale.unwrap_or(Locale::English), is_in_address: named.is_some() }
    }

    /// Says which language an answer is in, and tells caches that this depends on the request.
    pub fn label(self, headers: &mut HeaderMap) {
        headers.insert(header::CONTENT_LANGUAGE, HeaderValue::from_static(self.locale.as_str()));
        let others = headers.get(header::VARY).and_then(|others| others.to_str().ok());
        let joined = others.and_then(|others| HeaderValue::from_str(&format!("{others}, Accept-Language")).ok());
        headers.insert(header::VARY, joined.unwrap_or(HeaderValue::from_static("Accept-Language")));
    }
}

fn preferred(request: &HttpRequest) -> Option<Locale> {
    let mut accepted = AcceptLanguage::parse(request).ok()?;
    accepted.0.retain(|language| language.quality > Quality::ZERO);
    accepted.ranked().iter().find_map(|language| Locale::of_tag(language.item()?.as_str()))
}

impl FromRequest for Lang {
    type Error = Infallible;
    type Future = Ready<Result<Self, Infallible>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ready(Ok(Self::of(request)))
    }
}
