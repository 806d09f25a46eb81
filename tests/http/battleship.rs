//! Refereed Battleship.

use serde_json::{Value, json};

use crate::support::setups::{assert_has, each, pair, sea_battle};
use crate::support::{App, FLEET, Match, SHIPS, decks};

#[tokio::test]
async fn a_whole_game_is_played_logged_and_audited() {
    let app = App::start().await;
    let game = app.joined(json!({"kind": "battleship"})).await;
    game.put(0, "fleet", json!({"ships": SHIPS})).await.ok();
    game.put(1, "fleet", json!({"grid": FLEET})).await.ok();

    let last = game.sink_fleet(1).await;

    let result = json!({"outcome": "win", "winner": 1, "reason": "fleet_sunk"});
    assert_eq!((&last["answer"], &last["ship"]), (&json!("sunk"), &json!(["А6", "А7"])));
    assert_eq!((&last["game"]["status"], &last["game"]["result"]), (&json!("finished"), &result));
    assert_eq!(game.read("log").await["sheets"], json!([{"seat": 0, "sheet": FLEET}, {"seat": 1, "sheet": FLEET}]));
    let audit = game.read("audit").await;
    assert_eq!((&audit["intact"], &audit["signature"], &audit["result"]), (&json!(true), &json!("valid"), &result));
}

fn rows(game: &Value, seat: usize) -> String {
    let rows = game["battleship"]["boards"][seat]["rows"].as_array().unwrap();
    rows.iter().map(|row| row.as_str().unwrap()).collect::<Vec<_>>().join("\n")
}

#[tokio::test]
async fn a_hit_keeps_the_turn_and_each_caller_sees_only_their_own_decks() {
    let app = App::start().await;
    let game = sea_battle(&pair(&app).await, json!({})).await;
    game.shoot(1, "А1").await.refused(409, "not_your_turn");
    app.player("carol").await.post(&game.path("shots"), json!({"cell": "А1"})).await.refused(403, "forbidden");

    assert_has(&game.shoot(0, "А1").await.ok(), json!({"answer": "hit", "ship": null, "repeated": false}));
    assert_has(&game.shoot(0, "В6").await.ok(), json!({"answer": "sunk", "ship": ["В6"]}));
    let beside = game.post(0, "shots", json!({"column": 4, "row": 6})).await.ok();
    assert_has(&beside, json!({"cell": "Г6", "answer": "miss"}));

    let marked = FLEET.replacen('#', "x", 1).replace("\n#.#.#.#.#.\n#.........", "\n#.xo#.#.#.\n#.........");
    let hidden = |grid: &str| grid.replace('#', ".");
    let (first, second, onlooker) = (game.view(0).await, game.view(1).await, game.read("").await);
    assert_eq!([rows(&first, 0), rows(&first, 1)], [FLEET.to_owned(), hidden(&marked)]);
    assert_eq!([rows(&second, 0), rows(&second, 1)], [hidden(FLEET), marked.clone()]);
    assert_eq!([rows(&onlooker, 0), rows(&onlooker, 1)], [hidden(FLEET), hidden(&marked)]);
    assert_eq!([&first["you"], &second["you"], &onlooker["you"]], [&json!(0), &json!(1), &Value::Null]);
    assert_has(&onlooker, json!({"status": "playing", "awaiting": [{"seat": 1, "action": "shot"}], "result": null}));
    assert_has(&onlooker["battleship"]["boards"][1], json!({"afloat": 9, "sunk": [["В6"]]}));
    assert_eq!(onlooker["battleship"]["last_move"], json!({"seat": 0, "cell": "Г6", "answer": "miss"}));

    game.post(0, "resign", json!({})).await.ok();
    let ended = game.read("").await;
    assert_eq!([rows(&ended, 0), rows(&ended, 1)], [FLEET.to_owned(), marked]);
}

