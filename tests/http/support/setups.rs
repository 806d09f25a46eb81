//! Refereed games at the point where a test takes over.

use serde_json::{Value, json};

use super::{App, Client, Match};

pub async fn pair(app: &App) -> [Client; 2] {
    [app.player("alice").await, app.player("bob").await]
}

/// Seat 0 has created it, and nobody has joined.
pub async fn open_game(players: &[Client; 2], body: Value) -> Match {
    let id = players[0].post("/v1/games", body).await.created()["id"].as_str().unwrap().to_owned();
    Match { id, players: players.clone() }
}

/// In play with the usual fleet on both sides, and seat 0 to fire.
pub async fn sea_battle(players: &[Client; 2], rules: Value) -> Match {
    let body = json!({"kind": "battleship", "first_move": "creator", "battleship": rules});
    let game = Match::join(players.clone(), body).await;
    game.place_fleets().await;
    game
}

/// In play, with seat 1 guessing.
pub async fn gallows(players: &[Client; 2], rules: Value, word: &str) -> Match {
    let game = Match::join(players.clone(), json!({"kind": "hangman", "hangman": rules})).await;
    game.put(0, "word", json!({"word": word})).await.ok();
    game
}

/// By seat 1.
pub async fn guess(game: &Match, letter: &str) -> Value {
    game.post(1, "guesses", json!({"letter": letter})).await.ok()
}

pub fn puzzle(game: &Value) -> &Value {
    &game["hangman"]["puzzles"][0]
}

/// One field of each item of a list.
pub fn each(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

/// Holds the fields that `expected` has, and no others, against `actual`. A null stands for an absent field.
#[track_caller]
pub fn assert_has(actual: &Value, expected: Value) {
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(&actual[field], value, "`{field}` in {actual}");
    }
}
