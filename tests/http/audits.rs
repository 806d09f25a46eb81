//! `POST /v1/audits`: records of games played elsewhere, and exported logs.

use serde_json::{Value, json};

use crate::support::paper::Sheet::Held;
use crate::support::paper::{Dispute, TOUCHING, each, findings, outcome, pair, verdicts};
use crate::support::{App, FLEET, Reply};

/// Moves are written like `0 А1 hit, 1 skipped`.
fn battleship(players: Value, moves: &str) -> Value {
    let shot = |text: &str| match text.split(' ').collect::<Vec<_>>()[..] {
        [seat, cell, answer] => json!({"seat": seat.parse::<u8>().unwrap(), "cell": cell, "answer": answer}),
        _ => json!({"seat": text[..1].parse::<u8>().unwrap(), "skipped": true}),
    };
    let moves: Vec<Value> = moves.split(", ").map(shot).collect();
    json!({"record": {"kind": "battleship", "battleship": {"rules": {}, "players": players, "moves": moves}}})
}

fn hangman(record: Value) -> Value {
    json!({"record": {"kind": "hangman", "hangman": record}})
}

fn summary(reply: Reply) -> String {
    let audit = reply.ok();
    format!("{} | {} | {}", verdicts(&audit).join(" "), findings(&audit).join(", "), outcome(&audit))
}

#[tokio::test]
async fn a_record_of_battleship_is_judged_as_if_both_used_every_right() {
    let app = App::start().await;
    let (fair, touching) = (json!({"sheet": FLEET}), json!({"sheet": TOUCHING}));
    let spreadsheet = json!({"sheet": FLEET.lines().map(|row| {
        row.chars().map(|mark| if mark == '#' { "X" } else { "" }).collect::<Vec<_>>().join("\t") + "\r\n"
    }).collect::<String>()});
    let tracked = |hits: Value| json!({"sheet": TOUCHING, "tracking": {"hits": hits, "misses": []}});
    let cases = [
        (json!([fair, spreadsheet]), "1 А1 ранил, 1 К10 мимо, 0 В6 вбито", "clean clean |  | "),
        (json!([fair, {}]), "0 В6 miss", "clean unverified |  | "),
        (json!([fair, fair]), "0 А1 hit, 0 В6 miss", "clean violated | 1 false_answer #2 В6 | win 0 violation"),
        (json!([fair, fair]), "0 В6 sunk, 0 В6 miss, 1 К10 miss", "clean clean |  | "),
        (json!([fair, {}]), "0 А1 sunk, 0 Б2 sunk", "clean violated | 1 impossible_answers | win 0 violation"),
        (json!([fair, fair]), "0 К10 miss, 1 skipped, 0 Я0 ?", "clean violated | 1 missed_turn #2 | win 0 missed_turn"),
        (json!([{"sheet": FLEET, "peeked": true}, fair]), "0 А1 hit", "violated clean | 0 peeking | win 1 violation"),
        (
            json!([{"sheet": FLEET, "sheet_at_start": TOUCHING}, fair]),
            "0 А1 hit",
            "violated clean | 0 sheet_altered | win 1 violation",
        ),
        (
            json!([{"sheet": FLEET.rsplit_once('\n').unwrap().0}, fair]),
            "0 А1 hit",
            "violated clean | 0 wrong_size | win 1 violation",
        ),
        (
            json!([tracked(json!([])), tracked(json!([]))]),
            "0 А1 hit",
            "violated violated | 0 ships_touch А4 Б5, 1 ships_touch А4 Б5 | win 1 cross_check",
        ),
        (
            json!([tracked(json!(["А1"])), touching]),
            "0 А1 hit",
            "violated violated | 0 ships_touch А4 Б5, 1 ships_touch А4 Б5 | void cross_check",
        ),
    ];
    for (players, moves, expected) in cases {
        assert_eq!(summary(app.anonymous().post("/v1/audits", battleship(players, moves)).await), expected, "{moves}");
    }
}

