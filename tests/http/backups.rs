//! `backup` and `restore`.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tempfile::TempDir;

use crate::support::commands::{fails_in_one_line, succeeds};
use crate::support::{App, Client, Database, FLEET, Match, PASSWORD, Process, eventually};

/// Taken by the first release. It is never taken again: every later release must restore it as it is.
const FIRST_RELEASE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/backup-0.1.0.txt");

fn file_in(folder: &TempDir, name: &str) -> String {
    folder.path().join(name).to_str().unwrap().to_owned()
}

/// Every table that Postgres knows of, so that one which the backup leaves out shows.
async fn contents(database: &Database) -> BTreeMap<String, Vec<String>> {
    let mut contents = BTreeMap::new();
    let tables = "SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename NOT LIKE '%diesel%'";
    for table in database.rows(tables).await {
        let name = table["tablename"].as_str().unwrap();
        let select = match name {
            "rating_bands" => {
                "SELECT board, band, bot, sum(players) FROM rating_bands GROUP BY 1, 2, 3 HAVING sum(players) <> 0"
                    .to_owned()
            }
            _ => format!("SELECT * FROM {name}"),
        };
        let rows = database.rows(&select).await;
        let mut rows: Vec<String> = rows.iter().map(Value::to_string).collect();
        rows.sort();
        contents.insert(name.to_owned(), rows);
    }
    contents
}

async fn play_rated(players: &[Client; 2]) -> Match {
    let game = Match::join(players.clone(), json!({"kind": "battleship", "rated": true})).await;
    game.place_fleets().await;
    game.post(1, "resign", json!({})).await.ok();
    game
}

/// With the checksum put right, as the release that wrote it would have.
fn rewritten(backup: &str, old: &str, new: &str) -> String {
    assert!(backup.contains(old), "{old}");
    let body = backup[..backup.rfind("sha256 ").unwrap()].replacen(old, new, 1);
    format!("{body}sha256 {}\n", hex::encode(Sha256::digest(&body)))
}

#[tokio::test]
async fn after_a_restore_everything_goes_on_as_it_was() {
    let (app, folder) = (App::start().await, tempfile::tempdir().unwrap());
    let (url, file) = (app.database.url(), file_in(&folder, "backup"));
    let on = ["--database-url", url.as_str()];
    let running = app.joined(json!({"kind": "battleship", "first_move": "creator"})).await;
    running.place_fleets().await;
    let finished = play_rated(&running.players).await;
    let alice = &running.players[0];
    alice.post("/v1/groups", json!({"name": "\\. \\N «клас»"})).await.created();
    let (board, log) = (alice.get("/v1/leaderboards/battleship").await.ok(), finished.read("log").await);
    let view = running.view(0).await;

    let database = app.stop().await;
    succeeds(&on, &["backup", &file]);
    let saved = contents(&database).await;
    database.wipe().await;
    database.shard_if_asked().await;
    // A server that was tried out on the new database is in the way only while it runs.
    let trial = Process::serve(&on);
    fails_in_one_line(&on, &["restore", &file], "a server is running");
    drop(trial);
    succeeds(&on, &["restore", &file]);

    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o600);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    let header: Value = serde_json::from_str(fs::read_to_string(&file).unwrap().lines().nth(1).unwrap()).unwrap();
    // Triggers fill that one again, which the comparison below shows.
    for table in saved.keys().filter(|table| *table != "rating_bands") {
        assert!(header["tables"].as_array().unwrap().iter().any(|own| own["name"] == **table), "{table} is left out");
    }
    assert_eq!(contents(&database).await, saved);

    let app = App::start_on(database, &[]).await;
    let running = Match { id: running.id, players: running.players.map(|player| player.at(&app.url)) };
    let alice = &running.players[0];
    alice.post("/v1/sessions/refresh", json!({"refresh_token": alice.session["refresh_token"]})).await.ok();
    assert_eq!(alice.get("/v1/leaderboards/battleship").await.ok(), board);
    let audit = alice.post("/v1/audits", json!({"log": log})).await.ok();
    assert_eq!((&audit["intact"], &audit["signature"]), (&json!(true), &json!("valid")));
    assert_eq!(alice.get(&finished.path("log")).await.ok(), log);
    assert!(running.view(0).await["deadline"].as_str() > view["deadline"].as_str());
    assert_eq!(running.shoot(0, "В6").await.ok()["answer"], "sunk");
    // The ledger counts on from where it was.
    play_rated(&running.players).await;
    assert_eq!(alice.get("/v1/leaderboards/battleship").await.ok()["items"][0]["games"], 2);

    fails_in_one_line(&on, &["restore", &file], "has accounts or games");
    assert_eq!(alice.get("/v1/leaderboards/battleship").await.ok()["items"][0]["games"], 2);
}

#[tokio::test]
async fn a_backup_of_a_busy_private_postgres_is_of_one_moment() {
    let folder = tempfile::tempdir().unwrap();
    let [old, new, file] = ["old", "new", "backup"].map(|name| file_in(&folder, name));
    let server = Process::serve(&["--data-dir", &old]);
    let alice = server.anonymous().register(json!({"username": "alice", "password": PASSWORD})).await;
    let begin = async || {
        let game = alice.post("/v1/games", json!({"kind": "battleship", "house": "easy"})).await.created();
        alice.put(&format!("/v1/games/{}/fleet", game["id"].as_str().unwrap()), json!({"grid": FLEET})).await.ok();
    };
    begin().await;

    let target = file.clone();
    let saving = tokio::task::spawn_blocking(move || succeeds(&["--data-dir", &old], &["backup", &target]));
    while !saving.is_finished() {
        begin().await;
    }
    saving.await.unwrap();
    drop(server);
    succeeds(&["--data-dir", &new], &["restore", &file]);

    let server = Process::serve(&["--data-dir", &new]);
    let alice = alice.at(&server.url);
    let games = alice.get("/v1/me/games").await.ok()["items"].as_array().unwrap().clone();
    assert!(!games.is_empty());
    // The newest are those that a backup of several moments would have torn.
    for game in games.iter().take(10) {
        let audit = alice.get(&format!("/v1/games/{}/audit", game["id"].as_str().unwrap())).await.ok();
        assert_eq!((&audit["intact"], &audit["signature"]), (&json!(true), &json!("valid")));
    }
}

