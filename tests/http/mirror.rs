//! `paper-referee mirror`, against an honest server and against an operator who cheats.

use std::fs;

use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

use crate::support::archive::{Run, aborted_game, cheated_game, mirror, rated_game, until_size};
use crate::support::league::operated;
use crate::support::setups::{assert_has, each, pair};
use crate::support::{App, Client, Match, PASSWORD};

/// Two rated games and a cheat's, in a mirror that found all well.
struct Mirrored {
    app: App,
    players: [Client; 2],
    games: [Match; 3],
    folder: TempDir,
}

impl Mirrored {
    async fn start() -> Self {
        let (app, folder) = (App::start().await, tempdir().unwrap());
        let players = pair(&app).await;
        assert_has(&mirror(&app.url, &folder).await.exits(0), json!({"entries": 0, "ratings": "agree"}));
        let games = [rated_game(&players, 0).await, rated_game(&players, 1).await, cheated_game(&players).await];
        until_size(&players[0], 3).await;
        let counts = json!({"games": 3, "rated_games": 2, "violations": 1, "faults": 0, "ratings": "agree"});
        assert_has(&mirror(&app.url, &folder).await.exits(0), counts);
        Self { app, players, games, folder }
    }

    async fn run(&self) -> Run {
        mirror(&self.app.url, &self.folder).await
    }

    /// Both this mirror and a new one find it. Returns the evidence of the first problem.
    async fn is_caught(&self, code: &str) -> Vec<String> {
        let fresh = tempdir().unwrap();
        let (old, new) = tokio::join!(self.run(), mirror(&self.app.url, &fresh));
        assert_eq!(new.exits(1)["problems"].as_array().unwrap().last().unwrap()["code"], code, "{}", new.out);
        self.evidence(&old.exits(1), code)
    }

    fn evidence(&self, summary: &Value, code: &str) -> Vec<String> {
        let problem = summary["problems"].as_array().unwrap().iter().find(|problem| problem["code"] == code);
        let files = problem.unwrap_or_else(|| panic!("{summary}"))["evidence"].as_array().unwrap();
        files.iter().map(|file| fs::read_to_string(self.folder.path().join(file.as_str().unwrap())).unwrap()).collect()
    }
}

#[tokio::test]
async fn new_games_redactions_deleted_accounts_and_vouched_keys_are_followed() {
    let scene = Mirrored::start().await;
    let Mirrored { app, players, games, folder } = &scene;
    operated(&app.database, &["redact", &games[2].id, "--sheet", "1"]).await;
    for _ in 0..2 {
        operated(&app.database, &["keys", "rotate"]).await;
    }
    rated_game(players, 1).await;
    players[1].send("DELETE", "/v1/me", json!({"password": PASSWORD}).to_string()).await.expect(204);
    let restarted = app.another().await;

    let summary = mirror(&format!("{}/v1/archive/", restarted.url), folder).await.exits(0);
    let counts =
        json!({"entries": 5, "new_entries": 2, "rechecked": 3, "games": 4, "redactions": 1, "ratings": "agree"});
    assert_has(&summary, counts);

    // The copy still convicts the cheat whose sheet the server has removed.
    assert_eq!(games[2].read("audit").await["findings"], json!([]));
    let in_folder = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let audit = Run::of(&["audit", &in_folder("logs/000000000000.ndjson.gz"), "--jwks", &in_folder("jwks.json")]).await;
    assert!(audit.code == 1 && audit.out.contains("false_answer") && audit.out.contains("Clean: 2."), "{audit:?}");
    let for_people = Run::of(&["mirror", &restarted.url, &in_folder("")]).await;
    assert!(
        for_people.out.contains("Violations: 1\nRedactions: 1\n") && for_people.errors.is_empty(),
        "{for_people:?}"
    );
}

#[tokio::test]
async fn a_key_that_nobody_vouches_for_needs_the_user() {
    let Mirrored { app, folder, .. } = Mirrored::start().await;
    // The generated key vouches for the first given one, and is erased.
    let app = App::start_on(app.stop().await, &["--signing-key", &"11".repeat(32)]).await;
    mirror(&app.url, &folder).await.exits(0);
    assert_eq!(app.database.rows("SELECT kid FROM signing_keys WHERE seed IS NOT NULL").await, [] as [Value; 0]);
    let app = App::start_on(app.stop().await, &["--signing-key", &"ab".repeat(32)]).await;
    let keys = app.anonymous().get("/v1/archive").await.ok()["keys"].clone();
    let [new, old] = [0, 1].map(|at| keys[at].as_str().unwrap());
    let trusting = async |folder: &TempDir, key| {
        Run::of(&["mirror", &app.url, folder.path().to_str().unwrap(), "--trust-key", key]).await
    };

    mirror(&app.url, &folder).await.gives_up(&format!("--trust-key {new}"));
    trusting(&tempdir().unwrap(), old).await.gives_up("--trust-key");
    trusting(&folder, "nonsense").await.gives_up("not a verifier key");
    trusting(&folder, new).await.exits(0);
    mirror(&app.url, &folder).await.exits(0);
}