#[tokio::test]
async fn each_variant_allows_its_own_ships_and_no_others() {
    let app = App::start().await;
    let players = pair(&app).await;
    let with = |place: usize, ship: &'static str| {
        let mut ships = SHIPS;
        ships[place] = ship;
        json!({"ships": ships})
    };
    let variants = [
        ("corner_touch", with(6, "Б8"), "ships_touch"),
        ("square_ships", with(0, "А9 А10 Б9 Б10"), "wrong_fleet"),
        ("bent_ships", with(0, "А9 А10 Б10 В10"), "wrong_fleet"),
    ];
    for (variant, ..) in &variants {
        let game = Match::join(players.clone(), json!({"kind": "battleship", "battleship": {*variant: true}})).await;
        for (_, fleet, code) in variants.iter().filter(|(other, ..)| other != variant) {
            let problem = game.put(0, "fleet", fleet.clone()).await.refused(422, "illegal_fleet");
            assert_eq!(problem["violations"][0]["code"], *code, "{variant}");
        }
        game.put(0, "fleet", variants.iter().find(|(own, ..)| own == variant).unwrap().1.clone()).await.ok();
    }
    let all = json!({"corner_touch": true, "square_ships": true, "bent_ships": true});
    let game = Match::join(players, json!({"kind": "battleship", "battleship": all})).await;
    for never in ["А10 Б10 В10 Б9", "А9 Б9 Б10 В10"] {
        game.put(0, "fleet", with(0, never)).await.refused(422, "illegal_fleet");
    }
}

#[tokio::test]
async fn an_illegal_fleet_is_refused_with_all_its_violations_and_costs_nothing() {
    let app = App::start().await;
    let game = app.joined(json!({"kind": "battleship"})).await;
    let before = game.view(0).await;

    let problem = game.put(0, "fleet", json!({"ships": ["А1-А4", "Б5"]})).await.refused(422, "illegal_fleet");

    let codes = each(&problem["violations"], "code");
    assert!(
        ["wrong_fleet", "ships_touch"].iter().all(|code| codes.as_array().unwrap().contains(&json!(code))),
        "{codes}"
    );
    for body in
        [json!({}), json!({"random": false}), json!({"random": true, "grid": FLEET}), json!({"seal": "0".repeat(64)})]
    {
        game.put(0, "fleet", body).await.refused(422, "invalid_request");
    }
    game.put(0, "word", json!({"word": "кіт"})).await.refused(409, "not_allowed_now");
    assert_eq!(game.view(0).await, before);
}

#[tokio::test]
async fn a_random_fleet_is_legal_drawn_once_and_can_be_sunk() {
    let app = App::start().await;
    let game = app.joined(json!({"kind": "battleship", "first_move": "opponent"})).await;
    let drawn = game.put(0, "fleet", json!({"random": true})).await.ok();
    assert_eq!(game.put(0, "fleet", json!({"random": true})).await.ok(), drawn);
    game.put(0, "fleet", json!({"grid": FLEET})).await.refused(409, "already_sealed");
    game.put(1, "fleet", json!({"random": true})).await.ok();

    let grid = rows(&drawn, 0);
    assert_eq!(app.anonymous().post("/v1/fleets/check", json!({"grid": grid})).await.ok()["legal"], true);
    for cell in decks(&grid) {
        game.shoot(1, &cell).await.ok();
    }
    assert_eq!(game.view(0).await["result"], json!({"outcome": "win", "winner": 1, "reason": "fleet_sunk"}));
}

#[tokio::test]
async fn a_latin_game_is_written_in_latin_letters() {
    let app = App::start().await;
    let game = sea_battle(&pair(&app).await, json!({"alphabet": "latin"})).await;

    assert_has(&game.shoot(0, "c6").await.ok(), json!({"cell": "C6", "answer": "sunk", "ship": ["C6"]}));
    assert_has(&game.shoot(0, "А1").await.ok(), json!({"cell": "A1", "answer": "hit"}));
    game.shoot(0, "В1").await.refused(422, "wrong_alphabet");
    game.shoot(0, "K1").await.refused(422, "invalid_cell");
    assert_has(&game.post(0, "shots", json!({"column": 10, "row": 10})).await.ok(), json!({"cell": "J10"}));
}