#[tokio::test]
async fn a_bad_file_is_refused_in_one_line_and_changes_nothing() {
    let (database, folder) = (App::start().await.stop().await, tempfile::tempdir().unwrap());
    let (url, file) = (database.url(), file_in(&folder, "backup"));
    let (on, before) = (["--database-url", url.as_str()], contents(&database).await);
    let good = fs::read_to_string(FIRST_RELEASE).unwrap();
    let without_checksum = &good[..good.rfind("sha256 ").unwrap()];

    fails_in_one_line(&on, &["restore", &file], "cannot read");
    for (text, cause) in [
        (String::new(), "is not a backup"),
        ("{}\n".to_owned(), "is not a backup"),
        (good[..100].to_owned(), "cut short or damaged"),
        (good[..good.floor_char_boundary(good.len() / 2)].to_owned(), "cut short or damaged"),
        (without_checksum.to_owned(), "cut short or damaged"),
        (good.replacen("alice", "alicf", 1), "cut short or damaged"),
        (good.repeat(2), "cut short or damaged"),
        (rewritten(&good, "backup 1\n", "backup 2\n"), "newer release"),
        (rewritten(&good, "\"],\"tables\"", "\",\"29991231000000\"],\"tables\""), "newer release"),
        // Postgres objects only when most tables have been loaded.
        (rewritten(&good, "\"volatility\",", ""), "the database failed"),
    ] {
        fs::write(&file, text).unwrap();
        fails_in_one_line(&on, &["restore", &file], cause);
    }
    assert_eq!(contents(&database).await, before);

    fails_in_one_line(&on, &["backup", &file_in(&folder, "no/such/folder")], "cannot write");
    fails_in_one_line(&on, &["backup", folder.path().to_str().unwrap()], "not a plain file");
    database.wipe().await;
    for command in [&["backup", &file][..], &["keys", "rotate"], &["account", "suspend", "alice"]] {
        fails_in_one_line(&on, command, "no server has used this database");
    }
}

#[tokio::test]
async fn a_backup_does_not_migrate_and_its_restore_does() {
    let (app, folder) = (App::start().await, tempfile::tempdir().unwrap());
    let alice = app.player("alice").await;
    let database = app.stop().await;
    let (url, file) = (database.url(), file_in(&folder, "backup"));
    let (on, current) = (["--database-url", url.as_str()], contents(&database).await);
    let migrations = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/migrations")).unwrap();
    let last = migrations.map(|entry| entry.unwrap().path()).max().unwrap();
    let forget =
        "DELETE FROM __diesel_schema_migrations WHERE version = (SELECT max(version) FROM __diesel_schema_migrations)";
    let down = fs::read_to_string(last.join("down.sql")).unwrap();
    database.execute(&format!("SET citus.multi_shard_modify_mode = sequential; {down}{forget}")).await.unwrap();
    let older = contents(&database).await;

    succeeds(&on, &["backup", &file]);
    assert_eq!(contents(&database).await, older);
    // Any other command migrates it, also where it is sharded.
    succeeds(&on, &["ratings", "rebuild"]);
    let versions = "SELECT version FROM __diesel_schema_migrations";
    let migrated = database.rows(versions).await.len();
    database.wipe().await;
    succeeds(&on, &["restore", &file]);
    assert_eq!(database.rows(versions).await.len(), migrated);

    // The older database had no archive, so it gets a new one.
    let without_archive = |mut contents: BTreeMap<_, _>| contents.remove("archive").map(|_| contents).unwrap();
    assert_eq!(without_archive(contents(&database).await), without_archive(current));
    let app = App::start_on(database, &[]).await;
    alice.at(&app.url).get("/v1/me/groups").await.ok();
}

#[tokio::test]
async fn the_first_release_s_backup_is_restored() {
    let database = Database::create().await;
    succeeds(&["--database-url", &database.url()], &["restore", FIRST_RELEASE]);

    let app = App::start_on(database, &[]).await;
    let session = app.anonymous().post("/v1/sessions", json!({"username": "alice", "password": PASSWORD})).await;
    let alice = app.anonymous().with_token(&session.created()["access_token"]);
    let games = alice.get("/v1/games").await.ok()["items"].as_array().unwrap().clone();
    assert_eq!(games.len(), 4);
    let path = |game: &Value, route: &str| format!("/v1/games/{}/{route}", game["id"].as_str().unwrap());
    for game in &games {
        let audit = alice.get(&path(game, "audit")).await.ok();
        assert_eq!((&audit["intact"], &audit["signature"]), (&json!(true), &json!("valid")), "{audit}");
    }
    // Her turn had a minute left, however long ago that was.
    let running = games.iter().find(|game| game["status"] == "playing").unwrap();
    assert_eq!(alice.post(&path(running, "shots"), json!({"cell": "В6"})).await.ok()["answer"], "sunk");
    let leader = async || alice.get("/v1/leaderboards/battleship").await.ok()["items"].get(0).cloned();
    let leader = eventually("the board", leader).await;
    assert_eq!((&leader["username"], leader["rating"].as_f64().map(f64::round)), (&json!("alice"), Some(1662.0)));
}