#[tokio::test]
async fn a_record_of_hangman_is_not_bound_to_the_lexicon() {
    let app = App::start().await;
    let judge = async |record| app.anonymous().post("/v1/audits", hangman(record)).await;
    let denied = json!([{"letter": "а", "positions": []}, {"letter": "н", "positions": []}]);
    let cases = [
        (json!({"sheet": "кіт", "moves": [{"letter": "І", "positions": [2]}]}), "clean clean |  | win 1 word_guessed"),
        (json!({"sheet": "шибениця", "moves": denied}), "violated clean | 0 false_answer #2 | win 1 violation"),
        (json!({"sheet": "коти", "moves": denied}), "violated clean | 0 illegal_word | win 1 violation"),
        (json!({"sheet": "кіт", "pattern": "к__т"}), "violated clean | 0 wrong_pattern | win 1 violation"),
        (json!({"sheet": "кіт", "sheet_at_start": "кит"}), "violated clean | 0 sheet_altered | win 1 violation"),
        (json!({"sheet": "кіт", "peeked": true}), "clean violated | 1 peeking | win 0 violation"),
        (json!({"sheet": "коти", "peeked": true}), "violated violated | 0 illegal_word, 1 peeking | void violation"),
        (json!({"pattern": "ь____ь", "moves": denied}), "unverified clean |  | "),
    ];
    for (record, expected) in cases {
        assert_eq!(summary(judge(record).await), expected);
    }
    let unknown = judge(json!({"sheet": "бузюкля"})).await.ok();
    assert_eq!((&unknown["findings"], &unknown["steps"][0]["code"]), (&json!([]), &json!("word_not_known")));
}

#[tokio::test]
async fn a_record_that_cannot_be_read_is_refused_with_the_move_or_the_field() {
    let app = App::start().await;
    let nobody = || json!([{}, {}]);
    let cases = [
        (battleship(nobody(), "0 А1 hit, 0 Й1 miss"), "invalid_cell", "Move 2"),
        (battleship(nobody(), "0 А1 hit, 0 B1 miss"), "wrong_alphabet", "Move 2"),
        (battleship(nobody(), "0 А1 hit, 0 А2 hit, 0 А3 ouch"), "invalid_request", "Move 3"),
        (battleship(nobody(), "0 А1 miss, 0 А2 miss"), "invalid_request", "Move 2"),
        (battleship(nobody(), "0 А1 miss, 2 А2 miss"), "invalid_request", "Move 2"),
        (
            battleship(json!([{}, {"sheet": FLEET.replacen('#', "*", 1)}]), "0 А1 miss"),
            "invalid_request",
            "players[1].sheet",
        ),
        (battleship(json!([{"shet": FLEET}, {}]), "0 А1 miss"), "invalid_request", "shet"),
        (battleship(json!([{}]), "0 А1 miss"), "invalid_request", "players"),
        (hangman(json!({"sheet": "кіт", "moves": [{"letter": "ы", "positions": []}]})), "invalid_letter", "Move 1"),
        (hangman(json!({"sheet": "кіт", "moves": [{"letter": "і", "positions": [4]}]})), "invalid_request", "Move 1"),
        (hangman(json!({"sheet": "кіт", "moves": [{"letter": "і"}]})), "invalid_request", "Move 1"),
        (hangman(json!({"sheet": "кіт", "pattern": "___"})), "invalid_request", "pattern"),
        (hangman(json!({"sheet": "к1т"})), "invalid_request", "sheet"),
        (json!({}), "invalid_request", "record"),
    ];
    for (body, code, place) in cases {
        let problem = app.anonymous().post("/v1/audits", body).await.refused(422, code);
        assert!(problem["detail"].as_str().unwrap().contains(place), "{problem}");
    }
    let twice = r#"{"record": {"kind": "hangman", "hangman": {"sheet": "кіт", "sheet": "коти"}}}"#;
    let problem = app.anonymous().send("POST", "/v1/audits", twice).await.refused(422, "invalid_request");
    assert!(problem["detail"].as_str().unwrap().contains("duplicate field `sheet`"), "{problem}");
}

#[tokio::test]
async fn a_slip_in_a_spreadsheet_convicts_nobody() {
    let app = App::start().await;
    let row = |(number, row): (u8, &str)| {
        format!(
            "{number},{}\n",
            row.chars().map(|mark| if mark == '#' { "X" } else { "" }).collect::<Vec<_>>().join(",")
        )
    };
    let rows: String = (1..).zip(FLEET.lines()).map(row).collect();
    let judge = async |rows: String| {
        let sheet = format!("My fleet,,,,,,,,,,\n,А,Б,В,Г,Д,Е,Ж,З,И,К\n{rows}");
        app.anonymous().post("/v1/audits", battleship(json!([{"sheet": sheet}, {}]), "1 В6 sunk")).await
    };
    assert_eq!(summary(judge(format!("-,,,,,,,,,,\n{rows}")).await), "clean unverified |  | ");
    let problem = judge(rows.replacen('1', "#REF!", 1)).await.refused(422, "invalid_request");
    assert!(problem["detail"].as_str().unwrap().contains("#REF!"), "{problem}");
}

