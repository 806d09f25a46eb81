//! OAuth sign-ins that are under way, and codes that were used lately.

use diesel::prelude::*;
use diesel_async::{AsyncConnection, RunQueryDsl};

use super::credentials::Credential;
use super::schema::{accounts, authorizations, credentials};
use super::{Store, StoreResult, Timestamp};
use crate::base::{AccountId, CredentialId};

#[derive(Queryable, Selectable, Insertable)]
#[diesel(table_name = authorizations)]
pub struct Authorization {
    pub secret_hash: Vec<u8>,
    pub account_id: AccountId,
    pub request: String,
    pub consented: bool,
    pub expires_at: Timestamp,
    pub token_id: Option<CredentialId>,
}

impl Store {
    /// False if the password has changed since it was checked.
    pub async fn insert_authorization(&self, row: &Authorization, password_hash: &str) -> StoreResult<bool> {
        let unchanged = accounts::table.find(row.account_id).filter(accounts::password_hash.eq(password_hash));
        let mut connection = self.connection().await?;
        let inserted = connection.transaction(async |connection| {
            let is_unchanged =
                !unchanged.select(accounts::id).for_share().load::<AccountId>(connection).await?.is_empty();
            let insert = diesel::insert_into(authorizations::table).values(row);
            QueryResult::Ok(is_unchanged && insert.execute(connection).await? == 1)
        });
        Ok(inserted.await?)
    }

    /// Replaces the secret of a consent form, which works once, with a code.
    pub async fn consent(
        &self,
        form_hash: &[u8],
        code_hash: &[u8],
        at: Timestamp,
        until: Timestamp,
    ) -> StoreResult<Option<Authorization>> {
        use authorizations::{consented, expires_at, secret_hash};
        let waiting = authorizations::table.find(form_hash).filter(consented.eq(false)).filter(expires_at.gt(at));
        let update = diesel::update(waiting).set((secret_hash.eq(code_hash), consented.eq(true), expires_at.eq(until)));
        let update = update.returning(Authorization::as_returning());
        Ok(update.get_result(&mut self.connection().await?).await.optional()?)
    }

    pub async fn authorization_code(&self, code_hash: &[u8]) -> StoreResult<Option<Authorization>> {
        let query =
            authorizations::table.find(code_hash).filter(authorizations::consented).select(Authorization::as_select());
        Ok(query.first(&mut self.connection().await?).await.optional()?)
    }

    /// Uses the code up, and stores the token if it gives one. False if the code was used before.
    pub async fn spend_code(&self, code_hash: &[u8], token: Option<&Credential>) -> StoreResult<bool> {
        let unused = authorizations::table.find(code_hash).filter(authorizations::token_id.is_null());
        let spend =
            diesel::update(unused).set(authorizations::token_id.eq(token.map(|token| token.id).unwrap_or_default()));
        let mut connection = self.connection().await?;
        let spent = connection.transaction(async |connection| {
            if let Some(token) = token {
                // A change of the password locks the account first too, and then removes the code or the token.
                accounts::table.find(token.account_id).select(accounts::id).for_share().execute(connection).await?;
            }
            let is_first = spend.execute(connection).await? == 1;
            if let Some(token) = token.filter(|_| is_first) {
                diesel::insert_into(credentials::table).values(token).execute(connection).await?;
            }
            QueryResult::Ok(is_first)
        });
        Ok(spent.await?)
    }
}
