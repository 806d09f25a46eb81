//! Compression. A whole answer is compressed before it is sent, so that a slow reader holds no compressor.

use std::io::{self, Write};
use std::pin::Pin;
use std::sync::Arc;

use actix_web::body::{BodyStream, BoxBody, MessageBody};
use actix_web::http::header::{self, AcceptEncoding, Encoding, EntityTag, Header, HeaderValue};
use actix_web::web::Bytes;
use actix_web::{HttpRequest, HttpResponse};
use flate2::Compression;
use flate2::write::GzEncoder;
use futures_util::stream;
use quick_cache::sync::Cache;

use crate::service::common::{Party, WorkerPools};

/// Events must not wait in a compressor, and a PNG is compressed already.
const NEVER_PACKED: [&str; 2] = ["text/event-stream", "image/png"];
/// Up to this size, compressing takes less time than handing the work to another thread is worth.
const QUICK_BYTES: usize = 32 * 1024;
const CACHED_ANSWERS: usize = 32;
const LEVEL: Compression = Compression::new(3);

/// Whether to compress this answer. If that depends on the request, the answer is marked as varying with it.
pub fn negotiate(request: &HttpRequest, head: &mut HttpResponse<()>) -> bool {
    if head.headers().get(header::CONTENT_TYPE).is_none_or(|own| NEVER_PACKED.iter().any(|never| own == never)) {
        return false;
    }
    head.headers_mut().append(header::VARY, HeaderValue::from_static("Accept-Encoding"));
    let offered = [Encoding::gzip(), Encoding::identity()];
    AcceptEncoding::parse(request).is_ok_and(|accepted| accepted.negotiate(offered.iter()) == Some(Encoding::gzip()))
}

fn mark_packed(head: &mut HttpResponse<()>) {
    head.headers_mut().insert(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"));
}

fn packed(bytes: &[u8]) -> Option<Bytes> {
    let mut encoder = GzEncoder::new(Vec::new(), LEVEL);
    encoder.write_all(bytes).and_then(|()| encoder.finish()).ok().map(Bytes::from)
}

pub struct Packer {
    workers: Arc<WorkerPools>,
    /// The document and the docs page's files are asked for again and again.
    by_tag: Cache<String, Bytes>,
}

impl Packer {
    pub fn new(workers: Arc<WorkerPools>) -> Self {
        Self { workers, by_tag: Cache::new(CACHED_ANSWERS) }
    }

    /// Returns the bytes as they are if the workers are busy.
    pub async fn pack(&self, party: Party, head: &mut HttpResponse<()>, bytes: Bytes, tag: Option<EntityTag>) -> Bytes {
        let smaller = match tag.as_ref().and_then(|tag| self.by_tag.get(tag.tag())) {
            Some(known) => Some(known),
            None if bytes.len() <= QUICK_BYTES => packed(&bytes),
            None => {
                let bytes = bytes.clone();
                let smaller = self.workers.packing.run(party, move || Ok(packed(&bytes))).await.ok().flatten();
                if let Some((tag, smaller)) = tag.zip(smaller.clone()) {
                    self.by_tag.insert(tag.tag().to_owned(), smaller);
                }
                smaller
            }
        };
        smaller.inspect(|_| mark_packed(head)).unwrap_or(bytes)
    }
}

/// For an export, whose length is not known. The cap on open exports bounds the number of compressors.
pub fn packed_stream(mut head: HttpResponse<()>, body: BoxBody) -> HttpResponse {
    let pieces = stream::try_unfold(Some((body, GzEncoder::new(Vec::new(), LEVEL))), async |state| {
        let Some((mut body, mut encoder)) = state else { return io::Result::Ok(None) };
        while let Some(chunk) = std::future::poll_fn(|task| Pin::new(&mut body).poll_next(task)).await {
            encoder.write_all(&chunk.map_err(|error| io::Error::other(error.to_string()))?)?;
            if !encoder.get_ref().is_empty() {
                return Ok(Some((Bytes::from(std::mem::take(encoder.get_mut())), Some((body, encoder)))));
            }
        }
        Ok(Some((encoder.finish()?.into(), None)))
    });
    mark_packed(&mut head);
    head.set_body(BodyStream::new(pieces).boxed())
}
