//! Who is calling, and what their token lets them do.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Account;
use super::messages::AccountRefusal;
use crate::base::{AccountId, CredentialId, named};
use crate::service::common::{Party, Result};

named! {
    /// What an API token may do. `read`: see the account and its games, but no unopened sheet. `play`: also play. `manage`: run managed players, groups, tournaments, blocks and webhooks, and change display names.
    Scope {
        Read = "read",
        Play = "play",
        Manage = "manage",
    }
}

/// What a token stands for. These are also the claims of an access token, and of a ticket.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Grant {
    pub sub: AccountId,
    /// The session or the API token.
    pub sid: CredentialId,
    pub exp: i64,
    /// Absent for a session, which may do everything.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scopes: Option<Vec<Scope>>,
    /// Present only in a ticket: the account that it was asked for, which may be a managed player.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ticket_for: Option<AccountId>,
}

#[derive(Clone, Debug)]
pub struct Caller {
    /// The account that the request acts as: the token's own, or a managed player that its owner acts for.
    pub account: Arc<Account>,
    pub(super) grant: Arc<Grant>,
}

impl Caller {
    pub fn id(&self) -> AccountId {
        self.account.id
    }

    pub fn party(&self) -> Party {
        Party::Owner(self.account.controller())
    }

    /// A managed player may do everything: its owner already needed the scope `manage` to act for it.
    pub fn may(&self, scope: Scope) -> bool {
        self.account.owner_id.is_some() || self.grant.scopes.as_ref().is_none_or(|scopes| scopes.contains(&scope))
    }

    /// The same token acting for another account, which the caller is known to control.
    pub(in crate::service) fn acting_for(&self, account: Arc<Account>) -> Self {
        Self { account, grant: self.grant.clone() }
    }

    /// Refuses a caller without the scope. Otherwise returns the caller's account id.
    pub(in crate::service) fn require(&self, scope: Scope) -> Result<AccountId> {
        if self.may(scope) {
            return Ok(self.id());
        }
        Err(AccountRefusal::LacksScope { scope }.into())
    }

    /// Refuses API tokens and managed players. Returns the id of the caller's session.
    pub(super) fn require_session(&self) -> Result<CredentialId> {
        self.require_own()?;
        match self.grant.scopes {
            None => Ok(self.grant.sid),
            Some(_) => Err(AccountRefusal::NeedsSession.into()),
        }
    }

    pub(in crate::service) fn require_own(&self) -> Result<()> {
        match self.account.owner_id {
            None => Ok(()),
            Some(_) => Err(AccountRefusal::NotForManagedPlayer.into()),
        }
    }
}
