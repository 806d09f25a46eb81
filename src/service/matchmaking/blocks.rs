//! Blocks. Two players with one between them cannot challenge each other, join each other's games or meet by a seek.

use super::Matchmaking;
use super::messages::MatchmakingRefusal;
use crate::service::accounts::{Account, Caller, Scope};
use crate::service::common::{DueGames, Page, Paging, Result};

impl Matchmaking {
    /// Returns the waiting challenges that the block may end.
    pub async fn block(&self, caller: &Caller, name: &str) -> Result<DueGames> {
        Ok(DueGames(self.store.block(&caller.account, &self.other_than(caller, name).await?).await?))
    }

    pub async fn unblock(&self, caller: &Caller, name: &str) -> Result<()> {
        Ok(self.store.unblock(caller.id(), self.other_than(caller, name).await?.id).await?)
    }

    async fn other_than(&self, caller: &Caller, name: &str) -> Result<Account> {
        let (own, other) = (caller.require(Scope::Manage)?, self.accounts.player_named(name).await?);
        if own == other.id { Err(MatchmakingRefusal::BlocksSelf.into()) } else { Ok(other) }
    }

    pub async fn blocks(&self, caller: &Caller, paging: &Paging) -> Result<Page<Account>> {
        let rows = self.store.blocked_by(
            caller.require(Scope::Manage)?,
            paging.key()?.unwrap_or_default(),
            paging.rows_to_fetch(),
        );
        Ok(paging.page(rows.await?, |player| player.id))
    }

    pub(super) async fn require_unblocked(&self, caller: &Account, other: &Account) -> Result<()> {
        match self.store.blocking_side(other, caller).await? {
            Some(side) if side == other.id => Err(MatchmakingRefusal::Blocked.into()),
            Some(_) => Err(MatchmakingRefusal::OwnBlock.into()),
            None => Ok(()),
        }
    }
}
