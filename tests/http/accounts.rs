//! Registering, signing in and out, and what a token is.

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::support::jwt::verified_claims;
use crate::support::setups::{assert_has, open_game, pair};
use crate::support::{App, Client, PASSWORD, Reply, eventually};

async fn register(app: &App, name: &str, password: &str) -> Reply {
    app.anonymous().post("/v1/accounts", json!({"username": name, "password": password})).await
}

async fn sign_in(app: &App, name: &str, password: &str) -> Reply {
    app.anonymous().post("/v1/sessions", json!({"username": name, "password": password})).await
}

async fn refresh(app: &App, session: &Value) -> Reply {
    app.anonymous().post("/v1/sessions/refresh", json!({"refresh_token": session["refresh_token"]})).await
}

async fn me(app: &App, session: &Value) -> Reply {
    app.anonymous().with_token(&session["access_token"]).get("/v1/me").await
}

#[tokio::test]
async fn a_name_is_one_name_in_every_case_and_unicode_form() {
    let app = App::start().await;
    for (name, same) in [("Андрій", ["АНДРІЙ", "андріи\u{306}"]), ("José_7", ["JOSÉ_7", "jose\u{301}_7"])]
    {
        let account = register(&app, name, PASSWORD).await.created()["account"].clone();
        assert_has(&account, json!({"username": name, "bot": false}));
        for spelling in same {
            register(&app, spelling, PASSWORD).await.refused(409, "username_taken");
            assert_eq!(sign_in(&app, spelling, PASSWORD).await.created()["account"], account);
        }
    }
    assert_eq!(register(&app, "Сергіи\u{306}", PASSWORD).await.created()["account"]["username"], "Сергій");
    register(&app, "House-Easy", PASSWORD).await.refused(409, "username_taken");

    let racers = join_all(["twin", "Twin", "TWIN", "twiN"].map(|name| register(&app, name, PASSWORD))).await;
    let mut statuses: Vec<u16> = racers.iter().map(|reply| reply.status).collect();
    statuses.sort_unstable();
    assert_eq!(statuses, [201, 409, 409, 409]);
}

#[tokio::test]
async fn names_and_passwords_keep_their_bounds() {
    let app = App::start().await;
    let too_long = "я".repeat(33);
    for name in ["", "ab", &too_long, "aлиса", "two words", "a.b.c", "nul\0", "αβγδ", "a\u{200B}bc", "<b>x", "ab×c"]
    {
        let problem = register(&app, name, PASSWORD).await.refused(422, "invalid_request");
        assert!(problem["detail"].as_str().unwrap().contains("username"), "{problem}");
    }
    for password in [String::new(), "я".repeat(7), "я".repeat(257)] {
        let problem = register(&app, "fine", &password).await.refused(422, "invalid_request");
        assert!(problem["detail"].as_str().unwrap().contains("password"), "{problem}");
    }
    for (name, password) in [("a-1".to_owned(), "я\0".repeat(4)), ("я".repeat(32), "я".repeat(256))] {
        register(&app, &name, &password).await.created();
        sign_in(&app, &name, &password).await.created();
        let but_the_last: String = password.chars().take(password.chars().count() - 1).collect();
        sign_in(&app, &name, &but_the_last).await.refused(401, "unauthenticated");
    }
    for stranger in ["nobody", "house-easy", "\0"] {
        sign_in(&app, stranger, PASSWORD).await.refused(401, "unauthenticated");
    }
    let hashes = app.database.rows("SELECT password_hash FROM accounts WHERE username = 'a-1'").await;
    assert!(hashes[0]["password_hash"].as_str().unwrap().starts_with("$argon2id$"));
}

#[tokio::test]
async fn a_refresh_rotates_a_retry_gets_the_same_and_later_reuse_ends_the_session() {
    let app = App::start().await;
    let other = app.another().await;
    let first = app.player("alice").await.session;
    let elsewhere = sign_in(&app, "alice", PASSWORD).await.created();

    let retries = join_all((0..10).map(|number| refresh([&app, &other][number % 2], &first))).await;
    let retries: Vec<Value> = retries.into_iter().map(Reply::ok).collect();
    let second = &retries[0];
    assert!(retries.iter().all(|retry| retry == second));
    assert_ne!(second["refresh_token"], first["refresh_token"]);
    assert_ne!(second["access_token"], first["access_token"]);
    assert_eq!(&refresh(&app, &first).await.ok(), second);
    let third = refresh(&app, second).await.ok();
    me(&app, &third).await.ok();

    app.database.execute("UPDATE refresh_tokens SET used_at = used_at - interval '31 seconds'").await.unwrap();
    refresh(&app, &first).await.refused(401, "unauthenticated");

    refresh(&app, &third).await.refused(401, "unauthenticated");
    me(&app, &third).await.refused(401, "unauthenticated");
    me(&app, &elsewhere).await.ok();
}

