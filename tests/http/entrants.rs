//! Scheduling a tournament, entering and leaving it, and following it.

use chrono::{TimeDelta, Utc};
use serde_json::{Value, json};

use crate::pages::page;
use crate::support::cup::{Cup, field};
use crate::support::league::{battleship, column, list, pick, text, with};
use crate::support::{App, Client, Stream, eventually};

/// One that starts in five minutes, with no entrants yet.
async fn scheduled(owner: &Client, members: usize, more: Value) -> Cup {
    let (group, players) = field(owner, members).await;
    let start = (Utc::now() + TimeDelta::minutes(5)).to_rfc3339();
    let body = with(json!({"name": "Cup", "game": battleship(), "players": [], "starts_at": start}), more);
    let made = owner.post(&group.path("/tournaments"), body).await.created();
    assert_eq!(pick(&made, &["status", "rounds", "entrants"]), json!(["scheduled", [], []]));
    Cup { path: format!("/v1/tournaments/{}", text(&made["id"])), group, players }
}

#[tokio::test]
async fn a_scheduled_one_starts_with_those_who_entered_and_stayed() {
    let app = App::start().await;
    let (owner, stranger) = (app.player("owner").await, app.player("stranger").await);
    let cup = scheduled(&owner, 6, json!({"format": "knockout"})).await;
    let entrants = format!("{}/entrants", cup.path);
    let enter = async |by: &Client, name: &str| by.post(&entrants, json!({"username": name})).await;

    for (by, name) in [(&cup.players[3], "player3"), (&owner, "player1"), (&owner, "player3")] {
        enter(by, name).await.ok();
    }
    for name in ["player0", "player2", "player4"] {
        enter(&owner, name).await.ok();
    }
    enter(&cup.players[1], "player5").await.refused(403, "forbidden");
    enter(&stranger, "stranger").await.refused(403, "forbidden");
    cup.players[1].delete(&format!("{entrants}/player3")).await.refused(403, "forbidden");
    owner.delete(&format!("{entrants}/player5")).await.refused(404, "not_found");
    cup.players[0].delete(&format!("{entrants}/player0")).await.expect(204);
    owner.delete(&format!("{entrants}/player0")).await.expect(204);
    enter(&cup.players[0], "player0").await.refused(403, "forbidden");
    owner.delete(&format!("{entrants}/player2")).await.expect(204);
    enter(&cup.players[2], "player2").await.refused(403, "forbidden");
    cup.players[4].delete(&cup.group.path("/members/player4")).await.expect(204);
    assert!(page(&app, cup.path.trim_start_matches("/v1")).await.contains("by own choice"));
    app.pass(301).await;

    assert_eq!(cup.game(0, 0).await.1, [3, 1]);
    let started = cup.read().await;
    let withdrawn: Vec<_> = list(&started["entrants"]).iter().map(|entrant| entrant["withdrawn_by"].as_str()).collect();
    assert_eq!(withdrawn, [None, None, Some("entrant"), Some("owner"), Some("departure")]);
    assert_eq!(
        (text(&started["status"]), column(&started["standings"], "username")),
        ("running", json!(["player3", "player1"]))
    );
    assert!(text(&enter(&owner, "player5").await.refused(409, "not_allowed_now")["detail"]).contains("too late"));
}

#[tokio::test]
async fn a_full_one_takes_an_entrant_for_each_who_withdraws_up_to_twice_its_size() {
    let app = App::start().await;
    let cup = scheduled(&app.player("owner").await, 129, json!({})).await;
    let (owner, entrants) = (&cup.group.owner, format!("{}/entrants", cup.path));
    for number in 0..=128 {
        let entry = json!({"username": format!("player{number}")});
        if number >= 64 {
            owner.post(&entrants, entry.clone()).await.refused(409, "not_allowed_now");
            owner.delete(&format!("{entrants}/player{}", number - 64)).await.expect(204);
        }
        owner.post(&entrants, entry).await.expect(if number < 128 { 200 } else { 409 });
    }
}

#[tokio::test]
async fn without_two_entrants_it_is_cancelled_at_its_start() {
    let app = App::start().await;
    let cup = scheduled(&app.player("owner").await, 1, json!({})).await;
    app.pass(301).await;
    eventually("the end", async || (cup.read().await["status"] == "cancelled").then_some(())).await;
}

