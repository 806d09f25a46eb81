//! The public archive: its entries, tiles, checkpoints and proofs.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use base64::prelude::{BASE64_STANDARD, Engine};
use futures_util::future::join_all;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::support::archive::{Run, aborted_game, cheated_game, export, mirror, rated_game, until_size};
use crate::support::commands::succeeds;
use crate::support::league::operated;
use crate::support::setups::{each, open_game, pair, sea_battle};
use crate::support::{App, Client, Database, Match, Process, eventually};

fn entry_of(game: &Value) -> Value {
    json!({"game_id": game["id"], "seq": game["seq"], "hash": game["hash"]})
}

/// The Merkle tree hash of RFC 6962.
fn root(leaves: &[Vec<u8>]) -> Vec<u8> {
    match leaves {
        [] => Sha256::digest([]).to_vec(),
        [leaf] => leaf.clone(),
        _ => {
            let (left, right) = leaves.split_at(leaves.len().next_power_of_two() / 2);
            Sha256::digest([vec![1], root(left), root(right)].concat()).to_vec()
        }
    }
}

/// All items of one level, with the check that the server has no more.
async fn read_level(reader: &Client, level: &str, items: usize) -> Vec<u8> {
    let path = |index: usize, width: usize| {
        format!(
            "/v1/archive/tile/{level}/{index:03}{}",
            if width < 256 { format!(".p/{width}") } else { String::new() }
        )
    };
    let mut bytes = Vec::new();
    for index in 0..items.div_ceil(256) {
        let tile = reader.get(&path(index, (items - index * 256).min(256))).await;
        assert_eq!(tile.header("cache-control"), Some("public, max-age=31536000, immutable"), "{level}/{index}");
        bytes.extend(tile.bytes);
    }
    let beyond = reader.get(&path(items / 256, items % 256 + 1)).await;
    assert_eq!(beyond.header("cache-control"), Some("no-store"));
    beyond.refused(404, "not_found");
    bytes
}

#[tokio::test]
async fn trees_of_each_size_are_as_the_specification_defines_them() {
    let app = App::start().await;
    let (reader, mut stored) = (app.anonymous(), 0);
    for size in [0, 1, 255, 256, 257, 70_000] {
        let numbers =
            format!("(SELECT n, md5(n::text)::uuid AS id FROM generate_series({stored}, {size} - 1) AS n) AS new");
        let games = format!(
            r#"INSERT INTO events SELECT id, 2, '{{"hash":"' || md5(id::text) || '"}}' FROM {numbers};
            INSERT INTO games (id, kind, setup, lot_secret, seq, status, created_at, ended_at)
            SELECT id, 'hangman', '', '', 2, 'aborted', now(), now() + n * interval '1 ms' FROM {numbers}"#
        );
        app.database.execute(&games).await.unwrap();
        until_size(&reader, size).await;
        stored = size;

        let (bundles, mut leaves) = (read_level(&reader, "entries", size).await, Vec::new());
        let mut rest = &bundles[..];
        while let [high, low, after @ ..] = rest {
            let entry;
            (entry, rest) = after.split_at(u16::from_be_bytes([*high, *low]).into());
            leaves.push(Sha256::digest([&[0], entry].concat()).to_vec());
        }
        assert_eq!(BTreeSet::from_iter(&leaves).len(), size);
        for level in 0..4 {
            let hashes: Vec<_> = leaves.chunks_exact(256_usize.pow(level)).map(root).collect();
            assert!(
                read_level(&reader, &level.to_string(), hashes.len()).await == hashes.concat(),
                "{level} of {size}"
            );
        }
        let (archive, checkpoint) = (reader.get("/v1/archive").await.ok(), reader.get("/v1/archive/checkpoint").await);
        let (origin, root) = (archive["origin"].as_str().unwrap(), BASE64_STANDARD.encode(root(&leaves)));
        assert!(
            checkpoint.text().starts_with(&format!("{origin}\n{size}\n{root}\n\n— {origin} ")),
            "{}",
            checkpoint.text()
        );
        assert_eq!(checkpoint.header("content-type"), Some("text/plain; charset=utf-8"));
    }
}

