//! The keys that sign access tokens and receipts.

use diesel::prelude::*;
use diesel_async::{AsyncConnection, RunQueryDsl};

use super::schema::signing_keys;
use super::{Store, StoreResult};

#[derive(Clone, Queryable, Selectable, Insertable)]
#[diesel(table_name = signing_keys)]
pub struct SigningKey {
    pub kid: String,
    pub public_key: String,
    pub seed: Option<Vec<u8>>,
    pub voucher: Option<String>,
}

impl Store {
    /// Newest first.
    pub async fn signing_keys(&self) -> StoreResult<Vec<SigningKey>> {
        let query = signing_keys::table.order(signing_keys::created_at.desc()).select(SigningKey::as_select());
        Ok(query.load(&mut self.connection().await?).await?)
    }

    /// Does nothing if the key is already stored, or if both it and a stored key have a seed: only one key may sign.
    pub async fn offer_signing_key(&self, key: &SigningKey) -> StoreResult<()> {
        let insert = diesel::insert_into(signing_keys::table).values(key).on_conflict_do_nothing();
        Ok(insert.execute(&mut self.connection().await?).await.map(drop)?)
    }

    /// Makes `key` the one that signs. The old key loses its seed but stays published, so that old receipts still
    /// verify.
    pub async fn rotate_signing_key(&self, key: &SigningKey) -> StoreResult<()> {
        let mut connection = self.connection().await?;
        let rotated = connection.transaction(async |connection| {
            let in_use = signing_keys::table.filter(signing_keys::seed.is_not_null());
            diesel::update(in_use).set(signing_keys::seed.eq(None::<Vec<u8>>)).execute(connection).await?;
            diesel::insert_into(signing_keys::table)
                .values(key)
                .on_conflict(signing_keys::kid)
                .do_nothing()
                .execute(connection)
                .await
        });
        Ok(rotated.await.map(drop)?)
    }
}
