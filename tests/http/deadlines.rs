//! Time running out, and time given back.

use chrono::{DateTime, TimeDelta, Utc};
use serde_json::{Value, json};

use crate::support::setups::{assert_has, pair};
use crate::support::{App, FLEET, Match, WAIT, eventually};

const MOVE_SECONDS: i64 = WAIT as i64;

/// Watches the database, as a request for the game would itself bring the time-out about.
async fn until_stored_as(app: &App, game: &Match, status: &str) {
    let query = format!("SELECT id FROM games WHERE id = '{}' AND status = '{status}'", game.id);
    eventually(status, async || app.database.rows(&query).await.pop()).await;
}

fn time(value: &Value) -> DateTime<Utc> {
    value.as_str().unwrap().parse().unwrap()
}

fn quick(kind: &str) -> Value {
    json!({"kind": kind, "first_move": "creator", "move_seconds": MOVE_SECONDS})
}

#[tokio::test]
async fn time_that_runs_out_ends_a_game_with_nobody_asking() {
    let app = App::start().await;
    let players = pair(&app).await;
    let unplaced = Match::join(players.clone(), quick("battleship")).await;
    unplaced.put(0, "fleet", json!({"grid": FLEET})).await.ok();
    let unguessed = Match::join(players.clone(), quick("hangman")).await;
    unguessed.put(0, "word", json!({"word": "кіт"})).await.ok();
    let unfired = Match::join(players, quick("battleship")).await;
    unfired.place_fleets().await;
    let deadline = time(&unfired.shoot(0, "А1").await.ok()["game"]["deadline"]);

    app.pass_deadline(&unfired).await;

    until_stored_as(&app, &unplaced, "aborted").await;
    until_stored_as(&app, &unguessed, "finished").await;
    until_stored_as(&app, &unfired, "finished").await;

    let aborted = unplaced.view(0).await;
    assert_has(&aborted, json!({"result": null, "awaiting": [], "deadline": null}));
    assert_eq!(aborted["aborted"]["reason"], "timeout");
    assert_eq!(unplaced.read("log").await["sheets"], json!([]));
    for (game, late, action) in [(&unguessed, 1, "guess"), (&unfired, 0, "shot")] {
        let result = json!({"outcome": "win", "winner": 1 - late, "reason": "missed_turn"});
        assert_has(&game.read("audit").await, json!({"intact": true, "result": result}));
        let log = game.read("log").await;
        let missed = log["events"].as_array().unwrap().iter().find(|event| event["type"] == "timed_out").unwrap();
        assert_has(missed, json!({"seat": late, "action": action}));
    }
    assert!(time(&unfired.view(0).await["ended_at"]) >= deadline);
    unfired.shoot(0, "А2").await.refused(409, "game_over");
    assert_eq!(unfired.shoot(0, "А1").await.ok()["repeated"], true);
}

#[tokio::test]
async fn a_move_after_the_deadline_is_late_though_no_sweep_has_seen_it() {
    let app = App::start().await;
    let game = app.joined(quick("battleship")).await;
    game.place_fleets().await;
    app.database.execute("UPDATE games SET sweep_at = NULL").await.unwrap();
    app.pass_deadline(&game).await;

    game.shoot(0, "А1").await.refused(409, "game_over");

    assert_eq!(game.view(0).await["result"], json!({"outcome": "win", "winner": 1, "reason": "missed_turn"}));
}

#[tokio::test]
async fn an_outage_longer_than_the_move_is_given_back() {
    let app = App::start().await;
    let mut game = app.joined(quick("battleship")).await;
    game.place_fleets().await;
    let before = time(&game.view(0).await["deadline"]);
    let database = app.stop().await;
    database.clock().advance(TimeDelta::seconds(MOVE_SECONDS + 1));

    let app = App::start_on(database, &[]).await;

    game.players = game.players.map(|player| player.at(&app.url));
    let log = game.read("log").await;
    let extended = log["events"].as_array().unwrap().iter().find(|event| event["type"] == "deadline_extended").unwrap();
    let outage = TimeDelta::milliseconds(extended["outage_ms"].as_i64().unwrap());
    assert!(outage.num_seconds() > MOVE_SECONDS);
    assert_eq!(time(&extended["deadline"]), before + outage);
    assert_has(&game.shoot(0, "А1").await.ok(), json!({"answer": "hit", "repeated": false}));
    assert_eq!(game.read("audit").await["intact"], true);
}
