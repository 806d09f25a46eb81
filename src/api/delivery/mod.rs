//! Getting an answer to its reader: validators for caches, compression, and a bound on what slow readers can hold.

mod gzip;
mod parking;

use std::convert::Infallible;
use std::sync::Arc;

use actix_web::body::{BodySize, BodyStream, BoxBody, MessageBody};
use actix_web::http::StatusCode;
use actix_web::http::header::{self, EntityTag, Header, HeaderValue, IfNoneMatch};
use actix_web::web::Bytes;
use actix_web::{HttpRequest, HttpResponse};
use futures_util::stream;
use sha2::{Digest, Sha256};

use super::middleware::party_of;
use crate::service::common::WorkerPools;
use gzip::Packer;
use parking::Parking;

/// For what changes only with a new release.
pub const CACHE_BRIEFLY: (header::HeaderName, &str) = (header::CACHE_CONTROL, "public, max-age=300");

/// A smaller answer takes too few packets to gain from compression.
const LARGE_BYTES: u64 = 4096;

/// One for the whole instance.
pub struct Delivery {
    packer: Packer,
    parking: Parking,
}

impl Delivery {
    pub fn new(workers: Arc<WorkerPools>) -> Self {
        Self { packer: Packer::new(workers), parking: Parking::default() }
    }

    /// Most answers are small and not to be cached, and go out as they are.
    pub(super) fn concerns(response: &HttpResponse) -> bool {
        response.headers().contains_key(header::CACHE_CONTROL)
            || !matches!(response.body().size(), BodySize::None | BodySize::Sized(..LARGE_BYTES))
    }

    pub(super) async fn prepare(&self, request: &HttpRequest, response: HttpResponse, is_head: bool) -> HttpResponse {
        let (mut head, body) = response.into_parts();
        let bytes = match body.try_into_bytes() {
            Ok(bytes) => bytes,
            // The connection sends no body for HEAD, but it would still wait for the stream's end.
            Err(_) if is_head => {
                return head.set_body(BodyStream::new(stream::empty::<Result<Bytes, Infallible>>()).boxed());
            }
            Err(body) if gzip::negotiate(request, &mut head) => return gzip::packed_stream(head, body),
            Err(body) => return head.set_body(body),
        };
        let wants_gzip = bytes.len() as u64 >= LARGE_BYTES && gzip::negotiate(request, &mut head);
        let may_be_cached = head.status() == StatusCode::OK && head.headers().contains_key(header::CACHE_CONTROL);
        // The tag is weak, since it is the same with and without compression.
        let tag = may_be_cached.then(|| EntityTag::new_weak(hex::encode(&Sha256::digest(&bytes)[..16])));
        if let Some(value) = tag.as_ref().and_then(|tag| HeaderValue::from_str(&tag.to_string()).ok()) {
            head.headers_mut().insert(header::ETAG, value);
        }
        if tag.as_ref().is_some_and(|tag| is_known(request, tag)) {
            *head.status_mut() = StatusCode::NOT_MODIFIED;
            return head.set_body(BoxBody::new(actix_web::body::None::new()));
        }
        let party = party_of(request);
        let bytes = if wants_gzip { self.packer.pack(party, &mut head, bytes, tag).await } else { bytes };
        head.set_body(if is_head { bytes.boxed() } else { self.parking.park(party, bytes) })
    }
}

fn is_known(request: &HttpRequest, tag: &EntityTag) -> bool {
    match IfNoneMatch::parse(request) {
        Ok(IfNoneMatch::Any) => true,
        Ok(IfNoneMatch::Items(known)) => known.iter().any(|known| known.weak_eq(tag)),
        Err(_) => false,
    }
}
