//! Finding accounts. They are cached until a heartbeat reports that they have changed, so that a move reads no row.

use std::collections::HashMap;
use std::sync::Arc;

use super::messages::AccountRefusal;
use super::{Account, Accounts, username};
use crate::base::{AccountId, CredentialId, Refusal};
use crate::service::common::Result;
use crate::store::Store;

#[derive(Clone)]
pub(super) struct CachedAccount {
    pub account: Arc<Account>,
    /// The account's sessions and API tokens that are known not to be revoked.
    pub credentials: Arc<[CredentialId]>,
}

impl Accounts {
    pub(super) async fn cached(&self, id: AccountId) -> Result<Option<CachedAccount>> {
        if let Some(known) = self.cache.get(&id) {
            return Ok(Some(known));
        }
        Ok(Box::pin(self.store.accounts(&[id])).await?.pop().map(|account| self.remember(account)))
    }

    fn remember(&self, account: Account) -> CachedAccount {
        let known = CachedAccount { account: Arc::new(account), credentials: Arc::new([]) };
        self.cache.insert(known.account.id, known.clone());
        known
    }

    pub(in crate::service) async fn get(&self, id: AccountId) -> Result<Option<Arc<Account>>> {
        Ok(self.cached(id).await?.map(|known| known.account))
    }

    /// Makes at most one query, for the accounts that are not cached.
    pub async fn get_all(&self, ids: impl IntoIterator<Item = AccountId>) -> Result<HashMap<AccountId, Arc<Account>>> {
        let (mut found, mut missing) = (HashMap::new(), Vec::new());
        for id in ids {
            match self.cache.get(&id) {
                Some(known) => drop(found.insert(id, known.account)),
                None => missing.push(id),
            }
        }
        if !missing.is_empty() {
            let loaded = Box::pin(self.store.accounts(&missing)).await?;
            found.extend(loaded.into_iter().map(|account| (account.id, self.remember(account).account)));
        }
        Ok(found)
    }

    /// Whether the account that acts for this player has any webhook.
    pub(in crate::service) async fn has_webhooks_for(&self, player: Option<AccountId>) -> Result<bool> {
        let mut next = player;
        while let Some(id) = next {
            match self.get(id).await? {
                Some(account) if account.has_webhooks => return Ok(true),
                account => next = account.and_then(|account| account.owner_id),
            }
        }
        Ok(false)
    }

    /// Refuses a suspended player, and a managed player whose owner is suspended.
    pub(in crate::service) async fn require_able_to_play(&self, player: &Account) -> Result<()> {
        let by_owner = self.get_all(player.owner_id).await?.values().any(|owner| owner.suspended);
        if by_owner { Err(suspended(player)) } else { check_not_suspended(player) }
    }

    pub async fn player_named(&self, name: &str) -> Result<Account> {
        player_named(&self.store, name).await
    }

    /// Drops the account from this instance's cache. The other instances do so after their next heartbeat.
    pub(in crate::service) fn account_changed(&self, account: AccountId) {
        self.cache.remove(&account);
        self.events.hub.report_account_change(account);
    }

    pub(in crate::service) fn forget_all(&self) {
        self.cache.clear();
    }
}

pub async fn player_named(store: &Store, name: &str) -> Result<Account> {
    let found = store.account_named(&username::key(name)).await?.map(|(account, _)| account);
    found.ok_or_else(|| AccountRefusal::NoSuchPlayer { name: name.into() }.into())
}

pub fn check_not_suspended(account: &Account) -> Result<()> {
    if account.suspended { Err(suspended(account)) } else { Ok(()) }
}

fn suspended(account: &Account) -> Refusal {
    let name = account.username.as_deref().unwrap_or_default();
    AccountRefusal::Suspended { name: name.to_owned() }.into()
}
