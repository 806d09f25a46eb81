//! Polls that are empty when nothing has changed, moves that wait for the next turn, and keys for creating things.

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::support::league::{Group, battleship, column, pick, text, with};
use crate::support::paper::{Dispute, Sheet};
use crate::support::receiver::{LOOPBACK, Receiver};
use crate::support::setups::{pair, sea_battle};
use crate::support::{App, Client, Database, FLEET, Match, eventually};

/// The ids and seats of the changed games, and the time for the next poll.
async fn poll(owner: &Client, since: &str) -> (Value, String) {
    let page = owner.get(&format!("/v1/me/games?managed=true&changed_since={since}")).await.ok();
    let games = page["items"].as_array().unwrap().iter().map(|game| pick(game, &["id", "you"]));
    (games.collect(), text(&page["next_changed_since"]).to_owned())
}

#[tokio::test]
async fn a_poll_for_managed_players_has_only_what_has_changed() {
    let app = App::start().await;
    let [owner, stranger] = pair(&app).await;
    let players = [owner.manage("one").await, owner.manage("two").await];
    let (inner, outer) =
        (sea_battle(&players, json!({})).await, sea_battle(&[stranger.clone(), players[0].clone()], json!({})).await);
    let offer = stranger.post("/v1/games", json!({"kind": "hangman", "opponent": "two"})).await.created()["id"].take();
    sea_battle(&[owner.clone(), stranger.clone()], json!({})).await;
    app.pass(10).await;

    let (all, since) = poll(&owner, "2020-01-01T00:00:00Z").await;
    assert_eq!(all, json!([[offer, 1], [outer.id, 1], [inner.id, 0]]));
    assert_eq!(poll(&owner, &since).await.0, json!([]));
    assert_eq!(column(&owner.items("/v1/me/games?managed=true&awaiting=true").await, "id"), json!([offer, inner.id]));

    inner.shoot(0, "К10").await.ok();
    stranger.post(&format!("/v1/games/{}/abort", text(&offer)), json!({})).await.ok();
    assert_eq!(poll(&owner, &since).await.0, json!([[offer, 1], [inner.id, 1]]));
    assert_eq!(owner.items(&format!("/v1/me/games?changed_since={since}")).await, json!([]));
    let token = owner.post("/v1/me/tokens", json!({"name": "bot", "scopes": ["read", "play"]})).await.created();
    owner.with_token(&token["token"]).get("/v1/me/games?managed=true").await.refused(403, "forbidden");
}

#[tokio::test]
async fn with_wait_a_game_against_the_built_in_player_takes_one_request_a_shot() {
    let app = App::start().await;
    let alice = app.player("alice").await;
    let id = alice
        .post("/v1/games", json!({"kind": "battleship", "house": "easy", "first_move": "creator"}))
        .await
        .created()["id"]
        .take();
    let game = Match::of(&id, [&alice, &alice]);
    game.put(0, "fleet", json!({"random": true})).await.ok();
    for cell in 0..100 {
        let shot = game.post(0, "shots?wait=60", json!({"column": cell % 10 + 1, "row": cell / 10 + 1})).await.ok();
        if shot["game"]["status"] == "finished" {
            return;
        }
        assert_eq!(shot["game"]["awaiting"], json!([{"seat": 0, "action": "shot"}]));
    }
    panic!("the game did not end");
}

#[tokio::test]
async fn a_waiting_shot_brings_a_paper_answer_or_returns_when_its_time_is_up() {
    let app = App::start().await;
    let game = Dispute::start(&pair(&app).await, &[Sheet::Held(FLEET); 2], json!({})).await;
    let unanswered = game.post(0, "shots?wait=1", json!({"cell": "В6"})).await.ok();
    assert_eq!((unanswered.get("answer"), &unanswered["repeated"]), (None, &json!(false)));
    game.post(1, "answers", json!({"cell": "В6", "answer": "sunk"})).await.ok();

    let answer = async {
        eventually("the shot", async || game.view(1).await["battleship"].get("pending").map(drop)).await;
        game.post(1, "answers", json!({"cell": "А1", "answer": "hit"})).await.ok()
    };
    let (shot, _) = tokio::join!(game.post(0, "shots?wait=60", json!({"cell": "А1"})), answer);
    assert_eq!(shot.ok()["answer"], "hit");
    game.post(0, "shots?wait=soon", json!({"cell": "А2"})).await.refused(422, "invalid_request");
}

#[tokio::test]
async fn a_key_gives_one_group_tournament_or_webhook_even_when_sent_at_once() {
    let (app, receiver) = (App::start_on(Database::create().await, &LOOPBACK).await, Receiver::start(200).await);
    let players = pair(&app).await;
    let group = Group::found(&players[0], &players).await;
    let cup = json!({"name": "Cup", "game": battleship(), "players": ["alice", "bob"]});
    for (table, path, body, change) in [
        ("groups WHERE name = 'Club'", "/v1/groups", json!({"name": "Club"}), json!({"name": "Other"})),
        ("tournaments", &group.path("/tournaments"), cup, json!({"games_per_pair": 2})),
        ("webhooks", "/v1/me/webhooks", json!({"url": receiver.url}), json!({"managed": true})),
    ] {
        let alice = players[0].with_header("idempotency-key", table);
        let made: Vec<Value> = join_all((0..6).map(|_| alice.post(path, body.clone())))
            .await
            .into_iter()
            .map(|reply| reply.created())
            .collect();
        assert!(made.iter().all(|one| *one == made[0]), "{made:?}");
        assert_eq!(app.database.rows(&format!("SELECT id FROM {table}")).await, [json!({"id": made[0]["id"]})]);
        alice.post(path, with(body, change)).await.refused(422, "idempotency_mismatch");
        alice.post("/v1/games", battleship()).await.refused(422, "idempotency_mismatch");
    }
    assert_eq!(app.database.rows("SELECT id FROM games").await.len(), 1);
}
