//! Postgres, through diesel. It takes and gives plain data, and decides nothing about a game.

pub mod accounts;
pub mod append;
pub mod archive;
mod archiving;
pub mod authorizations;
mod backlog;
pub mod blocks;
mod clean_up;
pub mod club_games;
mod columns;
pub mod credentials;
pub mod deliveries;
mod due_games;
mod error;
mod failed_appends;
pub mod game_lists;
pub mod games;
pub mod groups;
pub mod heartbeat;
pub mod idempotency;
pub mod keys;
pub mod leaderboards;
pub mod notices;
mod pool;
mod rated_pairings;
pub mod ratings;
mod schema;
pub mod seeks;
pub mod sign_ins;
pub mod tournaments;
pub mod webhooks;

pub use error::{StoreError, StoreResult};
pub use pool::Store;

use crate::postgres::connect::Connection;

type Timestamp = chrono::DateTime<chrono::Utc>;
