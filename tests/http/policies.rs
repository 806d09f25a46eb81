//! Every operation of the document keeps to its policy on credentials.

use serde_json::{Value, json};

use crate::support::league::{Group, battleship, column, text};
use crate::support::{App, Client, Match};

const TAKE_A_TICKET: [&str; 5] =
    ["get_picture_png", "get_picture_svg", "stream_account", "stream_game", "stream_tournament"];

/// Each operation, with its method and an address for it. The player `events` ends addresses like a stream's.
fn operations(id: &str) -> Vec<(Value, String, String)> {
    let document: Value = serde_json::from_str(paper_referee::internal::document()).unwrap();
    let mut all = Vec::new();
    for (path, methods) in document["paths"].as_object().unwrap() {
        let path = path.replace("{id}", id).replace("{username}", "events").replace("{board}", "battleship");
        let methods = methods.as_object().unwrap().iter();
        all.extend(methods.map(|(method, operation)| (operation.clone(), method.to_uppercase(), path.clone())));
    }
    all
}

/// Reads no body, as a stream has no end.
async fn status(client: &Client, method: &str, path: &str) -> u16 {
    client.request(method, path).send().await.unwrap().status().as_u16()
}

#[tokio::test]
async fn a_ticket_stands_for_its_owner_only_on_streams_and_pictures() {
    let app = App::start().await;
    let (alice, bob, anyone) = (app.player("alice").await, app.player("bob").await, app.anonymous());
    let managed = alice.manage("events").await;
    let group = Group::found(&alice, &[managed]).await;
    let game = Match::between([&alice, &bob], battleship()).await;
    let ticket = alice.post("/v1/me/tickets", json!({})).await.created()["ticket"].take();
    let mut reading_it = Vec::new();

    for (operation, method, path) in [operations(&game.id), operations(&group.id)].concat() {
        let name = text(&operation["operationId"]).to_owned();
        let with_ticket = status(&anyone, &method, &format!("{path}?ticket={}", text(&ticket))).await;
        let with_forgery = status(&anyone, &method, &format!("{path}?ticket=forged")).await;
        if with_ticket != with_forgery {
            assert_eq!(with_forgery, 401, "{name}");
            reading_it.push(name);
        } else if operation["security"] == json!([{"token": []}]) {
            assert_eq!(with_ticket, 401, "{name}");
        }
    }

    reading_it.sort();
    reading_it.dedup();
    assert_eq!(reading_it, TAKE_A_TICKET);
    assert_eq!(column(&alice.items(&group.path("/members")).await, "username"), json!(["events"]));
    assert_eq!(alice.items("/v1/me/blocks").await, json!([]));
}

#[tokio::test]
async fn a_token_is_needed_checked_or_ignored_as_the_document_says() {
    let app = App::start().await;
    let (anyone, forger) = (app.anonymous(), app.anonymous().with_token(&json!("forged")));

    for (operation, method, path) in operations("019b7a2e-5c00-7000-8000-000000000000") {
        let refused = [status(&anyone, &method, &path).await == 401, status(&forger, &method, &path).await == 401];
        let security = operation["security"].as_array().unwrap();
        let expected = [!security.contains(&json!({})), security.contains(&json!({"token": []}))];
        assert_eq!(refused, expected, "{method} {path}");
    }
}
