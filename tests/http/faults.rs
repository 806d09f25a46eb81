//! Clients play rated games and retry, while instances are killed, Postgres crashes and connections are cut.
//!
//! `REFEREE_TEST_FAULTS` sets the number of faults, and `REFEREE_TEST_SEED` the moves and the order of the faults.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use futures_util::future::join_all;
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::support::commands::succeeds;
use crate::support::outage::{Line, OwnPostgres, Relay};
use crate::support::{Client, FLEET, PASSWORD, Process, decks, eventually, waters};

const PLAYERS: usize = 12;
const TABLES: u64 = 4;
const MOVES_BETWEEN_FAULTS: usize = 30;

#[derive(Clone, Copy, Debug)]
enum Fault {
    KillInstance,
    CrashPostgres,
    Break(Line),
    KillEverything,
}

/// What the clients and the faults share.
#[derive(Default)]
struct Arena {
    urls: RefCell<Vec<String>>,
    moves: Cell<usize>,
    retries: Cell<usize>,
    closing: Cell<bool>,
}

/// All that the server told the players of one game.
struct Told {
    id: String,
    /// The seat, the cell and the answer.
    shots: Vec<Value>,
    views: Vec<Value>,
}

impl Arena {
    /// Tries any instance until one answers. Only a lost connection and 503 are reasons to try again.
    async fn insist(&self, client: &Client, method: &str, path: &str, body: &Value) -> Value {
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
                assert!(status.is_success(), "{method} {path} {body}: {answer}");
                return Some(answer);
            }
            self.retries.update(|retries| retries + 1);
            None
        })
        .await
    }

    async fn play(&self, players: [&Client; 2], rng: &mut StdRng) -> Told {
        let creator = players[0].with_header("idempotency-key", &rng.random::<u64>().to_string());
        let body = json!({"kind": "battleship", "rated": true, "move_seconds": 600});
        let created = self.insist(&creator, "POST", "/v1/games", &body).await;
        let id = created["id"].as_str().unwrap().to_owned();
        let path = |route: &str| format!("/v1/games/{id}/{route}");
        let mut views = vec![created, self.insist(players[1], "POST", &path("join"), &json!({})).await];
        for player in players {
            views.push(self.insist(player, "PUT", &path("fleet"), &json!({"grid": FLEET})).await);
        }
        let mut plans = [(); 2].map(|()| {
            let mut plan = [decks(FLEET), waters(FLEET)[..4].to_vec()].concat();
            plan.shuffle(rng);
            plan
        });
        let mut shots = Vec::new();
        while let Some(seat) = views.last().unwrap()["awaiting"][0]["seat"].as_u64().map(|seat| seat as usize) {
            let cell = plans[seat].pop().unwrap();
            let shot = self.insist(players[seat], "POST", &path("shots"), &json!({"cell": cell})).await;
            shots.push(json!([seat, cell, shot["answer"]]));
            views.push(shot["game"].clone());
            self.moves.update(|moves| moves + 1);
        }
        Told { id, shots, views }
    }

    async fn keep_playing(&self, players: &[Client], seed: u64) -> Vec<Told> {
        let (mut rng, mut games) = (StdRng::seed_from_u64(seed), Vec::new());
        while !self.closing.get() {
            let pair: Vec<&Client> = players.sample(&mut rng, 2).collect();
            games.push(self.play([pair[0], pair[1]], &mut rng).await);
        }
        games
    }
}

struct Servers {
    instances: Vec<Process>,
    relay: Relay,
    postgres: OwnPostgres,
}

impl Servers {
    async fn fill_up(&mut self, arena: &Arena) {
        while self.instances.len() < 2 {
            let url = self.relay.url.clone();
            let start = move || Process::serve(&["--database-url", &url, "--log", "off"]);
            self.instances.push(tokio::task::spawn_blocking(start).await.unwrap());
        }
        arena.urls.replace(self.instances.iter().map(|instance| instance.url.clone()).collect());
    }

    async fn suffer(&mut self, fault: Fault, rng: &mut StdRng) {
        match fault {
            Fault::KillInstance => self.instances.remove(rng.random_range(0..2)).kill(),
            Fault::CrashPostgres => self.postgres.crash().await,
            Fault::Break(line) => {
                self.relay.set(line);
                tokio::time::sleep(Duration::from_millis(rng.random_range(20..500))).await;
                self.relay.set(Line::Open);
            }
            Fault::KillEverything => {
                self.instances.clear();
                self.postgres.crash().await;
            }
        }
    }