#[tokio::test]
async fn a_record_is_read_as_it_was_saved_up_to_the_size_limit() {
    let app = App::start().await;
    let send = async |bytes: Vec<u8>| app.anonymous().send("POST", "/v1/audits", bytes).await;
    let record = battleship(json!([{}, {"sheet": FLEET}]), "0 В6 мимо");
    let text = format!("\u{FEFF}{record:#}\n").replace('\n', "\r\n");
    let padded = |size: usize| format!("{text}{}", " ".repeat(size - text.len())).into_bytes();
    let files = [
        text.clone().into_bytes(),
        text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        padded(1 << 20),
    ];
    for file in files {
        assert_eq!(summary(send(file).await), "unverified violated | 1 false_answer #1 В6 | win 0 violation");
    }
    send(padded((1 << 20) + 1)).await.refused(413, "too_large");
    let endless = battleship(json!([{}, {}]), &["0 А1 hit"; 1001].join(", "));
    send(endless.to_string().into_bytes()).await.refused(413, "too_large");
}

async fn short_game(app: &App) -> (Dispute, Value) {
    let game = Dispute::start(&pair(app).await, &[Held(FLEET); 2], json!({"mode": "refereed"})).await;
    game.shoot(0, "А1").await.ok();
    let early = game.read("log").await;
    game.shoot(0, "К10").await.ok();
    game.say(1, "resign").await;
    (game, early)
}

#[tokio::test]
async fn a_changed_log_has_faults_and_one_of_a_later_release_is_refused() {
    let app = App::start().await;
    let (game, _) = short_game(&app).await;
    let log = game.read("log").await;
    let changed = async |change: fn(&mut Value)| {
        let mut log = log.clone();
        change(&mut log);
        app.anonymous().post("/v1/audits", json!({"log": log})).await
    };
    type Change = fn(&mut Value);
    let changes: [(Change, &str); 7] = [
        (|log| log["events"][5]["answer"] = json!("sunk"), "broken_chain"),
        (|log| log["events"][5]["extra"] = json!(1), "broken_chain"),
        (|log| drop(log["events"].as_array_mut().unwrap().remove(5)), "gap"),
        (|log| log["events"].as_array_mut().unwrap().swap(5, 6), "gap"),
        (|log| log["events"].as_array_mut().unwrap().truncate(7), "receipt_mismatch"),
        (|log| log["sheets"][0]["sheet"] = json!(TOUCHING), "seal_mismatch"),
        (|log| log["receipt"] = json!("a.b.c"), "bad_signature"),
    ];
    for (change, code) in changes {
        let audit = changed(change).await.ok();
        assert!(audit["intact"] == false && each(&audit["faults"], Some("code")).contains(&code.to_owned()), "{audit}");
    }
    let later: [Change; 3] = [
        |log| log["format"] = json!(2),
        |log| log["events"][0]["rules_version"] = json!(999),
        |log| log["events"][5]["type"] = json!("salvo"),
    ];
    for change in later {
        changed(change).await.refused(422, "unsupported_log");
    }

    let unsigned = changed(|log| drop(log.as_object_mut().unwrap().remove("receipt"))).await.ok();
    assert_eq!((&unsigned["intact"], &unsigned["signature"]), (&json!(true), &json!("unchecked")));
    assert_eq!(verdicts(&changed(|log| log["sheets"] = json!([])).await.ok()), ["unverified"; 2]);

    let two_answers = json!({"log": log}).to_string().replacen(r#""answer":"#, r#""answer":"sunk","answer":"#, 1);
    app.anonymous().send("POST", "/v1/audits", two_answers).await.refused(422, "invalid_request");
}

#[tokio::test]
async fn a_kept_receipt_exposes_a_log_that_does_not_extend_it() {
    let app = App::start().await;
    let (game, early) = short_game(&app).await;
    let late = game.read("log").await;
    let audit = async |log: &Value, receipt: &Value| {
        app.anonymous().post("/v1/audits", json!({"log": log, "earlier_receipts": [receipt]})).await
    };
    assert_eq!(audit(&late, &early["receipt"]).await.ok(), game.audit().await);
    let stale = audit(&early, &game.read("receipt").await["receipt"]).await.ok();
    assert_eq!(each(&stale["faults"], Some("code")), ["history_rewritten"]);
    assert_eq!((&stale["signature"], &stale["final"]), (&json!("valid"), &json!(false)));

    let other = Dispute::start(&game.players, &[Held(FLEET); 2], json!({})).await.read("receipt").await;
    let part = |receipt: &Value, index| receipt["receipt"].as_str().unwrap().split('.').nth(index).unwrap().to_owned();
    let forged = json!([part(&early, 0), part(&early, 1), part(&late, 2)].join("."));
    for receipt in [&other["receipt"], &forged, &game.players[0].session["access_token"]] {
        audit(&late, receipt).await.refused(422, "invalid_request");
    }
}
