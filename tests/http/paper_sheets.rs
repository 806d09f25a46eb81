//! Sheets in paper games: handing them in, answering from them, opening them, and what they prove.

use serde_json::json;

use crate::support::paper::Sheet::{Held, Sealed, SealedWord};
use crate::support::paper::{Dispute, SALT, TOUCHING, each, findings, outcome, pair, stage, verdicts};
use crate::support::{App, FLEET, Match};

fn nine_rows() -> &'static str {
    FLEET.rsplit_once('\n').unwrap().0
}

fn with_wrong_letters() -> String {
    format!("АБВГДЕЁЖЗИ\n{FLEET}")
}

#[tokio::test]
async fn a_paper_sheet_is_refused_only_for_what_may_be_a_slip_of_typing() {
    let app = App::start().await;
    let game = app.joined(json!({"kind": "battleship", "mode": "paper"})).await;
    let slips = [
        (nine_rows().to_owned(), "wrong_size"),
        (with_wrong_letters(), "wrong_coordinates"),
        (FLEET.replacen('#', "*", 1), "unreadable_sheet"),
    ];
    for (grid, code) in slips {
        let problem = game.put(0, "fleet", json!({"grid": grid})).await.refused(422, "illegal_fleet");
        assert_eq!(each(&problem["violations"], Some("code")), [code]);
    }
    game.put(0, "fleet", json!({"seal": "abc"})).await.refused(422, "invalid_request");
    game.put(0, "fleet", json!({"grid": TOUCHING})).await.ok();
    game.put(0, "fleet", json!({"seal": "0".repeat(64)})).await.refused(409, "already_sealed");

    let game = Match::join(game.players, json!({"kind": "hangman", "mode": "paper"})).await;
    for (word, reason) in [("cat", "alphabet"), ("ні", "length"), ("жжжжж", "unknown"), ("бігати", "not_a_noun")]
    {
        assert_eq!(game.put(0, "word", json!({"word": word})).await.refused(422, "illegal_word")["reason"], reason);
    }
    for pattern in [json!(null), json!("кіт"), json!("___")] {
        game.put(0, "word", json!({"seal": "0".repeat(64), "pattern": pattern})).await.refused(422, "invalid_request");
    }
    assert_eq!(stage(&game.put(0, "word", json!({"word": "коти"})).await.ok()), "playing, 1 guess");

    let refereed = Match::join(game.players, json!({"kind": "battleship"})).await;
    refereed.put(0, "fleet", json!({"seal": "0".repeat(64)})).await.refused(422, "invalid_request");
}

#[tokio::test]
async fn the_owner_answers_each_shot_and_the_board_follows_even_a_lie() {
    let app = App::start().await;
    let game = Dispute::start(&pair(&app).await, &[Held(FLEET), Sealed(FLEET)], json!({})).await;
    let answer = async |seat, cell, answer| game.post(seat, "answers", json!({"cell": cell, "answer": answer})).await;
    answer(1, "В6", "miss").await.refused(409, "not_allowed_now");

    let shot = game.shoot(0, "в 6").await.ok();
    assert_eq!((shot.get("answer"), &shot["game"]["battleship"]["pending"]), (None, &json!("В6")));
    assert_eq!(stage(&shot["game"]), "playing, 1 answer");
    for seat in [0, 1] {
        game.shoot(seat, "А1").await.refused(409, "answer_pending");
    }
    answer(0, "В6", "sunk").await.refused(409, "not_your_turn");
    answer(1, "В7", "miss").await.refused(409, "not_allowed_now");
    answer(1, "В6", "maybe").await.refused(422, "invalid_request");
    answer(1, "Й6", "miss").await.refused(422, "invalid_cell");

    let view = answer(1, "6в", " Мимо ").await.ok();
    assert_eq!(view["battleship"]["boards"][1]["rows"][5], "..o.......");
    assert_eq!(stage(&view), "playing, 1 shot");
    answer(1, "В6", "sunk").await.refused(409, "not_allowed_now");
    let again = game.shoot(0, "В6").await.ok();
    assert_eq!((&again["answer"], &again["repeated"]), (&json!("miss"), &json!(true)));

    assert_eq!(game.fire(1, "К10", "вбито").await, "playing, 1 shot");
    let board = &game.read("").await["battleship"]["boards"][0];
    assert_eq!((&board["afloat"], &board["sunk"]), (&json!(9), &json!([["К10"]])));
    assert_eq!(verdicts(&game.audit().await), ["unverified"; 2]);
}

