//! The OpenAPI document: committed, complete, and with examples that work.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::Database;
use crate::support::receiver::{LOOPBACK, Receiver};
use crate::support::setups::{gallows, open_game, sea_battle};
use crate::support::{App, Client, FLEET, Match, PASSWORD, program};

const COMMITTED: &str = include_str!("../../openapi/openapi.json");

struct Operation {
    method: String,
    path: String,
    described: Value,
}

impl Operation {
    fn all() -> Vec<Self> {
        let document: Value = serde_json::from_str(paper_referee::internal::document()).unwrap();
        let mut all = Vec::new();
        for (path, methods) in document["paths"].as_object().unwrap() {
            for (method, described) in methods.as_object().unwrap() {
                all.push(Self { method: method.to_uppercase(), path: path.clone(), described: described.clone() });
            }
        }
        all
    }

    fn examples(&self) -> Vec<&Value> {
        let content = &self.described["requestBody"]["content"]["application/json"];
        let named = content["examples"].as_object().into_iter().flatten().map(|(_, example)| &example["value"]);
        named.chain(content.get("example")).collect()
    }
}

#[tokio::test]
async fn the_committed_the_served_and_the_printed_document_are_the_same() {
    let app = App::start().await;
    let served = app.anonymous().get("/openapi.json").await.text();
    assert!(program().arg("openapi").output().unwrap().stdout == served.as_bytes());
    assert!(served == COMMITTED, "run `cargo run -- openapi > openapi/openapi.json`");
}

#[test]
fn every_operation_has_a_summary_its_error_codes_and_an_example() {
    let mut ids = BTreeSet::new();
    for operation in Operation::all() {
        let Operation { method, path, described } = &operation;
        assert!(ids.insert(described["operationId"].as_str().unwrap().to_owned()), "{method} {path} repeats an id");
        assert!(described["summary"].as_str().is_some_and(|summary| !summary.is_empty()), "{method} {path}");
        let responses = described["responses"].as_object().unwrap();
        let errors: Vec<_> = responses.iter().filter(|(status, _)| status.as_str() >= "400").collect();
        let names_codes = |(_, error): &(_, &Value)| error["description"].as_str().unwrap().starts_with('`');
        assert!(!errors.is_empty() && errors.iter().all(names_codes), "{method} {path} lacks its codes");
        assert_eq!(described.get("requestBody").is_some(), !operation.examples().is_empty(), "{method} {path}");
    }
}

/// A paper game in play, with seat 1 to fire or guess.
async fn paper(players: &[Client; 2], kind: &str) -> Match {
    let body = json!({"kind": kind, "mode": "paper", "first_move": "opponent"});
    let game = Match::join(players.clone(), body).await;
    match kind {
        "battleship" => game.place_fleets().await,
        _ => drop(game.put(0, "word", json!({"word": "шибениця"})).await.ok()),
    }
    game
}

