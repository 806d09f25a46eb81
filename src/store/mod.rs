//! Postgres, through diesel. It takes and gives plain data, and decides nothing about a game.

pub mod accounts;
pub mod append;
mod clean_up;
mod columns;
pub mod credentials;
mod error;
pub mod game_lists;
pub mod games;
pub mod groups;
pub mod heartbeat;
pub mod keys;
pub mod leaderboards;
pub mod notices;
mod pool;
mod rated_pairings;
pub mod ratings;
mod schema;
pub mod seeks;
pub mod tournaments;

pub use error::{StoreError, StoreResult};
pub use pool::Store;

type Connection = diesel_async::AsyncPgConnection;
type Timestamp = chrono::DateTime<chrono::Utc>;
