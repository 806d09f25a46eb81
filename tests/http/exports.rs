//! The export of a player's logs.

use serde_json::{Value, json};

use crate::support::league::{gallows, text};
use crate::support::{App, Match, WAIT};

#[tokio::test]
async fn an_export_since_a_time_has_the_games_that_finished_from_then_on() {
    let app = App::start().await;
    let (alice, bob) = (app.player("alice").await, app.player("bob").await);
    let (slow, quick) =
        (Match::between([&alice, &bob], gallows()).await, Match::between([&alice, &bob], gallows()).await);
    let first_end = quick.give_to(0).await["ended_at"].take();
    app.pass(WAIT).await;
    let last_end = slow.give_to(0).await["ended_at"].take();
    let export = async |since: &str| alice.get(&format!("/v1/players/alice/games.ndjson?since={since}")).await;
    let ids = async |since: &str| -> Value {
        let lines = export(since).await.text();
        lines.lines().map(|log| serde_json::from_str::<Value>(log).unwrap()["game_id"].take()).collect()
    };

    assert_eq!(ids(text(&first_end)).await, json!([quick.id, slow.id]));
    assert_eq!(ids(text(&last_end)).await, json!([slow.id]));
    assert_eq!(ids("2100-01-01T00:00:00Z").await, json!([]));
    export("yesterday").await.refused(422, "invalid_request");
}
