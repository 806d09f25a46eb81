//! Two games that differ only in an unopened sheet look the same to all but its owner.

use serde_json::{Value, json};

use crate::support::paper::Sheet::{self, Held};
use crate::support::paper::{Dispute, SALT, TOUCHING, pair};
use crate::support::{App, Client, FLEET, Reply, Stream};

/// Like [`FLEET`] at А1 and К10.
const MOVED: &str = "#.#.#.#.#.\n#.#.#.#.#.\n#.#.#.....\n#.........\n..........\n..........\n..........\n#.#.#.#.#.\n#.........\n..........";
const READS: [&str; 6] = ["", "log", "receipt", "audit", "luck", "picture.svg"];

/// Blanks ids, times and hashes.
fn scrub(value: &mut Value) {
    const VARYING: [&str; 9] = ["id", "game_id", "at", "created_at", "deadline", "hash", "seal", "salt", "receipt"];
    match value {
        Value::Array(items) => items.iter_mut().for_each(scrub),
        Value::Object(fields) => fields.iter_mut().for_each(|(name, value)| match VARYING.contains(&name.as_str()) {
            true => *value = Value::Null,
            false => scrub(value),
        }),
        _ => {}
    }
}

fn seen(game: &Dispute, mut reply: Reply) -> String {
    scrub(&mut reply.body);
    let body = match reply.header("content-type") {
        _ if !reply.body.is_null() => reply.body.to_string(),
        Some("image/png") => hex::encode(&reply.bytes),
        _ => reply.text(),
    };
    format!("{} {}", reply.status, body.replace(&game.id, ""))
}

/// Everything that a client can read of the game, and the answers to requests that change nothing.
async fn look(client: &Client, game: &Dispute) -> Vec<String> {
    let mut sights = Vec::new();
    for route in READS {
        sights.push(seen(game, client.get(&game.path(route)).await));
    }
    for list in ["/v1/games?player=alice&limit=100", "/v1/me/games?limit=100"] {
        let page = client.get(list).await.body;
        let mut own = page["items"].as_array().into_iter().flatten().find(|item| item["id"] == game.id).cloned();
        own.iter_mut().for_each(scrub);
        sights.push(json!(own).to_string());
    }
    let mut events = Stream::open(client, &game.path("events")).await;
    for _ in 0..game.view(0).await["seq"].as_u64().unwrap() {
        let (_, mut event) = events.next().await.unwrap();
        scrub(&mut event);
        sights.push(event.to_string());
    }
    let refused = [
        ("PUT", "fleet", json!({"grid": TOUCHING})),
        ("PUT", "word", json!({"word": "table"})),
        ("POST", "reveal", json!({"sheet": FLEET, "salt": SALT})),
        ("POST", "reveal", json!({"sheet": "table", "salt": SALT})),
        ("POST", "answers", json!({"cell": "В6", "answer": "sunk"})),
        ("POST", "answers", json!({"word": "table", "correct": true})),
        ("POST", "shots", json!({"cell": "Й6"})),
        ("POST", "guesses", json!({"letter": "ab"})),
        ("PUT", "tracking", json!({"hits": ["В6"], "misses": []})),
        ("POST", "admit", json!({})),
        ("POST", "rematch", json!({"sheet": true})),
    ];
    for (method, route, body) in refused {
        let reply = client.send(method, &game.path(route), body.to_string()).await;
        assert!(reply.status >= 400, "{route}");
        sights.push(seen(game, reply));
    }
    sights
}

struct Twins {
    games: [Dispute; 2],
    /// The opponent, an onlooker, and a `read` token of the owner.
    outsiders: [Client; 3],
}

impl Twins {
    async fn start(app: &App, sheets: [&[Sheet<'_>]; 2], terms: Value) -> Self {
        let players = pair(app).await;
        let token = players[0].post("/v1/me/tokens", json!({"name": "reader", "scopes": ["read"]})).await.created();
        let games = [
            Dispute::start(&players, sheets[0], terms.clone()).await,
            Dispute::start(&players, sheets[1], terms).await,
        ];
        Self { games, outsiders: [players[1].clone(), app.anonymous(), app.anonymous().with_token(&token["token"])] }
    }

    async fn both(&self, seat: usize, route: &str, body: Value) {
        let [one, other] = &self.games;
        let (first, second) = (one.post(seat, route, body.clone()).await, other.post(seat, route, body).await);
        assert_eq!(first.status, second.status);
        if seat == 1 {
            assert_eq!(seen(one, first), seen(other, second));
        }
    }

    async fn assert_alike(&self, status: &str) {
        let [one, other] = &self.games;
        assert_eq!(one.view(0).await["status"], status);
        for client in &self.outsiders {
            for (first, second) in look(client, one).await.into_iter().zip(look(client, other).await) {
                assert_eq!(first, second);
            }
        }
        let owner = &one.players[0];
        assert_ne!(seen(one, owner.get(&one.path("")).await), seen(other, owner.get(&other.path("")).await));
    }
}

#[tokio::test]
async fn a_refereed_fleet_stays_secret_through_play_and_a_peeking_claim() {
    let app = App::start().await;
    let sheets: [&[Sheet]; 2] = [&[Held(FLEET), Held(FLEET)], &[Held(MOVED), Held(FLEET)]];
    let twins = Twins::start(&app, sheets, json!({"mode": "refereed", "first_move": "opponent"})).await;
    for cell in ["А1", "К10", "В6"] {
        twins.both(1, "shots", json!({"cell": cell})).await;
    }
    twins.both(1, "claims", json!({"type": "violation"})).await;
    twins.assert_alike("playing").await;
    twins.both(1, "claims", json!({"type": "peeking"})).await;
    twins.both(1, "resign", json!({})).await;
    twins.assert_alike("review").await;
}

#[tokio::test]
async fn an_illegal_paper_fleet_and_a_lie_stay_secret_until_that_sheet_is_inspected() {
    let app = App::start().await;
    let wrong = format!("{}#........#", &FLEET[..FLEET.len() - 10]);
    let (honest, cheat) = ([Held(FLEET), Held(&wrong)], [Held(&wrong), Held(&wrong)]);
    let twins = Twins::start(&app, [&honest, &cheat], json!({"first_move": "opponent"})).await;
    twins.both(1, "shots", json!({"cell": "К10"})).await;
    twins.both(0, "answers", json!({"cell": "К10", "answer": "miss"})).await;
    twins.both(1, "claims", json!({"type": "violation"})).await;
    twins.assert_alike("playing").await;
    twins.both(0, "resign", json!({})).await;
    twins.both(0, "claims", json!({"type": "violation"})).await;
    twins.assert_alike("review").await;
}

#[tokio::test]
async fn a_word_stays_secret_in_both_modes() {
    for (mode, other) in [("refereed", "title"), ("paper", "trace")] {
        let app = App::start().await;
        let terms = json!({"mode": mode, "hangman": {"language": "en"}});
        let twins = Twins::start(&app, [&[Held("table")], &[Held(other)]], terms).await;
        twins.both(1, "guesses", json!({"letter": "l"})).await;
        twins.both(0, "answers", json!({"letter": "l", "positions": [4]})).await;
        twins.both(1, "claims", json!({"type": "violation"})).await;
        twins.both(1, "claims", json!({"type": "peeking"})).await;
        twins.assert_alike("playing").await;
        twins.both(1, "resign", json!({})).await;
        twins.assert_alike("review").await;
    }
}
