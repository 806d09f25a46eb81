//! The public archive, and its mirror.

use std::path::Path;

use serde_json::{Value, json};

use super::paper::{Dispute, Sheet};
use super::{Client, FLEET, Match, eventually, program};

pub async fn until_size(reader: &Client, size: usize) {
    let read = async || reader.get("/v1/archive").await.ok()["size"].as_u64().unwrap() as usize;
    let mut known = read().await;
    while known < size {
        known = eventually("more entries", async || Some(read().await).filter(|&now| now > known)).await;
    }
    assert_eq!(known, size);
}

pub async fn export(reader: &Client, query: &str) -> Vec<Value> {
    let reply = reader.get(&format!("/v1/archive/logs.ndjson?{query}")).await;
    assert_eq!(reply.status, 200, "{}", reply.text());
    reply.text().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// A rated game that `loser` resigns.
pub async fn rated_game(players: &[Client; 2], loser: usize) -> Match {
    let game = Match::join(players.clone(), json!({"kind": "battleship", "rated": true})).await;
    game.place_fleets().await;
    game.post(loser, "resign", json!({})).await.ok();
    game
}

/// Seat 1 lies, and seat 0 never notices.
pub async fn cheated_game(players: &[Client; 2]) -> Match {
    let game = Dispute::start(players, &[Sheet::Held(FLEET); 2], json!({})).await;
    game.fire(0, "А1", "miss").await;
    game.post(0, "resign", json!({})).await.ok();
    while let Some(seat) = game.read("").await["awaiting"][0]["seat"].as_u64() {
        game.post(seat as usize, "accept", json!({})).await.ok();
    }
    Match::clone(&game)
}

pub async fn aborted_game(player: &Client) -> Value {
    let id = player.post("/v1/games", json!({"kind": "hangman"})).await.created()["id"].clone();
    player.post(&format!("/v1/games/{}/abort", id.as_str().unwrap()), json!({})).await.ok()
}

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub out: String,
    pub errors: String,
}

impl Run {
    pub async fn of(arguments: &[&str]) -> Self {
        let mut command = program();
        command.env("no_proxy", "127.0.0.1").args(arguments);
        let output = tokio::task::spawn_blocking(move || command.output().unwrap()).await.unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code().unwrap(), out: text(output.stdout), errors: text(output.stderr) }
    }

    /// What it printed, as JSON.
    #[track_caller]
    pub fn exits(&self, code: i32) -> Value {
        assert_eq!(self.code, code, "{}{}", self.out, self.errors);
        serde_json::from_str(&self.out).unwrap_or_default()
    }

    #[track_caller]
    pub fn gives_up(&self, cause: &str) {
        let in_one_line = self.errors.lines().count() == 1 && self.out.is_empty();
        assert!(self.code == 2 && in_one_line && self.errors.contains(cause), "for {cause}: {self:?}");
    }
}

pub async fn mirror(url: &str, folder: impl AsRef<Path>) -> Run {
    Run::of(&["mirror", url, folder.as_ref().to_str().unwrap(), "--json"]).await
}
