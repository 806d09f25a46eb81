//! Leagues: a group's standings, and its tournaments.

mod messages;
mod rounds;
mod standings;
mod tournaments;

use std::sync::Arc;

use crate::service::accounts::Accounts;
use crate::service::common::{Clock, Context, Limits};
use crate::service::groups::Groups;
use crate::service::matchmaking::Matchmaking;
use crate::store::Store;
pub use standings::{Season, Standing};
pub use tournaments::{Tournament, TournamentRequest, TournamentStatus};

pub struct Leagues {
    store: Store,
    clock: Clock,
    limits: Limits,
    accounts: Arc<Accounts>,
    groups: Arc<Groups>,
    matchmaking: Arc<Matchmaking>,
}

impl Leagues {
    pub(super) fn new(
        Context { store, clock, limits, .. }: Context,
        accounts: Arc<Accounts>,
        groups: Arc<Groups>,
        matchmaking: Arc<Matchmaking>,
    ) -> Self {
        Self { store, clock, limits, accounts, groups, matchmaking }
    }
}
