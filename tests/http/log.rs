//! The log, checked with nothing but its published format.

use std::path::Path;

use futures_util::future::join_all;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::support::jwt::verified_claims;
use crate::support::setups::{assert_has, each, open_game, pair, sea_battle};
use crate::support::{App, Database, FLEET, decks};

fn sha256(text: &str) -> String {
    hex::encode(Sha256::digest(text))
}

fn canonical(event: &Value) -> String {
    serde_json_canonicalizer::to_string(event).unwrap()
}

fn rechained(mut log: Value) -> Value {
    let mut previous = log["game_id"].as_str().unwrap().to_owned();
    for event in log["events"].as_array_mut().unwrap() {
        event.as_object_mut().unwrap().remove("hash");
        previous = sha256(&(previous + &canonical(event)));
        event["hash"] = previous.clone().into();
    }
    log
}

fn first<'a>(log: &'a Value, kind: &str, seat: Option<usize>) -> &'a Value {
    let is_it = |event: &&Value| event["type"] == kind && seat.is_none_or(|seat| event["seat"] == seat);
    log["events"].as_array().unwrap().iter().find(is_it).unwrap()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

#[tokio::test]
async fn the_chain_the_seals_and_the_receipt_can_be_recomputed() {
    let app = App::start().await;
    let game = app.joined(json!({"kind": "battleship"})).await;
    game.place_fleets().await;
    let early = game.read("log").await;
    assert_eq!(early["sheets"], json!([]));
    assert_eq!(verified_claims(&app.anonymous(), &early["receipt"]).await["final"], false);
    game.sink_fleet(0).await;

    let log = game.read("log").await;

    assert_has(&log, json!({"format": 1, "game_id": game.id}));
    assert_eq!(rechained(log.clone()), log);
    let events = log["events"].as_array().unwrap();
    assert!(events.starts_with(early["events"].as_array().unwrap()));
    assert_eq!(each(&log["events"], "seq"), (1..=events.len()).collect::<Value>());
    assert!(events.is_sorted_by_key(|event| text(&event["at"]).to_owned()));
    assert!(events.iter().all(|event| text(&event["at"]).len() == "2000-01-01T00:00:00.000Z".len()));
    for seat in [0, 1] {
        let salt = text(&first(&log, "opened", Some(seat))["salt"]);
        let seal = sha256(&format!("{}:{seat}:{salt}:{FLEET}", game.id));
        assert_has(first(&log, "sealed", Some(seat)), json!({"seal": seal, "held": true}));
        assert!(salt.len() >= 32 && !early.to_string().contains(salt));
    }
    let last = events.last().unwrap();
    assert_eq!(last["type"], "finished");
    assert_has(&game.view(0).await, json!({"seq": last["seq"], "hash": last["hash"], "result": last["result"]}));
    let head = json!({"game_id": game.id, "seq": last["seq"], "hash": last["hash"], "final": true, "exp": null});
    for receipt in [&log["receipt"], &game.read("receipt").await["receipt"]] {
        assert_has(&verified_claims(&app.anonymous(), receipt).await, head.clone());
    }
    assert_eq!(game.players[1].get(&game.path("log")).await.ok(), log);
}

#[tokio::test]
async fn the_lot_can_be_recomputed_for_the_first_move_and_for_the_setter() {
    let app = App::start().await;
    let players = pair(&app).await;
    let bodies = [json!({"kind": "battleship"}), json!({"kind": "hangman", "hangman": {"setter": "lot"}})];
    for (body, nonce) in bodies.iter().flat_map(|body| ["", "0", "5EED", "5eed"].map(|nonce| (body, nonce))) {
        let game = open_game(&players, body.clone()).await;
        game.post(1, "join", if nonce.is_empty() { json!({}) } else { json!({"nonce": nonce}) }).await.ok();
        if body["kind"] == "battleship" {
            assert!(!game.event_types().await.contains(&"lot_drawn".to_owned()));
            game.place_fleets().await;
        }

        let log = game.read("log").await;

        let secret = text(&first(&log, "lot_drawn", None)["secret"]);
        assert_eq!(log["events"][0]["lot_seal"], sha256(secret));
        let seat = Sha256::digest(format!("{}:{secret}:{nonce}", game.id))[31] & 1;
        assert_eq!(first(&log, "lot_drawn", None)["seat"], seat);
        assert_eq!(each(&game.view(0).await["awaiting"], "seat"), json!([seat]));
    }
}

#[tokio::test]
async fn the_database_refuses_to_change_or_remove_an_event() {
    let app = App::start().await;
    let game = app.joined(json!({"kind": "hangman"})).await;
    let log = game.read("log").await;
    for statement in ["UPDATE events SET body = '{}'", "DELETE FROM events WHERE seq = 2", "TRUNCATE events"] {
        let refusal = app.database.execute(statement).await.unwrap_err();
        assert!(refusal.to_string().contains("append-only"), "{refusal}");
    }
    assert_eq!(game.read("log").await, log);
}