#[tokio::test]
async fn signing_out_holds_on_every_instance() {
    let app = App::start().await;
    let other = app.another().await;
    let alice = app.player("alice").await;
    let kept = sign_in(&app, "alice", PASSWORD).await.created();
    me(&other, &alice.session).await.ok();

    alice.delete("/v1/sessions/current").await.expect(204);

    me(&app, &alice.session).await.refused(401, "unauthenticated");
    refresh(&other, &alice.session).await.refused(401, "unauthenticated");
    eventually("the other instance", async || (me(&other, &alice.session).await.status == 401).then_some(())).await;
    me(&other, &kept).await.ok();
}

#[tokio::test]
async fn a_new_password_ends_the_other_sessions() {
    let app = App::start().await;
    let alice = app.player("alice").await;
    let other = sign_in(&app, "alice", PASSWORD).await.created();
    let change =
        |old: &str, new: &str| alice.put("/v1/me/password", json!({"current_password": old, "new_password": new}));
    change("not the one", "another secret").await.refused(403, "forbidden");
    change(PASSWORD, "short").await.refused(422, "invalid_request");
    me(&app, &other).await.ok();

    change(PASSWORD, "another secret").await.expect(204);

    me(&app, &other).await.refused(401, "unauthenticated");
    refresh(&app, &other).await.refused(401, "unauthenticated");
    me(&app, &alice.session).await.ok();
    refresh(&app, &alice.session).await.ok();
    sign_in(&app, "alice", PASSWORD).await.refused(401, "unauthenticated");
    sign_in(&app, "alice", "another secret").await.created();
}

#[tokio::test]
async fn an_access_token_verifies_against_the_published_keys_and_holds_no_name() {
    let app = App::start().await;
    let bot = app.anonymous().register(json!({"username": "deep-thought", "password": PASSWORD, "bot": true})).await;

    let claims = verified_claims(&app.anonymous(), &bot.session["access_token"]).await;

    assert_eq!(claims["sub"], bot.id());
    assert_eq!(bot.session["expires_in"], claims["exp"].as_i64().unwrap() - claims["iat"].as_i64().unwrap());
    assert!(!claims.to_string().contains("deep-thought"));
    assert_eq!(bot.session["token_type"], "Bearer");
    assert_eq!(bot.get("/v1/me").await.ok(), json!({"id": bot.id(), "username": "deep-thought", "bot": true}));
}

#[tokio::test]
async fn a_bad_token_is_refused_even_where_none_is_needed() {
    let app = App::start().await;
    let players = pair(&app).await;
    let game = open_game(&players, json!({"kind": "battleship"})).await;
    let parts = |player: &Client| -> Vec<String> {
        player.session["access_token"].as_str().unwrap().split('.').map(str::to_owned).collect()
    };
    let (own, other) = (parts(&players[0]), parts(&players[1]));
    let tokens = [
        json!("nonsense"),
        json!(format!("{}.{}.{}", own[0], other[1], own[2])),
        json!(format!("{}.{}.", own[0], own[1])),
        game.read("receipt").await["receipt"].clone(),
        players[0].session["refresh_token"].clone(),
    ];
    let malformed =
        ["", "Bearer", "Basic YTpi", "Bearer ключ"].map(|text| app.anonymous().with_header("authorization", text));
    let public =
        ["/v1/games", "/v1/players/alice", "/v1/leaderboards/battleship", "/v1/fleets/random"].map(str::to_owned);
    let public = [public, ["", "log", "audit", "receipt"].map(|route| game.path(route))].concat();
    for path in &public {
        app.anonymous().get(path).await.ok();
    }
    for client in tokens.iter().map(|token| app.anonymous().with_token(token)).chain(malformed) {
        for path in public.iter().map(String::as_str).chain(["/v1/me"]) {
            let reply = client.get(path).await;
            assert_eq!(reply.header("www-authenticate"), Some(r#"Bearer error="invalid_token""#));
            reply.refused(401, "unauthenticated");
        }
        client.post("/v1/words/check", json!({"language": "en", "word": "cat"})).await.refused(401, "unauthenticated");
    }
    app.anonymous().post(&game.path("join"), json!({})).await.refused(401, "unauthenticated");
}
