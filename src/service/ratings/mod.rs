//! Ratings: which games count, rating them, and the leaderboards and profiles.

mod club;
mod counting;
mod leaderboard;
mod ledger;
mod messages;
mod profiles;
mod recount;

use std::sync::Arc;

pub use crate::referee::Players;
use crate::service::accounts::Accounts;
use crate::service::common::{Clock, Context, Workers};
use crate::service::groups::Groups;
use crate::store::Store;
pub use club::RatingSeason;
pub use leaderboard::{Leaderboard, RankedPage, RatedPlayer};
pub(super) use ledger::rebuild_ratings;
pub use profiles::RatingChange;

pub struct Ratings {
    store: Store,
    clock: Clock,
    accounts: Arc<Accounts>,
    groups: Arc<Groups>,
    reading: Workers,
    checkpoints: recount::Checkpoints,
}

impl Ratings {
    pub(super) fn new(
        Context { store, clock, .. }: Context,
        accounts: Arc<Accounts>,
        groups: Arc<Groups>,
        reading: Workers,
    ) -> Self {
        Self { store, clock, accounts, groups, reading, checkpoints: recount::checkpoints() }
    }
}
