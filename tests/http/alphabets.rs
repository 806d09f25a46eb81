//! Hangman with a game's own alphabet, and with phrases.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::pages::{html, unescaped};
use crate::support::league::{Group, with};
use crate::support::paper::{SALT, findings, outcome, verdicts};
use crate::support::setups::{assert_has, guess, open_game, pair, puzzle};
use crate::support::{App, Client, Match};

const GERMAN: &str = "abcdefghijklmnopqrstuvwxyzäöüß";
const POLISH: &str = "aąbcćdeęfghijklłmnńoóprsśtuwyzźż";
const GREEK: &str = "αβγδεζηθικλμνξοπρστυφχψωάέήίόύώ";
const TURKISH: &str = "abcçdefgğhıijklmnoöprsştuüvyz";

fn rules(fields: Value) -> Value {
    with(json!({"language": "en", "dictionary": false}), fields)
}

fn body(fields: Value, terms: Value) -> Value {
    with(json!({"kind": "hangman", "hangman": rules(fields)}), terms)
}

async fn joined(players: &[Client; 2], fields: Value, terms: Value) -> Match {
    let game = open_game(players, body(fields, terms)).await;
    game.post(1, "join", json!({"accept_rules": true})).await.ok();
    game
}

async fn started(players: &[Client; 2], fields: Value, word: &str) -> Match {
    let game = joined(players, fields, json!({})).await;
    game.put(0, "word", json!({"word": word})).await.ok();
    game
}

fn seal(game: &Match, sheet: &str) -> String {
    paper_referee::seal(game.id.parse().unwrap(), paper_referee::Seat::Zero, SALT, sheet).unwrap()
}

/// The audit of the exported log, which must be intact and agree with the server's own.
async fn audited(game: &Match) -> Value {
    let audit = game.players[1].post("/v1/audits", json!({"log": game.read("log").await})).await.ok();
    assert_eq!((&audit["faults"], &audit), (&json!([]), &game.read("audit").await));
    audit
}

#[tokio::test]
async fn words_and_phrases_are_set_guessed_and_audited() {
    let app = App::start().await;
    let players = pair(&app).await;
    for (fields, typed, mask, letters, word) in [
        (json!({"alphabet": GERMAN}), "Straße", "s____e", "TRAẞ", "straße"),
        (json!({"alphabet": POLISH}), "Z\u{307}ÓŁW", "ż__w", "óŁ", "żółw"),
        (json!({"alphabet": GREEK, "show_ends": false}), "λόγος", "_____", "λΌγος", "λόγοσ"),
        (json!({"alphabet": TURKISH, "show_ends": false}), "ILIK", "____", "Ilk", "ılık"),
        (json!({"phrases": true}), " Ice \u{A0}cream", "i__ ____m", "cera", "ice cream"),
    ] {
        let by_letter: Vec<Value> = letters.chars().map(|letter| json!({"letter": letter})).collect();
        for guesses in [by_letter, vec![json!({"word": typed})]] {
            let game = started(&players, fields.clone(), typed).await;
            let view = game.view(1).await;
            assert_has(
                &view["hangman"]["rules"],
                json!({"alphabet": fields["alphabet"], "phrases": fields["phrases"]}),
            );
            assert_eq!(puzzle(&view)["mask"], mask);
            for guess in guesses {
                assert_eq!(game.post(1, "guesses", guess).await.ok()["correct"], true);
            }
            assert_has(puzzle(&game.read("").await), json!({"mask": word, "word": word}));
            assert_eq!(outcome(&audited(&game).await), "win 1 word_guessed");
        }
    }
}

#[tokio::test]
async fn two_words_that_differ_in_yo_are_two_guesses_also_on_attempts() {
    let app = App::start().await;
    let fields = json!({"language": "ru", "alphabet": "всеё", "phrases": true, "scoring": "attempts"});
    let game = joined(&pair(&app).await, fields, json!({"first_move": "creator"})).await;
    game.put(0, "word", json!({"word": "все все"})).await.ok();
    game.put(1, "word", json!({"word": "всё все"})).await.ok();
    for (seat, word, correct) in [(0, "все все", false), (1, "ввв", false), (0, "всё все", true), (1, "ссс", false)]
    {
        let answer = game.post(seat, "guesses", json!({"word": word})).await.ok();
        assert_has(&answer, json!({"correct": correct, "repeated": false}));
    }
    assert_eq!(outcome(&audited(&game).await), "win 0 attempts");
}

