//! Two players who mind their own business on a server that someone else is abusing.

use serde_json::json;

use super::paper::{Dispute, Sheet};
use super::setups::sea_battle;
use super::{Client, Database, FLEET, Match, Process, Stream};

/// The server may grow by this much while it is abused.
#[cfg(target_os = "linux")]
const MOST_GROWTH_MB: u64 = 100;

pub struct Bystanders {
    pub server: Process,
    pub database: Database,
    pub players: [Client; 2],
    #[cfg(target_os = "linux")]
    megabytes_before: u64,
}

impl Bystanders {
    /// `limits` is `on` or `off`. A client's address is whatever its `X-Forwarded-For` says.
    pub async fn start(limits: &str) -> Self {
        let database = Database::create().await;
        database.shard_if_asked().await;
        let flags = ["--database-url", &database.url(), "--rate-limits", limits, "--trusted-proxies", "127.0.0.1"];
        let server = Process::serve(&flags);
        let players = [server.player("alice").await, server.player("bob").await];
        Self {
            #[cfg(target_os = "linux")]
            megabytes_before: server.peak_megabytes(),
            server,
            database,
            players,
        }
    }

    /// A move is answered and streamed, a claim is judged, and the server itself enforces a deadline.
    pub async fn play_as_usual(&self) {
        let game = sea_battle(&self.players, json!({})).await;
        let mut events = Stream::open(&self.players[1], &game.path("events")).await;
        game.shoot(0, "А1").await.ok();
        while events.next().await.unwrap().1["type"] != "shot" {}

        let paper = Dispute::start(&self.players, &[Sheet::Held(FLEET); 2], json!({})).await;
        paper.post(0, "claims", json!({"type": "violation"})).await.refused(422, "claim_unfounded");

        let hurried = Match::join(self.players.clone(), json!({"kind": "battleship", "move_seconds": 1})).await;
        let mut events = Stream::open(&self.players[1], &hurried.path("events")).await;
        while events.next().await.unwrap().1["type"] != "aborted" {}

        #[cfg(target_os = "linux")]
        {
            let grown = self.server.peak_megabytes() - self.megabytes_before;
            assert!(grown < MOST_GROWTH_MB, "the server has grown by {grown} MB");
        }
    }
}