    /// Each kind of fault comes once before any comes again.
    async fn wreak_havoc(&mut self, arena: &Arena, count: u64, seed: u64) {
        use Fault::{Break, CrashPostgres, KillEverything, KillInstance};
        let (mut rng, mut coming) = (StdRng::seed_from_u64(seed), Vec::new());
        for _ in 0..count {
            if coming.is_empty() {
                coming = vec![
                    KillInstance,
                    KillInstance,
                    CrashPostgres,
                    Break(Line::Cut),
                    Break(Line::Silent),
                    KillEverything,
                ];
                coming.shuffle(&mut rng);
            }
            let enough = arena.moves.get() + MOVES_BETWEEN_FAULTS;
            eventually("more moves", async || (arena.moves.get() >= enough).then_some(())).await;
            let fault = coming.pop().unwrap();
            println!("{fault:?} after {} moves", arena.moves.get());
            self.suffer(fault, &mut rng).await;
            self.fill_up(arena).await;
        }
        arena.closing.set(true);
    }
}

async fn check_log(arena: &Arena, reader: &Client, told: &Told) {
    let read = async |route| arena.insist(reader, "GET", &format!("/v1/games/{}/{route}", told.id), &json!({})).await;
    let (log, audit) = (read("log").await, read("audit").await);
    let events = log["events"].as_array().unwrap();
    let shots = events.iter().filter(|event| event["type"] == "shot");
    let shots: Vec<Value> = shots.map(|shot| json!([shot["seat"], shot["cell"], shot["answer"]])).collect();
    assert_eq!(shots, told.shots, "game {}", told.id);
    for view in &told.views {
        assert_eq!(events[view["seq"].as_u64().unwrap() as usize - 1]["hash"], view["hash"], "game {}", told.id);
    }
    assert_eq!(json!([audit["intact"], audit["signature"], audit["final"]]), json!([true, "valid", true]), "{audit}");
    assert_eq!(audit["result"], told.views.last().unwrap()["result"]);
}

#[tokio::test]
async fn no_answered_move_is_lost_or_doubled_whatever_fails() {
    let setting = |name, usual| std::env::var(name).map_or(usual, |number: String| number.parse::<u64>().unwrap());
    let (faults, seed) = (setting("REFEREE_TEST_FAULTS", 6), setting("REFEREE_TEST_SEED", 1));
    let (arena, postgres) = (Arena::default(), OwnPostgres::create());
    let mut servers = Servers { instances: Vec::new(), relay: Relay::to(&postgres.url), postgres };
    servers.fill_up(&arena).await;
    let (reader, mut players) = (servers.instances[0].anonymous(), Vec::new());
    for number in 0..PLAYERS {
        players.push(reader.register(json!({"username": format!("player{number}"), "password": PASSWORD})).await);
    }

    let tables = join_all((1..=TABLES).map(|table| arena.keep_playing(&players, seed * 100 + table)));
    let (games, ()) = tokio::join!(tables, servers.wreak_havoc(&arena, faults, seed));

    let games: Vec<Told> = games.into_iter().flatten().collect();
    println!("{faults} faults, {} games, {} moves, {} retries", games.len(), arena.moves.get(), arena.retries.get());
    assert!(arena.retries.get() > 0, "no fault met a client");
    for told in &games {
        check_log(&arena, &reader, told).await;
    }
    let list = async |path: &str| {
        let (mut items, mut cursor) = (Vec::new(), Some(String::new()));
        while let Some(from) = cursor {
            let page = arena.insist(&reader, "GET", &format!("{path}?limit=1000{from}"), &json!({})).await;
            items.extend(page["items"].as_array().unwrap().clone());
            cursor = page["next_cursor"].as_str().map(|next| format!("&cursor={next}"));
        }
        items
    };
    assert_eq!(list("/v1/games").await.len(), games.len());

    let rated = games.iter().filter(|told| told.views.last().unwrap()["rated"] == true).count() as u64;
    let counted = |board: &[Value]| board.iter().map(|row| row["games"].as_u64().unwrap()).sum::<u64>();
    let board = async || list("/v1/leaderboards/battleship").await;
    let before =
        eventually("the ratings", async || Some(board().await).filter(|rows| counted(rows) >= 2 * rated)).await;
    assert_eq!(counted(&before), 2 * rated);
    let said = succeeds(&["--database-url", &servers.postgres.url], &["ratings", "rebuild"]);
    assert!(said.contains(&format!(" {rated} games")), "{said}");
    assert_eq!(board().await, before);
}
