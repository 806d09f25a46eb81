//! Blocking a player from challenging you, joining your games or being paired with you.

use super::Matchmaking;
use super::messages::MatchmakingRefusal;
use crate::base::AccountId;
use crate::service::accounts::{Account, Caller, Scope};
use crate::service::common::{Page, Paging, Result};

impl Matchmaking {
    pub async fn set_block(&self, caller: &Caller, name: &str, blocked: bool) -> Result<()> {
        let (own, other) = (caller.require(Scope::Manage)?, self.accounts.player_named(name).await?.id);
        if own == other {
            return Err(MatchmakingRefusal::BlocksSelf.into());
        }
        Ok(self.store.set_block(own, other, blocked).await?)
    }

    pub async fn blocks(&self, caller: &Caller, paging: &Paging) -> Result<Page<Account>> {
        let rows = self.store.blocked_by(
            caller.require(Scope::Manage)?,
            paging.key()?.unwrap_or_default(),
            paging.rows_to_fetch(),
        );
        Ok(paging.page(rows.await?, |player| player.id))
    }

    pub(super) async fn require_unblocked(&self, host: AccountId, guest: AccountId) -> Result<()> {
        match self.store.has_blocked(host, guest).await? {
            true => Err(MatchmakingRefusal::Blocked.into()),
            false => Ok(()),
        }
    }
}
