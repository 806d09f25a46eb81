//! Game clocks, and giving the opponent time.

use chrono::{DateTime, TimeDelta};
use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::support::league::{Group, battleship, list, rated, text, with};
use crate::support::setups::{assert_has, pair};
use crate::support::{App, Match, eventually};

/// What a test's own requests may take of a clock.
const SLACK_MS: i64 = 20_000;

fn timed(seconds: u32, increment: u32) -> Value {
    json!({"kind": "battleship", "first_move": "creator", "clock": {"seconds": seconds, "increment": increment}})
}

async fn in_play(app: &App, body: Value) -> Match {
    let game = app.joined(body).await;
    game.place_fleets().await;
    game
}

fn remaining(game: &Value, seat: usize) -> i64 {
    game["clock"]["remaining_ms"][seat].as_i64().unwrap()
}

#[track_caller]
fn assert_shows(game: &Value, seat: usize, seconds: i64) {
    assert!((seconds * 1000 - remaining(game, seat)).abs() < SLACK_MS, "{}", game["clock"]);
}

fn deadline_ms(game: &Value) -> i64 {
    DateTime::parse_from_rfc3339(text(&game["deadline"])).unwrap().timestamp_millis()
}

async fn gifts(game: &Match) -> Vec<Value> {
    list(&game.read("log").await["events"]).iter().filter(|event| event["type"] == "time_given").cloned().collect()
}

#[tokio::test]
async fn a_clock_runs_only_in_play_and_running_out_is_a_missed_turn() {
    let app = App::start().await;
    let game = app.joined(timed(300, 40)).await;
    app.pass(400).await;
    assert_eq!(
        game.view(0).await["clock"],
        json!({"seconds": 300, "increment": 40, "remaining_ms": [300_000, 300_000]})
    );
    game.place_fleets().await;

    app.pass(100).await;
    assert_shows(&game.view(1).await, 0, 200);
    let hit = game.shoot(0, "А1").await.ok()["game"].clone();
    assert_shows(&hit, 0, 240);
    assert_eq!(remaining(&hit, 1), 300_000, "the referee's answer neither costs nor earns");
    assert_shows(&game.players[0].items("/v1/games").await[0], 0, 240);
    app.pass(241).await;

    let ended = game.until_status("finished").await;
    assert_eq!(ended["result"], json!({"outcome": "win", "winner": 1, "reason": "missed_turn"}));
    assert_eq!(ended["clock"]["remaining_ms"], json!([0, 300_000]));
    assert_eq!(game.read("audit").await["intact"], true);
    assert_eq!(game.post(0, "rematch", json!({})).await.ok()["clock"]["remaining_ms"], json!([300_000, 300_000]));
}

#[tokio::test]
async fn an_outage_costs_no_time_on_the_clock() {
    let app = App::start().await;
    let mut game = in_play(&app, timed(300, 0)).await;
    app.pass(100).await;
    let database = app.stop().await;
    database.clock().advance(TimeDelta::seconds(900));

    let app = App::start_on(database, &[]).await;

    game.players = game.players.map(|player| player.at(&app.url));
    assert_shows(&game.shoot(0, "Б1").await.ok()["game"], 0, 200);
    assert_eq!(game.read("audit").await["intact"], true);
}

#[tokio::test]
async fn a_slow_commit_is_not_charged_to_a_player_who_fires_again() {
    let app = App::start_on(crate::support::Database::create_private().await, &["--rate-limits", "off"]).await;
    let game = in_play(&app, timed(300, 0)).await;
    app.database.slow_down_shots(&game.id, 0.3).await;
    let before = game.view(0).await;

    let after = game.shoot(0, "А1").await.ok()["game"].clone();

    assert!(deadline_ms(&after) - deadline_ms(&before) >= 300, "{before} {after}");
    assert_eq!(game.read("audit").await["intact"], true);
}

#[tokio::test]
async fn a_bad_clock_is_refused_by_name_and_creates_nothing() {
    let app = App::start().await;
    let alice = app.player("alice").await;
    for (body, cause) in [
        (timed(0, 0), "clock.seconds"),
        (timed(1_209_601, 0), "clock.seconds"),
        (timed(60, 86_401), "clock.increment"),
        (with(battleship(), json!({"clock": {"increment": 1}})), "seconds"),
        (with(battleship(), json!({"clock": {"seconds": 60, "increment": -1}})), "increment"),
        (with(battleship(), json!({"clock": {"seconds": 60, "delay": 1}})), "delay"),
        (with(rated(battleship()), json!({"clock": {"seconds": 59}})), "rated"),
    ] {
        for path in ["/v1/games", "/v1/seeks"] {
            let problem = alice.post(path, body.clone()).await.refused(422, "invalid_request");
            assert!(text(&problem["detail"]).contains(cause), "{problem}");
        }
    }
    assert_eq!(alice.items("/v1/games").await, json!([]));
    alice.post("/v1/games", with(rated(battleship()), json!({"clock": {"seconds": 60}}))).await.created();
}