#[tokio::test]
async fn the_setter_answers_each_guess_with_anything_that_can_be_written_down() {
    let app = App::start().await;
    let game = Dispute::start(&pair(&app).await, &[SealedWord("ананас", "а____с")], json!({})).await;
    assert_eq!(game.post(1, "guesses", json!({"letter": "А"})).await.ok().get("correct"), None);
    for positions in [json!([7]), json!([0]), json!([6]), json!(null)] {
        game.post(0, "answers", json!({"letter": "а", "positions": positions})).await.refused(422, "invalid_request");
    }
    game.act(0, "answers", json!({"letter": "а", "positions": [5, 3]})).await;
    assert_eq!(game.read("log").await["events"][5]["positions"], json!([1, 3, 5]));
    assert_eq!(game.read("").await["hangman"]["puzzles"][0]["mask"], "а_а_ас");

    game.act(1, "guesses", json!({"word": "Ананас"})).await;
    let ended = game.act(0, "answers", json!({"word": "ананас", "correct": true})).await;
    assert_eq!(ended, "review, win 1 word_guessed, 0 claim");
    assert_eq!(game.inspect(0).await, "finished, win 1 word_guessed");
    assert_eq!(verdicts(&game.close().await), ["unverified", "clean"]);
}

#[tokio::test]
async fn only_the_sheet_that_was_sealed_can_be_opened_and_only_in_review() {
    let app = App::start().await;
    let game = Dispute::start(&pair(&app).await, &[Sealed(FLEET), Held(FLEET)], json!({})).await;
    let reveal = async |seat, sheet: &str, salt| game.post(seat, "reveal", json!({"sheet": sheet, "salt": salt})).await;
    reveal(0, FLEET, SALT).await.refused(409, "not_allowed_now");
    game.say(1, "resign").await;
    reveal(1, FLEET, SALT).await.refused(409, "not_allowed_now");
    assert_eq!(game.inspect(1).await, "review, win 0 resignation, 0 reveal");

    let before = game.read("log").await;
    for (sheet, salt) in [(TOUCHING, SALT), (FLEET, "00"), (&format!("{FLEET}\n"), SALT)] {
        reveal(0, sheet, salt).await.refused(422, "seal_mismatch");
    }
    reveal(0, FLEET, "salt").await.refused(422, "invalid_request");
    reveal(0, &"#".repeat(2049), SALT).await.refused(422, "invalid_request");
    assert_eq!(game.read("log").await, before);

    assert_eq!(game.reveal(0).await, "finished, win 0 resignation");
    assert_eq!(verdicts(&game.close().await), ["clean"; 2]);
}

#[tokio::test]
async fn a_sheet_that_is_opened_early_counts_only_if_the_loser_inspects() {
    let app = App::start().await;
    let players = pair(&app).await;
    for inspects in [false, true] {
        let game = Dispute::start(&players, &[Sealed(TOUCHING), Held(FLEET)], json!({})).await;
        game.say(1, "resign").await;
        assert_eq!(game.reveal(0).await, "review, win 0 resignation, 1 claim");
        if inspects {
            assert_eq!(game.inspect(1).await, "review, win 1 violation, 0 claim");
            assert_eq!(game.say(0, "accept").await, "finished, win 1 violation");
        } else {
            assert_eq!(game.say(1, "accept").await, "finished, win 0 resignation");
        }
        assert_eq!(findings(&game.close().await), ["0 ships_touch А4 Б5"]);
    }
}

