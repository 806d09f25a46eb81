//! Authentication: turns a token or a ticket into a `Caller`.

use std::sync::Arc;

use super::caller::{Caller, Grant, Scope};
use super::lookup::check_not_suspended;
use super::messages::AccountRefusal;
use super::tokens::API_TOKEN_PREFIX;
use super::{Account, Accounts, tokens};
use crate::base::{AccountId, Refusal};
use crate::service::common::{Result, secrets};
use crate::store::StoreError;

/// How many of one account's sessions and API tokens the cache remembers as not revoked.
const REMEMBERED_CREDENTIALS: usize = 64;

fn bad_token() -> Refusal {
    AccountRefusal::BadToken.into()
}

impl Accounts {
    /// `acting_as` is the `Referee-As` header.
    pub async fn authenticate(&self, token: &str, acting_as: Option<&str>) -> Result<Caller> {
        let grant = self.grant(token).await?;
        if grant.ticket_for.is_some() {
            return Err(AccountRefusal::TicketAsToken.into());
        }
        let caller = self.admit(grant, None).await?;
        let Some(acting_as) = acting_as else { return Ok(caller) };
        caller.require(Scope::Manage)?;
        self.admit(caller.grant, Some(acting_as.trim().parse().unwrap_or_default())).await
    }

    pub async fn authenticate_ticket(&self, ticket: &str) -> Result<Caller> {
        let grant = self.grant(ticket).await?;
        let not_a_ticket = || Refusal::from(AccountRefusal::NoTicket);
        let account = grant.ticket_for.ok_or_else(not_a_ticket)?;
        let managed = (account != grant.sub).then_some(account);
        self.admit(grant, managed).await
    }

    /// Checks the caller of an open stream again. A token that has only expired passes, and a revoked one does not.
    pub(in crate::service) async fn readmit(&self, caller: &Caller) -> Result<Caller> {
        self.admit(caller.grant.clone(), caller.account.owner_id.map(|_| caller.id())).await
    }

    async fn grant(&self, token: &str) -> Result<Arc<Grant>> {
        let grant = match self.grants.get(token) {
            Some(grant) => grant,
            None => {
                let found = match token.starts_with(API_TOKEN_PREFIX) {
                    true => Box::pin(self.store.api_token(&secrets::digest(token))).await?.map(tokens::grant),
                    false => Box::pin(self.keyring.verify::<Grant>(token)).await?,
                };
                let grant = Arc::new(found.ok_or_else(bad_token)?);
                self.grants.insert(token.to_owned(), grant.clone());
                grant
            }
        };
        if grant.exp > self.clock.unix_seconds() { Ok(grant) } else { Err(bad_token()) }
    }

    async fn admit(&self, grant: Arc<Grant>, managed: Option<AccountId>) -> Result<Caller> {
        // The cache cannot be trusted while the database is unreachable, as no revocation would be reported.
        if self.store.is_away() {
            return Err(StoreError::Away.into());
        }
        let mut known = self.cached(grant.sub).await?.ok_or_else(bad_token)?;
        if !known.credentials.contains(&grant.sid) {
            if !Box::pin(self.store.credential_exists(grant.sid, grant.sub)).await? {
                return Err(bad_token());
            }
            let others = known.credentials.iter().copied().take(REMEMBERED_CREDENTIALS);
            known.credentials = std::iter::once(grant.sid).chain(others).collect();
            self.cache.insert(grant.sub, known.clone());
        }
        check_not_suspended(&known.account)?;
        let Some(managed) = managed else { return Ok(Caller { account: known.account, grant }) };
        let own = |account: &Arc<Account>| account.owner_id == Some(grant.sub) && account.username.is_some();
        let Some(account) = self.get(managed).await?.filter(own) else {
            return Err(AccountRefusal::NotOwnPlayer.into());
        };
        check_not_suspended(&account)?;
        Ok(Caller { account, grant })
    }
}
