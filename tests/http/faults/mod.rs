//! Clients play rated games and retry, while instances are killed, Postgres crashes, stalls and fails over, and
//! connections are cut.
//!
//! `REFEREE_TEST_FAULTS` sets the number of faults, and `REFEREE_TEST_SEED` the moves and the order of the faults.

mod arena;
mod havoc;

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::support::commands::succeeds;
use crate::support::outage::{OwnPostgres, Relay};
use crate::support::{Client, PASSWORD, eventually};
use arena::{Arena, Told};
use havoc::{FAULTS, Servers};

const PLAYERS: usize = 12;
const TABLES: u64 = 4;

async fn check_log(arena: &Arena, reader: &Client, told: &Told) {
    let read = async |route| arena.read(reader, &format!("/v1/games/{}/{route}", told.id)).await;
    let (log, audit) = (read("log").await, read("audit").await);
    let events = log["events"].as_array().unwrap();
    let shots = events.iter().filter(|event| event["type"] == "shot");
    let shots: Vec<Value> = shots.map(|shot| json!([shot["seat"], shot["cell"], shot["answer"]])).collect();
    assert_eq!(shots, told.shots, "game {}", told.id);
    for view in &told.views {
        assert_eq!(events[view["seq"].as_u64().unwrap() as usize - 1]["hash"], view["hash"], "game {}", told.id);
    }
    assert_eq!(audit["result"], told.views.last().unwrap()["result"]);
}

#[tokio::test]
async fn no_answered_move_is_lost_or_doubled_whatever_fails() {
    let setting = |name, usual| std::env::var(name).map_or(usual, |number: String| number.parse::<u64>().unwrap());
    let (faults, seed) = (setting("REFEREE_TEST_FAULTS", FAULTS.len() as u64), setting("REFEREE_TEST_SEED", 1));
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
    for told in games.iter().filter(|told| told.must_be_whole) {
        check_log(&arena, &reader, told).await;
    }
    let list = async |path: &str| {
        let (mut items, mut cursor) = (Vec::new(), Some(String::new()));
        while let Some(from) = cursor {
            let page = arena.read(&reader, &format!("{path}?limit=1000{from}")).await;
            items.extend(page["items"].as_array().unwrap().clone());
            cursor = page["next_cursor"].as_str().map(|next| format!("&cursor={next}"));
        }
        items
    };
    // A game that its players gave up after a fail-over ends by its deadlines.
    let is_over = |game: &Value| game["status"] == "finished" || game["status"] == "aborted";
    let stored =
        eventually("the last game", async || Some(list("/v1/games").await).filter(|all| all.iter().all(is_over))).await;
    for game in &stored {
        assert!(games.iter().any(|told| game["id"] == told.id), "nobody asked for {game}");
        let audit = arena.read(&reader, &format!("/v1/games/{}/audit", game["id"].as_str().unwrap())).await;
        assert_eq!(
            json!([audit["intact"], audit["signature"], audit["final"]]),
            json!([true, "valid", true]),
            "{audit}"
        );
    }

    let rated = stored.iter().filter(|game| game["rated"] == true && game["status"] == "finished").count() as u64;
    let counted = |board: &[Value]| board.iter().map(|row| row["games"].as_u64().unwrap()).sum::<u64>();
    let board = async || list("/v1/leaderboards/battleship").await;
    let before =
        eventually("the ratings", async || Some(board().await).filter(|rows| counted(rows) >= 2 * rated)).await;
    assert_eq!(counted(&before), 2 * rated);
    let said = succeeds(&["--database-url", &servers.postgres.url], &["ratings", "rebuild"]);
    assert!(said.contains(&format!(" {rated} games")), "{said}");
    assert_eq!(board().await, before);
}
