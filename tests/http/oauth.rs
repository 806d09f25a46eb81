//! OAuth 2 with PKCE, as an app and a browser would use it and as a thief would.

use std::collections::HashMap;

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::pages::html;
use crate::support::league::{column, text};
use crate::support::{App, Client, Database, PASSWORD, Reply};

const REDIRECT: &str = "https://app.example/back?own=1";
/// The pair of RFC 7636, appendix B.
const VERIFIER: &str = "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk";
const CHALLENGE: &str = "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM";

type Fields<'a> = &'a [(&'a str, &'a str)];

fn encoded(usual: Fields, changes: Fields) -> String {
    let fields: HashMap<_, _> = usual.iter().chain(changes).copied().collect();
    serde_urlencoded::to_string(fields).unwrap()
}

fn address(changes: Fields) -> String {
    let usual = [
        ("response_type", "code"),
        ("client_id", "my app"),
        ("redirect_uri", REDIRECT),
        ("scope", "play read"),
        ("state", "a&b"),
        ("code_challenge", CHALLENGE),
        ("code_challenge_method", "S256"),
    ];
    format!("/oauth/authorize?{}", encoded(&usual, changes))
}

async fn sign_in(browser: &Client, changes: Fields<'_>) -> Reply {
    browser.send("POST", &address(&[]), encoded(&[("username", "alice"), ("password", PASSWORD)], changes)).await
}

async fn consent_secret(browser: &Client) -> String {
    let page = html(sign_in(browser, &[]).await, 200);
    page.split("name=\"consent\" value=\"").nth(1).unwrap().split('"').next().unwrap().to_owned()
}

async fn decide(browser: &Client, secret: &str, decision: &str) -> Reply {
    browser.send("POST", "/oauth/consent", format!("consent={secret}&decision={decision}")).await
}

#[track_caller]
fn sent_back(reply: &Reply) -> HashMap<String, String> {
    assert_eq!(reply.status, 303, "{}", reply.text());
    reqwest::Url::parse(reply.header("location").unwrap()).unwrap().query_pairs().into_owned().collect()
}

async fn code(browser: &Client) -> String {
    sent_back(&decide(browser, &consent_secret(browser).await, "allow").await).remove("code").unwrap()
}

async fn redeem(app: &Client, code: &str, changes: Fields<'_>) -> Reply {
    let usual = [
        ("grant_type", "authorization_code"),
        ("code", code),
        ("code_verifier", VERIFIER),
        ("client_id", "my app"),
        ("redirect_uri", REDIRECT),
    ];
    app.send("POST", "/oauth/token", encoded(&usual, changes)).await
}

#[track_caller]
fn error(reply: Reply) -> Value {
    reply.expect(400)["error"].take()
}

#[tokio::test]
async fn an_app_gets_an_api_token_with_the_scopes_that_were_shown() {
    let app = App::start_on(Database::create().await, &["--public-url", "https://games.example/"]).await;
    let anyone = app.anonymous();
    let metadata = anyone.get("/.well-known/oauth-authorization-server").await.ok();
    assert_eq!(metadata["token_endpoint"], "https://games.example/oauth/token");

    let asked = anyone.get(&address(&[("client_id", "<b>Your bank</b>")])).await;
    assert!(asked.header("content-security-policy").unwrap().contains("frame-ancestors 'none'"));
    let page = html(asked, 200);
    assert!(
        page.contains(">https://app.example<") && page.contains("<code>play</code>") && !page.contains("Your bank")
    );
    assert!(html(sign_in(&anyone, &[]).await, 403).contains("value=\"alice\""));
    html(sign_in(&anyone, &[("action", "register")]).await, 200);
    let answer = sent_back(&decide(&anyone, &consent_secret(&anyone).await, "allow").await);
    assert_eq!([&answer["state"], &answer["own"], &answer["iss"]], ["a&b", "1", "https://games.example"]);

    let issued = redeem(&app.another().await.anonymous(), &answer["code"], &[]).await;
    assert_eq!(issued.header("cache-control"), Some("no-store"));
    let issued = issued.ok();
    assert_eq!([&issued["token_type"], &issued["scope"]], ["Bearer", "read play"]);
    let as_app = anyone.with_token(&issued["access_token"]);
    as_app.post("/v1/games", json!({"kind": "hangman"})).await.created();
    as_app.post("/v1/groups", json!({"name": "x"})).await.refused(403, "forbidden");
    as_app.post("/v1/me/tokens", json!({"name": "x", "scopes": ["read"]})).await.refused(403, "forbidden");
    let session = anyone.post("/v1/sessions", json!({"username": "alice", "password": PASSWORD})).await.created();
    assert_eq!(
        column(&anyone.with_token(&session["access_token"]).items("/v1/me/tokens").await, "name"),
        json!(["https://app.example"])
    );

    for _ in 0..2 {
        anyone.send("POST", "/oauth/revoke", format!("token={}", text(&issued["access_token"]))).await.ok();
    }
    as_app.get("/v1/me").await.refused(401, "unauthenticated");
    assert_eq!(error(anyone.send("POST", "/oauth/revoke", "").await), "invalid_request");
}

