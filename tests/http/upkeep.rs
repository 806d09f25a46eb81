//! Signing keys, migrations, metrics and logs.

use std::fs::{self, File};

use serde_json::{Value, json};

use crate::support::commands::{fails_in_one_line, succeeds};
use crate::support::{App, Client, Database, FLEET, Match, PASSWORD, Process, eventually, program};

fn key_id(token: &Value) -> String {
    jsonwebtoken::decode_header(token.as_str().unwrap()).unwrap().kid.unwrap()
}

async fn published(client: &Client) -> Vec<String> {
    let keys = client.get("/.well-known/jwks.json").await.ok();
    keys["keys"].as_array().unwrap().iter().map(|key| key["kid"].as_str().unwrap().to_owned()).collect()
}

async fn signature(client: &Client, log: &Value) -> Value {
    client.post("/v1/audits", json!({"log": log})).await.ok()["signature"].take()
}

#[tokio::test]
async fn keys_rotate_under_two_instances_and_what_was_signed_still_verifies() {
    let first = App::start().await;
    let second = first.another().await;
    let game = first.joined(json!({"kind": "battleship"})).await;
    let old_log = game.read("log").await;
    let old = key_id(&old_log["receipt"]);

    let said = succeeds(&["--database-url", &first.database.url()], &["keys", "rotate"]);

    for (app, other) in [(&first, &second), (&second, &first)] {
        let alice = game.players[0].at(&app.url);
        let signed_anew =
            async || Some(alice.get(&game.path("log")).await.ok()).filter(|log| key_id(&log["receipt"]) != old);
        let new_log = eventually("the new key", signed_anew).await;
        let new = key_id(&new_log["receipt"]);
        assert!(said.contains(&new), "{said}");
        assert_eq!(published(&alice).await, [new.clone(), old.clone()]);
        assert_eq!([signature(&alice, &old_log).await, signature(&alice, &new_log).await], ["valid", "valid"]);
        let session = alice.post("/v1/sessions", json!({"username": "alice", "password": PASSWORD})).await.created();
        assert_eq!(key_id(&session["access_token"]), new);
        other.anonymous().with_token(&session["access_token"]).get("/v1/me").await.ok();
    }
    let secrets = first.database.rows("SELECT kid FROM signing_keys WHERE seed IS NOT NULL").await;
    assert!(secrets.len() == 1 && secrets[0]["kid"] != old);
}

#[tokio::test]
async fn a_given_key_signs_is_not_stored_and_is_rotated_by_changing_it() {
    // The key of RFC 8037, appendix A, and its thumbprint.
    const SEED: &str = "9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60";
    const THUMBPRINT: &str = "kPrK_qmxVWaYVA9wwBF6Iuo3vVzz7TxHCTwXBygrS4k";
    let first = App::start_on(Database::create().await, &["--signing-key", SEED]).await;
    let game = first.joined(json!({"kind": "battleship"})).await;
    let (log, url) = (game.read("log").await, first.database.url());
    assert_eq!(key_id(&log["receipt"]), THUMBPRINT);

    let second = App::start_on(first.database.clone(), &["--signing-key", &"ab".repeat(32)]).await;

    let carol = second.player("carol").await;
    assert_ne!(key_id(&carol.session["access_token"]), THUMBPRINT);
    carol.at(&first.url).get("/v1/me").await.ok();
    assert_eq!(signature(&game.players[0].at(&second.url), &log).await, "valid");
    assert!(first.database.rows("SELECT kid FROM signing_keys WHERE seed IS NOT NULL").await.is_empty());
    let on = ["--database-url", &url, "--listen", "127.0.0.1:0"];
    fails_in_one_line(&on, &["keys", "rotate", "--signing-key", SEED], "change that setting");
    fails_in_one_line(&on, &["serve", "--signing-key", "secret"], "64 hex digits");
}

#[tokio::test]
async fn a_database_of_a_newer_release_is_refused() {
    let database = App::start().await.stop().await;
    database.execute("INSERT INTO __diesel_schema_migrations (version) VALUES ('29991231000000')").await.unwrap();
    let (url, folder) = (database.url(), tempfile::tempdir().unwrap());
    let file = folder.path().join("backup");

    for command in [&["serve"][..], &["keys", "rotate"], &["backup", file.to_str().unwrap()]] {
        fails_in_one_line(&["--database-url", &url, "--listen", "127.0.0.1:0"], command, "a newer release has used it");
    }
}