/// A game that waits for the example, and who is to send it.
async fn game_for(app: &App, players: &[Client; 2], route: &str, example: &Value) -> (String, Client) {
    let joined = |body| Match::join(players.clone(), body);
    let (game, seat) = match route {
        "join" => (open_game(players, json!({"kind": "battleship"})).await, 1),
        "decline" => (open_game(players, json!({"kind": "battleship", "opponent": "bob"})).await, 1),
        "fleet" => (joined(json!({"kind": "battleship"})).await, 0),
        "word" => (joined(json!({"kind": "hangman"})).await, 0),
        "shots" | "extend" => (sea_battle(players, json!({})).await, 0),
        "guesses" if example.to_string().is_ascii() => (gallows(players, json!({"language": "en"}), "pen").await, 1),
        "guesses" => (gallows(players, json!({}), "шибениця").await, 1),
        "answers" => {
            let asked = ["cell", "letter", "word"].into_iter().find(|field| example.get(field).is_some()).unwrap();
            let (kind, moves) = if asked == "cell" { ("battleship", "shots") } else { ("hangman", "guesses") };
            let game = paper(players, kind).await;
            game.post(1, moves, json!({asked: example[asked]})).await.ok();
            (game, 0)
        }
        "claims" => {
            let game = paper(players, "battleship").await;
            game.post(0, "resign", json!({})).await.ok();
            (game, 0)
        }
        "reveal" => {
            let game = joined(json!({"kind": "hangman", "mode": "paper"})).await;
            let sealed =
                format!("{}:0:{}:{}", game.id, example["salt"].as_str().unwrap(), example["sheet"].as_str().unwrap());
            let seal = hex::encode(<sha2::Sha256 as sha2::Digest>::digest(sealed));
            game.put(0, "word", json!({"seal": seal, "pattern": "ш______я"})).await.ok();
            game.post(1, "resign", json!({})).await.ok();
            (game, 0)
        }
        "tracking" => {
            let game = joined(json!({"kind": "battleship", "mode": "paper"})).await;
            for seat in [0, 1] {
                game.put(seat, "fleet", json!({"grid": FLEET.replacen('#', ".", 1)})).await.ok();
            }
            game.post(0, "resign", json!({})).await.ok();
            for seat in [0, 1] {
                game.post(seat, "claims", json!({"type": "violation"})).await.ok();
            }
            (game, 0)
        }
        "decision" => {
            let game = joined(json!({"kind": "battleship", "rated": true})).await;
            game.place_fleets().await;
            game.post(1, "claims", json!({"type": "peeking"})).await.ok();
            game.post(0, "deny", json!({})).await.ok();
            let moderator = app.player("moderator").await;
            app.database.execute("UPDATE accounts SET moderator = true WHERE username = 'moderator'").await.unwrap();
            return (game.id, moderator);
        }
        _ => panic!("this test knows no game that waits for /{route}"),
    };
    (game.id, players[seat].clone())
}

#[tokio::test]
async fn every_example_works_when_it_is_sent_in_a_fitting_state() {
    let (app, receiver) = (App::start_on(Database::create().await, &LOOPBACK).await, Receiver::start(204).await);
    let operations = Operation::all();
    let (first, rest): (Vec<_>, Vec<_>) = operations.iter().partition(|own| own.path == "/v1/accounts");
    let captain = app.anonymous().register(first[0].examples()[0].clone()).await;
    let players = [captain.clone(), app.player("bob").await];
    let group = captain.post("/v1/groups", json!({"name": "club"})).await.created();
    let (group_id, code) = (group["id"].as_str().unwrap(), &group["invite_code"]);
    let cadet =
        captain.post("/v1/me/players", json!({"external_id": "chat-user-1", "username": "cadet"})).await.created();
    for member in [captain.with_header("referee-as", cadet["id"].as_str().unwrap()), captain.clone()] {
        member.post(&format!("/v1/groups/{group_id}/join"), json!({"invite_code": code})).await.ok();
    }

    for operation in rest {
        for example in operation.examples() {
            let (id, client) = match (operation.path.strip_prefix("/v1/games/{id}/"), operation.path.as_str()) {
                (Some(route), _) => game_for(&app, &players, route, example).await,
                (_, "/v1/me" | "/v1/me/password") => {
                    let account = json!({"username": format!("spare-{}", operation.method), "password": PASSWORD});
                    (String::new(), app.anonymous().register(account).await)
                }
                (_, "/v1/tournaments/{id}/entrants") => {
                    let plan =
                        json!({"name": "Cup", "game": {"kind": "battleship"}, "starts_at": "2100-01-01T00:00:00Z"});
                    let scheduled = captain.post(&format!("/v1/groups/{group_id}/tournaments"), plan).await.created();
                    (scheduled["id"].as_str().unwrap().to_owned(), captain.clone())
                }
                _ => (group_id.to_owned(), captain.clone()),
            };
            let mut body = example.clone();
            for (field, value) in [("invite_code", code), ("refresh_token", &players[1].session["refresh_token"])] {
                if body[field].as_str().is_some_and(|text| text.starts_with('<')) {
                    body[field] = value.clone();
                }
            }
            if let Some(url) = body.get_mut("url") {
                *url = receiver.url.clone().into();
            }
            let path = operation.path.replace("{id}", &id).replace("{username}", "cadet");
            let reply = client.send(&operation.method, &path, body.to_string()).await;
            assert!(reply.status < 300, "{} {} {body}: {}", operation.method, operation.path, reply.text());
        }
    }
}
