//! A group's owner cannot decide results, and managed players farm neither ratings nor standings.

use serde_json::{Value, json};

use crate::support::league::{Group, battleship, column, gallows, list, pick, rated, with};
use crate::support::paper::stage;
use crate::support::{App, Client, Match, PASSWORD};

/// The first game of a tournament of these two, with its players in the order of their seats.
async fn first_game(group: &Group, players: [&Client; 2], game: Value) -> Match {
    let body = json!({"name": "Cup", "players": players.map(Client::name), "game": game, "games_per_pair": 2});
    let id = group.owner.post(&group.path("/tournaments"), body).await.created()["rounds"][0]["games"][0].take();
    let mut game = Match::of(&id, players);
    if game.view(0).await["you"] == 1 {
        game.players.reverse();
    }
    game
}

async fn event(game: &Match, kind: &str) -> Value {
    assert_eq!(game.read("audit").await["faults"], json!([]));
    list(&game.read("log").await["events"]).iter().find(|event| event["type"] == kind).unwrap().clone()
}

async fn remove(by: &Client, group: &Group, member: &Client) {
    by.delete(&group.path(&format!("/members/{}", member.name()))).await.expect(204);
}

#[tokio::test]
async fn a_member_whom_the_owner_removes_plays_the_game_out_and_forfeits_the_next() {
    let app = App::start().await;
    let (owner, member) = (app.player("owner").await, app.player("member").await);
    let group = Group::found(&owner, &[owner.clone(), member.clone()]).await;
    let game = first_game(&group, [&owner, &member], rated(battleship())).await;
    let seat = usize::from(game.players[1].id() == member.id());
    game.begin().await;

    remove(&owner, &group, &member).await;
    // Leaving after a removal is no leaving.
    remove(&member, &group, &member).await;

    assert_eq!(
        pick(&game.view(0).await, &["status", "rated", "unrated_reason"]),
        json!(["playing", false, "organiser"])
    );
    assert_eq!(game.sink_fleet(seat).await["game"]["result"]["winner"], seat);
    let next = owner.items(&format!("/v1/games?group={}", group.id)).await[0].take();
    assert_eq!(next["aborted"], json!({"seat": 1 - seat, "reason": "forfeit"}));
    assert_eq!(column(&owner.items(&group.path("/standings")).await, "points"), json!([2, 2]));
    assert_eq!(member.get("/v1/players/member").await.ok()["fair_play"]["aborts"], 0);
}

#[tokio::test]
async fn leaving_in_play_is_a_rated_resignation_that_is_open_to_inspection() {
    let app = App::start().await;
    let (owner, players) = (app.player("owner").await, [app.player("alice").await, app.player("bob").await]);
    let group = Group::found(&owner, &players).await;
    let game = first_game(&group, [&players[0], &players[1]], rated(with(gallows(), json!({"mode": "paper"})))).await;
    game.put(0, "word", json!({"word": "cats"})).await.ok();

    remove(&game.players[1], &group, &game.players[1]).await;

    assert_eq!(pick(&event(&game, "resigned").await, &["seat", "forfeit"]), json!([1, true]));
    assert_eq!(stage(&game.until_status("finished").await), "finished, win 1 violation");
    assert_eq!(column(&owner.items("/v1/leaderboards/hangman_guesser").await, "wins"), json!([1]));
}

#[tokio::test]
async fn a_game_before_play_is_forfeited_and_if_both_are_gone_both_lose() {
    let app = App::start().await;
    let (owner, parent, alice) = (app.player("owner").await, app.player("parent").await, app.player("alice").await);
    let twins = [parent.manage("castor").await, parent.manage("pollux").await];
    let group = Group::found(&owner, &[twins[0].clone(), twins[1].clone(), alice.clone()]).await;
    let both_gone = group.pair([&twins[0], &twins[1]], battleship()).await;
    let one_gone = group.pair([&alice, &twins[1]], battleship()).await;

    parent.send("DELETE", "/v1/me", json!({"password": PASSWORD}).to_string()).await.expect(204);

    assert_eq!(pick(&event(&both_gone, "aborted").await, &["seat", "reason"]), json!([null, "forfeit"]));
    assert_eq!(pick(&event(&one_gone, "aborted").await, &["seat", "reason"]), json!([1, "forfeit"]));
    let table = owner.items(&group.path("/standings")).await;
    assert_eq!(column(&table, "wins"), json!([1, 0, 0]));
    assert_eq!(list(&table).iter().map(|row| row["losses"].as_i64().unwrap()).sum::<i64>(), 3);
}

