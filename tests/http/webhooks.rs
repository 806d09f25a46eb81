//! Webhooks, against receivers on loopback. The rule for other addresses is tested beside its code.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::support::league::text;
use crate::support::receiver::{LOOPBACK, Receiver, SILENCE};
use crate::support::setups::{assert_has, gallows, pair, sea_battle};
use crate::support::{App, Client, Database, Match, Process, WAIT, assert_fits, eventually};

const HOOKS: &str = "/v1/me/webhooks";

async fn start() -> App {
    App::start_on(Database::create().await, &LOOPBACK).await
}

async fn challenge(from: &Client, to: &str) -> Value {
    from.post("/v1/games", json!({"kind": "battleship", "opponent": to})).await.created()["id"].take()
}

async fn until_listed(owner: &Client, is_wanted: impl Fn(&Value) -> bool) -> Value {
    eventually("the webhook's state", async || Some(owner.items(HOOKS).await[0].take()).filter(&is_wanted)).await
}

#[tokio::test]
async fn a_player_hears_of_each_turn_and_of_a_time_out_signed_and_without_a_secret() {
    let (app, receiver) = (start().await, Receiver::start(204).await);
    let players = pair(&app).await;
    let webhook = receiver.serve(&players[0], false).await;
    let game =
        Match::join(players.clone(), json!({"kind": "battleship", "first_move": "creator", "move_seconds": WAIT}))
            .await;
    receiver.until(|game| game["status"] == "setup").await;
    game.place_fleets().await;
    let turn = receiver.until(|game| game["status"] == "playing").await;

    let secret = BASE64_STANDARD.decode(text(&webhook["secret"]).strip_prefix("whsec_").unwrap()).unwrap();
    let signed = format!("{}.{}.{}", turn.headers["webhook-id"], turn.headers["webhook-timestamp"], turn.text);
    let signature =
        aws_lc_rs::hmac::sign(&aws_lc_rs::hmac::Key::new(aws_lc_rs::hmac::HMAC_SHA256, &secret), signed.as_bytes());
    assert_eq!(turn.headers["webhook-signature"], format!("v1,{}", BASE64_STANDARD.encode(signature)));
    let mut public = game.read("").await;
    public["you"] = 0.into();
    assert_eq!(turn.data, json!({"player": players[0].id(), "game": public}));
    assert_fits(&json!({"$ref": "#/components/schemas/Game"}), &turn.data["game"], "a delivery");

    // Neither her own hit nor the other's turn is news to her.
    game.shoot(0, "А1").await.ok();
    game.shoot(0, "К10").await.ok();
    tokio::time::sleep(std::time::Duration::from_millis(600)).await;
    let back = game.shoot(1, "К10").await.ok();
    assert_eq!(receiver.nth(2).await.data["game"]["seq"], back["game"]["seq"]);
    app.pass_deadline(&game).await;
    assert_eq!(receiver.nth(3).await.data["game"]["result"]["reason"], "missed_turn");
    let listed = until_listed(&players[0], |webhook| webhook["last_delivery"].is_object()).await;
    assert_has(&listed["last_delivery"], json!({"outcome": "delivered", "status": 204}));
    assert_eq!(listed.get("secret"), None);
}

#[tokio::test]
async fn an_owner_hears_of_each_managed_player_and_of_no_word() {
    let (app, managed, own) = (start().await, Receiver::start(200).await, Receiver::start(200).await);
    let [owner, stranger] = pair(&app).await;
    let players = [owner.manage("setter").await, owner.manage("guesser").await];
    managed.serve(&owner, true).await;
    own.serve(&owner, false).await;

    gallows(&players, json!({}), "шибениця").await;
    for (seat, player) in players.iter().enumerate() {
        let delivery = managed.until(|game| game["status"] == "playing" && game["you"] == seat).await;
        assert!(delivery.data["player"] == player.id() && !delivery.text.contains("шибениця"), "{delivery:?}");
    }
    let id = challenge(&stranger, "alice").await;
    assert_has(&own.nth(0).await.data["game"], json!({"id": id, "status": "open", "you": 1}));
    assert!(managed.taken().iter().all(|delivery| delivery.data["game"]["id"] != id));
}

#[tokio::test]
async fn a_delivery_is_retried_under_its_id_for_a_day_and_then_its_receiver_is_switched_off() {
    let (app, receiver) = (start().await, Receiver::start(307).await);
    let [alice, bob] = pair(&app).await;
    let token = alice.post("/v1/me/tokens", json!({"name": "bot", "scopes": ["manage"]})).await.created();
    let alice = alice.with_token(&token["token"]);
    receiver.serve(&alice, false).await;
    challenge(&bob, "alice").await;

    let (first, second) = (receiver.nth(0).await, receiver.nth(1).await);
    assert_eq!((&first.headers["webhook-id"], &first.text), (&second.headers["webhook-id"], &second.text));
    let settled = async || {
        let attempts = receiver.taken().len();
        let counted = format!("SELECT 1 FROM webhooks WHERE failures >= {attempts}");
        eventually("the outcome", async || app.database.rows(&counted).await.pop()).await;
        attempts
    };
    let attempts = settled().await;
    app.pass(23 * 3600).await;
    assert_eq!(receiver.nth(attempts).await.headers["webhook-id"], first.headers["webhook-id"]);
    settled().await;
    assert_has(&alice.items(HOOKS).await[0], json!({"active": true}));

    app.pass(2 * 3600).await;
    let listed = until_listed(&alice, |webhook| webhook["active"] == false).await;
    assert_has(&listed["last_delivery"], json!({"outcome": "refused", "status": 307}));
    assert!(receiver.taken().iter().all(|delivery| delivery.path == "/hook"));
    assert_eq!(app.database.rows("SELECT id FROM deliveries").await, [] as [Value; 0]);
}