#[tokio::test]
async fn a_lie_about_a_sealed_phrase_is_found_on_inspection() {
    let app = App::start().await;
    let players = pair(&app).await;
    let sheet = "Große  Straße";
    for (places, result, found) in [(json!([4, 11]), "win 0 resignation", 0), (json!([4]), "win 1 violation", 1)] {
        let game = joined(&players, json!({"alphabet": GERMAN, "phrases": true}), json!({"mode": "paper"})).await;
        game.put(0, "word", json!({"seal": seal(&game, sheet), "pattern": "G____ _____e"})).await.ok();
        guess(&game, "ß").await;
        game.post(0, "answers", json!({"letter": "ß", "positions": [6]})).await.refused(422, "invalid_request");
        game.post(0, "answers", json!({"letter": "ẞ", "positions": places})).await.ok();
        game.post(1, "claims", json!({"type": "violation"})).await.refused(422, "claim_unfounded");
        game.post(1, "resign", json!({})).await.ok();
        game.post(1, "claims", json!({"type": "violation"})).await.ok();
        game.post(0, "reveal", json!({"sheet": sheet, "salt": SALT})).await.ok();

        let audit = audited(&game).await;
        assert_eq!((&*outcome(&audit), findings(&audit).len()), (result, found));
        assert_eq!(verdicts(&audit), [["clean", "violated"][found], "clean"]);
    }
}

#[tokio::test]
async fn denying_the_whole_alphabet_is_impossible() {
    let app = App::start().await;
    let game = joined(&pair(&app).await, json!({"alphabet": "αβ", "show_ends": false}), json!({"mode": "paper"})).await;
    game.put(0, "word", json!({"seal": seal(&game, "αββα"), "pattern": "____"})).await.ok();
    for (letter, status) in [("α", 422), ("β", 200)] {
        guess(&game, letter).await;
        game.post(0, "answers", json!({"letter": letter, "positions": []})).await.ok();
        game.post(1, "claims", json!({"type": "violation"})).await.expect(status);
    }
    assert_eq!(audited(&game).await["findings"][0]["code"], "impossible_answers");
}

#[tokio::test]
async fn a_record_and_the_form_take_the_same_rules() {
    let app = App::start().await;
    let moves = json!([{"letter": "I", "positions": [3]}, {"letter": "İ", "positions": []}, {"word": "O ışık", "correct": true}]);
    let fields = rules(json!({"alphabet": TURKISH, "phrases": true}));
    let record = json!({"kind": "hangman", "hangman": {"rules": fields, "sheet": "O IŞIK", "moves": moves}});
    let audit = app.anonymous().post("/v1/audits", json!({"record": record})).await.ok();
    assert_eq!(findings(&audit), ["0 false_answer #1"]);

    let check = async |alphabet, phrases, status| {
        let guesses = ("guesses", "I 3\nİ\nO ışık yes");
        let fields = [("part", "hangman"), ("word", "O IŞIK"), guesses, ("alphabet", alphabet), ("phrases", phrases)];
        let form = form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish();
        unescaped(&html(app.anonymous().send("POST", "/check", form).await, status))
    };
    let page = check(TURKISH, "on", 200).await;
    assert!(page.contains(audit["findings"][0]["message"].as_str().unwrap()), "{page}");
    assert!(check("ab1", "on", 422).await.contains("the digit \"1\""));
}

#[tokio::test]
async fn a_player_accepts_the_rules_on_joining_or_with_the_seal_of_a_paired_game() {
    let app = App::start().await;
    let players = pair(&app).await;
    let group = Group::found(&app.player("carol").await, &players).await;
    for fields in [json!({"alphabet": GERMAN}), json!({"phrases": true})] {
        let game = open_game(&players, body(fields.clone(), json!({}))).await;
        game.post(1, "join", json!({})).await.refused(409, "not_allowed_now");
        game.post(1, "join", json!({"accept_rules": true})).await.ok();

        let game = group.pair([&players[0], &players[1]], body(fields, json!({"mode": "paper"}))).await;
        let sealed = json!({"seal": seal(&game, "cat"), "pattern": "c_t"});
        game.put(0, "word", sealed.clone()).await.refused(409, "not_allowed_now");
        assert_eq!(game.put(0, "word", with(sealed, json!({"accept_rules": true}))).await.ok()["status"], "playing");
    }
    let usual = Match::join(players, body(json!({"phrases": false}), json!({}))).await;
    assert_has(
        &usual.read("log").await["events"][0]["hangman"],
        json!({"alphabet": null, "phrases": null, "parts": 6}),
    );
}

