//! A game between two clients.

use serde_json::{Value, json};

use super::{App, Client, Reply, eventually};

/// One legal fleet, written both ways.
pub const SHIPS: [&str; 10] = ["А1-А4", "В1-В3", "Д1-Д3", "Ж1-Ж2", "И1-И2", "А6-А7", "В6", "Д6", "Ж6", "И6"];
pub const FLEET: &str = "#.#.#.#.#.\n#.#.#.#.#.\n#.#.#.....\n#.........\n..........\n#.#.#.#.#.\n#.........\n..........\n..........\n..........";

fn cells_marked(grid: &str, mark: char) -> Vec<String> {
    let row = |(number, line): (usize, &str)| -> Vec<String> {
        "АБВГДЕЖЗИК"
            .chars()
            .zip(line.chars())
            .filter(|&(_, own)| own == mark)
            .map(|(letter, _)| format!("{letter}{number}"))
            .collect()
    };
    (1..).zip(grid.lines()).flat_map(row).collect()
}

/// In reading order.
pub fn decks(grid: &str) -> Vec<String> {
    cells_marked(grid, '#')
}

pub fn waters(grid: &str) -> Vec<String> {
    cells_marked(grid, '.')
}

#[derive(Clone)]
pub struct Match {
    pub id: String,
    /// By seat.
    pub players: [Client; 2],
}

impl Match {
    /// Seat 0 creates the game, and seat 1 joins it.
    pub async fn join(players: [Client; 2], body: Value) -> Self {
        let id = players[0].post("/v1/games", body).await.created()["id"].as_str().unwrap().to_owned();
        let game = Self { id, players };
        game.post(1, "join", json!({})).await.ok();
        game
    }

    pub fn path(&self, route: &str) -> String {
        format!("/v1/games/{}/{route}", self.id).trim_end_matches('/').to_owned()
    }

    pub async fn post(&self, seat: usize, route: &str, body: Value) -> Reply {
        self.players[seat].post(&self.path(route), body).await
    }

    pub async fn put(&self, seat: usize, route: &str, body: Value) -> Reply {
        self.players[seat].put(&self.path(route), body).await
    }

    pub async fn view(&self, seat: usize) -> Value {
        self.players[seat].get(&self.path("")).await.ok()
    }

    /// As an onlooker: `log`, `audit`, or `""` for the game.
    pub async fn read(&self, route: &str) -> Value {
        Client::new(&self.players[0].url).get(&self.path(route)).await.ok()
    }

    pub async fn event_types(&self) -> Vec<String> {
        let log = self.read("log").await;
        log["events"].as_array().unwrap().iter().map(|event| event["type"].as_str().unwrap().to_owned()).collect()
    }

    pub async fn until_status(&self, status: &str) -> Value {
        eventually(status, async || Some(self.view(0).await).filter(|game| game["status"] == status)).await
    }

    /// Lets each deadline pass with nobody acting, and returns the game once it has ended.
    pub async fn abandon(&self, app: &App) -> Value {
        loop {
            let game = self.read("").await;
            if game.get("deadline").is_none() {
                return game;
            }
            app.pass_deadline(self).await;
        }
    }

    /// Both hand in [`FLEET`].
    pub async fn place_fleets(&self) {
        for seat in [0, 1] {
            self.put(seat, "fleet", json!({"grid": FLEET})).await.ok();
        }
    }

    pub async fn shoot(&self, seat: usize, cell: &str) -> Reply {
        self.post(seat, "shots", json!({"cell": cell})).await
    }

    /// In a refereed game with [`FLEET`] on both sides, whoever has the turn. Returns the last shot's answer.
    pub async fn sink_fleet(&self, winner: usize) -> Value {
        if self.view(winner).await["awaiting"][0]["seat"] != winner {
            self.shoot(1 - winner, waters(FLEET).last().unwrap()).await.ok();
        }
        let mut last = Value::Null;
        for cell in decks(FLEET) {
            last = self.shoot(winner, &cell).await.ok();
        }
        last
    }
}
