//! Caps on what one account can hold, and the sizes of an instance's caches.

use super::Result;
use super::messages::CapRefusal;
use crate::store::StoreResult;

/// Room for about 10,000 games that have just begun, or 3,500 whole games of Battleship.
pub const CACHED_GAME_BYTES: u64 = 35_000_000;
pub const CACHED_ACCOUNTS: usize = 20_000;
/// Over all groups and seasons.
pub const CACHED_CLUB_RATINGS: u64 = 200_000;

#[derive(Clone, Copy)]
pub struct Quota {
    pub most: i64,
    refusal: fn(i64) -> CapRefusal,
}

pub const UNFINISHED_GAMES: Quota = Quota { most: 200, refusal: |most| CapRefusal::UnfinishedGames { most } };
pub const PAIRED_GAMES: Quota = Quota { most: 200, refusal: |most| CapRefusal::PairedGames { most } };
pub const CHALLENGES: Quota = Quota { most: 200, refusal: |most| CapRefusal::Challenges { most } };
pub const SEEKS: Quota = Quota { most: 20, refusal: |most| CapRefusal::Seeks { most } };
pub const API_TOKENS: Quota = Quota { most: 20, refusal: |most| CapRefusal::ApiTokens { most } };
pub const WEBHOOKS: Quota = Quota { most: 10, refusal: |most| CapRefusal::Webhooks { most } };
pub const STREAMS: Quota = Quota { most: 250, refusal: |most| CapRefusal::Streams { most } };
pub const MANAGED_PLAYERS: Quota = Quota { most: 5000, refusal: |most| CapRefusal::ManagedPlayers { most } };
pub const GROUPS: Quota = Quota { most: 100, refusal: |most| CapRefusal::Groups { most } };
pub const MEMBERS: Quota = Quota { most: 10_000, refusal: |most| CapRefusal::Members { most } };
pub const TOURNAMENTS: Quota = Quota { most: 20, refusal: |most| CapRefusal::Tournaments { most } };

impl Quota {
    pub fn check(self, held: i64) -> Result<()> {
        if held < self.most { Ok(()) } else { Err((self.refusal)(self.most).into()) }
    }
}

/// Whether the caps apply. The operator can turn them off.
#[derive(Clone, Copy)]
pub struct Limits {
    pub enforced: bool,
}

impl Limits {
    /// Runs the query `held` only if the caps apply. It takes no lock, so simultaneous requests can pass a cap by a few.
    pub async fn check(self, quota: Quota, held: impl Future<Output = StoreResult<i64>>) -> Result<()> {
        if self.enforced { quota.check(held.await?) } else { Ok(()) }
    }
}
