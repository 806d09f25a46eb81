//! Deleting an account so that it leaves nothing behind, though its own requests may still be under way.
//!
//! The deletion clears up twice, and a request that writes checks its account afterwards. A write that came before the
//! second clearing is removed by it, and the request of a later one finds the account gone and clears up itself.

use super::messages::AccountRefusal;
use super::{Accounts, Caller};
use crate::base::AccountId;
use crate::service::common::{DueGames, Result};

impl Accounts {
    /// Returns unfinished games of the account and of its managed players, which they now forfeit.
    pub(super) async fn delete_account(&self, id: AccountId) -> Result<DueGames> {
        let first = self.clear_up(id).await?;
        Ok(self.clear_up(id).await.unwrap_or(first))
    }

    async fn clear_up(&self, id: AccountId) -> Result<DueGames> {
        let (accounts, games) = self.store.delete_account(id).await?;
        accounts.into_iter().for_each(|account| self.account_changed(account));
        Ok(DueGames(games))
    }

    /// Refuses a caller who was deleted through another instance a moment ago.
    pub async fn check_before_write(&self, caller: &Caller) -> Result<()> {
        if self.is_deleted(caller.id()).await? { Err(AccountRefusal::BadToken.into()) } else { Ok(()) }
    }

    /// Removes what the caller wrote if its account was deleted meanwhile, and then refuses.
    pub async fn check_after_write(&self, caller: &Caller) -> Result<()> {
        // The write stands, so its answer must not be lost to a failure of this check.
        if !self.is_deleted(caller.id()).await.unwrap_or(false) {
            return Ok(());
        }
        self.clear_up(caller.id()).await.and(Err(AccountRefusal::BadToken.into()))
    }

    async fn is_deleted(&self, id: AccountId) -> Result<bool> {
        Ok(match self.events.has_other_instances() {
            true => self.store.accounts(&[id]).await?.iter().all(|account| account.username.is_none()),
            false => self.get(id).await?.is_none_or(|account| account.username.is_none()),
        })
    }
}
