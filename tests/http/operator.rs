//! The operator's `account` and `redact` commands, beside a running server.

use serde_json::json;

use crate::support::league::{Group, WORD, battleship, column, gallows, operate, operated, pick, text, with};
use crate::support::{App, Client, Match, PASSWORD, Stream, eventually};

async fn until_me_answers(client: &Client, status: u16) {
    eventually("the command to hold", async || (client.get("/v1/me").await.status == status).then_some(())).await;
}

#[tokio::test]
async fn an_account_is_suspended_restored_renamed_and_given_a_new_password() {
    let app = App::start().await;
    let game = app.joined(battleship()).await;
    let [alice, bob] = &game.players;
    let cadet = alice.manage("cadet").await;
    let sign_in = async |name: &str, password: &str| {
        app.anonymous().post("/v1/sessions", json!({"username": name, "password": password})).await
    };

    operated(&app.database, &["account", "suspend", "ALICE"]).await;
    until_me_answers(alice, 403).await;
    cadet.get("/v1/me").await.refused(403, "forbidden");
    assert!(text(&sign_in("alice", PASSWORD).await.refused(403, "forbidden")["detail"]).contains("suspended"));
    bob.post("/v1/games", with(battleship(), json!({"opponent": "alice"}))).await.refused(403, "forbidden");
    operated(&app.database, &["account", "restore", "alice"]).await;
    until_me_answers(alice, 200).await;

    operated(&app.database, &["account", "rename", "alice", "Аліса"]).await;
    let renamed = json!(["Аліса", "bob"]);
    eventually("the name", async || (column(&game.view(1).await["players"], "username") == renamed).then_some(()))
        .await;
    bob.get("/v1/players/alice").await.refused(404, "not_found");

    let password = operated(&app.database, &["account", "reset-password", "аліса"]).await;
    until_me_answers(alice, 401).await;
    sign_in("Аліса", PASSWORD).await.refused(401, "unauthenticated");
    sign_in("Аліса", &password).await.created();

    for (arguments, cause) in [
        (&["account", "suspend", "nobody"][..], "nobody"),
        (&["account", "rename", "bob", "alice"], "taken"),
        (&["account", "reset-password", "cadet"], "no password"),
    ] {
        let output = operate(&app.database, arguments).await;
        assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
}

#[tokio::test]
async fn nobody_is_seated_with_a_suspended_account_or_its_managed_player() {
    let app = App::start().await;
    let (alice, bob) = (app.player("alice").await, app.player("bob").await);
    let cadet = alice.manage("cadet").await;
    let group = Group::found(&bob, &[bob.clone(), cadet.clone()]).await;
    let mut open = Vec::new();
    for host in [&alice, &cadet] {
        open.push(format!("/v1/games/{}/join", text(&host.post("/v1/games", battleship()).await.created()["id"])));
    }
    cadet.post("/v1/seeks", battleship()).await.created();

    operated(&app.database, &["account", "suspend", "alice"]).await;
    until_me_answers(&alice, 403).await;

    for (path, body) in [
        (open[0].as_str(), json!({})),
        (&open[1], json!({})),
        ("/v1/games", with(battleship(), json!({"opponent": "cadet"}))),
        ("/v1/games", with(battleship(), json!({"group": group.id, "players": ["bob", "cadet"]}))),
    ] {
        assert!(text(&bob.post(path, body).await.refused(403, "forbidden")["detail"]).contains("is suspended"));
    }
    assert_eq!(bob.post("/v1/seeks", battleship()).await.created().get("game_id"), None);
}

#[tokio::test]
async fn redacting_removes_words_and_sheets_and_the_log_still_verifies() {
    let app = App::start().await;
    let game = app.joined(gallows()).await;
    game.put(0, "word", json!({"word": WORD, "hint": "rude hint"})).await.ok();
    game.post(1, "claims", json!({"type": "peeking", "note": "rude note"})).await.ok();
    assert_eq!(game.view(1).await.to_string().matches("rude").count(), 2);
    assert!(!operate(&app.database, &["redact", &game.id, "--sheet", "0"]).await.status.success());

    operated(&app.database, &["redact", &game.id]).await;

    let (_, streamed) = Stream::open(&game.players[1], "/v1/me/events").await.next().await.unwrap();
    assert!(!streamed.to_string().contains("rude"));
    assert_eq!(game.view(1).await, streamed);
    game.post(0, "deny", json!({})).await.ok();
    game.post(1, "resign", json!({})).await.ok();
    let cheated = Match::join(game.players.clone(), with(gallows(), json!({"mode": "paper"}))).await;
    cheated.put(0, "word", json!({"word": "cats"})).await.ok();
    cheated.post(1, "resign", json!({})).await.ok();
    cheated.post(1, "claims", json!({"type": "violation"})).await.ok();
    for (game, verdict) in [(game, "unverified"), (cheated, "violated")] {
        let before = game.read("log").await;
        operated(&app.database, &["redact", &game.id, "--sheet", "0"]).await;

        assert_eq!(game.read("log").await, with(before, json!({"sheets": []})));
        let (audit, seen) = (game.read("audit").await, game.view(0).await);
        assert_eq!(pick(&audit, &["intact", "signature", "result"]), json!([true, "valid", seen["result"]]));
        assert_eq!(audit["seats"][0]["verdict"], verdict);
        assert!(!audit.to_string().contains("cats") && seen["hangman"]["puzzles"][0].get("word").is_none());
    }
}
