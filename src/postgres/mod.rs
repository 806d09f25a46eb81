//! Postgres itself: connecting to it, running a private one, migrating, sharding and backup. The queries are
//! in `store`.

pub mod backup;
pub mod connect;
mod migrate;
pub mod private;
pub mod shard;

pub use migrate::{MigrateError, migrate};
