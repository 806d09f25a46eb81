//! Leagues: a group's standings, and its tournaments.

mod create;
mod entrants;
mod messages;
mod reports;
mod rounds;
mod standings;
mod tournament;

use std::sync::Arc;

use quick_cache::sync::Cache;

use crate::base::TournamentId;
use crate::service::accounts::Accounts;
use crate::service::common::{Clock, Context, Limits};
use crate::service::groups::Groups;
use crate::service::matchmaking::Matchmaking;
use crate::store::Store;
pub use crate::store::tournaments::TournamentStatus;
pub use create::TournamentRequest;
pub use reports::{FRESH_FOR, TournamentReport};
pub use standings::{Season, Standing};
pub use tournament::Tournament;

/// How many followed tournaments an instance keeps in memory.
const SHARED_REPORTS: usize = 256;

pub struct Leagues {
    store: Store,
    clock: Clock,
    limits: Limits,
    accounts: Arc<Accounts>,
    groups: Arc<Groups>,
    matchmaking: Arc<Matchmaking>,
    shared_reports: Cache<TournamentId, reports::Shared>,
}

impl Leagues {
    pub(super) fn new(
        Context { store, clock, limits, .. }: Context,
        accounts: Arc<Accounts>,
        groups: Arc<Groups>,
        matchmaking: Arc<Matchmaking>,
    ) -> Self {
        Self { store, clock, limits, accounts, groups, matchmaking, shared_reports: Cache::new(SHARED_REPORTS) }
    }
}