#[tokio::test]
async fn a_paired_game_is_unrated_only_if_the_organiser_controls_a_seat() {
    let app = App::start().await;
    let (owner, alice, bob) = (app.player("owner").await, app.player("alice").await, app.player("bob").await);
    let puppet = owner.manage("puppet").await;
    let group = Group::found(&owner, &[owner.clone(), puppet.clone(), alice.clone(), bob.clone()]).await;
    let cases = [
        ([&alice, &owner], json!("organiser")),
        ([&puppet, &alice], json!("organiser")),
        ([&puppet, &owner], json!("same_owner")),
        ([&alice, &bob], json!(null)),
    ];
    for (players, reason) in cases {
        let joined = event(&group.pair(players, rated(gallows())).await, "joined").await;
        assert_eq!(pick(&joined, &["rated", "unrated_reason"]), json!([reason.is_null(), reason]));
    }
    let chosen = Match::between([&owner, &alice], with(rated(gallows()), json!({"group": group.id}))).await;
    assert_eq!(chosen.view(0).await["rated"], true);
}

#[tokio::test]
async fn the_pair_limit_holds_between_owners() {
    let app = App::start().await;
    let (farmer, feeder, stranger) =
        (app.player("farmer").await, app.player("feeder").await, app.player("other").await);
    let mut reasons = Vec::new();
    for number in 0..11 {
        let puppet = feeder.manage(&format!("puppet{number}")).await;
        reasons
            .push(Match::between([&farmer, &puppet], rated(gallows())).await.give_to(0).await["unrated_reason"].take());
    }
    assert_eq!((&reasons[..10], &reasons[10]), (&[const { Value::Null }; 10][..], &json!("pair_limit")));

    let challenge = with(rated(gallows()), json!({"opponent": "feeder"}));
    let own_puppet = farmer.manage("cadet").await;
    assert_eq!(own_puppet.post("/v1/games", challenge.clone()).await.created()["unrated_reason"], "pair_limit");
    assert_eq!(stranger.post("/v1/games", challenge).await.created()["rated"], true);
}

#[tokio::test]
async fn a_game_within_one_owner_counts_in_a_group_only_with_the_group_s_owner_behind_it() {
    let app = App::start().await;
    let (owner, farmer) = (app.player("owner").await, app.player("farmer").await);
    let (puppet, pupils) = (farmer.manage("puppet").await, [owner.manage("olena").await, owner.manage("taras").await]);
    let group = Group::found(&owner, &[farmer.clone(), puppet.clone(), pupils[0].clone(), pupils[1].clone()]).await;
    let in_group = with(gallows(), json!({"group": group.id}));
    let games = [
        (Match::between([&farmer, &puppet], in_group.clone()).await, json!(true)),
        (group.pair([&farmer, &puppet], gallows()).await, json!(null)),
        (Match::between([&pupils[0], &pupils[1]], in_group).await, json!(null)),
    ];
    for (game, off_standings) in &games {
        assert_eq!(game.give_to(0).await["off_standings"], *off_standings);
        assert_eq!(event(game, "joined").await["off_standings"], *off_standings);
    }

    assert_eq!(column(&owner.items(&group.path("/standings")).await, "games"), json!([1, 1, 1, 1]));
    assert_eq!(column(&owner.items("/v1/games").await, "off_standings"), json!([null, null, true]));
    assert_eq!(farmer.get("/v1/players/farmer").await.ok()["wins"], 2);
}

#[tokio::test]
async fn the_pages_say_who_won_by_a_forfeit() {
    let app = App::start().await;
    let (owner, players) = (app.player("owner").await, [app.player("alice").await, app.player("bob").await]);
    let group = Group::found(&owner, &players).await;
    let game = first_game(&group, [&players[0], &players[1]], battleship()).await;
    game.begin().await;

    remove(&players[1], &group, &players[1]).await;

    let next = owner.items(&format!("/v1/games?group={}", group.id)).await[0]["id"].take();
    let page = async |path: String| owner.get(&path).await.text();
    let in_play = page(format!("/games/{}", game.id)).await;
    assert!(in_play.contains("bob has left, and forfeits") && in_play.contains("alice wins by forfeit"));
    assert!(!in_play.contains("bob resigns") && !in_play.contains("wins by resignation"));
    for path in [format!("/games/{}", next.as_str().unwrap()), format!("/groups/{}", group.id)] {
        assert!(page(path).await.contains("bob forfeits the game. alice wins by forfeit."));
    }
}
