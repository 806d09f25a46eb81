//! Battleship with another size or fleet, touching ships, and no extra shot.

use serde_json::{Value, json};

use crate::pages::{html, unescaped};
use crate::support::league::{Group, with};
use crate::support::paper::{SALT, findings, outcome, stage};
use crate::support::setups::{assert_has, open_game, pair};
use crate::support::{App, Client, FLEET, Match};

const SHIPS: [&str; 5] = ["A1-A5", "B1-B4", "C1-C3", "D1-D3", "E1-E2"];
const LETTERED: &str = "ABCDE.....\nABCDE.....\nABCD......\nAB........\nA.........\n..........\n..........\n..........\n..........\n..........";
/// Every deck of `SHIPS`, ship by ship.
const DECKS: &str = "E1 E2 A1 A2 A3 A4 A5 B1 B2 B3 B4 C1 C2 C3 D1 D2 D3";

fn classic(terms: Value) -> Value {
    with(json!({"kind": "battleship", "first_move": "creator", "battleship": {"preset": "classic"}}), terms)
}

async fn joined(players: &[Client; 2], body: Value) -> Match {
    let game = open_game(players, body).await;
    game.post(1, "join", json!({"accept_rules": true})).await.ok();
    game
}

fn seal(game: &Match, seat: u8, sheet: &str) -> String {
    paper_referee::seal(game.id.parse().unwrap(), seat.try_into().unwrap(), SALT, sheet).unwrap()
}

/// The audit of the exported log, which must be intact and agree with the server's own.
async fn audited(game: &Match) -> Value {
    let audit = game.players[1].post("/v1/audits", json!({"log": game.read("log").await})).await.ok();
    assert_eq!((&audit["faults"], &audit), (&json!([]), &game.read("audit").await));
    audit
}

#[tokio::test]
async fn a_classic_game_is_accepted_played_in_turns_and_audited() {
    let app = App::start().await;
    let game = open_game(&pair(&app).await, classic(json!({}))).await;
    for body in [json!({}), json!({"accept_rules": false})] {
        let problem = game.post(1, "join", body).await.refused(409, "not_allowed_now");
        assert!(problem["detail"].as_str().unwrap().contains("accept_rules"));
    }
    let rules = &game.post(1, "join", json!({"accept_rules": true})).await.ok()["battleship"]["rules"];
    assert_has(
        rules,
        json!({"fleet": [5, 4, 3, 3, 2], "side_touch": true, "extra_shot": false, "alphabet": "latin", "size": null, "preset": null}),
    );

    game.put(0, "fleet", json!({"grid": FLEET})).await.refused(422, "illegal_fleet");
    let plain = game.put(0, "fleet", json!({"grid": LETTERED.replace(char::is_alphabetic, "#")})).await;
    assert!(plain.refused(422, "illegal_fleet")["detail"].as_str().unwrap().contains("List the ships"));
    game.put(0, "fleet", json!({"grid": LETTERED})).await.ok();
    let boards = &game.put(1, "fleet", json!({"ships": SHIPS})).await.ok()["battleship"]["boards"];
    assert_eq!((&boards[0]["ships"], &boards[1]["ships"][4]), (&Value::Null, &json!(["E1", "E2"])));

    let mut sunk = Vec::new();
    for (deck, water) in DECKS.split(' ').zip((1..=10).flat_map(|row| [format!("I{row}"), format!("J{row}")])) {
        let shot = game.shoot(0, deck).await.ok();
        sunk.extend((shot["answer"] == "sunk").then(|| shot["ship"].as_array().map(Vec::len)));
        if shot["game"]["status"] == "playing" {
            game.shoot(0, "H9").await.refused(409, "not_your_turn");
            game.shoot(1, &water).await.ok();
        }
    }
    // When A5 sinks its ship, A1 and A2 could still be parts of ships that lie across.
    assert_eq!((sunk.len(), sunk[0], sunk[1]), (5, Some(2), None));
    assert_eq!(outcome(&audited(&game).await), "win 0 fleet_sunk");
    assert_eq!(game.read("log").await["sheets"][1]["sheet"], LETTERED);
    assert_eq!(game.read("luck").await["seats"][0]["suspicious"], true);
    assert!(app.anonymous().get(&game.path("picture.svg")).await.text().contains("A1-A5, B1-B4"));

    let rematch = game.post(0, "rematch", json!({})).await.ok();
    assert_has(&game.post(1, "rematch", json!({})).await.ok(), json!({"id": rematch["id"], "status": "setup"}));
}