#[tokio::test]
async fn a_swiss_takes_a_late_entrant_with_no_points_and_drops_one_who_withdraws() {
    let app = App::start().await;
    let plan = json!({"format": "swiss", "round_count": 2, "players": ["player0", "player1", "player2"]});
    let cup = Cup::start(&app.player("owner").await, 5, plan).await;
    let (entrants, (game, [winner, loser])) = (format!("{}/entrants", cup.path), cup.game(0, 0).await);

    let entered = cup.players[3].post(&entrants, json!({"username": "player3"})).await.ok();
    cup.players[loser].delete(&format!("{entrants}/player{loser}")).await.expect(204);
    game.give_to(0).await;

    assert_eq!(column(&entered["standings"], "points"), json!([2, 0, 0, 0]));
    let (last, pair) = cup.game(1, 0).await;
    assert!(pair.contains(&winner) && pair.contains(&(3 - winner - loser)), "{pair:?}");
    assert_eq!(cup.read().await["rounds"][1]["byes"], json!([cup.players[3].id()]));
    cup.players[4].post(&entrants, json!({"username": "player4"})).await.refused(409, "not_allowed_now");
    last.give_to(0).await;
    assert_eq!(column(&cup.finished().await["standings"], "points"), json!([4, 2, 2, 0]));
    cup.group.owner.delete(&format!("{entrants}/player3")).await.refused(409, "not_allowed_now");
    assert_eq!(list(&cup.group.owner.items(&cup.group.path("/members")).await).len(), 5);
    let html = page(&app, cup.path.trim_start_matches("/v1")).await;
    assert!(html.contains("Buchholz") && html.matches("A bye, counted as a win").count() == 2, "{html}");
}

#[tokio::test]
async fn removing_the_leader_of_a_match_from_the_group_shows_as_the_owners_act_and_blames_nobody_else() {
    let app = App::start().await;
    let cup = Cup::start(&app.player("owner").await, 2, json!({"format": "knockout", "best_of": 5})).await;
    cup.game(0, 0).await.0.give_to(0).await;
    let (second, _) = cup.game(0, 1).await;
    second.begin().await;

    cup.group.owner.delete(&cup.group.path("/members/player0")).await.expect(204);
    second.post(0, "resign", json!({})).await.ok();

    let ended = cup.finished().await;
    assert_eq!((text(&ended["entrants"][0]["withdrawn_by"]), list(&ended["rounds"][0]["games"]).len()), ("owner", 2));
}

#[tokio::test]
async fn one_who_never_comes_stops_holding_up_the_rounds() {
    let app = App::start().await;
    let plan = json!({"withdraw_after": 1, "game": with(battleship(), json!({"move_seconds": 60}))});
    let cup = Cup::start(&app.player("owner").await, 4, plan).await;
    let games = cup.round(0).await;
    games[1].0.give_to(0).await;
    games[0].0.put(0, "fleet", json!({"random": true})).await.ok();
    app.pass_deadline(&games[0].0).await;

    for round in 1..3 {
        let [(game, pair)] = &cup.round(round).await[..] else { panic!("round {round} has not one game") };
        assert!(!pair.contains(&games[0].1[1]));
        game.give_to(0).await;
    }
    let ended = cup.finished().await;
    assert_eq!(ended["entrants"][games[0].1[1]]["withdrawn_by"], "forfeits");
    assert_eq!(column(&ended["standings"], "games"), json!([3, 3, 3, 1]));
}

#[tokio::test]
async fn its_stream_follows_changes_made_on_another_instance_and_closes_at_the_end() {
    let app = App::start().await;
    let (other, cup) =
        (app.another().await, Cup::start(&app.player("owner").await, 3, json!({"format": "knockout"})).await);
    let path = format!("{}/events", cup.path);
    let mut stream = Stream::open(&other.anonymous(), &path).await;
    assert_eq!(stream.next().await.unwrap().1, cup.read().await);

    cup.game(0, 0).await.0.give_to(0).await;
    while list(&stream.next().await.unwrap().1["rounds"]).len() < 2 {}
    cup.game(1, 0).await.0.give_to(1).await;

    let mut last = None;
    while let Some(message) = stream.next().await {
        last = Some(message);
    }
    let (id, ended) = last.unwrap();
    assert_eq!((text(&ended["status"]), &ended), ("finished", &cup.read().await));
    let resumed = other.anonymous().with_header("last-event-id", &id).request("GET", &path).send().await.unwrap();
    assert_eq!(resumed.status(), 204);
}
