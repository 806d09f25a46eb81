//! Starts the real wiring on a free port, each test with a database of its own, and hands out signed-in clients.

pub mod archive;
mod bystanders;
mod client;
pub mod commands;
mod contract;
pub mod cup;
mod database;
mod games;
pub mod jwt;
pub mod league;
pub mod outage;
pub mod paper;
mod process;
pub mod receiver;
pub mod setups;
mod stream;

use chrono::{DateTime, TimeDelta, Utc};
use clap::Parser;
use diesel_async::SimpleAsyncConnection;
use paper_referee::internal::{Cli, Server, listen};
use serde_json::json;

pub use bystanders::Bystanders;
pub use client::{Client, Reply, eventually};
pub use contract::assert_fits;
pub use database::Database;
pub use games::{FLEET, Match, SHIPS, decks, waters};
pub use process::{Process, program};
pub use stream::Stream;

pub const PASSWORD: &str = "a long secret";

/// A deadline that never passes by itself, but only by [`App::pass`]. Ten of them fit the life of an access token.
pub const WAIT: u32 = 300;

/// One instance.
pub struct App {
    pub url: String,
    pub database: Database,
    server: Server,
}

impl App {
    /// With rate limits off.
    pub async fn start() -> Self {
        Self::start_on(Database::create().await, &["--rate-limits", "off"]).await
    }

    /// With the default limits.
    pub async fn start_limited() -> Self {
        Self::start_on(Database::create().await, &["--rate-limits", "on"]).await
    }

    /// A second instance on the same database.
    pub async fn another(&self) -> Self {
        Self::start_on(self.database.clone(), &["--rate-limits", "off"]).await
    }

    pub async fn start_on(database: Database, flags: &[&str]) -> Self {
        let usual = ["paper-referee", "--listen", "127.0.0.1:0", "--workers", "1", "--pool-size", "4"];
        let config = Cli::parse_from(usual.iter().chain(flags)).server;
        database.shard_if_asked().await;
        let server = Server::start(&config, listen(&config).unwrap(), &database.target(), database.clock().clone())
            .await
            .unwrap();
        Self { url: format!("http://{}", server.address), database, server }
    }

    pub async fn stop(self) -> Database {
        self.server.stop().await;
        self.database
    }

    /// Moves the clock on, as if the server had been serving all that time.
    pub async fn pass(&self, seconds: u32) {
        // The last heartbeat moves too, or the jump would be taken for an outage. Its row stays locked meanwhile, so
        // that no instance sees one without the other.
        let mut connection = self.database.target().connect().await.unwrap();
        let beat = format!("BEGIN; UPDATE heartbeat SET beat_at = beat_at + interval '{seconds} seconds'");
        connection.batch_execute(&beat).await.unwrap();
        self.database.clock().advance(TimeDelta::seconds(seconds.into()));
        connection.batch_execute("COMMIT").await.unwrap();
    }

    /// Moves the clock just past the deadline of the game's present wait.
    pub async fn pass_deadline(&self, game: &Match) {
        let deadline: DateTime<Utc> = game.read("").await["deadline"].as_str().unwrap().parse().unwrap();
        let left = deadline - DateTime::from(self.database.clock().now());
        self.pass(left.num_seconds() as u32 + 1).await;
    }

    pub fn anonymous(&self) -> Client {
        Client::new(&self.url)
    }

    pub async fn player(&self, name: &str) -> Client {
        self.anonymous().register(json!({"username": name, "password": PASSWORD})).await
    }

    /// A game between two new accounts, alice in seat 0 and bob in seat 1, that bob has joined.
    pub async fn joined(&self, body: serde_json::Value) -> Match {
        Match::join([self.player("alice").await, self.player("bob").await], body).await
    }
}