#[tokio::test]
async fn a_seal_of_letters_convicts_only_a_lie_and_one_of_unclear_decks_is_unreadable() {
    let app = App::start().await;
    let players = pair(&app).await;
    let plain = LETTERED.replace(char::is_alphabetic, "#");
    for (sheet, answer, found) in [
        (LETTERED, "sunk", None),
        (LETTERED, "hit", Some("1 false_answer")),
        (&plain, "sunk", Some("1 unreadable_sheet")),
    ] {
        let game = joined(&players, classic(json!({"mode": "paper"}))).await;
        game.put(0, "fleet", json!({"ships": SHIPS})).await.ok();
        game.put(1, "fleet", json!({"seal": seal(&game, 1, sheet)})).await.ok();
        for (seat, cell, answer) in [(0, "E1", "hit"), (1, "J1", "miss"), (0, "E2", answer)] {
            game.shoot(seat, cell).await.ok();
            game.post(1 - seat, "answers", json!({"cell": cell, "answer": answer})).await.ok();
        }
        game.post(0, "claims", json!({"type": "violation"})).await.refused(422, "claim_unfounded");
        game.post(0, "resign", json!({})).await.ok();
        game.post(0, "claims", json!({"type": "violation"})).await.ok();
        game.post(1, "reveal", json!({"sheet": sheet, "salt": SALT})).await.ok();

        let findings = findings(&audited(&game).await);
        assert!(
            findings.len() == usize::from(found.is_some()) && findings.concat().starts_with(found.unwrap_or("")),
            "{findings:?}"
        );
    }
}

#[tokio::test]
async fn the_built_in_player_plays_on_a_small_field_whose_luck_is_not_weighed() {
    let app = App::start().await;
    let player = app.player("alice").await;
    let body = json!({"kind": "battleship", "house": "normal", "battleship": {"size": 6, "fleet": [2, 3, 1]}});
    let id = player.post("/v1/games", body).await.created()["id"].as_str().unwrap().to_owned();
    let game = Match { id, players: [player.clone(), player] };
    let field = &game.put(0, "fleet", json!({"random": true})).await.ok()["battleship"]["boards"][0];
    assert_eq!((field["rows"].as_array().unwrap().len(), &field["afloat"]), (6, &json!(3)));

    for cell in 0..36 {
        let is_ready = |view: &Value| view["status"] == "finished" || view["awaiting"][0]["seat"] == 0;
        if crate::support::eventually("a turn", async || Some(game.view(0).await).filter(is_ready)).await["status"]
            == "finished"
        {
            break;
        }
        game.shoot(0, "Ж1").await.refused(422, "invalid_cell");
        game.post(0, "shots", json!({"column": cell % 6 + 1, "row": cell / 6 + 1})).await.ok();
    }
    assert_eq!(audited(&game).await["result"]["reason"], "fleet_sunk");
    assert!(
        app.anonymous().get(&game.path("luck")).await.refused(409, "not_allowed_now")["detail"]
            .as_str()
            .unwrap()
            .contains("no tested method")
    );
    let page = unescaped(&html(app.anonymous().get(&format!("/games/{}", game.id)).await, 200));
    assert!(page.contains("field 6×6") && page.contains("fleet 3-2-1"), "{page}");
}

