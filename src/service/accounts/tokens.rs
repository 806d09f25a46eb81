//! API tokens for bots, and tickets for browsers.

use super::Accounts;
use super::caller::{Caller, Grant, Scope};
use super::messages::AccountRefusal;
use crate::base::{AccountId, CredentialId};
use crate::referee::Time;
use crate::service::common::{Page, Paging, Result, limits, secrets, text};
use crate::store::StoreResult;
use crate::store::credentials::Credential;

pub const API_TOKEN_PREFIX: &str = "prt_";
pub const TICKET_SECONDS: u32 = 5 * 60;

pub struct ApiToken {
    pub id: CredentialId,
    pub name: String,
    pub scopes: Vec<Scope>,
    pub created_at: Time,
}

impl From<Credential> for ApiToken {
    fn from(row: Credential) -> Self {
        let scopes = row.scopes.unwrap_or_default().split(' ').filter_map(|scope| scope.parse().ok()).collect();
        Self { id: row.id, name: row.name.unwrap_or_default(), scopes, created_at: row.created_at.into() }
    }
}

pub fn grant(row: Credential) -> Grant {
    Grant {
        sub: row.account_id,
        sid: row.id,
        exp: i64::MAX,
        scopes: Some(ApiToken::from(row).scopes),
        ticket_for: None,
    }
}

impl Accounts {
    /// Returns the token's description and its secret text. Only a hash of the text is stored.
    pub async fn create_api_token(
        &self,
        caller: &Caller,
        name: &str,
        mut scopes: Vec<Scope>,
    ) -> Result<(ApiToken, String)> {
        caller.require_session()?;
        let name = text::name("name", name)?;
        scopes.sort_unstable();
        scopes.dedup();
        if scopes.is_empty() {
            return Err(AccountRefusal::NoScopes.into());
        }
        self.limits
            .check(limits::API_TOKENS, async { Ok(self.all_api_tokens(caller.id()).await?.len() as i64) })
            .await?;
        let (row, token) = self.new_api_token(caller.id(), name, &scopes);
        self.store.insert_api_token(&row).await?;
        Ok((row.into(), token))
    }

    /// Oldest first, up to the cap.
    pub(super) async fn all_api_tokens(&self, account: AccountId) -> StoreResult<Vec<Credential>> {
        self.store.api_tokens(account, CredentialId::default(), limits::API_TOKENS.most).await
    }

    /// Returns the row to store, and the secret text.
    pub(super) fn new_api_token(&self, account_id: AccountId, name: String, scopes: &[Scope]) -> (Credential, String) {
        let token = format!("{API_TOKEN_PREFIX}{}", hex::encode(secrets::bytes::<32>()));
        let row = Credential {
            id: CredentialId(self.clock.new_id()),
            account_id,
            expires_at: None,
            name: Some(name),
            scopes: Some(scopes.iter().map(|scope| scope.as_str()).collect::<Vec<_>>().join(" ")),
            token_hash: Some(secrets::digest(&token)),
            created_at: self.clock.now().into(),
        };
        (row, token)
    }

    pub async fn api_tokens(&self, caller: &Caller, paging: &Paging) -> Result<Page<ApiToken>> {
        caller.require_session()?;
        let rows =
            self.store.api_tokens(caller.id(), paging.key()?.unwrap_or_default(), paging.rows_to_fetch()).await?;
        Ok(paging.page(rows, |row| row.id).map(ApiToken::from))
    }

    pub async fn delete_api_token(&self, caller: &Caller, id: CredentialId) -> Result<()> {
        caller.require_session()?;
        match self.revoke(id, caller.id(), true).await? {
            true => Ok(()),
            false => Err(AccountRefusal::NoSuchToken.into()),
        }
    }

    pub fn issue_ticket(&self, caller: &Caller) -> Result<String> {
        let exp = self.clock.unix_seconds() + i64::from(TICKET_SECONDS);
        self.keyring.sign(&Grant { exp, ticket_for: Some(caller.id()), ..(*caller.grant).clone() })
    }
}
