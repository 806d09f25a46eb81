//! Refereed Hangman.

use serde_json::{Value, json};

use crate::support::setups::{assert_has, gallows, guess, pair, puzzle};
use crate::support::{App, Match};

const BODY: [&str; 6] = ["head", "body", "left_arm", "right_arm", "left_leg", "right_leg"];

#[tokio::test]
async fn the_example_of_the_rules_plays_as_written() {
    let app = App::start().await;
    let game = app.joined(json!({"kind": "hangman"})).await;
    assert_eq!(game.view(1).await["awaiting"], json!([{"seat": 0, "action": "word"}]));
    game.put(1, "word", json!({"word": "кіт"})).await.refused(409, "not_allowed_now");
    game.put(0, "word", json!({"word": "Шибениця", "hint": "назва <гри>"})).await.ok();
    game.put(0, "word", json!({"word": "шибениця"})).await.ok();
    game.put(0, "word", json!({"word": "кіт"})).await.refused(409, "already_sealed");
    game.post(0, "guesses", json!({"letter": "а"})).await.refused(409, "not_your_turn");
    assert_has(puzzle(&game.view(1).await), json!({"mask": "ш______я", "hint": "назва <гри>", "word": null}));
    assert_eq!(puzzle(&game.view(0).await)["word"], "шибениця");

    for letter in ["а", "о", "н", "р", "з", "т"] {
        guess(&game, letter).await;
    }
    assert_has(
        &guess(&game, "и").await,
        json!({"guess": "и", "correct": true, "positions": [2, 6], "repeated": false}),
    );
    let so_far = json!({"mask": "ши__ни_я", "misses": ["а", "о", "р", "з", "т"], "parts": BODY[..5], "guesses": 7, "word": null});
    assert_has(puzzle(&game.read("").await), so_far);

    let last = guess(&game, "л").await;
    assert_has(&last, json!({"correct": false, "positions": []}));
    assert_eq!(last["game"]["result"], json!({"outcome": "win", "winner": 0, "reason": "hanged"}));
    assert_eq!(puzzle(&game.read("").await)["word"], "шибениця");
    assert_has(&game.read("audit").await, json!({"intact": true, "findings": [], "result": last["game"]["result"]}));
}

#[tokio::test]
async fn each_language_is_played_with_the_ends_shown_or_not() {
    let app = App::start().await;
    let players = pair(&app).await;
    for (language, word, show_ends, mask, letters) in [
        ("uk", "ґанок", false, "_____", "ґанок"),
        ("ru", "ананас", true, "а____с", "сан"),
        ("en", "gallows", true, "g_____s", "alow"),
        ("en", "gallows", false, "_______", "galows"),
    ] {
        let game = gallows(&players, json!({"language": language, "show_ends": show_ends}), word).await;
        assert_eq!(puzzle(&game.view(1).await)["mask"], mask);
        for letter in letters.chars() {
            assert_eq!(guess(&game, &letter.to_string()).await["correct"], true);
        }
        let ended = game.view(1).await;
        assert_has(puzzle(&ended), json!({"mask": word, "misses": []}));
        assert_eq!(ended["result"], json!({"outcome": "win", "winner": 1, "reason": "word_guessed"}));
    }
}

#[tokio::test]
async fn the_drawing_has_six_eight_or_ten_parts_in_their_order() {
    let app = App::start().await;
    let players = pair(&app).await;
    let feet = [&BODY[..], &["left_foot", "right_foot"]].concat();
    for parts in [BODY.to_vec(), feet, [&["base", "post", "beam", "rope"], &BODY[..]].concat()] {
        let game = gallows(&players, json!({"language": "en", "parts": parts.len()}), "cat").await;
        for (drawn, letter) in (1..=parts.len()).zip("bdefghijkl".chars()) {
            let after = &guess(&game, &letter.to_string()).await["game"];
            assert_eq!(puzzle(after)["parts"], json!(parts[..drawn]));
            assert_eq!(after["status"], if drawn < parts.len() { "playing" } else { "finished" });
        }
    }
}

#[tokio::test]
async fn a_wrong_word_is_one_miss_and_the_right_one_wins() {
    let app = App::start().await;
    let game = gallows(&pair(&app).await, json!({"language": "ru"}), "самолет").await;
    let name = |word: &str| game.post(1, "guesses", json!({"word": word}));
    game.post(1, "guesses", json!({"word": "самокат", "letter": "а"})).await.refused(422, "invalid_request");

    assert_has(&name("самокат").await.ok(), json!({"correct": false, "repeated": false}));
    assert_has(&name("Самокат").await.ok(), json!({"correct": false, "repeated": true}));
    let won = name("САМОЛЕТ").await.ok();

    assert_has(puzzle(&won["game"]), json!({"mask": "самолёт", "misses": ["самокат"], "parts": ["head"]}));
    assert_eq!(won["game"]["result"], json!({"outcome": "win", "winner": 1, "reason": "word_guessed"}));
}

