//! The clients: they play rated games, and retry whatever fails.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::support::{Client, FLEET, decks, eventually, waters};

/// Less than the longest faults last, so that a game would be lost on time if they were not given back.
pub const MOVE_SECONDS: u64 = 10;

/// What the clients and the faults share.
#[derive(Default)]
pub struct Arena {
    pub urls: RefCell<Vec<String>>,
    pub moves: Cell<usize>,
    pub retries: Cell<usize>,
    /// Counts the starts and ends of the times in which a standby lags. While it is odd, commits will be lost.
    pub lags: Cell<usize>,
    pub closing: Cell<bool>,
}

/// All that the server told the players of one game.
pub struct Told {
    pub id: String,
    /// The seat, the cell and the answer.
    pub shots: Vec<Value>,
    pub views: Vec<Value>,
    /// False if the game met a lagging standby, and so may have lost answered moves.
    pub must_be_whole: bool,
}

impl Arena {
    /// Tries any instance until one answers. Only a lost connection and 503 are reasons to try again.
    async fn insist(&self, client: &Client, method: &str, path: &str, body: &Value) -> Result<Value, Value> {
        eventually(path, async || {
            let turn = self.moves.get() + self.retries.get();
            let url = self.urls.borrow()[turn % 2].clone();
            let request = client.at(&url).request(method, path).body(body.to_string());
            let response = request.timeout(Duration::from_secs(60)).send().await;
            assert!(!response.as_ref().is_err_and(reqwest::Error::is_timeout), "{method} {path} hangs");
            if let Ok(response) = response
                && let (status, Ok(answer)) = (response.status(), response.json::<Value>().await)
                && status != 503
            {
                assert!(!status.is_server_error(), "{method} {path} {body}: {answer}");
                return Some(if status.is_success() { Ok(answer) } else { Err(answer) });
            }
            self.retries.update(|retries| retries + 1);
            None
        })
        .await
    }

    pub async fn read(&self, reader: &Client, path: &str) -> Value {
        self.insist(reader, "GET", path, &json!({})).await.unwrap()
    }

    async fn play(&self, players: [&Client; 2], rng: &mut StdRng) -> Told {
        let lags = self.lags.get();
        let creator = players[0].with_header("idempotency-key", &rng.random::<u64>().to_string());
        let body = json!({"kind": "battleship", "rated": true, "move_seconds": MOVE_SECONDS});
        let created = self.insist(&creator, "POST", "/v1/games", &body).await.unwrap();
        let id = created["id"].as_str().unwrap().to_owned();
        let mut told = Told { id, shots: Vec::new(), views: vec![created], must_be_whole: true };
        let played = self.play_out(players, &mut told, rng).await;
        told.must_be_whole = lags.is_multiple_of(2) && self.lags.get() == lags;
        assert!(played.is_ok() || !told.must_be_whole, "game {}: {played:?}", told.id);

        // Even players who have lost track of their game must not have run out of time.
        let log = self.insist(players[0], "GET", &format!("/v1/games/{}/log", told.id), &json!({})).await;
        let is_late = |event: &Value| event["type"] == "timed_out" || event["reason"] == "timeout";
        assert!(!log.iter().flat_map(|log| log["events"].as_array().unwrap()).any(is_late), "{log:?}");
        told
    }

    async fn play_out(&self, players: [&Client; 2], told: &mut Told, rng: &mut StdRng) -> Result<(), Value> {
        let Told { id, shots, views, .. } = told;
        let path = |route: &str| format!("/v1/games/{id}/{route}");
        views.push(self.insist(players[1], "POST", &path("join"), &json!({})).await?);
        for player in players {
            views.push(self.insist(player, "PUT", &path("fleet"), &json!({"grid": FLEET})).await?);
        }
        let mut plans = [(); 2].map(|()| {
            let mut plan = [decks(FLEET), waters(FLEET)[..4].to_vec()].concat();
            plan.shuffle(rng);
            plan
        });
        while let Some(seat) = views.last().unwrap()["awaiting"][0]["seat"].as_u64().map(|seat| seat as usize) {
            let cell = plans[seat].pop().ok_or("no cell is left")?;
            let shot = self.insist(players[seat], "POST", &path("shots"), &json!({"cell": cell})).await?;
            shots.push(json!([seat, cell, shot["answer"]]));
            views.push(shot["game"].clone());
            self.moves.update(|moves| moves + 1);
        }
        Ok(())
    }

    pub async fn keep_playing(&self, players: &[Client], seed: u64) -> Vec<Told> {
        let (mut rng, mut games) = (StdRng::seed_from_u64(seed), Vec::new());
        while !self.closing.get() {
            let pair: Vec<&Client> = players.sample(&mut rng, 2).collect();
            games.push(self.play([pair[0], pair[1]], &mut rng).await);
        }
        games
    }
}