#[tokio::test]
async fn a_code_works_once_soon_and_only_for_its_verifier_client_and_redirect() {
    let app = App::start().await;
    let (anyone, _) = (app.anonymous(), app.player("alice").await);
    let other_verifier = VERIFIER.replace('d', "e");
    for misuse in [
        ("code_verifier", &*other_verifier),
        ("code_verifier", CHALLENGE),
        ("redirect_uri", "https://app.example/back"),
        ("client_id", "another"),
    ] {
        let code = code(&anyone).await;
        assert_eq!(error(redeem(&anyone, &code, &[misuse]).await), "invalid_grant");
        assert_eq!(error(redeem(&anyone, &code, &[]).await), "invalid_grant", "{misuse:?}");
    }
    assert_eq!(error(redeem(&anyone, &consent_secret(&anyone).await, &[]).await), "invalid_grant");

    let replayed = code(&anyone).await;
    assert_eq!(error(redeem(&anyone, &replayed, &[("grant_type", "password")]).await), "unsupported_grant_type");
    assert_eq!(error(redeem(&anyone, &replayed, &[("code_verifier", "")]).await), "invalid_request");
    let first = anyone.with_token(&redeem(&anyone, &replayed, &[]).await.ok()["access_token"]);
    error(redeem(&anyone, &replayed, &[("code_verifier", &other_verifier)]).await);
    first.get("/v1/me").await.ok();
    assert_eq!(error(redeem(&anyone, &replayed, &[]).await), "invalid_grant");
    first.get("/v1/me").await.refused(401, "unauthenticated");

    let raced = code(&anyone).await;
    assert_eq!(
        join_all((0..6).map(|_| redeem(&anyone, &raced, &[]))).await.iter().filter(|reply| reply.status == 200).count(),
        1
    );
    let expired = code(&anyone).await;
    app.pass(61).await;
    assert_eq!(error(redeem(&anyone, &expired, &[]).await), "invalid_grant");
}

#[tokio::test]
async fn a_bad_redirect_is_never_followed_and_another_fault_only_to_loopback() {
    let anyone = App::start().await;
    let (anyone, _app) = (anyone.anonymous(), anyone);
    let unfit = [
        "",
        "http://app.example/",
        "http://localhost.app.example/",
        "javascript:alert(1)",
        "app://back",
        "/back",
        "https://app.example/#a",
        "https://bank.example@app.example/",
        "https://bank.example\\@app.example/",
        "https://app.example/\r\nx",
    ];
    let twice = format!("{}&redirect_uri=https://other.example/", address(&[]));
    for path in
        unfit.map(|uri| address(&[("redirect_uri", uri)])).into_iter().chain([twice, address(&[("client_id", "")])])
    {
        for reply in [
            anyone.get(&path).await,
            anyone.send("POST", &path, "username=alice&password=a+long+secret&action=register").await,
        ] {
            assert_eq!(reply.header("location"), None);
            assert!(!html(reply, 400).contains("app.example"), "{path}");
        }
    }
    for (fault, name) in [
        (("code_challenge_method", "plain"), "invalid_request"),
        (("code_challenge_method", ""), "invalid_request"),
        (("code_challenge", ""), "invalid_request"),
        (("response_type", "token"), "unsupported_response_type"),
        (("scope", "read admin"), "invalid_scope"),
    ] {
        let answer = sent_back(&anyone.get(&address(&[fault, ("redirect_uri", "http://[::1]:5/")])).await);
        assert_eq!([&answer["error"], &answer["state"]], [name, "a&b"]);
        assert!(html(anyone.get(&address(&[fault])).await, 400).contains(&format!("error={name}")));
    }
}

#[tokio::test]
async fn consent_is_given_once_and_not_from_another_site() {
    let app = App::start().await;
    let (anyone, _) = (app.anonymous(), app.player("alice").await);
    let secret = consent_secret(&anyone).await;
    for (name, value) in [("origin", "https://app.example"), ("origin", "null"), ("sec-fetch-site", "same-site")] {
        assert_eq!(decide(&anyone.with_header(name, value), &secret, "allow").await.status, 403);
        assert_eq!(sign_in(&anyone.with_header(name, value), &[]).await.status, 403);
    }
    let denied = sent_back(&decide(&anyone.with_header("origin", &app.url), &secret, "deny").await);
    assert_eq!((&*denied["error"], denied.get("code")), ("access_denied", None));
    assert_eq!(decide(&anyone, &secret, "allow").await.status, 403);
    let late = consent_secret(&anyone).await;
    app.pass(601).await;
    assert_eq!(decide(&anyone, &late, "allow").await.status, 403);
}

#[tokio::test]
async fn a_new_password_ends_sign_ins_under_way_and_if_asked_the_tokens() {
    let app = App::start().await;
    let (anyone, alice) = (app.anonymous(), app.player("alice").await);
    let as_app = anyone.with_token(&redeem(&anyone, &code(&anyone).await, &[]).await.ok()["access_token"]);
    for (revoke_tokens, status) in [(false, 200), (true, 401)] {
        let under_way = code(&anyone).await;
        let change = json!({"current_password": PASSWORD, "new_password": PASSWORD, "revoke_tokens": revoke_tokens});
        alice.put("/v1/me/password", change).await.expect(204);
        assert_eq!(error(redeem(&anyone, &under_way, &[]).await), "invalid_grant");
        assert_eq!((as_app.get("/v1/me").await.status, alice.get("/v1/me").await.status), (status, 200));
    }
}

#[tokio::test]
async fn the_usual_limits_hold_but_an_app_can_always_sign_in_again() {
    let app = App::start_limited().await;
    let (anyone, alice) = (app.anonymous(), app.player("alice").await);
    for _ in 0..19 {
        alice.post("/v1/me/tokens", json!({"name": "bot", "scopes": ["read"]})).await.created();
    }
    for _ in 0..2 {
        redeem(&anyone, &code(&anyone).await, &[]).await.ok();
    }
    assert_eq!(alice.items("/v1/me/tokens").await.as_array().unwrap().len(), 20);

    for _ in 0..10 {
        html(sign_in(&anyone, &[("password", "a wrong guess")]).await, 403);
    }
    assert!(sign_in(&anyone, &[]).await.header("retry-after").is_some());
    anyone.post("/v1/sessions", json!({"username": "alice", "password": PASSWORD})).await.refused(429, "rate_limited");
}
