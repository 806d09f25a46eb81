//! What people type, and the fleet checks without a game.

use serde_json::{Value, json};

use crate::support::setups::{assert_has, each, gallows, guess, pair, puzzle, sea_battle};
use crate::support::{App, FLEET, Match, SHIPS};

async fn check(app: &App, body: Value) -> Value {
    app.anonymous().post("/v1/fleets/check", body).await.ok()
}

#[tokio::test]
async fn a_cell_is_read_in_every_spelling_and_a_look_alike_is_refused() {
    let app = App::start().await;
    let game = sea_battle(&pair(&app).await, json!({})).await;
    let before = game.view(0).await;
    for cell in ["B6", "E6", "c1", "j10"] {
        game.shoot(0, cell).await.refused(422, "wrong_alphabet");
    }
    for cell in ["Ё1", "Й1", "И\u{306}1", "Л1", "А0", "А11", "", "А", "6", "А1 А2", "А99999999999999999999"] {
        game.shoot(0, cell).await.refused(422, "invalid_cell");
    }
    for (column, row) in [(0, 1), (11, 1), (1, -1), (1, i64::MAX)] {
        game.post(0, "shots", json!({"column": column, "row": row})).await.refused(422, "invalid_cell");
    }
    assert_eq!(game.view(0).await, before);

    let spellings = ["В6", "в 6", "в-6", "6в", " \u{FEFF}в\u{200B}6\u{A0}"].map(|typed| (typed, "В6"));
    for (typed, cell) in spellings.into_iter().chain([("a1", "А1"), ("K10", "К10")]) {
        assert_eq!(game.shoot(0, typed).await.ok()["cell"], cell);
    }
    assert_eq!(game.view(0).await["seq"], before["seq"].as_u64().unwrap() + 3);
}

#[tokio::test]
async fn a_ship_is_read_in_every_spelling() {
    let app = App::start().await;
    let with_first = |ships: &[&str]| json!({"ships": ([ships, &SHIPS[1..]].concat())});
    for ship in ["а4-а1", "А1–А4", "А1 — А4", "А1 А2 А3 А4", "А1, А2, А4, А3", "A1-A4"] {
        assert_eq!(
            check(&app, with_first(&[ship])).await,
            json!({"legal": true, "violations": [], "grid": FLEET}),
            "{ship}"
        );
    }
    let halves = check(&app, with_first(&["А1-А2", "А3-А4"])).await;
    assert!(each(&halves["violations"], "code").as_array().unwrap().contains(&json!("ships_touch")), "{halves}");
    app.anonymous().post("/v1/fleets/check", with_first(&["B1-B4"])).await.refused(422, "wrong_alphabet");
    app.anonymous().post("/v1/fleets/check", with_first(&["А8-А11"])).await.refused(422, "invalid_cell");
}

fn written(deck: &str, water: &str, between: &str) -> Vec<String> {
    let mark = |cell| if cell == '#' { deck } else { water };
    FLEET.lines().map(|row| row.chars().map(mark).collect::<Vec<_>>().join(between)).collect()
}

fn labelled(letters: &str, rows: Vec<String>, between: &str) -> Vec<String> {
    let head: String = letters.chars().map(|letter| format!("{between}{letter}")).collect();
    std::iter::once(head).chain((1..).zip(rows).map(|(number, row)| format!("{number}{between}{row}"))).collect()
}

