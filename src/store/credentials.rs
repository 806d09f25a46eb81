//! Sessions and API tokens.

use diesel::dsl::{exists, now};
use diesel::prelude::*;
use diesel_async::{AsyncConnection, RunQueryDsl};

use super::schema::{accounts, credentials, refresh_tokens};
use super::{Connection, Store, StoreResult, Timestamp};
use crate::base::{AccountId, CredentialId};

#[derive(Clone, Debug, Queryable, Selectable, Insertable)]
#[diesel(table_name = credentials)]
pub struct Credential {
    pub id: CredentialId,
    pub account_id: AccountId,
    pub expires_at: Option<Timestamp>,
    pub name: Option<String>,
    /// Separated by spaces.
    pub scopes: Option<String>,
    pub token_hash: Option<Vec<u8>>,
    pub created_at: Timestamp,
}

#[derive(Clone, Debug, Queryable, Selectable, Insertable)]
#[diesel(table_name = refresh_tokens)]
pub struct RefreshToken {
    pub hash: Vec<u8>,
    pub session_id: CredentialId,
    pub salt: Vec<u8>,
    pub used_at: Option<Timestamp>,
}

impl Store {
    /// False if the password has changed since it was checked.
    pub async fn start_session(
        &self,
        session: &Credential,
        token: &RefreshToken,
        password_hash: &str,
    ) -> StoreResult<bool> {
        let unchanged = accounts::table.find(session.account_id).filter(accounts::password_hash.eq(password_hash));
        let mut connection = self.connection().await?;
        let started = connection.transaction(async |connection| {
            if unchanged.select(accounts::id).for_share().load::<CredentialId>(connection).await?.is_empty() {
                return Ok(false);
            }
            diesel::insert_into(credentials::table).values(session).execute(connection).await?;
            diesel::insert_into(refresh_tokens::table).values(token).execute(connection).await?;
            QueryResult::Ok(true)
        });
        Ok(started.await?)
    }

    pub async fn refresh_token(&self, hash: &[u8], at: Timestamp) -> StoreResult<Option<(RefreshToken, AccountId)>> {
        let with_session = refresh_tokens::table.inner_join(credentials::table);
        let live = with_session.filter(refresh_tokens::hash.eq(hash)).filter(credentials::expires_at.gt(at));
        let query = live.select((RefreshToken::as_select(), credentials::account_id));
        Ok(query.first(&mut self.connection().await?).await.optional()?)
    }

    /// Does nothing if the old token has been used meanwhile, or the session has ended.
    pub async fn rotate(
        &self,
        old_hash: &[u8],
        next: &RefreshToken,
        at: Timestamp,
        expires_at: Timestamp,
    ) -> StoreResult<()> {
        let session =
            diesel::update(credentials::table.find(next.session_id)).set(credentials::expires_at.eq(expires_at));
        let unused = refresh_tokens::table.find(old_hash).filter(refresh_tokens::used_at.is_null());
        let mut connection = self.connection().await?;
        let rotated = connection.transaction(async |connection| {
            if session.execute(connection).await? == 1
                && diesel::update(unused).set(refresh_tokens::used_at.eq(at)).execute(connection).await? == 1
            {
                diesel::insert_into(refresh_tokens::table).values(next).execute(connection).await?;
            }
            QueryResult::Ok(())
        });
        Ok(rotated.await?)
    }

    pub async fn credential_exists(&self, id: CredentialId, account: AccountId) -> StoreResult<bool> {
        let own = credentials::table.find(id).filter(credentials::account_id.eq(account));
        Ok(diesel::select(exists(own)).get_result(&mut self.connection().await?).await?)
    }

    /// False if the account has no such session, or no such API token.
    pub async fn revoke(&self, id: CredentialId, account: AccountId, api_token: bool) -> StoreResult<bool> {
        let own = credentials::table.find(id).filter(credentials::account_id.eq(account));
        let own = own.filter(credentials::token_hash.is_not_null().eq(api_token));
        let mut connection = self.connection().await?;
        let revoked = connection.transaction(async |connection| {
            touch(connection, account).await?;
            diesel::delete(own).execute(connection).await
        });
        Ok(revoked.await? == 1)
    }

    pub async fn insert_api_token(&self, token: &Credential) -> StoreResult<()> {
        let insert = diesel::insert_into(credentials::table).values(token);
        Ok(insert.execute(&mut self.connection().await?).await.map(drop)?)
    }

    pub async fn api_token(&self, hash: &[u8]) -> StoreResult<Option<Credential>> {
        let query = credentials::table.filter(credentials::token_hash.eq(hash)).select(Credential::as_select());
        Ok(query.first(&mut self.connection().await?).await.optional()?)
    }

    pub async fn api_tokens(
        &self,
        account: AccountId,
        after: CredentialId,
        limit: i64,
    ) -> StoreResult<Vec<Credential>> {
        let own = credentials::table
            .filter(credentials::account_id.eq(account))
            .filter(credentials::token_hash.is_not_null());
        let page = own.filter(credentials::id.gt(after)).order(credentials::id).limit(limit);
        Ok(page.select(Credential::as_select()).load(&mut self.connection().await?).await?)
    }
}

/// Marks the account as changed, so that every instance drops it from its cache at its next heartbeat.
pub(super) async fn touch(connection: &mut Connection, account: AccountId) -> QueryResult<usize> {
    diesel::update(accounts::table.find(account)).set(accounts::changed_at.eq(now)).execute(connection).await
}