#[tokio::test]
async fn rules_that_cannot_be_played_are_refused_with_their_cause() {
    let app = App::start().await;
    let player = app.player("alice").await;
    for (rules, cause) in [
        (json!({"size": 5}), "from 6 to 10"),
        (json!({"fleet": []}), "1 to 15 ships"),
        (json!({"fleet": [7]}), "1 to 6 cells"),
        (json!({"preset": "modern"}), "classic"),
        (json!({"size": 6}), "cannot fit"),
        (json!({"size": 7}), "too little room"),
    ] {
        for route in ["/v1/games", "/v1/seeks"] {
            let body = json!({"kind": "battleship", "battleship": rules});
            let problem = player.post(route, body).await.refused(422, "invalid_request");
            assert!(problem["detail"].as_str().unwrap().contains(cause), "{problem}");
        }
    }
    let rated = json!({"kind": "battleship", "rated": true, "battleship": {"extra_shot": false}});
    player.post("/v1/games", rated).await.refused(422, "invalid_request");
    for query in ["size=7", "fleet=5,x", "fleet=", "size=11"] {
        player.get(&format!("/v1/fleets/random?{query}")).await.refused(422, "invalid_request");
    }
}

#[tokio::test]
async fn a_random_fleet_passes_the_check_under_the_same_rules() {
    let app = App::start().await;
    let (client, rules) = (app.anonymous(), json!({"preset": "classic", "size": 7, "fleet": [6, 2, 2]}));
    let fleet = client.get("/v1/fleets/random?preset=classic&size=7&fleet=6,2,2").await.ok();
    for form in ["grid", "ships"] {
        let check = client.post("/v1/fleets/check", json!({"rules": rules, form: fleet[form]})).await.ok();
        assert_has(&check, json!({"legal": true, "grid": fleet["grid"]}));
    }
}

#[tokio::test]
async fn a_classic_record_is_refused_until_it_states_its_rules() {
    let app = App::start().await;
    let moves = json!([{"seat": 0, "cell": "E1", "answer": "hit"}, {"seat": 1, "cell": "A1", "answer": "sunk"}]);
    let record = |rules| json!({"record": {"kind": "battleship", "battleship": {"rules": rules, "moves": moves, "players": [{"sheet": LETTERED}, {"sheet": SHIPS}]}}});
    let problem = app.anonymous().post("/v1/audits", record(json!({}))).await.refused(422, "invalid_request");
    assert!(problem["detail"].as_str().unwrap().contains(r#"{"fleet":[5,4,3,3,2],"side_touch":true}"#), "{problem}");
    let audit = app.anonymous().post("/v1/audits", record(json!({"preset": "classic"}))).await.ok();
    assert_eq!(findings(&audit), ["0 false_answer #2 A1"]);

    let typed = [("part", "battleship"), ("field0", LETTERED), ("field1", LETTERED), ("shots", "0 E1 hit\n1 A1 sunk")];
    for (rule, status, said) in [
        (("preset", ""), 422, "under “Rules”"),
        (("preset", "classic"), 200, "Seat 0: false answer"),
        (("fleet", "9"), 422, "Another fleet"),
    ] {
        let body = form_urlencoded::Serializer::new(String::new()).extend_pairs(typed).extend_pairs([rule]).finish();
        let page = unescaped(&html(app.anonymous().send("POST", "/check", body).await, status));
        assert!(page.contains(said), "{page}");
    }
}

#[tokio::test]
async fn a_paired_player_who_has_not_accepted_the_rules_cannot_hand_in_the_usual_fleet() {
    let app = App::start().await;
    let players = pair(&app).await;
    let group = Group::found(&app.player("carol").await, &players).await;
    let game = group.pair([&players[0], &players[1]], classic(json!({"mode": "paper"}))).await;

    game.put(0, "fleet", json!({"grid": FLEET})).await.refused(422, "illegal_fleet");
    game.put(0, "fleet", json!({"seal": seal(&game, 0, FLEET)})).await.refused(409, "not_allowed_now");
    game.put(0, "fleet", json!({"seal": seal(&game, 0, LETTERED), "accept_rules": true})).await.ok();
    assert_eq!(stage(&game.put(1, "fleet", json!({"ships": SHIPS})).await.ok()), "playing, 0 shot");
}
