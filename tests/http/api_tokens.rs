use serde_json::{Value, json};

use crate::support::league::{WORD, battleship, column, gallows, text};
use crate::support::{App, PASSWORD, Stream, eventually};

#[tokio::test]
async fn a_token_is_shown_once_stored_hashed_and_revoked_on_every_instance() {
    let app = App::start().await;
    let other = app.another().await;
    let alice = app.player("alice").await;
    let made = alice.post("/v1/me/tokens", json!({"name": "мій бот", "scopes": ["read", "play"]})).await.created();
    let (bot, secret) = (other.anonymous().with_token(&made["token"]), text(&made["token"]));
    assert_eq!(bot.get("/v1/me").await.ok()["username"], "alice");

    let listed = alice.items("/v1/me/tokens").await;
    assert_eq!((column(&listed, "id"), column(&listed, "name")), (json!([made["id"]]), json!(["мій бот"])));
    let stored = json!(app.database.rows("SELECT * FROM credentials").await).to_string();
    let tail = &secret[secret.len() - 24..];
    assert!(stored.contains(text(&made["id"])));
    assert!(!listed.to_string().contains(tail) && !stored.contains(tail) && !stored.contains(&hex::encode(tail)));
    for scopes in [json!([]), json!(["admin"])] {
        alice.post("/v1/me/tokens", json!({"name": "bot", "scopes": scopes})).await.refused(422, "invalid_request");
    }

    let (path, mut stream) =
        (format!("/v1/me/tokens/{}", text(&made["id"])), Stream::open(&bot, "/v1/me/events").await);
    app.player("bob").await.delete(&path).await.refused(404, "not_found");
    alice.delete(&path).await.expect(204);
    bot.at(&app.url).get("/v1/me").await.refused(401, "unauthenticated");
    eventually("the revocation", async || (bot.get("/v1/me").await.status == 401).then_some(())).await;
    assert_eq!(stream.next().await, None);
}

#[tokio::test]
async fn a_token_does_what_its_scopes_allow_and_never_manages_the_account() {
    let app = App::start().await;
    let game = app.joined(gallows()).await;
    game.begin().await;
    let alice = &game.players[0];
    let (reader, player) = (alice.with_scopes(&["read"]).await, alice.with_scopes(&["play"]).await);
    let manager = alice.with_scopes(&["read", "play", "manage"]).await;

    assert_eq!(reader.get(&game.path("")).await.ok()["hangman"]["puzzles"][0]["word"], Value::Null);
    assert_eq!(player.get(&game.path("")).await.ok()["hangman"]["puzzles"][0]["word"], WORD);
    assert_eq!(column(&reader.items("/v1/me/games").await, "id"), json!([game.id]));
    for (path, body) in [("/v1/games", battleship()), ("/v1/seeks", battleship()), (&game.path("resign"), json!({}))] {
        reader.post(path, body.clone()).await.refused(403, "forbidden");
        assert!(player.post(path, body).await.status < 300, "{path}");
    }
    let cadet = json!({"external_id": "1", "username": "cadet"});
    for (path, body) in [("/v1/groups", json!({"name": "Club"})), ("/v1/me/players", cadet)] {
        player.post(path, body.clone()).await.refused(403, "forbidden");
        manager.post(path, body).await.created();
    }
    for (method, path, body) in [
        ("POST", "/v1/me/tokens", json!({"name": "more", "scopes": ["read"]})),
        ("PUT", "/v1/me/password", json!({"current_password": PASSWORD, "new_password": "another secret"})),
        ("DELETE", "/v1/me", json!({"password": PASSWORD})),
    ] {
        manager.send(method, path, body.to_string()).await.refused(403, "forbidden");
    }
    manager.get("/v1/me/tokens").await.refused(403, "forbidden");
}
