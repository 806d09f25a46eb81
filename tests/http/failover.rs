//! A standby that lacks the last commits takes over.

use serde_json::json;

use crate::support::outage::{OwnPostgres, Relay};
use crate::support::setups::sea_battle;
use crate::support::{FLEET, Match, Process, Stream, decks};

#[tokio::test]
async fn nothing_is_built_on_events_that_the_new_primary_lacks() {
    fail_over_and_play_on(None).await;
}

/// The row of a game that was last changed before an upgrade has no `head`.
#[tokio::test]
async fn a_game_without_a_head_is_guarded_by_its_log() {
    fail_over_and_play_on(Some("UPDATE games SET head = NULL")).await;
}

/// `once_diverged` is SQL to run when the first instance remembers another history than the stored one.
async fn fail_over_and_play_on(once_diverged: Option<&str>) {
    let mut primary = OwnPostgres::create();
    let (standby, relay) = (primary.standby().await, Relay::to(&primary.url));
    let servers = [(); 2].map(|()| Process::serve(&["--database-url", &relay.url, "--log", "off"]));
    let players = [servers[0].player("alice").await, servers[0].player("bob").await];
    let (game, watched) = (sea_battle(&players, json!({})).await, sea_battle(&players, json!({})).await);
    let elsewhere = Match { id: game.id.clone(), players: players.clone().map(|player| player.at(&servers[1].url)) };

    standby.fall_behind(&primary).await;
    let lost = sea_battle(&players, json!({})).await;
    let mut decks = decks(FLEET);
    for deck in decks.drain(..5) {
        game.shoot(0, &deck).await.ok();
        watched.shoot(0, &deck).await.ok();
    }
    let (remembered, ahead) = (game.view(0).await, watched.view(0).await["seq"].clone());
    let mut stream = Stream::open(&players[1], &watched.path(&format!("events?after={ahead}"))).await;
    primary.fail_over(standby, &relay).await;
    for server in &servers {
        server.until_ready().await;
    }

    // The other instance reaches the very `seq` that the first remembers, by other events.
    while elsewhere.view(0).await["seq"] != remembered["seq"] {
        elsewhere.shoot(0, &decks.pop().unwrap()).await.ok();
    }
    if let Some(sql) = once_diverged {
        primary.query(sql).await;
    }
    assert_eq!(game.shoot(0, "Ж6").await.ok()["repeated"], true);
    assert_eq!(game.shoot(0, "А1").await.ok()["repeated"], false);
    let audit = game.read("audit").await;
    assert_eq!(json!([audit["intact"], audit["signature"], audit["findings"]]), json!([true, "valid", []]));
    assert_eq!(game.view(0).await["hash"], elsewhere.view(0).await["hash"]);

    assert_eq!(stream.next().await, None);
    let resuming = players[1].with_header("last-event-id", &ahead.to_string());
    assert_eq!(Stream::open(&resuming, &watched.path("events")).await.next().await.unwrap().0, "1");
    players[0].get(&lost.path("")).await.refused(404, "not_found");
}