#[tokio::test]
async fn the_built_in_player_guesses_and_declines_to_set_a_word_in_another_alphabet() {
    let app = App::start().await;
    let alice = app.player("alice").await;
    let create = |fields| alice.post("/v1/games", body(fields, json!({"house": "hard"})));
    for role in [json!({"setter": "opponent"}), json!({"setter": "lot"}), json!({"scoring": "attempts"})] {
        let refusal = create(with(role, json!({"alphabet": GERMAN}))).await.refused(422, "invalid_request");
        assert!(refusal["detail"].as_str().unwrap().contains("built-in player"));
    }
    let setting = Match::of(&create(json!({"phrases": true, "setter": "opponent"})).await.created()["id"], [&alice; 2]);
    assert_eq!(puzzle(&setting.until_status("playing").await)["setter"], 1);

    let game = Match::of(&create(json!({"alphabet": "żółw", "phrases": true})).await.created()["id"], [&alice; 2]);
    game.put(0, "word", json!({"word": "żółw żółw"})).await.ok();
    game.until_status("finished").await;
    assert_eq!(outcome(&audited(&game).await), "win 1 word_guessed");
    // It has won, but cannot take its turn as the setter.
    let rematch = game.post(0, "rematch", json!({})).await;
    assert_eq!(rematch.body["awaiting"], json!([{"seat": 0, "action": "word"}]));
}

#[tokio::test]
async fn pictures_draw_each_letter_and_no_line_under_a_space() {
    let app = App::start().await;
    let players = pair(&app).await;
    let picture = async |game: &Match, format| players[1].get(&game.path(&format!("picture.{format}"))).await;
    // The font lacks the last, so another that it lacked would look the same.
    let (letters, mut pictures) = ("ßłλΐђәש", HashSet::new());
    for letter in letters.chars() {
        let game = started(&players, json!({"alphabet": letters}), &letter.to_string().repeat(3)).await;
        assert!(picture(&game, "svg").await.text().contains(&format!(">{letter}</text>")));
        pictures.insert(picture(&game, "png").await.bytes);
    }
    assert_eq!(pictures.len(), letters.chars().count());

    let game = started(&players, json!({"phrases": true}), "a bird in the hand").await;
    assert_eq!(picture(&game, "svg").await.text().matches(r#"stroke-width="1.8""#).count(), 14);
    let page = html(players[1].get(&format!("/games/{}", game.id)).await, 200);
    assert!(page.contains("phrases") && page.contains("a ____ __ ___ ___d"), "{page}");
}

#[tokio::test]
async fn bad_rules_words_and_letters_are_refused_with_their_cause() {
    let app = App::start().await;
    let players = pair(&app).await;
    for (fields, cause) in [
        (json!({"alphabet": "abc1"}), "digit"),
        (json!({"alphabet": "abcA"}), "repeated"),
        (json!({"alphabet": "a"}), "2 to 64"),
        (json!({"alphabet": "a".repeat(5000)}), "2 to 64"),
        (json!({"alphabet": GERMAN, "dictionary": true}), "dictionary"),
        (json!({"phrases": true, "dictionary": true}), "dictionary"),
    ] {
        let record = json!({"kind": "hangman", "hangman": {"rules": rules(fields.clone()), "pattern": "a_c"}});
        for (path, request) in [
            ("/v1/games", body(fields.clone(), json!({}))),
            ("/v1/seeks", body(fields.clone(), json!({}))),
            ("/v1/audits", json!({"record": record})),
            ("/v1/words/check", with(rules(fields.clone()), json!({"word": "abc"}))),
        ] {
            let refusal = players[0].post(path, request).await.refused(422, "invalid_request");
            assert!(refusal["detail"].as_str().unwrap().contains(cause), "{path}: {refusal}");
        }
    }
    let rated = body(json!({"phrases": true}), json!({"rated": true}));
    players[0].post("/v1/games", rated).await.refused(422, "invalid_request");

    let game = joined(&players, json!({"alphabet": POLISH}), json!({})).await;
    let check = |word| players[0].post("/v1/words/check", json!({"alphabet": POLISH, "word": word}));
    game.put(0, "word", json!({"random": true})).await.refused(422, "invalid_request");
    for (word, reason) in [("Straße", "alphabet"), ("dwa koty", "alphabet"), ("aż", "length")] {
        assert_eq!(game.put(0, "word", json!({"word": word})).await.refused(422, "illegal_word")["reason"], reason);
        assert_has(&check(word).await.ok(), json!({"legal": false, "reason": reason}));
    }
    assert_eq!(check("ŻÓŁW").await.ok(), json!({"word": "żółw", "legal": true}));
    players[0].post("/v1/words/check", json!({"word": "cat"})).await.refused(422, "invalid_request");
    game.put(0, "word", json!({"word": "żółw"})).await.ok();
    for letter in ["q", " ", "1"] {
        game.post(1, "guesses", json!({"letter": letter})).await.refused(422, "invalid_letter");
    }
}
