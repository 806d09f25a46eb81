//! Leaving the service, and taking one's games along.

use serde_json::{Value, json};

use crate::support::league::{Group, WORD, battleship, column, gallows, list, pick, rated, text, with};
use crate::support::{App, Match, PASSWORD, WAIT, eventually};

#[tokio::test]
async fn deleting_an_account_ends_its_games_and_removes_its_name_and_words_everywhere() {
    let app = App::start().await;
    let other = app.another().await;
    let (alice, bob) = (app.player("alice").await, app.player("bob").await.at(&other.url));
    let (cadet, token) = (alice.manage("cadet").await, alice.with_scopes(&["play"]).await);
    let group = Group::found(&bob, &[alice.clone(), bob.clone()]).await;
    let ended = Match::between([&alice, &bob], with(rated(gallows()), json!({"group": group.id}))).await;
    ended.put(0, "word", json!({"word": WORD, "hint": "it purrs"})).await.ok();
    assert_eq!(ended.post(1, "resign", json!({})).await.ok()["hangman"]["puzzles"][0]["hint"], "it purrs");
    let open = Match::of(&alice.post("/v1/games", battleship()).await.created()["id"], [&alice, &bob]);
    let challenge = bob.post("/v1/games", with(battleship(), json!({"opponent": "alice"}))).await.created();
    let (challenge, unstarted) =
        (Match::of(&challenge["id"], [&bob, &alice]), Match::between([&alice, &bob], battleship()).await);
    let (running, cadets) =
        (Match::between([&alice, &bob], gallows()).await, Match::between([&cadet, &bob], gallows()).await);
    running.begin().await;
    cadets.begin().await;
    let in_review =
        Match::between([&bob, &alice], with(gallows(), json!({"mode": "paper", "dispute_seconds": WAIT}))).await;
    alice.post("/v1/seeks", battleship()).await.created();
    let delete = async |password| alice.send("DELETE", "/v1/me", json!({"password": password}).to_string()).await;
    delete("not the password").await.refused(403, "forbidden");
    in_review.put(0, "word", json!({"word": "cats"})).await.ok();
    assert_eq!(in_review.post(1, "resign", json!({})).await.ok()["status"], "review");

    delete(PASSWORD).await.expect(204);

    let seen = async |game: &Match| bob.get(&game.path("")).await.ok();
    for game in [&open, &challenge, &unstarted] {
        assert_eq!(seen(game).await["status"], "aborted");
    }
    for game in [&running, &cadets] {
        assert_eq!(seen(game).await["result"], json!({"outcome": "win", "winner": 1, "reason": "resignation"}));
    }
    // Silence counts as inspecting, so the plural is found.
    assert_eq!(pick(&in_review.abandon(&app).await["result"], &["winner", "reason"]), json!([1, "violation"]));
    for gone in [&alice, &token, &cadet] {
        gone.get("/v1/me").await.refused(401, "unauthenticated");
    }
    let pages = [ended.path(""), ended.path("log"), "/v1/games".into(), "/v1/leaderboards/hangman_setter".into()];
    for path in pages.into_iter().chain(["/members", "/standings", "/standings.csv"].map(|rest| group.path(rest))) {
        let is_clean = |page: String| ["alice", "cadet", "purrs"].iter().all(|word| !page.contains(word));
        eventually(&path, async || Some(bob.get(&path).await).filter(|page| is_clean(page.text()))).await.ok();
    }
    for game in [&ended, &running, &in_review, &open, &challenge] {
        assert_eq!(pick(&game.read("audit").await, &["intact", "signature"]), json!([true, "valid"]));
    }
    assert_eq!(bob.post("/v1/seeks", battleship()).await.created().get("game_id"), None);
    ended.post(1, "rematch", json!({})).await.refused(404, "not_found");
    for name in ["ALICE", "cadet"] {
        let account = json!({"username": name, "password": PASSWORD});
        bob.get(&format!("/v1/players/{name}")).await.refused(404, "not_found");
        app.anonymous().post("/v1/sessions", account.clone()).await.refused(401, "unauthenticated");
        app.anonymous().post("/v1/accounts", account).await.refused(409, "username_taken");
    }
}

#[tokio::test]
async fn the_export_has_one_verifiable_log_a_line_for_each_finished_game() {
    let app = App::start().await;
    let (alice, bob, reader) = (app.player("alice").await, app.player("bob").await, app.anonymous());
    assert_eq!(reader.get("/v1/players/alice/games.ndjson").await.text(), "");
    let finished =
        [Match::between([&alice, &bob], gallows()).await, Match::between([&bob, &alice], battleship()).await];
    for game in &finished {
        game.give_to(0).await;
    }
    Match::between([&alice, &bob], gallows()).await.begin().await;
    Match::between([&alice, &bob], gallows()).await.post(0, "abort", json!({})).await.ok();

    let export = reader.get("/v1/players/alice/games.ndjson").await;

    assert_eq!(export.header("content-type"), Some("application/x-ndjson"));
    let logs: Value = export.text().lines().map(|line| serde_json::from_str::<Value>(line).unwrap()).collect();
    assert_eq!(column(&logs, "game_id"), json!([finished[1].id, finished[0].id]));
    for log in list(&logs) {
        assert_eq!(*log, reader.get(&format!("/v1/games/{}/log", text(&log["game_id"]))).await.ok());
        let audit = reader.post("/v1/audits", json!({"log": log})).await.ok();
        assert_eq!(pick(&audit, &["intact", "signature", "final"]), json!([true, "valid", true]));
    }
    reader.get("/v1/players/nobody/games.ndjson").await.refused(404, "not_found");
}
