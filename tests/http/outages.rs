//! The database goes away, or cannot store moves, and comes back.

use std::time::Duration;

use chrono::{DateTime, TimeDelta};
use diesel_async::SimpleAsyncConnection;
use futures_util::future::join_all;
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use serde_json::{Value, json};

use crate::support::outage::{FILL_DISK, FREE_DISK, Line, OwnPostgres, Relay};
use crate::support::setups::{pair, sea_battle};
use crate::support::{App, Database, Match, PASSWORD, Process, Stream, eventually};

const AWAY_MS: i64 = 1000;

async fn start_game(server: &Process) -> Match {
    let body = json!({"kind": "battleship", "first_move": "creator", "move_seconds": 600});
    let game = Match::join([server.player("alice").await, server.player("bob").await], body).await;
    game.place_fleets().await;
    game
}

fn deadline_ms(game: &Value) -> i64 {
    millis(&game["deadline"])
}

fn millis(time: &Value) -> i64 {
    DateTime::parse_from_rfc3339(time.as_str().unwrap()).unwrap().timestamp_millis()
}

/// `set_away` takes the database away and brings it back. `deck` is one that has not been fired at.
async fn sit_out(game: &Match, deck: &str, mut set_away: impl AsyncFnMut(bool)) {
    let (alice, before) = (&game.players[0], game.view(0).await);
    let mut stream = Stream::open(&game.players[1], &game.path(&format!("events?after={}", before["seq"]))).await;

    set_away(true).await;
    let sign_in = json!({"username": "alice", "password": PASSWORD});
    // The first of these is under way when the server finds out.
    for reply in [
        game.shoot(0, deck).await,
        alice.get("/readyz").await,
        alice.get(&game.path("")).await,
        alice.get("/v1/games").await,
        alice.post("/v1/sessions", sign_in).await,
    ] {
        assert!(reply.header("retry-after").is_some_and(|seconds| seconds.parse::<u32>().is_ok()));
        reply.refused(503, "unavailable");
    }
    alice.get("/healthz").await.ok();
    let is_reported = async || alice.get("/metrics").await.text().contains("referee_database_up 0").then_some(());
    eventually("the metric", is_reported).await;
    tokio::time::sleep(Duration::from_millis(AWAY_MS as u64)).await;
    set_away(false).await;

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
        sit_out(&game, deck, async |away| relay.set(if away { fault } else { Line::Open })).await;
    }
}

#[tokio::test]
async fn a_stopped_postgres_gives_503_and_costs_no_time() {
    let mut postgres = OwnPostgres::create();
    let server = Process::serve(&["--database-url", &postgres.url, "--log", "off"]);
    let game = start_game(&server).await;

    sit_out(&game, "А1", async |away| if away { postgres.stop() } else { postgres.start() }).await;
}

#[tokio::test]
async fn a_full_disk_or_a_locked_table_is_an_outage() {
    let database = Database::create().await;
    let server = Process::serve(&["--database-url", &database.url(), "--log", "off"]);
    let game = start_game(&server).await;

    let mut operator = database.target().connect().await.unwrap();
    for (begin, end, deck) in [(FILL_DISK, FREE_DISK, "А1"), ("BEGIN; LOCK events IN SHARE MODE", "COMMIT", "А2")] {
        sit_out(&game, deck, async |away| operator.batch_execute(if away { begin } else { end }).await.unwrap()).await;
    }
}

#[tokio::test]
async fn a_missing_synchronous_standby_is_an_outage_even_if_nobody_moves() {
    let postgres = OwnPostgres::create();
    let server = Process::serve(&["--database-url", &postgres.url, "--log", "off"]);
    let game = start_game(&server).await;
    let before = game.view(0).await;

    postgres.configure("synchronous_standby_names", "absent").await;
    eventually("the outage", async || (game.players[0].get("/readyz").await.status == 503).then_some(())).await;
    game.shoot(0, "А1").await.refused(503, "unavailable");
    postgres.configure("synchronous_standby_names", "").await;
    server.until_ready().await;

    assert!(deadline_ms(&game.view(0).await) - deadline_ms(&before) >= AWAY_MS);
    assert_eq!(game.shoot(0, "А1").await.ok()["repeated"], false);
}

#[tokio::test]
async fn a_frozen_commit_connection_is_given_up_and_its_time_given_back() {
    let postgres = OwnPostgres::create();
    let server = Process::serve(&["--database-url", &postgres.url, "--log", "off"]);
    let game = start_game(&server).await;
    let before = game.view(0).await;
    let committer =
        "SELECT pid FROM pg_stat_activity WHERE query LIKE 'SELECT append_to_games%' ORDER BY query_start DESC";
    let committer = Pid::from_raw(postgres.query(committer).await.unwrap().parse().unwrap());

    kill(committer, Signal::SIGSTOP).unwrap();
    let refused = game.shoot(0, "А1").await;
    server.until_ready().await;
    let (after, shot) = (game.view(0).await, game.shoot(0, "А2").await);
    kill(committer, Signal::SIGCONT).unwrap();

    refused.refused(503, "unavailable");
    assert!(deadline_ms(&after) - deadline_ms(&before) >= AWAY_MS);
    assert_eq!(shot.ok()["answer"], "hit");
    assert_eq!(game.read("audit").await["intact"], true);
}

