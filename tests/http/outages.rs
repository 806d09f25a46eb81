//! The database goes away and comes back.

use std::time::Duration;

use chrono::DateTime;
use serde_json::{Value, json};

use crate::support::outage::{Line, OwnPostgres, Relay};
use crate::support::{Database, Match, PASSWORD, Process, Stream, eventually};

const AWAY_MS: i64 = 1000;

async fn start_game(server: &Process) -> Match {
    let register = async |name| server.anonymous().register(json!({"username": name, "password": PASSWORD})).await;
    let body = json!({"kind": "battleship", "first_move": "creator", "move_seconds": 600});
    let game = Match::join([register("alice").await, register("bob").await], body).await;
    game.place_fleets().await;
    game
}

fn deadline_ms(game: &Value) -> i64 {
    DateTime::parse_from_rfc3339(game["deadline"].as_str().unwrap()).unwrap().timestamp_millis()
}

/// `set_away` takes the database away and brings it back. `deck` is one that has not been fired at.
async fn sit_out(game: &Match, deck: &str, mut set_away: impl FnMut(bool)) {
    let (alice, before) = (&game.players[0], game.view(0).await);
    let mut stream = Stream::open(&game.players[1], &game.path(&format!("events?after={}", before["seq"]))).await;

    set_away(true);
    let sign_in = json!({"username": "alice", "password": PASSWORD});
    // The first of these is under way when the server finds out.
    for reply in [
        game.shoot(0, deck).await,
        alice.get(&game.path("")).await,
        alice.get("/v1/games").await,
        alice.post("/v1/sessions", sign_in).await,
        alice.get("/readyz").await,
    ] {
        assert!(reply.header("retry-after").is_some_and(|seconds| seconds.parse::<u32>().is_ok()));
        reply.refused(503, "unavailable");
    }
    alice.get("/healthz").await.ok();
    let is_reported = async || alice.get("/metrics").await.text().contains("referee_database_up 0").then_some(());
    eventually("the metric", is_reported).await;
    tokio::time::sleep(Duration::from_millis(AWAY_MS as u64)).await;
    set_away(false);

    eventually("readiness", async || (alice.get("/readyz").await.status == 200).then_some(())).await;
    let after = game.view(0).await;
    assert_eq!(after["awaiting"], before["awaiting"]);
    assert!(deadline_ms(&after) - deadline_ms(&before) >= AWAY_MS, "{before} {after}");
    let (_, event) = stream.next().await.unwrap();
    assert_eq!(event["type"], "deadline_extended");
    let shot = game.shoot(0, deck).await.ok();
    assert_eq!((&shot["answer"], &shot["repeated"]), (&json!("hit"), &json!(false)));
}

#[tokio::test]
async fn a_cut_or_silent_line_gives_503_and_costs_no_time() {
    let database = Database::create().await;
    let relay = Relay::to(&database.url());
    let server = Process::serve(&["--database-url", &relay.url, "--log", "off"]);
    let game = start_game(&server).await;

    for (fault, deck) in [(Line::Cut, "А1"), (Line::Silent, "А2")] {
        sit_out(&game, deck, |away| relay.set(if away { fault } else { Line::Open })).await;
    }
}

#[tokio::test]
async fn a_stopped_postgres_gives_503_and_costs_no_time() {
    let mut postgres = OwnPostgres::create();
    let server = Process::serve(&["--database-url", &postgres.url, "--log", "off"]);
    let game = start_game(&server).await;

    sit_out(&game, "А1", |away| if away { postgres.stop() } else { postgres.start() }).await;
}
