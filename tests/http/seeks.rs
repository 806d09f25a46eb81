use std::collections::BTreeMap;

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::support::league::{battleship, column, list, rated, text, with};
use crate::support::{App, Client, Match, PASSWORD, Stream};

async fn seek(player: &Client, body: Value) -> Value {
    player.post("/v1/seeks", body).await.created()
}

fn path(seek: &Value) -> String {
    format!("/v1/seeks/{}", text(&seek["id"]))
}

async fn game_of(player: &Client, seek: &Value) -> Value {
    player.get(&format!("/v1/games/{}", text(&seek["game_id"]))).await.ok()
}

#[tokio::test]
async fn seeking_twice_is_one_seek_which_the_next_who_seeks_the_same_meets() {
    let app = App::start().await;
    let (alice, bob) = (app.player("alice").await, app.player("bob").await);
    let repeats = join_all((0..4).map(|_| seek(&alice, battleship()))).await;
    assert!(repeats.iter().all(|repeat| repeat["id"] == repeats[0]["id"] && repeat.get("game_id").is_none()));
    let wider = seek(&alice, with(battleship(), json!({"rating_range": 500}))).await;
    assert_eq!(wider.get("game_id"), None, "nobody is paired with themselves");
    alice.delete(&path(&wider)).await.expect(204);
    alice.get(&path(&wider)).await.refused(404, "not_found");
    bob.get(&path(&repeats[0])).await.refused(404, "not_found");
    bob.delete(&path(&repeats[0])).await.refused(404, "not_found");
    assert_eq!(seek(&bob, with(battleship(), json!({"mode": "paper"}))).await.get("game_id"), None);
    let mut stream = Stream::open(&alice, "/v1/me/events").await;

    let met = seek(&bob, with(battleship(), json!({"mode": "refereed"}))).await;

    assert_eq!(alice.get(&path(&repeats[0])).await.ok()["game_id"], met["game_id"]);
    let (_, game) = stream.next().await.unwrap();
    assert_eq!((&game["id"], text(&game["status"])), (&met["game_id"], "setup"));
    assert_eq!(column(&game["players"], "username"), json!(["alice", "bob"]));
    alice.delete(&path(&repeats[0])).await.refused(409, "not_allowed_now");
    assert_ne!(seek(&alice, battleship()).await["id"], repeats[0]["id"]);

    for never_met in [
        json!({"house": "easy"}),
        json!({"opponent": "bob"}),
        json!({"invite": true}),
        json!({"rating_range": -1}),
        json!({"opponents": "cats"}),
        json!({"colour": "red"}),
        json!({"rated": true, "move_seconds": 1}),
    ] {
        alice.post("/v1/seeks", with(battleship(), never_met)).await.refused(422, "invalid_request");
    }
}

#[tokio::test]
async fn a_seek_is_met_only_if_range_kind_of_opponent_and_role_suit_both() {
    let app = App::start().await;
    let (alice, bob) = (app.player("alice").await, app.player("bob").await);
    let robot = app.anonymous().register(json!({"username": "robot", "password": PASSWORD, "bot": true})).await;
    // This leaves alice at 1662, bob at 1338 and the robot at 1500.
    Match::between([&alice, &bob], rated(battleship())).await.give_to(0).await;
    let role = |setter: &str| json!({"kind": "hangman", "hangman": {"setter": setter}});
    let cases = [
        (&alice, json!({"rating_range": 300}), &bob, json!({}), false),
        (&alice, json!({}), &bob, json!({"rating_range": 300}), false),
        (&alice, json!({"rating_range": 330}), &bob, json!({"rating_range": 330}), true),
        (&alice, json!({"rating_range": 200}), &robot, json!({}), true),
        (&alice, json!({"opponents": "humans"}), &robot, json!({}), false),
        (&alice, json!({}), &bob, json!({"opponents": "bots"}), false),
        (&alice, json!({"opponents": "bots"}), &robot, json!({"opponents": "humans"}), true),
        (&alice, role("creator"), &bob, role("creator"), false),
        (&alice, role("opponent"), &bob, role("opponent"), false),
        (&alice, role("lot"), &bob, role("lot"), true),
    ];
    for (case, (first, asks, second, answers, met)) in cases.into_iter().enumerate() {
        let apart = with(battleship(), json!({"move_seconds": 1000 + case}));
        seek(first, with(apart.clone(), asks)).await;
        assert_eq!(seek(second, with(apart, answers)).await["game_id"].is_string(), met, "case {case}");
    }

    for (hers, his, setter) in [
        ("creator", "opponent", "alice"),
        ("opponent", "creator", "bob"),
        ("lot", "creator", "bob"),
        ("lot", "opponent", "alice"),
        ("creator", "lot", "alice"),
        ("opponent", "lot", "bob"),
    ] {
        seek(&alice, role(hers)).await;
        let game = game_of(&bob, &seek(&bob, role(his)).await).await;
        let seat = usize::from(game["awaiting"][0]["seat"] == 1);
        assert_eq!(game["players"][seat]["username"], setter, "{hers} and {his}");
    }
}

#[tokio::test]
async fn many_seeks_at_once_over_two_instances_pair_each_player_once() {
    let app = App::start().await;
    let other = app.another().await;
    let (owner, mut players) = (app.player("owner").await, Vec::new());
    for number in 0..20 {
        players.push(owner.manage(&format!("seeker{number}")).await.at([&app.url, &other.url][number % 2]));
    }

    let seeks = join_all(players.iter().map(|player| seek(player, battleship()))).await;

    let mut seated: BTreeMap<String, usize> = BTreeMap::new();
    for (player, seek) in players.iter().zip(&seeks) {
        let games = column(&player.items("/v1/me/games").await, "id");
        assert_eq!(games, json!([player.get(&path(seek)).await.ok()["game_id"]]));
        *seated.entry(games.to_string()).or_default() += 1;
    }
    assert_eq!(seated.into_values().collect::<Vec<_>>(), [2; 10]);
    assert_eq!(list(&owner.items("/v1/games").await).len(), 10);
}

#[tokio::test]
async fn a_seek_expires_after_ten_minutes_without_a_look_or_a_stream() {
    let app = App::start().await;
    let (alice, bob) = (app.player("alice").await, app.player("bob").await);
    let pass = async |minutes: u32| {
        let sql = format!("UPDATE seeks SET expires_at = expires_at - interval '{minutes} minutes'");
        app.database.execute(&sql).await.unwrap();
    };
    let first = seek(&alice, battleship()).await;
    pass(8).await;
    alice.get(&path(&first)).await.ok();
    pass(8).await;
    drop(Stream::open(&alice, "/v1/me/events").await);
    pass(8).await;
    assert_eq!(seek(&alice, battleship()).await["id"], first["id"]);

    pass(10).await;

    alice.get(&path(&first)).await.refused(404, "not_found");
    assert_eq!(seek(&bob, battleship()).await.get("game_id"), None);
    assert!(seek(&alice, battleship()).await["game_id"].is_string());
}

#[tokio::test]
async fn a_misspelt_field_is_refused_with_the_fields_of_a_seek() {
    let app = App::start().await;
    let reply = app.player("alice").await.post("/v1/seeks", json!({"kind": "battleship", "ratingrange": 100})).await;
    assert!(reply.refused(422, "invalid_request")["detail"].as_str().unwrap().contains("`rating_range`"));
}
