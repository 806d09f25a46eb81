//! Games that release 0.1.0 left in each phase are finished under its rules.

use serde_json::{Value, json};

use crate::support::commands::succeeds;
use crate::support::league::{list, pick};
use crate::support::paper::{SALT, findings, stage};
use crate::support::{App, Client, Database, FLEET, Match, PASSWORD, eventually};

/// Alice sits in seat 0 of each game, and bob in seat 1. The test names the games in the order of their creation.
const BACKUP: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/backup-0.1.0-every-phase.txt");

async fn upgraded() -> (App, [Client; 2], Vec<Match>) {
    let database = Database::create().await;
    succeeds(&["--database-url", &database.url()], &["restore", BACKUP]);
    let app = App::start_on(database, &["--rate-limits", "off"]).await;
    let sign_in = async |name| {
        let session = app.anonymous().post("/v1/sessions", json!({"username": name, "password": PASSWORD})).await;
        app.anonymous().with_token(&session.created()["access_token"])
    };
    let players = [sign_in("alice").await, sign_in("bob").await];
    let newest_first = players[0].items("/v1/games").await;
    let games =
        list(&newest_first).iter().rev().map(|game| Match::of(&game["id"], [&players[0], &players[1]])).collect();
    (app, players, games)
}

async fn act(game: &Match, seat: usize, route: &str, body: Value) -> String {
    stage(&game.post(seat, route, body).await.ok())
}

#[tokio::test]
async fn a_game_of_version_1_in_each_phase_is_played_to_its_end() {
    let (_app, [alice, _], games) = upgraded().await;
    let [open, setup, playing, answering, claiming, revealing, tracking, peeking, paired, ..] = &games[..] else {
        panic!("the backup has {} games", games.len())
    };
    let inspect = json!({"type": "violation"});

    // Its creator guesses, and has only `move_seconds` for it. The word is one that only lexicon 2 knows.
    open.post(1, "join", json!({})).await.ok();
    open.put(1, "word", json!({"word": "стоматология"})).await.refused(422, "illegal_word");
    let begun = open.put(1, "word", json!({"word": "кот"})).await.ok();
    let deadline: chrono::DateTime<chrono::Utc> = begun["deadline"].as_str().unwrap().parse().unwrap();
    assert!((deadline - chrono::Utc::now()).num_seconds() <= 3600);
    open.post(0, "guesses", json!({"letter": "о"})).await.ok();

    // A grid that is handed to the server is read as the check reads it today.
    setup.put(1, "fleet", json!({"grid": FLEET.replace('#', "O").replace('.', "~")})).await.ok();
    setup.sink_fleet(1).await;
    playing.sink_fleet(0).await;

    // Bob has sealed a fleet of O on ~, which version 1 reads as an empty field.
    act(answering, 1, "answers", json!({"cell": "К10", "answer": "miss"})).await;
    act(answering, 0, "resign", json!({})).await;
    act(answering, 0, "claims", inspect.clone()).await;
    act(answering, 1, "reveal", json!({"sheet": FLEET.replace('#', "O").replace('.', "~"), "salt": SALT})).await;
    act(answering, 1, "accept", json!({})).await;

    // Alice has sealed nonsense, and bob has missed a turn, which version 1 does not withdraw.
    act(claiming, 1, "claims", inspect).await;
    act(claiming, 0, "reveal", json!({"sheet": "123", "salt": SALT})).await;

    act(revealing, 0, "reveal", json!({"sheet": "стоматология", "salt": SALT})).await;
    tracking.put(0, "tracking", json!({"hits": ["А1"]})).await.ok();
    tracking.put(1, "tracking", json!({})).await.ok();
    act(peeking, 1, "admit", json!({})).await;

    let group = paired.view(0).await["group"].take();
    alice.delete(&format!("/v1/groups/{}/members/alice", group.as_str().unwrap())).await.expect(204);

    let ends = [
        ("win 0 word_guessed", vec![]),
        ("win 1 fleet_sunk", vec![]),
        ("win 0 fleet_sunk", vec![]),
        ("win 0 violation", vec!["1 wrong_fleet"]),
        ("void violation", vec!["0 unreadable_sheet", "1 missed_turn"]),
        ("win 1 violation", vec!["0 illegal_word"]),
        ("win 1 cross_check", vec!["0 ships_touch", "1 ships_touch"]),
        ("win 0 violation", vec!["1 peeking"]),
        ("win 1 resignation", vec![]),
    ];
    for (game, (end, found)) in games.iter().zip(ends) {
        let (log, audit) = (game.read("log").await, game.read("audit").await);
        assert_eq!(stage(&game.view(0).await), format!("finished, {end}"));
        assert_eq!(pick(&audit, &["faults", "signature"]), json!([[], "valid"]), "{end}");
        let seat_and_code = |finding: &String| finding.split(' ').take(2).collect::<Vec<_>>().join(" ");
        assert_eq!(findings(&audit).iter().map(seat_and_code).collect::<Vec<_>>(), found);
        assert_eq!(log["events"][0]["rules_version"], 1);
        assert!(!log["events"].to_string().contains("forfeit"));
    }
    let rematch =
        Match { id: open.post(0, "rematch", json!({})).await.ok()["id"].as_str().unwrap().into(), ..open.clone() };
    assert_eq!(pick(&rematch.read("log").await["events"][0], &["rules_version", "lexicon_version"]), json!([2, 2]));
}

#[tokio::test]
async fn games_that_ended_before_the_upgrade_count_in_fair_play() {
    let (app, [reader, _], _) = upgraded().await;
    eventually("the recount", async || app.database.rows("SELECT * FROM stale_marks").await.is_empty().then_some(()))
        .await;

    // Alice set a plural that nobody inspected. Bob aborted one game, and lost another on time.
    let record =
        async |name: &str| pick(&reader.get(&format!("/v1/players/{name}")).await.ok(), &["fair_play", "violations"]);
    assert_eq!(record("alice").await, json!([{"proven": 1, "timeouts": 0, "aborts": 0}, 0]));
    assert_eq!(record("bob").await, json!([{"proven": 0, "timeouts": 1, "aborts": 1}, 1]));
}
