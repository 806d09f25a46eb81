//! Whatever is sent, the answer is a problem with a code. The client fails any 500, and any answer outside the document.

use serde_json::{Value, json};

use crate::support::setups::{assert_has, gallows, pair, sea_battle};
use crate::support::{App, Client, Match};

const CHECK: &str = "/v1/words/check";
const WORD: &str = r#"{"language": "uk", "word": "кіт"}"#;

#[tokio::test]
async fn a_wrong_address_or_method_is_a_problem() {
    let app = App::start().await;
    let client = app.anonymous();
    let unknown = "/v1/games/00000000-0000-0000-0000-000000000001";
    for path in ["/nothing", "/v1/nothing", "/v1/games/7", unknown, "/v1/players/%00", "/v1/players/%FF", "/docs/no.js"]
    {
        let reply = client.get(path).await;
        assert_eq!(reply.header("content-type"), Some("application/problem+json"), "{path}");
        assert_eq!(reply.refused(404, "not_found")["status"], 404);
    }
    let shots = format!("{unknown}/shots");
    for (method, path, allowed) in [
        ("DELETE", "/v1/games", "GET, POST, HEAD, OPTIONS"),
        ("GET", &shots, "POST, OPTIONS"),
        ("PATCH", "/healthz", "GET, HEAD, OPTIONS"),
        ("PUT", "/openapi.json", "GET, HEAD, OPTIONS"),
    ] {
        let reply = client.send(method, path, "").await;
        assert_eq!(reply.header("allow"), Some(allowed), "{path}");
        reply.refused(405, "method_not_allowed");
    }
}