#[tokio::test]
async fn silent_receivers_delay_nobody_and_one_that_is_gone_is_switched_off_at_once() {
    let (app, silent, quick) = (start().await, Receiver::start(SILENCE).await, Receiver::start(410).await);
    let [alice, bob] = pair(&app).await;
    for _ in 0..30 {
        silent.serve(&alice, false).await;
    }
    quick.serve(&bob, false).await;
    challenge(&bob, "alice").await;
    silent.nth(29).await;

    challenge(&alice, "bob").await;
    until_listed(&bob, |webhook| webhook["active"] == false).await;
    let still_waiting = |webhook: &Value| webhook.get("last_delivery").is_none();
    assert!(alice.items(HOOKS).await.as_array().unwrap().iter().all(still_waiting));
}

#[tokio::test]
async fn neither_a_queued_delivery_nor_a_fresh_change_is_lost_to_a_kill() {
    let (database, receiver) = (Database::create().await, Receiver::start(SILENCE).await);
    database.shard_if_asked().await;
    let url = database.url();
    let flags = [&LOOPBACK[..], &["--database-url", &url]].concat();
    let mut server = Process::serve(&flags);
    let players = [server.player("alice").await, server.player("bob").await];
    receiver.serve(&players[0], false).await;
    challenge(&players[1], "alice").await;
    let under_way = receiver.nth(0).await;
    let game = sea_battle(&players, json!({})).await;
    game.post(1, "resign", json!({})).await.ok();
    server.kill();

    receiver.answer_with(200);
    let _restarted = Process::serve(&flags);
    receiver.until(|game| game["status"] == "finished").await;
    let is_repeated =
        || receiver.taken()[1..].iter().any(|again| again.headers["webhook-id"] == under_way.headers["webhook-id"]);
    eventually("the repeat", async || is_repeated().then_some(())).await;
}

#[tokio::test]
async fn a_network_that_is_no_longer_listed_is_not_connected_to_by_address_or_by_name() {
    let (app, receiver) = (start().await, Receiver::start(200).await);
    let [alice, bob] = pair(&app).await;
    for url in [receiver.url.clone(), receiver.url.replace("127.0.0.1", "localhost")] {
        alice.post(HOOKS, json!({"url": url})).await.created();
    }
    let app = App::start_on(app.stop().await, &["--webhook-networks", "127.0.0.2"]).await;
    let alice = alice.at(&app.url);
    challenge(&bob.at(&app.url), "alice").await;

    let is_stopped = |webhook: &Value| webhook["last_delivery"]["outcome"] == "not_allowed";
    eventually("both", async || alice.items(HOOKS).await.as_array().unwrap().iter().all(is_stopped).then_some(()))
        .await;
    assert!(receiver.taken().is_empty());
}

#[tokio::test]
async fn webhooks_are_checked_capped_and_removed() {
    let app = App::start_limited().await;
    let [alice, bob] = pair(&app).await;
    let unfit = "http://127.0.0.1:9/ https://127.0.0.1/ https://localhost/ https://a.localhost./ https://[::1]/ \
        https://[::ffff:127.0.0.1]/ https://2130706433/ https://0x7f.1/ ftp://localhost/ https://u:p@localhost/ hook";
    for url in unfit.split(' ') {
        alice.post(HOOKS, json!({"url": url})).await.refused(422, "invalid_request");
    }

    let app = App::start_on(app.stop().await, &["--rate-limits", "on", "--webhook-networks", "127.0.0.1"]).await;
    let ([alice, bob], receiver) = ([alice, bob].map(|player| player.at(&app.url)), Receiver::start(200).await);
    let body = json!({"url": receiver.url});
    let player = alice.post("/v1/me/tokens", json!({"name": "bot", "scopes": ["read", "play"]})).await.created();
    for caller in [alice.with_token(&player["token"]), alice.manage("cadet").await] {
        caller.post(HOOKS, body.clone()).await.refused(403, "forbidden");
        caller.get(HOOKS).await.refused(403, "forbidden");
    }
    let first = format!("{HOOKS}/{}", text(&receiver.serve(&alice, false).await["id"]));
    for _ in 1..10 {
        receiver.serve(&alice, true).await;
    }
    alice.post(HOOKS, body).await.refused(409, "not_allowed_now");
    bob.delete(&first).await.refused(404, "not_found");
    alice.delete(&first).await.expect(204);
    alice.send("DELETE", "/v1/me", json!({"password": crate::support::PASSWORD}).to_string()).await.expect(204);
    assert_eq!(app.database.rows("SELECT id FROM webhooks").await, [] as [Value; 0]);
}