#[tokio::test]
async fn ended_games_and_redactions_are_entered_exported_and_proven() {
    let app = App::start().await;
    let (players, reader) = (pair(&app).await, app.anonymous());
    let late = open_game(&players, json!({"kind": "battleship"})).await;
    let cheated = cheated_game(&players).await;
    reader.get(&late.path("proof")).await.refused(409, "not_allowed_now");
    reader.get("/v1/games/00000000-0000-0000-0000-000000000000/proof").await.refused(404, "not_found");
    late.post(0, "abort", json!({})).await.ok();
    for _ in 0..2 {
        operated(&app.database, &["redact", &cheated.id, "--sheet", "1"]).await;
    }

    let line = async |index: usize, game: &Match| json!({"index": index, "entry": entry_of(&game.read("").await), "log": game.read("log").await});
    let redaction = json!({"index": 2, "entry": {"game_id": cheated.id, "redacted": 1}});
    let lines = [line(0, &cheated).await, line(1, &late).await, redaction];
    assert_eq!(export(&reader, "").await, lines);
    assert_eq!(export(&reader, "from=1&limit=1").await, lines[1..2]);
    for from in [3, u64::MAX] {
        assert!(export(&reader, &format!("from={from}&limit=10000")).await.is_empty());
    }
    let packed = reader.with_header("accept-encoding", "gzip").get("/v1/archive/logs.ndjson").await;
    assert_eq!(packed.header("content-encoding"), Some("gzip"));

    let keys: Vec<String> = serde_json::from_value(reader.get("/v1/archive").await.ok()["keys"].clone()).unwrap();
    let audit = paper_referee::audit(lines[1]["log"].to_string().as_bytes(), None).unwrap();
    let check = paper_referee::verify_proof(&reader.get(&late.path("proof")).await.bytes, &keys, Some(&audit)).unwrap();
    assert_eq!((check.valid, check.index, check.size), (true, 1, 3));
}

#[tokio::test]
async fn an_unopened_sheet_is_not_exported_and_bad_ranges_are_refused() {
    let app = App::start().await;
    let (game, reader) = (app.joined(json!({"kind": "hangman", "mode": "paper"})).await, app.anonymous());
    game.post(0, "abort", json!({})).await.ok();
    let unopened = format!("INSERT INTO sheets VALUES ('{}', 0, 'secret', '', false)", game.id);
    app.database.execute(&unopened).await.unwrap();
    until_size(&reader, 1).await;
    assert_eq!(export(&reader, "").await[0]["log"]["sheets"], json!([]));

    for query in ["from=-1", "from=1.5", "from=x", "from=18446744073709551616", "limit=0", "limit=10001", "to=3"] {
        reader.get(&format!("/v1/archive/logs.ndjson?{query}")).await.refused(422, "invalid_request");
    }
    for tile in
        ["0/0", "0/000.p/0", "0/000.p/01", "64/000.p/1", "255/000", "-1/000", "data/000.p/1", "entries/x999/x999/999"]
    {
        reader.get(&format!("/v1/archive/tile/{tile}")).await.refused(404, "not_found");
    }
    assert_eq!(reader.get("/v1/archive/tile/0/000.p%2F1").await.bytes.len(), 32);
}

#[tokio::test]
async fn games_from_before_the_upgrade_are_entered_in_order_with_their_redactions() {
    let database = Database::create().await;
    let backup = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/backup-0.1.0.txt");
    succeeds(&["--database-url", &database.url()], &["restore", backup]);
    let ended = database.rows("SELECT id, status FROM games WHERE ended_at IS NOT NULL ORDER BY ended_at").await;
    let redacted = &ended.iter().find(|game| game["status"] == "finished").unwrap()["id"];
    let as_it_was = format!("DELETE FROM sheets WHERE seat = 0 AND game_id = '{}'", redacted.as_str().unwrap());
    database.execute(&as_it_was).await.unwrap();

    let app = App::start_on(database, &["--origin", "games.example/v1/archive"]).await;

    let entries = async || Some(export(&app.anonymous(), "").await).filter(|lines| lines.len() > ended.len());
    let entries: Vec<Value> =
        eventually("the old games", entries).await.iter().map(|line| line["entry"].clone()).collect();
    let (redactions, games): (Vec<_>, Vec<_>) = entries.into_iter().partition(|entry| entry.get("redacted").is_some());
    assert_eq!(each(&json!(games[..ended.len()]), "game_id"), each(&json!(ended), "id"));
    assert_eq!(redactions, [json!({"game_id": redacted, "redacted": 0})]);
    mirror(&app.url, tempfile::tempdir().unwrap()).await.exits(0);

    let app = App::start_on(app.stop().await, &["--origin", "another"]).await;
    assert_eq!(app.anonymous().get("/v1/archive").await.ok()["origin"], "games.example/v1/archive");
    let refused = Run::of(&["--origin", "a+b"]).await;
    assert!(refused.code != 0 && refused.errors.contains("no plus"));
}

