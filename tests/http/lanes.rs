//! An instance with more threads than lanes of commits.

use futures_util::future::join_all;
use serde_json::json;

use crate::support::setups::sea_battle;
use crate::support::{Database, FLEET, Process, decks};

#[tokio::test]
async fn racing_shots_on_many_threads_count_once_and_within_the_stated_connections() {
    for pool_size in [2, 6] {
        let database = Database::create().await;
        let flags = ["--database-url", &database.url(), "--workers", "5", "--pool-size", &pool_size.to_string()];
        let server = Process::serve(&flags);
        let players = [server.player("alice").await, server.player("bob").await];
        let games = join_all((0..8).map(|_| sea_battle(&players, json!({})))).await;

        for deck in decks(FLEET) {
            let shots = games.iter().map(|game| join_all([(); 5].map(|()| game.shoot(0, &deck))));
            for replies in join_all(shots).await {
                let counted = replies.into_iter().map(|reply| reply.ok()).filter(|shot| shot["repeated"] == false);
                assert_eq!(counted.count(), 1, "{deck}");
            }
        }

        for game in &games {
            assert_eq!(game.event_types().await.iter().filter(|kind| *kind == "shot").count(), 20);
            assert_eq!(game.read("audit").await["intact"], true);
        }
        let others = "SELECT pid FROM pg_stat_activity
            WHERE datname = current_database() AND application_name = 'paper-referee' AND pid <> pg_backend_pid()";
        let connections = database.rows(others).await.len();
        assert!((3..=pool_size + 4).contains(&connections), "{connections} with a pool of {pool_size}");
    }
}