#[tokio::test]
async fn seeks_match_on_the_clock() {
    let app = App::start().await;
    let [alice, bob] = pair(&app).await;
    let seek = |clock: Value| with(battleship(), json!({"clock": clock}));
    alice.post("/v1/seeks", seek(json!({"seconds": 90}))).await.created();
    for other in [battleship(), seek(json!({"seconds": 91})), seek(json!({"seconds": 90, "increment": 1}))] {
        assert_eq!(bob.post("/v1/seeks", other).await.created().get("game_id"), None);
    }

    let met = bob.post("/v1/seeks", seek(json!({"seconds": 90, "increment": 0}))).await.created();

    assert_has(&Match::of(&met["game_id"], [&alice, &bob]).view(0).await["clock"], json!({"seconds": 90}));
}

#[tokio::test]
async fn a_player_gives_the_opponent_up_to_a_day_during_play() {
    let app = App::start().await;
    let game = app.joined(timed(300, 5)).await;
    let give = async |seat, seconds: i64| game.post(seat, "extend", json!({"seconds": seconds})).await;
    give(1, 60).await.refused(409, "not_started");
    game.place_fleets().await;
    let before = game.view(0).await;

    let given = give(1, 600).await.ok();

    assert_shows(&given, 0, 900);
    assert!((600_000..600_000 + SLACK_MS).contains(&(deadline_ms(&given) - deadline_ms(&before))));
    assert_has(&gifts(&game).await[0], json!({"seat": 0, "seconds": 600}));
    let returned = give(0, 30).await.ok();
    assert_eq!((remaining(&returned, 1), &returned["deadline"]), (330_000, &given["deadline"]));
    for seconds in [-1, 0, 86_401] {
        give(1, seconds).await.refused(422, "invalid_request");
    }
    give(1, 85_801).await.refused(409, "not_allowed_now");
    give(1, 85_800).await.ok();
    app.player("carol").await.post(&game.path("extend"), json!({"seconds": 1})).await.refused(403, "forbidden");
    let page = app.anonymous().get(&format!("/games/{}", game.id)).await.text();
    for words in ["clock 5:00 + 5 s", "bob gives alice more time: 10:00.", "bob 5:30"] {
        assert!(page.contains(words), "{words} in {page}");
    }
    game.post(0, "resign", json!({})).await.ok();
    give(0, 1).await.refused(409, "game_over");
    assert_eq!(game.read("audit").await["intact"], true);
}

#[tokio::test]
async fn one_key_gives_time_once_across_instances() {
    let app = App::start().await;
    let (game, other) = (in_play(&app, battleship()).await, app.another().await);
    let path = game.path("extend");
    // The second round uses up the day, so that its repeats would be refused if they were new.
    for (round, seconds) in [400, 86_000].into_iter().enumerate() {
        let bob = game.players[1].with_header("idempotency-key", &format!("gift {round}"));
        let callers = [bob.clone(), bob.at(&other.url)];
        for reply in join_all((0..8).map(|index| callers[index % 2].post(&path, json!({"seconds": seconds})))).await {
            assert_eq!(reply.ok().get("clock"), None);
        }
        assert_eq!(gifts(&game).await.len(), round + 1);
        bob.post(&path, json!({"seconds": 1})).await.refused(422, "idempotency_mismatch");
    }
    let alice = game.players[0].clone();
    let keyed = |key: usize| alice.with_header("idempotency-key", &key.to_string());
    keyed(0).post(&path, json!({"seconds": 0})).await.refused(422, "invalid_request");
    join_all((0..6).map(async |key| keyed(key).post(&path, json!({"seconds": 1})).await.ok())).await;
    game.post(0, "resign", json!({})).await.ok();
    keyed(0).post(&path, json!({"seconds": 1})).await.ok();
    assert_eq!(gifts(&game).await.len(), 8);
}

#[tokio::test]
async fn a_tournament_takes_a_clock_but_no_gift_of_time() {
    let app = App::start().await;
    let (owner, players) = (app.player("owner").await, pair(&app).await);
    let group = Group::found(&owner, &players).await;
    let cup = |seconds: u32| {
        let game = with(battleship(), json!({"clock": {"seconds": seconds}}));
        json!({"name": "Cup", "game": game, "players": ["alice", "bob"]})
    };
    owner.post(&group.path("/tournaments"), cup(0)).await.refused(422, "invalid_request");
    owner.post(&group.path("/tournaments"), cup(300)).await.created();
    let listed = eventually("a game", async || owner.items("/v1/games").await.get(0).cloned()).await;
    let game = Match::of(&listed["id"], [&players[0], &players[1]]);
    game.place_fleets().await;

    game.post(0, "extend", json!({"seconds": 60})).await.refused(409, "not_allowed_now");

    assert_has(&game.view(0).await["clock"], json!({"seconds": 300, "increment": 0}));
}
