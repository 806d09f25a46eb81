//! Matchmaking: creating and joining games, rematches, seeks and blocks.

mod blocks;
mod create;
mod join;
mod messages;
mod rematch;
mod seeks;

use std::sync::Arc;

use crate::service::accounts::Accounts;
use crate::service::common::{Clock, Context, Limits, Workers};
use crate::service::engine::Engine;
use crate::service::groups::Groups;
use crate::service::ratings::Ratings;
use crate::store::Store;
pub use create::GameRequest;
pub use join::JoinRequest;
pub use seeks::Seek;

pub struct Matchmaking {
    store: Store,
    clock: Clock,
    limits: Limits,
    accounts: Arc<Accounts>,
    engine: Arc<Engine>,
    groups: Arc<Groups>,
    ratings: Arc<Ratings>,
    /// The pool on which the built-in player picks its sheet.
    thinking: Workers,
}

impl Matchmaking {
    pub(super) fn new(
        Context { store, clock, limits, .. }: Context,
        accounts: Arc<Accounts>,
        engine: Arc<Engine>,
        groups: Arc<Groups>,
        ratings: Arc<Ratings>,
        thinking: Workers,
    ) -> Self {
        Self { store, clock, limits, accounts, engine, groups, ratings, thinking }
    }
}
