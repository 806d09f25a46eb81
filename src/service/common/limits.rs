//! Caps on what one account can hold, and on what an instance remembers.

use super::Result;
use crate::base::Code;
use crate::store::Stored;

pub const CACHED_GAMES: usize = 10_000;
pub const CACHED_ACCOUNTS: usize = 20_000;

#[derive(Clone, Copy)]
pub struct Quota {
    pub most: i64,
    what: &'static str,
    remedy: &'static str,
}

pub const UNFINISHED_GAMES: Quota = Quota { most: 200, what: "unfinished games", remedy: "Finish or abort one first." };
pub const SEEKS: Quota = Quota { most: 20, what: "waiting seeks", remedy: "Delete one first." };
pub const API_TOKENS: Quota = Quota { most: 20, what: "API tokens", remedy: "Delete one first." };
pub const STREAMS: Quota = Quota {
    most: 250,
    what: "open streams and long polls",
    remedy: "Close one, or use the account's stream for all games.",
};
pub const MANAGED_PLAYERS: Quota = Quota { most: 5000, what: "managed players", remedy: "Delete one first." };
pub const GROUPS: Quota = Quota { most: 100, what: "groups of one owner", remedy: "Use one that you have." };
pub const MEMBERS: Quota = Quota { most: 10_000, what: "members of a group", remedy: "Ask its owner to remove one." };
pub const TOURNAMENTS: Quota =
    Quota { most: 20, what: "running tournaments in a group", remedy: "Cancel one, or wait." };

impl Quota {
    pub(in crate::service) fn check(self, held: i64) -> Result<()> {
        let Self { most, what, remedy } = self;
        if held < most {
            Ok(())
        } else {
            Err(Code::NotAllowedNow.because(format!("The cap of {most} {what} is reached. {remedy}")))
        }
    }
}

/// Whether the caps apply. The operator can turn them off.
#[derive(Clone, Copy)]
pub struct Limits {
    pub enforced: bool,
}

impl Limits {
    /// Runs the query `held` only if the caps apply. It takes no lock, so simultaneous requests can pass a cap by a few.
    pub async fn check(self, quota: Quota, held: impl Future<Output = Stored<i64>>) -> Result<()> {
        if self.enforced { quota.check(held.await?) } else { Ok(()) }
    }
}
