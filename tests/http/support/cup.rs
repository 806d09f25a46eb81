//! A tournament to play in.

use serde_json::{Value, json};

use super::league::{Group, battleship, list, text, with};
use super::{Client, Match, eventually};

/// A tournament among managed players called `player0` and so on.
pub struct Cup {
    pub path: String,
    pub group: Group,
    pub players: Vec<Client>,
}

pub async fn field(owner: &Client, size: usize) -> (Group, Vec<Client>) {
    let mut players = Vec::new();
    for number in 0..size {
        players.push(owner.manage(&format!("player{number}")).await);
    }
    (Group::found(owner, &players).await, players)
}

impl Cup {
    pub async fn start(owner: &Client, size: usize, more: Value) -> Self {
        let (group, players) = field(owner, size).await;
        let names: Vec<&str> = players.iter().map(Client::name).collect();
        let body = with(json!({"name": "Cup", "game": battleship(), "players": names}), more);
        let made = owner.post(&group.path("/tournaments"), body).await.created();
        assert_eq!((text(&made["status"]), list(&made["rounds"]).len()), ("running", 1));
        Self { path: format!("/v1/tournaments/{}", text(&made["id"])), group, players }
    }

    pub async fn read(&self) -> Value {
        Client::new(&self.group.owner.url).get(&self.path).await.ok()
    }

    /// Its games, once it has been created, each with the numbers of its players.
    pub async fn round(&self, round: usize) -> Vec<(Match, [usize; 2])> {
        let ids = eventually("a round", async || self.read().await["rounds"].get(round).cloned()).await;
        let mut games = Vec::new();
        for id in list(&ids["games"]) {
            let game = self.group.owner.get(&format!("/v1/games/{}", text(id))).await.ok();
            let number = |seat: usize| self.players.iter().position(|own| game["players"][seat]["id"] == own.id());
            let numbers = [0, 1].map(|seat| number(seat).unwrap());
            games.push((Match::of(id, numbers.map(|number| &self.players[number])), numbers));
        }
        games
    }

    /// One game of a round, once it has been created.
    pub async fn game(&self, round: usize, index: usize) -> (Match, [usize; 2]) {
        eventually("a game", async || self.round(round).await.into_iter().nth(index)).await
    }

    pub async fn finished(&self) -> Value {
        eventually("the end", async || Some(self.read().await).filter(|cup| cup["status"] == "finished")).await
    }
}