#[tokio::test]
async fn an_opened_field_shows_each_violation_with_its_cells() {
    let app = App::start().await;
    let players = pair(&app).await;
    let five_long = FLEET.replacen("..........\n#.#.#.#.#.\n#", "#.........\n..#.#.#.#.\n.", 1);
    let cases = [
        (nine_rows(), "0 wrong_size"),
        (&with_wrong_letters(), "0 wrong_coordinates"),
        (&five_long, "0 wrong_fleet А1 А2 А3 А4 А5"),
        (TOUCHING, "0 ships_touch А4 Б5"),
        ("no field\0<b>here</b>", "0 unreadable_sheet"),
        ("", "0 unreadable_sheet"),
    ];
    for (sheet, finding) in cases {
        let game = Dispute::start(&players, &[Sealed(sheet), Held(FLEET)], json!({})).await;
        game.say(1, "resign").await;
        game.inspect(1).await;
        assert_eq!(game.reveal(0).await, "review, win 1 violation, 0 claim", "{finding}");
        game.inspect(0).await;
        assert_eq!(findings(&game.close().await)[0], finding);
        assert_eq!(game.read("log").await["sheets"][0], json!({"seat": 0, "sheet": sheet}));
    }
}

#[tokio::test]
async fn a_sheet_with_a_nul_in_it_comes_back_whole_from_the_database() {
    let app = App::start().await;
    let game = Dispute::start(&pair(&app).await, &[SealedWord("кі\0\u{7}!", "к_т")], json!({})).await;
    game.say(1, "resign").await;
    game.inspect(1).await;
    game.reveal(0).await;
    let other = app.another().await;
    assert_eq!(other.anonymous().get(&game.path("log")).await.ok()["sheets"][0]["sheet"], "кі\0\u{7}!");
    assert_eq!(findings(&other.anonymous().get(&game.path("audit")).await.ok()), ["0 unreadable_sheet"]);
}

#[tokio::test]
async fn each_false_answer_is_one_finding_with_its_event_and_cell() {
    let app = App::start().await;
    let game = Dispute::start(&pair(&app).await, &[Held(FLEET); 2], json!({})).await;
    for (cell, answer) in [("А1", "hit"), ("В6", "hit"), ("Ж1", "sunk"), ("К10", "hit"), ("Д6", "miss")] {
        game.fire(0, cell, answer).await;
    }
    game.say(0, "resign").await;
    game.inspect(0).await;
    game.inspect(1).await;

    let audit = game.close().await;
    let lies = ["1 false_answer @9 В6", "1 false_answer @11 Ж1", "1 false_answer @13 К10", "1 false_answer @15 Д6"];
    assert_eq!(findings(&audit), lies);
    assert_eq!((outcome(&audit).as_str(), verdicts(&audit).join(" ").as_str()), ("win 0 violation", "clean violated"));
    let logged = "inspected opened violation_found ruled inspected opened finished";
    assert_eq!(game.events_from("inspected").await, logged);
}

#[tokio::test]
async fn an_opened_word_shows_each_violation_and_the_guesser_wins_at_once() {
    let app = App::start().await;
    let players = pair(&app).await;
    let cases = [
        (Held("коти"), "0 illegal_word"),
        (SealedWord("бігти", "б___и"), "0 illegal_word"),
        (SealedWord("кіт", "к__т"), "0 wrong_pattern"),
        (SealedWord("кіт", "р_т"), "0 wrong_pattern"),
        (SealedWord("123", "к_т"), "0 unreadable_sheet"),
        (Held("шибениця"), "0 false_answer @6"),
    ];
    for (sheet, finding) in cases {
        let game = Dispute::start(&players, &[sheet], json!({})).await;
        game.guess("н", &[]).await;
        game.say(1, "resign").await;
        let mut stage = game.inspect(1).await;
        if let SealedWord(..) = sheet {
            assert_eq!(stage, "review, win 0 resignation, 0 reveal");
            stage = game.reveal(0).await;
        }
        assert_eq!(stage, "finished, win 1 violation", "{finding}");
        assert_eq!(findings(&game.close().await), [finding]);
    }
}