#[tokio::test]
async fn under_attempts_the_round_is_played_out_and_may_be_drawn() {
    let app = App::start().await;
    let players = pair(&app).await;
    let body =
        json!({"kind": "hangman", "first_move": "creator", "hangman": {"language": "en", "scoring": "attempts"}});
    for (last, result) in [
        ("a", json!({"outcome": "draw", "reason": "attempts"})),
        ("z", json!({"outcome": "win", "winner": 0, "reason": "attempts"})),
    ] {
        let game = Match::join(players.clone(), body.clone()).await;
        game.put(0, "word", json!({"word": "cat", "hint": "it purrs"})).await.ok();
        assert!(!game.view(1).await.to_string().contains("it purrs"));
        let started = game.put(1, "word", json!({"word": "dog"})).await.ok();
        assert_has(puzzle(&started), json!({"setter": 0, "mask": "c_t", "hint": "it purrs", "word": null}));
        assert_has(&started["hangman"]["puzzles"][1], json!({"setter": 1, "mask": "d_g", "word": "dog"}));
        for letter in ["b", "e", "f", "h", "i", "j", "k"] {
            game.post(0, "guesses", json!({"letter": letter})).await.ok();
            guess(&game, letter).await;
        }

        let opened = game.post(0, "guesses", json!({"letter": "o"})).await.ok();

        assert_eq!(opened["game"]["awaiting"], json!([{"seat": 1, "action": "guess"}]));
        assert_eq!(guess(&game, last).await["game"]["result"], result);
        assert_has(&game.read("audit").await, json!({"intact": true, "result": result}));
    }
}

#[tokio::test]
async fn a_random_word_is_legal_and_has_its_category_as_the_hint() {
    let app = App::start().await;
    let players = pair(&app).await;
    let categories = app.anonymous().get("/v1/words/categories").await.ok();
    for (language, category) in ["uk", "ru", "en"].into_iter().zip(categories["items"].as_array().unwrap()) {
        let rules = json!({"language": language, "category": category, "setter": "opponent"});
        let game = Match::join(players.clone(), json!({"kind": "hangman", "hangman": rules})).await;

        let set = game.put(1, "word", json!({"random": true})).await.ok();

        assert_eq!(game.put(1, "word", json!({"random": true})).await.ok(), set);
        assert_has(puzzle(&game.view(0).await), json!({"setter": 1, "guesser": 0, "hint": category, "word": null}));
        let word = json!({"language": language, "word": puzzle(&set)["word"]});
        assert_eq!(app.anonymous().post("/v1/words/check", word).await.ok()["legal"], true);
    }
}

#[tokio::test]
async fn a_word_is_refused_with_the_same_reason_in_a_game_and_in_the_check() {
    let app = App::start().await;
    let players = pair(&app).await;
    let too_long = "a".repeat(33);
    let cases = [
        ("uk", "ножиці", vec![("коти", "plural"), ("кота", "inflected"), ("бігти", "not_a_noun"), ("кiт", "alphabet")]),
        ("ru", "сани", vec![("столы", "plural"), ("Москва", "proper_name"), ("ккккк", "unknown"), ("ад", "length")]),
        (
            "en",
            "scissors",
            vec![("cats", "plural"), ("London", "proper_name"), ("c4t", "alphabet"), (&too_long, "length")],
        ),
    ];
    for (language, legal, refused) in cases {
        let check = |word: &str| players[0].post("/v1/words/check", json!({"language": language, "word": word}));
        let game = Match::join(players.clone(), json!({"kind": "hangman", "hangman": {"language": language}})).await;
        for (word, reason) in refused {
            assert_eq!(game.put(0, "word", json!({"word": word})).await.refused(422, "illegal_word")["reason"], reason);
            assert_has(&check(word).await.ok(), json!({"legal": false, "reason": reason}));
        }
        assert_eq!(check(legal).await.ok(), json!({"word": legal, "legal": true}));
        game.put(0, "word", json!({"word": legal})).await.ok();
    }
    let free = gallows(&players, json!({"dictionary": false}), "ккккк").await;
    assert_has(puzzle(&free.view(1).await), json!({"mask": "к___к", "hint": Value::Null}));
}
