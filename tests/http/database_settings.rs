//! The server assumes nothing of how its database is set up.

use futures_util::future::join_all;
use serde_json::json;

use crate::support::commands::fails_in_one_line;
use crate::support::outage::OwnPostgres;
use crate::support::{App, Database, Match};

#[tokio::test]
async fn instances_start_together_and_keep_the_pair_limit_under_any_isolation() {
    for level in ["repeatable read", "serializable"] {
        let database = Database::create().await;
        let name = database.rows("SELECT current_database() AS name").await[0]["name"].clone();
        database
            .execute(&format!("ALTER DATABASE {name} SET default_transaction_isolation = '{level}'"))
            .await
            .unwrap();
        let apps = join_all([(); 2].map(|()| App::start_on(database.clone(), &["--rate-limits", "off"]))).await;
        let players = [apps[0].player("alice").await, apps[1].player("bob").await];

        let rated = json!({"kind": "battleship", "rated": true});
        let games = join_all((0..16).map(|_| Match::join(players.clone(), rated.clone()))).await;

        let views = join_all(games.iter().map(|game| game.view(0))).await;
        assert_eq!(views.iter().filter(|game| game["rated"] == true).count(), 10, "{level}");
    }
}

#[tokio::test]
async fn what_a_host_grants_by_default_is_taken_back() {
    let database = Database::create().await;
    database.execute("ALTER DEFAULT PRIVILEGES GRANT ALL ON TABLES TO PUBLIC, pg_monitor").await.unwrap();
    let app = App::start_on(database, &[]).await;

    let open = "SELECT relname FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relkind = 'r'
        AND has_table_privilege('pg_monitor', oid, 'SELECT, INSERT, UPDATE, DELETE')";
    assert_eq!(app.database.rows(open).await, [json!({"relname": "__diesel_schema_migrations"})]);
}

#[tokio::test]
async fn plain_postgres_cannot_be_sharded() {
    fails_in_one_line(&["--database-url", &OwnPostgres::create().url], &["shard"], "CREATE EXTENSION citus");
}
