//! Ratings: which games count, rating them, and the leaderboards and profiles.

mod counting;
mod leaderboards;
mod ledger;
mod messages;

use std::sync::Arc;

use crate::service::accounts::Accounts;
use crate::service::common::{Clock, Context};
use crate::service::groups::Groups;
use crate::store::Store;
pub use leaderboards::{Players, RatedPlayer, RatingChange};
pub(super) use ledger::rebuild_ratings;

pub struct Ratings {
    store: Store,
    clock: Clock,
    accounts: Arc<Accounts>,
    groups: Arc<Groups>,
}

impl Ratings {
    pub(super) fn new(Context { store, clock, .. }: Context, accounts: Arc<Accounts>, groups: Arc<Groups>) -> Self {
        Self { store, clock, accounts, groups }
    }
}
