//! The keys under which something is created only once.

use diesel::prelude::*;
use diesel_async::RunQueryDsl;
use uuid::Uuid;

use super::schema::idempotency_keys;
use super::{Connection, Store, StoreResult, Timestamp};
use crate::base::AccountId;

#[derive(Clone, Debug, Queryable, Selectable, Insertable)]
#[diesel(table_name = idempotency_keys)]
pub struct IdempotencyKey {
    pub account_id: AccountId,
    pub key: Vec<u8>,
    pub request_hash: Vec<u8>,
    pub created_id: Uuid,
    pub expires_at: Timestamp,
}

impl Store {
    /// Removes the key if it has expired, so that it can be claimed again.
    pub async fn idempotency_key(
        &self,
        account: AccountId,
        key: &[u8],
        at: Timestamp,
    ) -> StoreResult<Option<IdempotencyKey>> {
        let (row, connection) = (idempotency_keys::table.find((account, key)), &mut self.connection().await?);
        let found: Option<IdempotencyKey> =
            row.select(IdempotencyKey::as_select()).first(connection).await.optional()?;
        if found.as_ref().is_some_and(|found| found.expires_at <= at) {
            diesel::delete(row.filter(idempotency_keys::expires_at.le(at))).execute(connection).await?;
            return Ok(None);
        }
        Ok(found)
    }
}

/// False if another request has the key. Call it in the transaction that creates the thing.
pub(super) async fn claim(connection: &mut Connection, key: Option<&IdempotencyKey>) -> QueryResult<bool> {
    let Some(key) = key else { return Ok(true) };
    Ok(diesel::insert_into(idempotency_keys::table).values(key).on_conflict_do_nothing().execute(connection).await?
        == 1)
}