/// What someone who owns the database can do.
async fn rewrite(database: &Database, log: &Value) {
    database.allow_tampering().await;
    let mut sql = String::new();
    for event in log["events"].as_array().unwrap() {
        let (body, id, seq) = (canonical(event), text(&log["game_id"]), &event["seq"]);
        sql += &format!("UPDATE events SET body = '{body}' WHERE game_id = '{id}' AND seq = {seq};");
    }
    database.execute(&sql).await.unwrap();
}

#[tokio::test]
async fn the_audit_catches_a_wrong_answer_and_a_wrong_result_in_a_sound_chain() {
    let app = App::start().await;
    let players = pair(&app).await;
    // The miss is moved onto a deck, and the win is given to the loser.
    for (kind, field, forged) in [("shot", "/cell", json!("А1")), ("finished", "/result/winner", json!(0))] {
        let game = sea_battle(&players, json!({})).await;
        game.sink_fleet(1).await;
        let mut log = game.read("log").await;
        let honest = app.anonymous().post("/v1/audits", json!({"log": log})).await.ok();
        assert_has(&honest, json!({"intact": true, "final": true, "faults": [], "findings": []}));
        assert_eq!(honest, game.read("audit").await);
        let seq = first(&log, kind, None)["seq"].as_u64().unwrap();
        *log.pointer_mut(&format!("/events/{}{field}", seq - 1)).unwrap() = forged;
        let mut log = rechained(log);
        log.as_object_mut().unwrap().remove("receipt");
        rewrite(&app.database, &log).await;
        let restarted = app.another().await;

        let uploaded = app.anonymous().post("/v1/audits", json!({"log": log})).await.ok();
        let stored = restarted.anonymous().get(&game.path("audit")).await.ok();

        for (audit, signature) in [(uploaded, "unchecked"), (stored, "valid")] {
            assert_has(&audit, json!({"intact": false, "signature": signature}));
            assert_eq!(each(&audit["faults"], "seq"), json!([seq]), "{audit}");
        }
        restarted.stop().await;
    }
}

#[tokio::test]
async fn a_move_is_one_statement_in_the_log_of_postgres() {
    let database = Database::create_private().await;
    let about =
        &database.rows("SELECT current_database() AS name, current_setting('data_directory') AS folder").await[0];
    database.execute(&format!("ALTER DATABASE {} SET log_statement = 'all'", text(&about["name"]))).await.unwrap();
    let app = App::start_on(database, &[]).await;
    let game = sea_battle(&pair(&app).await, json!({})).await;
    let files =
        ["../../postgres.log.old", "../../postgres.log"].map(|name| Path::new(text(&about["folder"])).join(name));
    // The heartbeat and the sweep run meanwhile, and name neither the game nor a player.
    let statements = || {
        let ids = [game.id.as_str(), game.players[0].id(), game.players[1].id()];
        let is_ours = |line: &&str| line.contains("arameters: $1") && ids.iter().any(|id| line.contains(id));
        let logged = files.each_ref().map(|file| std::fs::read(file).unwrap_or_default()).concat();
        String::from_utf8_lossy(&logged).lines().filter(is_ours).count()
    };
    let before = statements();

    for cell in &decks(FLEET)[..10] {
        game.shoot(0, cell).await.ok();
    }

    assert_eq!(statements() - before, 10);
}

#[tokio::test]
async fn moves_that_arrive_during_a_slow_commit_share_the_next_and_each_is_stored_once() {
    let app = App::start_on(Database::create_private().await, &["--rate-limits", "off"]).await;
    let players = pair(&app).await;
    let games = join_all((0..40).map(|_| sea_battle(&players, json!({})))).await;
    let slow_disk = "
        CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN PERFORM pg_sleep(0.3); RETURN NULL; END $$;
        CREATE TRIGGER dawdle AFTER INSERT ON events FOR EACH STATEMENT EXECUTE FUNCTION dawdle()";
    app.database.execute(slow_disk).await.unwrap();

    let twice = join_all(games.iter().chain(&games).map(|game| game.shoot(0, "В6"))).await;

    let repeats = twice.into_iter().map(|reply| reply.ok()).filter(|shot| shot["repeated"] == true).count();
    let shots =
        r#"SELECT count(*) AS shots, count(DISTINCT xmin::text) AS commits FROM events WHERE body LIKE '%"shot"%'"#;
    let stored = app.database.rows(shots).await.remove(0);
    assert_eq!((repeats, stored["shots"].as_u64()), (40, Some(40)));
    assert!(stored["commits"].as_u64().unwrap() <= 20, "{stored}");
}
