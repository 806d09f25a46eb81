//! Display names.

use serde_json::{Value, json};

use crate::pages::page;
use crate::support::archive::rated_game;
use crate::support::league::{Group, operated, text};
use crate::support::setups::pair;
use crate::support::{App, Client, PASSWORD, eventually};

async fn rename(player: &Client, name: impl Into<Value>) -> Option<Value> {
    player.patch("/v1/me", json!({"display_name": name.into()})).await.ok().get("display_name").cloned()
}

#[tokio::test]
async fn it_is_set_changed_and_cleared_by_its_owner_or_the_operator() {
    let app = App::start().await;
    let alice =
        app.anonymous().register(json!({"username": "alice", "password": PASSWORD, "display_name": " Мар'яна "})).await;
    assert_eq!(alice.patch("/v1/me", json!({})).await.ok()["display_name"], "Мар'яна");
    assert_eq!(rename(&alice, "\u{202E}Ян\u{2069}").await, Some(json!("Ян")));
    let accented = |marks| format!("Z{}", "\u{35B}".repeat(marks));
    assert_eq!(rename(&alice, accented(60)).await, Some(json!(accented(4))));
    assert_eq!(
        [rename(&alice, "").await, rename(&alice, "я".repeat(64)).await.and(None), rename(&alice, Value::Null).await],
        [None, None, None]
    );
    for unfit in ["я".repeat(65), "a\nb".to_owned(), "\u{200B}\u{3164}\u{2800}".to_owned()] {
        alice.patch("/v1/me", json!({"display_name": unfit})).await.refused(422, "invalid_request");
    }
    let token = alice.post("/v1/me/tokens", json!({"name": "app", "scopes": ["play"]})).await.created();
    alice.with_token(&token["token"]).patch("/v1/me", json!({"display_name": "x"})).await.refused(403, "forbidden");

    let create = async |id: &str| alice.post("/v1/me/players", json!({"external_id": id, "display_name": "Ян"})).await;
    let (one, other) = (create("1").await.created(), create("2").await.created());
    assert!(one["username"] != other["username"] && create("1").await.ok() == one);
    let path = format!("/v1/me/players/{}", text(&one["username"]));
    assert_eq!(alice.patch(&path, json!({"display_name": "Олена К."})).await.ok()["display_name"], "Олена К.");
    app.player("bob").await.patch(&path, json!({"display_name": "x"})).await.refused(404, "not_found");

    operated(&app.database, &["account", "clear-display-name", text(&one["username"])]).await;
    let as_player = alice.with_header("referee-as", text(&one["id"]));
    eventually("the change", async || as_player.get("/v1/me").await.ok().get("display_name").is_none().then_some(()))
        .await;
}

#[tokio::test]
async fn it_stands_beside_the_username_as_text_and_goes_with_the_account() {
    const NAME: &str = "=1;@x <i>\"bob";
    let app = App::start().await;
    let players = pair(&app).await;
    rename(&players[0], NAME).await;
    let (game, group) = (rated_game(&players, 1).await, Group::found(&players[0], &players).await);
    let anyone = app.anonymous();

    for (path, pointer) in [
        (game.path(""), "/players/0"),
        ("/v1/games".to_owned(), "/items/0/players/0"),
        ("/v1/players/alice".to_owned(), ""),
        ("/v1/leaderboards/battleship".to_owned(), "/items/0"),
        (group.path(""), "/owner"),
    ] {
        assert_eq!(anyone.get(&path).await.ok().pointer(pointer).unwrap()["display_name"], NAME, "{path}");
    }
    assert!(anyone.items(&group.path("/standings")).await.to_string().contains("<i>"));
    assert!(!game.read("log").await.to_string().contains("<i>"));
    assert!(anyone.get(&group.path("/standings.csv")).await.text().contains(",\"'=1;'@x <i>\"\"bob\","));
    let picture = anyone.get(&game.path("picture.svg")).await.text();
    assert!(picture.contains("bob (@alice)") && !picture.contains("<i>"));
    for path in [
        "/",
        "/players/alice",
        "/leaderboards/battleship",
        &format!("/games/{}", game.id),
        &format!("/groups/{}", group.id),
    ] {
        let page = page(&app, path).await;
        let shown: Vec<&str> = page.split("=1;@x &#60;i&#62;&#34;bob").skip(1).collect();
        let has_username = |after: &&str| {
            after.starts_with(" (@alice)") || after.starts_with("</bdi> <small class=\"username\">@<bdi>alice<")
        };
        assert!(!shown.is_empty() && shown.iter().all(has_username) && !page.contains("<i>"), "{page}");
    }

    players[0].send("DELETE", "/v1/me", json!({"password": PASSWORD}).to_string()).await.expect(204);
    assert_eq!(game.read("").await["players"][0].get("display_name"), None);
}

#[tokio::test]
async fn a_challenges_page_names_who_declined_and_why_and_its_picture_cuts_a_long_name() {
    let app = App::start().await;
    let [alice, bob] = pair(&app).await;
    rename(&alice, "Ш".repeat(64)).await;
    let game = alice.post("/v1/games", json!({"kind": "battleship", "opponent": "bob"})).await.created();
    let path = format!("/games/{}", text(&game["id"]));
    assert!(page(&app, &path).await.contains("Waiting for the challenge to be accepted."));

    bob.post(&format!("/v1{path}/decline"), json!({"reason": "no_bots"})).await.ok();

    let html = page(&app, &path).await;
    assert!(html.contains("bob declines.") && html.contains("no games against bots"), "{html}");
    assert!(html.contains(&format!(">{}… (@alice)", "Ш".repeat(19))), "{html}");
}
