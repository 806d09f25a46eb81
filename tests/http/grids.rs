//! Fleets as people and programs write them, read alike wherever they are sent.

use serde_json::{Value, json};

use crate::support::paper::{findings, pair};
use crate::support::{App, FLEET, Match, SHIPS};

fn drawn(deck: &str, water: &str) -> String {
    let mark = |mark| match mark {
        '#' => deck,
        '.' => water,
        _ => "\n",
    };
    FLEET.chars().map(mark).collect()
}

fn record(sheets: [Value; 2], moves: Value) -> Value {
    let players = sheets.map(|sheet| json!({"sheet": sheet}));
    json!({"record": {"kind": "battleship", "battleship": {"rules": {}, "players": players, "moves": moves}}})
}

fn detail(problem: &Value) -> &str {
    problem["detail"].as_str().unwrap()
}

#[tokio::test]
async fn the_check_a_game_and_a_record_read_a_sheet_alike() {
    let app = App::start().await;
    let array: Vec<Vec<u8>> =
        FLEET.lines().map(|row| row.chars().map(|mark| u8::from(mark == '#')).collect()).collect();
    let bracketed: String = (1..).zip(FLEET.lines()).map(|(number, row)| format!("{number} [{row}]\n")).collect();
    let wounded = [drawn("O", "~").replacen('O', "X", 1), drawn("1", "0").replacen('1', "2", 1)];
    let others =
        [drawn("o", "."), drawn("🛳️", "🟦"), json!(array).to_string(), bracketed, SHIPS.join(", ").replace('-', " ")];
    let players = pair(&app).await;
    for text in wounded.into_iter().chain(others) {
        let check = app.anonymous().post("/v1/fleets/check", json!({"grid": text})).await.ok();
        assert_eq!(check, json!({"legal": true, "violations": [], "grid": FLEET}), "{text}");

        let game = Match::join(players.clone(), json!({"kind": "battleship"})).await;
        game.put(0, "fleet", json!({"grid": text})).await.ok();

        let moves = json!([{"seat": 1, "cell": "А1", "answer": "Влучила!"}]);
        let audit = app.anonymous().post("/v1/audits", record([json!(text), json!(SHIPS)], moves)).await.ok();
        assert_eq!(audit["findings"], json!([]), "{text}");
    }
}

#[tokio::test]
async fn a_paper_game_refuses_a_field_with_no_deck_and_an_array() {
    let app = App::start().await;
    let game = app.joined(json!({"kind": "battleship", "mode": "paper"})).await;
    for body in [json!({"grid": drawn(".", ".")}), json!({"ships": []})] {
        game.put(0, "fleet", body).await.refused(422, "illegal_fleet");
    }
    let array = json!({"grid": [[0, 1], [0, 0]]});
    for reply in [game.put(0, "fleet", array.clone()).await, app.anonymous().post("/v1/fleets/check", array).await] {
        assert!(detail(&reply.refused(422, "invalid_request")).contains("send the grid as one text"));
    }
    game.put(0, "fleet", json!({"grid": drawn("O", "~")})).await.ok();
}

#[tokio::test]
async fn a_slip_in_a_record_is_refused_with_its_cause() {
    let app = App::start().await;
    let headed = |letters: &str| json!(format!("{letters}\n{FLEET}"));
    let latin = record([headed("ABCDEFGHIJ"), headed("a b c d e f g h i j")], json!([]));
    assert_eq!(findings(&app.anonymous().post("/v1/audits", latin).await.ok()), [""; 0]);

    for (body, cause) in [
        (record([json!(FLEET.replacen('.', "", 1)), json!(FLEET)], json!([])), "Row 1 has 9 cells"),
        (record([headed("СНЕГУРОЧКА"), headed("с н е г у р о ч к а")], json!([])), "А Б В Г Д Е Ж З И К"),
        (record([json!(FLEET), json!(FLEET)], json!(["б2 ранил"])), r#"a move, like {"seat": 0, "cell""#),
    ] {
        let problem = app.anonymous().post("/v1/audits", body).await.refused(422, "invalid_request");
        assert!(detail(&problem).contains(cause) && !detail(&problem).contains("struct"), "{problem}");
    }
}