#[tokio::test]
async fn a_grid_is_read_in_every_style() {
    let app = App::start().await;
    let mut grids: Vec<String> = Vec::new();
    for (deck, water) in
        ["#", "X", "Х", "1", "■", "x", "х", "#"].into_iter().zip([".", "·", "0", "o", "о", "_", "~", "-"])
    {
        grids.extend(["", " "].map(|between| written(deck, water, between).join("\n")));
    }
    for between in ["\t", ",", ";", "|"] {
        grids.push(written("X", ".", between).join("\n"));
        grids.push(labelled("АБВГДЕЖЗИК", written("X", "", between), between).join("\r\n"));
    }
    grids.push(written("X", "", ",").join("\n"));
    grids.push(labelled("AБBГДEЖ3ИK", written("#", ".", " "), " ").join("\n"));
    let mut table: Vec<String> =
        labelled("абвгдежзик", written("X", " ", " | "), " | ").iter().map(|row| format!("| {row} |")).collect();
    table.insert(1, "|---".repeat(11) + "|");
    grids.push(table.join("\n"));
    grids.push(format!("\u{FEFF}Мій флот\r\n\r\n{}\r\n\r\nGood luck!\r\n", FLEET.replace('\n', "\r\n")));

    for grid in grids {
        assert_has(&check(&app, json!({"grid": grid})).await, json!({"legal": true, "grid": FLEET}));
    }

    let latin = labelled("ABCDEFGHIJ", written("#", ".", " "), " ").join("\n");
    assert_eq!(check(&app, json!({"grid": latin, "rules": {"alphabet": "latin"}})).await["grid"], FLEET);
    for (grid, code) in [(latin, "wrong_coordinates"), (format!("{FLEET}\n.........."), "wrong_size")] {
        assert_eq!(each(&check(&app, json!({"grid": grid})).await["violations"], "code"), json!([code]));
    }
    let starred = check(&app, json!({"grid": FLEET.replacen('#', "*", 1)})).await;
    assert!(
        starred["legal"] == false && starred["violations"][0]["message"].as_str().unwrap().contains('*'),
        "{starred}"
    );
}

#[tokio::test]
async fn an_answer_is_read_in_three_languages() {
    let app = App::start().await;
    let game = app.joined(json!({"kind": "battleship", "mode": "paper", "first_move": "creator"})).await;
    game.place_fleets().await;
    for (cell, answer, spellings) in [
        ("А1", "hit", "Ранил ранен попал поранено поранив влучив HIT"),
        ("В6", "sunk", "убит убил потопил вбито Вбив sunk"),
        ("К10", "miss", "мимо ПРОМАХ miss"),
    ] {
        game.shoot(0, cell).await.ok();
        game.post(1, "answers", json!({"cell": cell, "answer": "maybe"})).await.refused(422, "invalid_request");
        // After the first, only the same answer is taken: as a retry.
        for typed in spellings.split(' ') {
            let after = game.post(1, "answers", json!({"cell": cell, "answer": format!(" {typed} ")})).await.ok();
            assert_eq!(after["battleship"]["last_move"], json!({"seat": 0, "cell": cell, "answer": answer}));
        }
    }
}

#[tokio::test]
async fn letters_and_words_come_back_in_canonical_form() {
    let app = App::start().await;
    let players = pair(&app).await;
    for typed in ["м'яч", "М’ЯЧ", " мʼя\u{AD}ч "] {
        let game = gallows(&players, json!({}), typed).await;
        assert_eq!(puzzle(&game.view(0).await)["word"], "м'яч");
        assert_has(
            &game.post(1, "guesses", json!({"word": "Мʼяч"})).await.ok(),
            json!({"guess": "м'яч", "correct": true}),
        );
    }
    let game = gallows(&players, json!({}), "корова").await;
    for letter in ["o", "i", "ор", "", "'"] {
        game.post(1, "guesses", json!({"letter": letter})).await.refused(422, "invalid_letter");
    }
    let mixed = game.post(1, "guesses", json!({"word": "кoрова"})).await.refused(422, "illegal_word");
    assert_eq!(mixed["reason"], "alphabet");
    assert_has(&guess(&game, " О\u{200D}").await, json!({"guess": "о", "positions": [2, 4]}));
}

#[tokio::test]
async fn a_drawn_fleet_is_legal_under_its_rules_and_the_same_both_ways() {
    let app = App::start().await;
    let players = pair(&app).await;
    for (query, rules) in [
        ("", json!({})),
        ("alphabet=latin&corner_touch=true", json!({"alphabet": "latin", "corner_touch": true})),
        ("square_ships=true&bent_ships=true", json!({"square_ships": true, "bent_ships": true})),
    ] {
        let fleet = app.anonymous().get(&format!("/v1/fleets/random?{query}")).await.ok();
        let checked = check(&app, json!({"rules": rules, "ships": fleet["ships"]})).await;
        assert_has(&checked, json!({"legal": true, "grid": fleet["grid"]}));
        let game = Match::join(players.clone(), json!({"kind": "battleship", "battleship": rules})).await;
        let placed = game.put(0, "fleet", json!({"grid": fleet["grid"]})).await.ok();
        assert_eq!(game.put(0, "fleet", json!({"ships": fleet["ships"]})).await.ok(), placed);
    }
}