#[tokio::test]
async fn a_restore_from_an_older_backup_is_caught_however_the_archive_grows_again() {
    let Mirrored { app, players, games, folder } = Mirrored::start().await;
    let backup = folder.path().join("backup").to_str().unwrap().to_owned();
    operated(&app.database, &["backup", &backup]).await;
    aborted_game(&players[0]).await;
    until_size(&players[0], 4).await;
    mirror(&app.url, &folder).await.exits(0);
    let kept = players[0].get("/v1/archive/checkpoint").await.text();

    let database = app.stop().await;
    database.wipe().await;
    operated(&database, &["restore", &backup]).await;
    let app = App::start_on(database, &[]).await;
    let scene = Mirrored { players: players.map(|player| player.at(&app.url)), app, games, folder };

    for size in [3, 4, 5] {
        until_size(&scene.players[0], size).await;
        let served = scene.players[0].get("/v1/archive/checkpoint").await.text();
        let evidence = scene.evidence(&scene.run().await.exits(1), "inconsistent_checkpoints");
        assert_eq!(evidence[..2], [kept.clone(), served]);
        // A larger tree conflicts only together with the proof of what its first entries are.
        assert_eq!(evidence.get(2).map(|proof| proof.lines().next().unwrap()), (size > 4).then_some("4"));
        aborted_game(&scene.players[0]).await;
    }
}

#[tokio::test]
async fn a_folder_is_not_used_for_another_archive() {
    let Mirrored { app, folder, .. } = Mirrored::start().await;
    app.database.execute("UPDATE archive SET origin = 'another'").await.unwrap();
    mirror(&app.another().await.url, &folder).await.gives_up("use another folder");
}

#[tokio::test]
async fn an_archive_that_is_started_anew_at_the_same_address_is_caught_for_good() {
    let scene = Mirrored::start().await;
    let origin = scene.players[0].get("/v1/archive").await.ok()["origin"].as_str().unwrap().to_owned();
    scene.app.database.execute("UPDATE archive SET origin = 'a-new-start'").await.unwrap();
    assert!(scene.evidence(&scene.run().await.exits(1), "inconsistent_checkpoints")[1].starts_with("a-new-start\n"));

    scene.app.database.execute(&format!("UPDATE archive SET origin = '{origin}'")).await.unwrap();
    assert_eq!(each(&scene.run().await.exits(1)["problems"], "code"), json!(["inconsistent_checkpoints"]));
}

#[tokio::test]
async fn swapped_events_are_caught() {
    let scene = Mirrored::start().await;
    let (one, other) = (&scene.games[0].id, &scene.games[1].id);
    scene.app.database.allow_tampering().await;
    let swap = format!(
        "DELETE FROM events WHERE game_id = '{one}';
         INSERT INTO events SELECT '{one}', seq, body FROM events WHERE game_id = '{other}'"
    );
    scene.app.database.execute(&swap).await.unwrap();

    let line: Value = serde_json::from_str(&scene.is_caught("faulty_log").await[0]).unwrap();
    assert_eq!(line["log"]["game_id"], **one);
}

#[tokio::test]
async fn a_dropped_game_and_a_changed_entry_are_caught() {
    let scene = Mirrored::start().await;
    let database = &scene.app.database;
    database.allow_tampering().await;
    database.execute(&format!("DELETE FROM events WHERE game_id = '{}'", scene.games[2].id)).await.unwrap();
    scene.is_caught("faulty_log").await;

    let later = aborted_game(&scene.players[0]).await;
    until_size(&scene.players[0], 4).await;
    let hide =
        format!(r#"UPDATE archive_entries SET body = '{{"game_id":{},"redacted":0}}' WHERE position = 3"#, later["id"]);
    database.execute(&hide).await.unwrap();
    scene.is_caught("wrong_entry").await;
}

#[tokio::test]
async fn a_sheet_that_is_removed_without_a_redaction_is_caught_for_good() {
    let scene = Mirrored::start().await;
    let remove = format!("DELETE FROM sheets WHERE game_id = '{}' AND seat = 1", scene.games[2].id);
    scene.app.database.execute(&remove).await.unwrap();

    assert!(scene.is_caught("sheet_removed").await[0].contains(&scene.games[2].id));
    let again = scene.run().await.exits(1);
    assert_eq!(each(&again["problems"], "game_id"), json!([scene.games[2].id]));
}

#[tokio::test]
async fn leaderboards_that_the_logs_do_not_give_are_caught() {
    let scene = Mirrored::start().await;
    let bob = format!("account_id = '{}'", scene.players[1].id());
    for (fraud, sign) in [
        (format!("UPDATE ratings SET rating = rating + 0.01 WHERE {bob}"), "but the logs give"),
        (format!("UPDATE ratings SET games = 3, wins = 2 WHERE {bob}"), "but the logs give"),
        (format!("DELETE FROM ratings WHERE {bob}"), "leaves out player"),
    ] {
        scene.app.database.execute(&fraud).await.unwrap();
        let summary = scene.run().await.exits(1);
        assert!(summary["ratings"] == "disagree" && summary["problems"].to_string().contains(sign), "{summary}");
        operated(&scene.app.database, &["ratings", "rebuild"]).await;
    }
    scene.run().await.exits(0);

    scene
        .app
        .database
        .execute(&format!("DELETE FROM rating_ledger WHERE game_id = '{}'", scene.games[1].id))
        .await
        .unwrap();
    operated(&scene.app.database, &["ratings", "rebuild"]).await;
    scene.is_caught("wrong_ratings").await;
}
