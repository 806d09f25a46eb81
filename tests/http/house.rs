//! The built-in players, and luck.

use serde_json::{Value, json};

use crate::support::league::{WORD, battleship, column, list, pick, text, with};
use crate::support::{App, Client, FLEET, Match, decks, eventually, waters};

async fn against(level: &str, player: &Client, body: Value) -> Match {
    let game = player.post("/v1/games", with(body, json!({"house": level}))).await.created();
    Match::of(&game["id"], [player, player])
}

fn hangman(rules: Value) -> Value {
    json!({"kind": "hangman", "hangman": with(json!({"language": "en"}), rules)})
}

/// The game, once it has ended or waits for the person.
async fn own_turn(game: &Match) -> Value {
    let mut seen = game.view(0).await;
    while seen["awaiting"][0]["seat"] == 1 {
        let next = game.players[0].get(&format!("{}?after={}&wait=60", game.path(""), seen["seq"])).await.ok();
        assert_ne!(next["seq"], seen["seq"], "the built-in player does not move");
        seen = next;
    }
    seen
}

/// Makes these moves until the game ends, and checks its audit. Returns the game.
async fn play_out(game: &Match, route: &str, moves: impl IntoIterator<Item = Value>) -> Value {
    let (mut moves, mut seen) = (moves.into_iter(), own_turn(game).await);
    while seen["status"] != "finished" {
        seen = game.post(0, route, moves.next().unwrap()).await.ok()["game"].take();
        if seen["awaiting"][0]["seat"] == 1 {
            seen = own_turn(game).await;
        }
    }
    let audit = game.read("audit").await;
    assert_eq!(pick(&audit, &["intact", "findings", "result"]), json!([true, [], seen["result"]]));
    assert_eq!(column(&audit["seats"], "verdict"), json!(["clean", "clean"]));
    seen
}

#[tokio::test]
async fn every_level_plays_a_whole_game_of_battleship_behind_a_seal() {
    let app = App::start().await;
    let alice = app.player("alice").await;
    for level in ["easy", "normal", "hard"] {
        let game = against(level, &alice, battleship()).await;
        let log = game.read("log").await;
        assert_eq!(pick(&log["events"][2], &["type", "seat", "held"]), json!(["sealed", 1, true]));
        assert_eq!(log["sheets"], json!([]));
        let started = game.put(0, "fleet", json!({"grid": FLEET})).await.ok();
        assert!(!started["battleship"]["boards"][1]["rows"].to_string().contains('#'));
        game.post(0, "claims", json!({"type": "peeking"})).await.refused(409, "not_allowed_now");

        let cells = decks(FLEET).into_iter().chain(waters(FLEET));
        let ended = play_out(&game, "shots", cells.map(|cell| json!({"cell": cell}))).await;

        assert_eq!(ended["result"]["reason"], "fleet_sunk");
    }
    for refused in [json!({"mode": "paper"}), json!({"rated": true}), json!({"house": "cruel"})] {
        let body = with(json!({"kind": "battleship", "house": "easy"}), refused);
        alice.post("/v1/games", body).await.refused(422, "invalid_request");
    }
}

#[tokio::test]
async fn every_level_sets_guesses_and_plays_attempts_and_its_hint_is_the_category() {
    let app = App::start().await;
    let alice = app.player("alice").await;
    let letters = || "eaioutrnslcdmphgbkfywvzxjq".chars().map(|letter| json!({"letter": letter}));
    let categories = alice.get("/v1/words/categories").await.ok();
    for (level, category) in [("easy", "animals"), ("normal", "food"), ("hard", "clothes")] {
        assert!(list(&categories["items"]).contains(&json!(category)));
        let setting = against(level, &alice, hangman(json!({"setter": "opponent", "category": category}))).await;
        let puzzle = &setting.view(0).await["hangman"]["puzzles"][0];
        assert!(text(&puzzle["hint"]).contains(category) && puzzle.get("word").is_none(), "{puzzle}");
        let ended = play_out(&setting, "guesses", letters()).await;
        let next = setting.post(0, "rematch", json!({})).await.ok();
        let owed = if ended["result"]["winner"] == 0 { "word" } else { "guess" };
        assert_eq!(pick(&next, &["house", "awaiting"]), json!([level, [{"seat": 0, "action": owed}]]));

        let guessing = against(level, &alice, hangman(json!({}))).await;
        guessing.put(0, "word", json!({"word": "gallery"})).await.ok();
        let ended = play_out(&guessing, "guesses", []).await;
        assert!(["word_guessed", "hanged"].contains(&text(&ended["result"]["reason"])), "{ended}");

        let both = against(level, &alice, hangman(json!({"scoring": "attempts"}))).await;
        both.put(0, "word", json!({"word": WORD})).await.ok();
        assert_eq!(play_out(&both, "guesses", letters()).await["result"]["reason"], "attempts");
    }
    let unknown = with(hangman(json!({"category": "gadgets"})), json!({"house": "easy"}));
    alice.post("/v1/games", unknown).await.refused(422, "invalid_request");
}

#[tokio::test]
async fn a_turn_that_was_due_when_the_server_stopped_is_played_after_the_restart() {
    let app = App::start().await;
    let mut game = against("easy", &app.player("alice").await, hangman(json!({}))).await;
    let no_guesses = r#"ALTER TABLE events ADD CONSTRAINT held CHECK (body NOT LIKE '%"type":"guess"%')"#;
    app.database.execute(no_guesses).await.unwrap();
    let started = game.put(0, "word", json!({"word": WORD})).await.ok();
    assert_eq!(started["awaiting"], json!([{"seat": 1, "action": "guess"}]));
    let database = app.stop().await;
    database.execute("ALTER TABLE events DROP CONSTRAINT held").await.unwrap();

    let app = App::start_on(database, &[]).await;

    game.players = game.players.map(|player| player.at(&app.url));
    let ended = eventually("the end", async || game.view(0).await.get("result").cloned()).await;
    assert!(["word_guessed", "hanged"].contains(&text(&ended["reason"])), "{ended}");
}

#[tokio::test]
async fn luck_is_told_once_play_has_ended_and_changes_no_verdict() {
    let app = App::start().await;
    let game = app.joined(with(battleship(), json!({"first_move": "creator"}))).await;
    game.place_fleets().await;
    app.anonymous().get(&game.path("luck")).await.refused(409, "not_allowed_now");
    game.sink_fleet(1).await;

    let luck = game.read("luck").await;

    let seats = list(&luck["seats"]).iter().map(|seat| pick(seat, &["shots", "hits", "suspicious"]));
    assert_eq!(seats.collect::<Value>(), json!([[1, 0, false], [20, 20, true]]));
    assert_eq!(game.read("audit").await["findings"], json!([]));
}