#[tokio::test]
async fn a_body_is_json_whatever_its_type_and_encoding() {
    let app = App::start().await;
    let client = app.anonymous();
    let marked = format!("\u{FEFF}{WORD}");
    let bodies: [Vec<u8>; 4] = [
        marked.clone().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        WORD.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for body in bodies {
        assert_eq!(client.send("POST", CHECK, body).await.ok(), json!({"word": "кіт", "legal": true}));
    }
    for media_type in ["application/x-www-form-urlencoded", "text/plain; charset=latin1", "multipart/form-data", "?"] {
        client.with_header("content-type", media_type).send("POST", CHECK, WORD).await.ok();
    }
    let game = sea_battle(&pair(&app).await, json!({})).await;
    assert_eq!(game.players[0].send("POST", &game.path("resign"), "").await.ok()["status"], "finished");
}

#[tokio::test]
async fn a_body_that_cannot_be_used_is_refused_with_its_cause() {
    let app = App::start().await;
    let client = app.anonymous();
    let malformed: [&[u8]; 7] = [
        b"{",
        b"language=uk",
        b"{'word': 1}",
        b"{} {}",
        b"{\"word\": \"\xEA\xB3\xF2\"}",
        b"\xFF\xFE{",
        b"{\"word\": \"a\nb\"}",
    ];
    for body in malformed.map(<[u8]>::to_vec).into_iter().chain(["[".repeat(30_000).into()]) {
        client.send("POST", CHECK, body).await.refused(400, "malformed_json");
    }
    let nested = format!(r#"{{"word": {}{}}}"#, "[".repeat(20_000), "]".repeat(20_000));
    for (body, named) in [
        ("", "word"),
        ("[]", "object"),
        ("null", "object"),
        (r#"{"language": "uk", "word": 5}"#, "word"),
        (r#"{"language": "uk", "word": "кіт", "word": "пес"}"#, "word"),
        (r#"{"language": "uk", "word": "кіт", "colour": "red"}"#, "colour"),
        (&nested, "word"),
    ] {
        let problem = client.send("POST", CHECK, body).await.refused(422, "invalid_request");
        assert!(problem["detail"].as_str().unwrap().contains(named), "{problem}");
    }
    let deep_log = client.send("POST", "/v1/audits", nested.replace("word", "log")).await;
    assert!(matches!(deep_log.status, 400 | 422), "{}", deep_log.text());
    client.post(CHECK, json!({"language": "uk", "word": "a".repeat(70_000)})).await.refused(413, "too_large");
}

#[tokio::test]
async fn an_unknown_field_or_parameter_is_refused_by_name() {
    let app = App::start().await;
    let game = sea_battle(&pair(&app).await, json!({})).await;
    let alice = &game.players[0];
    let replies = [
        alice.post("/v1/games", json!({"kind": "battleship", "battleship": {"colour": 1}})).await,
        alice.post("/v1/games", json!({"kind": "hangman", "hangman": {"colour": 1}})).await,
        game.post(0, "resign", json!({"colour": 1})).await,
        game.post(0, "shots", json!({"cell": "А1", "colour": 1})).await,
        alice.get("/v1/games?colour=1").await,
        alice.get("/v1/fleets/random?colour=1").await,
        alice.get(&format!("{}?colour=1", game.path(""))).await,
    ];
    for reply in replies {
        let problem = reply.refused(422, "invalid_request");
        assert!(problem["detail"].as_str().unwrap().contains("colour"), "{problem}");
    }
    assert_has(&game.view(0).await, json!({"status": "playing", "seq": 5}));
}

#[tokio::test]
async fn head_and_preflight_are_answered() {
    let app = App::start().await;
    for (path, status) in [("/healthz", 200), ("/v1/games", 200), ("/v1/me", 401), ("/v1/nothing", 404)] {
        let reply = app.anonymous().send("HEAD", path, "").await;
        assert_eq!((reply.status, reply.bytes.len()), (status, 0), "{path}");
    }
    let headers = "authorization, content-type, idempotency-key, last-event-id, referee-as";
    let browser = app.anonymous().with_header("origin", "https://example.org");
    let asking = browser
        .with_header("access-control-request-method", "PUT")
        .with_header("access-control-request-headers", headers);

    let allowed = asking.send("OPTIONS", "/v1/me/password", "").await;

    assert_eq!((allowed.status, allowed.header("access-control-allow-headers")), (204, Some(headers)));
    assert!(allowed.header("access-control-allow-methods").unwrap().contains("PUT"));
    assert!(browser.get("/v1/me").await.header("access-control-expose-headers").unwrap().contains("Retry-After"));
}

const ODD_VALUES: [&str; 9] = [
    r#""a\u0000bc""#,
    r#""\ud800""#,
    r#"["\u0000"]"#,
    "-1",
    "4294967295",
    "9223372036854775807",
    "1e400",
    "[255, 256, 0]",
    "{}",
];
const ODD_PARAMETERS: [&str; 7] =
    ["%00", "%FF", "", "4294967295", "99999999999999999999", "0000-01-01T00:00:00Z", "9999-12-31T23:59:60-23:59"];

/// Each field of the operation's body in turn, and each parameter, with the rest as in the example.
async fn send_odd_values(client: &Client, document: &Value, method: &str, path: &str, operation: &Value) -> usize {
    let content = &operation["requestBody"]["content"]["application/json"];
    let named_example = content["examples"].as_object().and_then(|all| Some(&all.values().next()?["value"]));
    let schema = content["schema"]["$ref"].as_str().and_then(|name| document.pointer(&name[1..]));
    let mut requests = Vec::new();
    for field in schema.and_then(|schema| schema["properties"].as_object()).into_iter().flat_map(|all| all.keys()) {
        let mut body = named_example.unwrap_or(&content["example"]).clone();
        body[field] = "ODD".into();
        requests.extend(ODD_VALUES.map(|odd| (path.to_owned(), body.to_string().replace("\"ODD\"", odd))));
    }
    for parameter in operation["parameters"].as_array().into_iter().flatten().filter(|own| own["in"] == "query") {
        let name = parameter["name"].as_str().unwrap();
        let no_wait = if name == "after" { "&wait=0" } else { "" };
        requests.extend(ODD_PARAMETERS.map(|odd| (format!("{path}?{name}={odd}{no_wait}"), String::new())));
    }
    for (path, body) in &requests {
        let reply = client.send(method, path, body.clone()).await;
        assert!(reply.status < 500, "{method} {path} {body}: {}", reply.text());
    }
    requests.len()
}

#[tokio::test]
async fn no_odd_value_in_any_field_or_parameter_fails_the_server() {
    let app = App::start().await;
    let players = pair(&app).await;
    let document = app.anonymous().get("/openapi.json").await.ok();
    let group = players[0].post("/v1/groups", json!({"name": "club"})).await.created();
    let mut sent = 0;
    for (template, methods) in
        document["paths"].as_object().unwrap().iter().filter(|(path, _)| !path.ends_with("/events"))
    {
        let paper = |kind| Match::join(players.clone(), json!({"kind": kind, "mode": "paper"}));
        let (id, seat) = match template.strip_prefix("/v1/games/{id}") {
            Some("/word") => (paper("hangman").await.id, 0),
            Some("/fleet") => (paper("battleship").await.id, 0),
            Some("/guesses") => (gallows(&players, json!({}), "шибениця").await.id, 1),
            Some(_) => (sea_battle(&players, json!({})).await.id, 0),
            None => (group["id"].as_str().unwrap().to_owned(), 0),
        };
        let path = template.replace("{id}", &id).replace("{username}", "bob").replace("{board}", "battleship");
        for (method, operation) in methods.as_object().unwrap() {
            // The examples' password is the players' own.
            let spare;
            let client = if ["/v1/me", "/v1/me/password"].contains(&template.as_str()) {
                spare = app.player(&format!("spare-{method}")).await;
                &spare
            } else {
                &players[seat]
            };
            sent += send_odd_values(client, &document, &method.to_uppercase(), &path, operation).await;
        }
    }
    assert!(sent > 500, "only {sent} requests");
}