#[tokio::test]
async fn through_two_instances_that_are_killed_each_ended_game_is_entered_once() {
    let database = Database::create().await;
    database.shard_if_asked().await;
    let serve = async || {
        let url = database.url();
        tokio::task::spawn_blocking(move || Process::serve(&["--database-url", &url])).await.unwrap()
    };
    let mut instances = [serve().await, serve().await];
    let alice = instances[0].player("alice").await;
    let (urls, done) = (RefCell::new(instances.each_ref().map(|instance| instance.url.clone())), Cell::new(false));
    let play = async |which: usize| {
        while !done.get() {
            let player = alice.at(&urls.borrow()[which % 2].clone());
            let created = async {
                player.request("POST", "/v1/games").body(r#"{"kind": "hangman"}"#).send().await?.json::<Value>().await
            };
            match created.await.ok().as_ref().and_then(|game| game["id"].as_str()) {
                Some(id) => drop(player.request("POST", &format!("/v1/games/{id}/abort")).send().await),
                None => tokio::time::sleep(std::time::Duration::from_millis(20)).await,
            }
        }
    };
    let kill = async {
        for round in 0..8 {
            // Where it can, the kill lands while a batch holds the archive's lock.
            let is_locked = "SELECT FROM pg_locks WHERE relation = 'archive'::regclass AND mode = 'RowShareLock'";
            for _ in 0..60 {
                if !database.rows(is_locked).await.is_empty() {
                    break;
                }
            }
            instances[round % 2].kill();
            instances[round % 2] = serve().await;
            urls.borrow_mut()[round % 2].clone_from(&instances[round % 2].url);
        }
        done.set(true);
    };
    tokio::join!(join_all((0..4).map(play)), kill);

    let ended = database.rows("SELECT id FROM games WHERE ended_at IS NOT NULL").await;
    assert!(ended.len() > 20, "only {} games ended", ended.len());
    until_size(&instances[0].anonymous(), ended.len()).await;
    let summary = mirror(&instances[1].url, tempfile::tempdir().unwrap()).await.exits(0);
    assert_eq!(summary["games"], ended.len());
}

#[tokio::test]
async fn games_are_listed_by_their_end_and_by_violations() {
    let app = App::start().await;
    let (players, reader) = (pair(&app).await, app.anonymous());
    let late = sea_battle(&players, json!({})).await;
    let (cheated, honest) = (cheated_game(&players).await, rated_game(&players, 0).await);
    app.pass(1).await;
    let aborted = aborted_game(&players[0]).await;
    let last = json!({"kind": "battleship", "move_seconds": 300});
    let timed_out = Match::join(players.clone(), last).await;
    timed_out.place_fleets().await;
    assert_eq!(timed_out.abandon(&app).await["result"]["reason"], "missed_turn");
    late.post(0, "resign", json!({})).await.ok();

    let ids = async |query: &str| each(&reader.items(&format!("/v1/games?{query}")).await, "id");
    let since = format!("ended_since={}", aborted["ended_at"].as_str().unwrap());
    assert_eq!(ids(&since).await, json!([timed_out.id, aborted["id"], late.id]));
    assert_eq!(ids("violations=false&rated=true").await, json!([honest.id]));
    assert_eq!(ids("violations=true").await, json!([cheated.id]));
    assert_eq!(ids(&format!("violations=true&player=bob&{since}")).await, json!([]));
}
