//! Server-Sent Events.

use std::convert::Infallible;
use std::fmt::Display;

use actix_web::HttpResponse;
use actix_web::web::Bytes;
use futures_util::{Stream, StreamExt, stream};

const KEEP_ALIVE: &str = ":\n\n";

/// `data` is JSON on one line. No message is named, so a browser's `onmessage` gets them all.
pub fn message(id: impl Display, data: &str) -> String {
    format!("id: {id}\ndata: {data}\n\n")
}

/// Each item is some messages, or none for a keep-alive. The first bytes go at once, to show that the stream is open.
pub fn respond(messages: impl Stream<Item = String> + 'static) -> HttpResponse {
    let chunk = |text: String| {
        Ok::<_, Infallible>(if text.is_empty() { Bytes::from_static(KEEP_ALIVE.as_bytes()) } else { text.into() })
    };
    HttpResponse::Ok()
        .content_type("text/event-stream")
        // Tells nginx not to hold the messages back.
        .insert_header(("X-Accel-Buffering", "no"))
        .streaming(stream::iter([String::new()]).chain(Box::pin(messages)).map(chunk))
}