#[tokio::test]
async fn a_slow_commit_is_not_charged_to_the_next_player() {
    let database = Database::create().await;
    let server = Process::serve(&["--database-url", &database.url(), "--log", "off"]);
    let game = start_game(&server).await;
    database.slow_down_shots(&game.id, 0.8).await;

    let after = game.shoot(0, "К10").await.ok()["game"].clone();

    let log = game.read("log").await;
    let shot = log["events"].as_array().unwrap().iter().find(|event| event["type"] == "shot").unwrap();
    assert!(deadline_ms(&after) - millis(&shot["at"]) >= 600_800, "{log}");
    assert_eq!(game.read("audit").await["intact"], true);
}

#[tokio::test]
async fn a_game_that_cannot_be_stored_harms_no_other_and_loses_no_time() {
    let app = App::start().await;
    let players = pair(&app).await;
    let games = join_all((0..12).map(|_| sea_battle(&players, json!({})))).await;
    let broken =
        Match::join(players.clone(), json!({"kind": "battleship", "first_move": "creator", "move_seconds": 300})).await;
    broken.place_fleets().await;
    let refuse = format!("ALTER TABLE events ADD CONSTRAINT refuse CHECK (game_id <> '{}') NOT VALID", broken.id);
    app.database.execute(&refuse).await.unwrap();

    for deck in ["А1", "А2", "А3"] {
        let (before, after) = games.split_at(6);
        let shoot = |games| join_all(<[Match]>::iter(games).map(|game| game.shoot(0, deck)));
        // The checked client accepts no 500.
        let failing = players[0].request("POST", &broken.path("shots")).body(json!({"cell": deck}).to_string());
        let (before, failed, after) = tokio::join!(shoot(before), failing.send(), shoot(after));
        assert_eq!(failed.unwrap().json::<Value>().await.unwrap()["code"], "internal");
        assert_eq!(before.iter().chain(&after).map(|reply| reply.status).collect::<Vec<_>>(), [200; 12]);
    }
    players[0].get("/readyz").await.ok();

    app.pass(400).await;
    app.database.execute("ALTER TABLE events DROP CONSTRAINT refuse").await.unwrap();
    assert_eq!(broken.shoot(0, "А1").await.ok()["answer"], "hit");
    assert_eq!(broken.read("audit").await["intact"], true);
}

#[tokio::test]
async fn a_game_that_cannot_be_created_harms_no_other_and_leaves_nothing() {
    let app = App::start().await;
    let players = pair(&app).await;
    let games = join_all((0..6).map(|_| sea_battle(&players, json!({})))).await;
    app.database.execute("ALTER TABLE games ADD CONSTRAINT refuse CHECK (kind <> 'hangman')").await.unwrap();

    for deck in ["А1", "А2", "А3"] {
        let moves = join_all(games.iter().map(|game| game.shoot(0, deck)));
        let failing = players[0].request("POST", "/v1/games").body(json!({"kind": "hangman"}).to_string());
        let creations = join_all((0..3).map(|_| players[0].post("/v1/games", json!({"kind": "battleship"}))));
        let (moves, failed, creations) = tokio::join!(moves, failing.send(), creations);
        assert_eq!(failed.unwrap().json::<Value>().await.unwrap()["code"], "internal");
        assert_eq!(moves.iter().map(|reply| reply.status).collect::<Vec<_>>(), [200; 6]);
        assert_eq!(creations.iter().map(|reply| reply.status).collect::<Vec<_>>(), [201; 3]);
    }

    assert_eq!(app.database.rows("SELECT id FROM games").await.len(), 6 + 9);
    assert_eq!(app.database.rows("SELECT DISTINCT game_id FROM events").await.len(), 6 + 9);
}

#[tokio::test]
async fn a_clock_that_was_ahead_leaves_no_trace_in_new_games_or_outages() {
    let app = App::start().await;
    let (clock, alice) = (app.database.clock(), app.player("alice").await);
    let later_than =
        async |time: &str| app.database.rows(&format!("SELECT * FROM outages WHERE ended_at > {time}")).await;

    clock.advance(TimeDelta::days(1));
    eventually("the false outage", async || later_than("now() + interval '1 hour'").await.pop()).await;
    app.player("early").await.post("/v1/games", json!({"kind": "battleship"})).await.created();
    clock.advance(TimeDelta::days(-1));

    let body = json!({"kind": "battleship", "first_move": "creator", "move_seconds": 300});
    let game = Match::join([alice, app.player("bob").await], body).await;
    game.place_fleets().await;
    let (view, now) = (game.view(0).await, DateTime::from(clock.now()).timestamp_millis());
    assert!(millis(&view["created_at"]) <= now && deadline_ms(&view) <= now + 360_000, "{view}");
    assert_eq!(later_than("now()").await, Vec::<Value>::new());
    assert_eq!(game.abandon(&app).await["status"], "finished");
}