#[tokio::test]
async fn instances_that_start_at_once_on_an_empty_database_agree_on_one_key() {
    let database = Database::create().await;
    let url = database.url();

    let instances = std::thread::scope(|scope| {
        [(); 4].map(|()| scope.spawn(|| Process::serve(&["--database-url", &url]))).map(|start| start.join().unwrap())
    });

    let alice = instances[0].anonymous().register(json!({"username": "alice", "password": PASSWORD})).await;
    for instance in &instances {
        alice.at(&instance.url).get("/v1/me").await.ok();
        assert_eq!(published(&instance.anonymous()).await, [key_id(&alice.session["access_token"])]);
    }
}

#[tokio::test]
async fn no_request_can_make_up_a_metric_s_label() {
    let app = App::start().await;
    let client = app.anonymous();
    let series_after = async |word: &str| {
        for path in ["/{}", "/v1/{}", "/v1/players/{}", "/v1/games/{}/log", "/docs/{}", "/v1/games?kind={}"] {
            for method in ["GET", &word.to_uppercase()] {
                client.request(method, &path.replace("{}", word)).send().await.unwrap();
            }
        }
        client.get("/metrics").await;
        let metrics = client.get("/metrics").await.text();
        assert!(!metrics.to_lowercase().contains(word), "{metrics}");
        assert!(metrics.contains(r#"method="GET",route="/v1/players/{username}",status="404""#), "{metrics}");
        metrics.lines().count()
    };

    assert_eq!(series_after("aardvark").await, series_after("zebra").await);
}

fn serve_logging(database: &Database, filter: &str, log: &File) -> Process {
    let flags = ["--listen", "127.0.0.1:0", "--workers", "1", "--log", filter, "--database-url", &database.url()];
    Process::start(program().args(flags).stderr(log.try_clone().unwrap()))
}

fn lines_of(log: &str, request_id: &str) -> Vec<Value> {
    let whole = log.split_inclusive('\n').filter(|line| line.ends_with('\n'));
    let lines = whole.map(|line| serde_json::from_str::<Value>(line).unwrap());
    lines.filter(|line| line["span"]["request_id"] == request_id).collect()
}

#[tokio::test]
async fn the_fullest_log_holds_no_secret() {
    let (database, log) = (Database::create().await, tempfile::NamedTempFile::new().unwrap());
    let server = serve_logging(&database, "trace", log.as_file());
    let register = async |name| server.anonymous().register(json!({"username": name, "password": PASSWORD})).await;
    let (alice, bob) = (register("alice").await, register("bob").await);
    let token = alice.post("/v1/me/tokens", json!({"name": "bot", "scopes": ["play"]})).await.created()["token"].take();
    let ticket = alice.post("/v1/me/tickets", json!({})).await.created()["ticket"].take();
    let players = [alice.with_token(&token), bob];
    let sea = Match::join(players.clone(), json!({"kind": "battleship"})).await;
    sea.place_fleets().await;
    let gallows = Match::join(players, json!({"kind": "hangman", "hangman": {"language": "en"}})).await;
    gallows.put(0, "word", json!({"word": "lanterns"})).await.refused(422, "illegal_word");
    gallows.put(0, "word", json!({"word": "lantern"})).await.ok();
    let stream = format!("/v1/me/events?ticket={}", ticket.as_str().unwrap());
    assert_eq!(server.anonymous().request("GET", &stream).send().await.unwrap().status(), 200);
    alice.post("/v1/sessions/refresh", json!({"refresh_token": alice.session["refresh_token"]})).await.ok();
    let last = alice.post("/v1/sessions", json!({"username": "alice", "password": [PASSWORD]})).await;

    let log = fs::read_to_string(log.path()).unwrap();
    let lines = lines_of(&log, last.header("x-request-id").unwrap());
    assert!(lines.iter().any(|line| line["route"] == "/v1/sessions" && line["status"] == 422), "{lines:?}");
    let tokens = [&token, &ticket, &alice.session["access_token"], &alice.session["refresh_token"]];
    for secret in tokens.map(|token| token.as_str().unwrap()).into_iter().chain([PASSWORD, "lantern", &FLEET[..10]]) {
        let as_numbers = format!("{:?}", secret.as_bytes());
        for spelling in [secret, as_numbers.trim_matches(['[', ']']), &hex::encode(secret)] {
            assert_eq!(log.lines().find(|line| line.contains(spelling)), None, "{secret}");
        }
    }
}

#[tokio::test]
async fn a_terse_log_still_names_the_request() {
    let (database, log) = (Database::create().await, tempfile::NamedTempFile::new().unwrap());
    let server = serve_logging(&database, "warn", log.as_file());
    database.execute("DROP TABLE ratings").await.unwrap();

    let failed = server.anonymous().request("GET", "/v1/leaderboards/battleship").send().await.unwrap();

    assert!(failed.status().is_server_error());
    let id = failed.headers()["x-request-id"].to_str().unwrap();
    assert!(!lines_of(&fs::read_to_string(log.path()).unwrap(), id).is_empty());
}
