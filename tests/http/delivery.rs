//! Compression, caching, and the headers that clients and proxies rely on.

use std::io::Read;

use serde_json::json;
use tokio::io::{AsyncReadExt, AsyncWriteExt};

use crate::support::league::operated;
use crate::support::setups::{gallows, pair, sea_battle};
use crate::support::{App, Client};

async fn unpacked(client: &Client, path: &str) -> Vec<u8> {
    let response = client.request("GET", path).header("accept-encoding", "br, gzip").send().await.unwrap();
    assert_eq!(response.headers()["content-encoding"], "gzip", "{path}");
    assert!(response.headers().get_all("vary").iter().any(|name| name == "Accept-Encoding"));
    let mut bytes = Vec::new();
    flate2::read::GzDecoder::new(&response.bytes().await.unwrap()[..]).read_to_end(&mut bytes).unwrap();
    bytes
}

#[tokio::test]
async fn large_answers_are_compressed_for_those_who_ask() {
    let app = App::start().await;
    let (game, reader) = (sea_battle(&pair(&app).await, json!({})).await, app.anonymous());
    game.sink_fleet(0).await;

    for path in ["/openapi.json", "/docs/swagger-ui-bundle.js", &game.path("picture.svg"), &game.path("log")] {
        let plain = reader.get(path).await;
        assert_eq!(plain.header("content-encoding"), None);
        assert!(unpacked(&reader, path).await == plain.bytes, "{path}");
    }
    let export = "/v1/players/alice/games.ndjson";
    assert!(unpacked(&reader, export).await == reader.get(export).await.bytes);
    for (path, accepted) in [("/healthz", "gzip"), ("/openapi.json", "gzip;q=0"), (&game.path("events"), "gzip")] {
        let response = reader.request("GET", path).header("accept-encoding", accepted).send().await.unwrap();
        assert!(!response.headers().contains_key("content-encoding"), "{path}");
    }
}

#[tokio::test]
async fn what_a_client_has_is_not_sent_again_unless_it_was_redacted() {
    let app = App::start().await;
    let (game, reader) = (gallows(&pair(&app).await, json!({}), "колесо").await, app.anonymous());
    let picture = game.path("picture.svg");
    assert_eq!(game.players[0].get(&picture).await.header("cache-control"), Some("private, no-cache"));
    game.post(1, "resign", json!({})).await.ok();
    let status_with = async |path: &str, tag: &str| {
        reader.request("GET", path).header("if-none-match", format!(r#""other", {tag}"#)).send().await.unwrap().status()
    };

    for (path, lifetime) in [
        ("/openapi.json", "public, max-age=300"),
        ("/docs/swagger-ui-bundle.js", "public, max-age=300"),
        (&picture, "public, max-age=60"),
        (&game.path("picture.png"), "public, max-age=60"),
    ] {
        let first = reader.get(path).await;
        assert_eq!(first.header("cache-control"), Some(lifetime), "{path}");
        assert_eq!(status_with(path, first.header("etag").unwrap()).await, 304, "{path}");
    }
    let before = reader.get(&picture).await;
    operated(&app.database, &["redact", &game.id, "--sheet", "0"]).await;
    assert_eq!(status_with(&picture, before.header("etag").unwrap()).await, 200);
}

#[tokio::test]
async fn the_headers_say_what_is_meant() {
    let app = App::start().await;
    let reader = app.anonymous();
    let metrics = reader.get("/metrics").await;
    assert!(metrics.header("content-type").unwrap().starts_with("application/openmetrics-text; version=1.0.0"));
    assert!(metrics.text().ends_with("# EOF\n"));

    assert_eq!(reader.get("/v1/me").await.header("www-authenticate"), Some("Bearer"));
    let stale = reader.with_token(&json!("stale")).get("/v1/me").await;
    assert_eq!(stale.header("www-authenticate"), Some(r#"Bearer error="invalid_token""#));

    for (path, allowed) in [
        ("/v1/games", "GET, POST, HEAD, OPTIONS"),
        ("/v1/audits", "POST, OPTIONS"),
        ("/check", "GET, POST, HEAD, OPTIONS"),
    ] {
        for (method, status) in [("PUT", 405), ("OPTIONS", 204)] {
            let response = reader.request(method, path).send().await.unwrap();
            assert_eq!((response.status().as_u16(), response.headers()["allow"].to_str().unwrap()), (status, allowed));
        }
    }
}

#[tokio::test]
async fn a_head_on_a_stream_leaves_the_connection_free() {
    let app = App::start().await;
    let game = sea_battle(&pair(&app).await, json!({})).await;
    let mut connection = tokio::net::TcpStream::connect(app.url.trim_start_matches("http://")).await.unwrap();

    let head = format!("HEAD {} HTTP/1.1\r\nHost: a\r\n\r\n", game.path("events"));
    connection.write_all(head.as_bytes()).await.unwrap();
    // Like a proxy, send the next request once the head of the answer has come.
    connection.peek(&mut [0]).await.unwrap();
    connection.write_all(b"GET /healthz HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n").await.unwrap();
    let mut answers = String::new();
    let limit = std::time::Duration::from_secs(60);
    tokio::time::timeout(limit, connection.read_to_string(&mut answers)).await.unwrap().unwrap();

    let parts: Vec<&str> = answers.split("\r\n\r\n").collect();
    assert!(parts[0].contains("text/event-stream") && parts[1].starts_with("HTTP/1.1 200"), "{answers}");
    assert_eq!(parts[2], r#"{"status":"ok"}"#);
}
