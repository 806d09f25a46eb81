//! The counts of wrong passwords, and the addresses from which an account has signed in.

use diesel::dsl::exists;
use diesel::prelude::*;
use diesel::sql_types::{Bytea, Int4, Timestamptz};
use diesel_async::RunQueryDsl;

use super::schema::{known_addresses, sign_in_attempts};
use super::{Store, StoreResult, Timestamp};
use crate::base::AccountId;

#[derive(QueryableByName)]
pub struct Attempts {
    #[diesel(sql_type = Int4)]
    pub attempts: i32,
    #[diesel(sql_type = Timestamptz)]
    pub until: Timestamp,
}

impl Store {
    /// `key` is the hash of a name, or of a name and who tries it. A count starts again once its window has ended.
    pub async fn count_attempt(&self, key: &[u8], at: Timestamp, until: Timestamp) -> StoreResult<Attempts> {
        let count = diesel::sql_query(
            "INSERT INTO sign_in_attempts AS old VALUES ($1, 1, $3) ON CONFLICT (name_key) DO UPDATE
             SET attempts = CASE WHEN old.until > $2 THEN old.attempts + 1 ELSE 1 END,
                 until = CASE WHEN old.until > $2 THEN old.until ELSE $3 END
             RETURNING attempts, until",
        );
        let count = count.bind::<Bytea, _>(key).bind::<Timestamptz, _>(at).bind::<Timestamptz, _>(until);
        Ok(count.get_result(&mut self.connection().await?).await?)
    }

    pub async fn forget_attempts(&self, key: &[u8]) -> StoreResult<()> {
        let delete = diesel::delete(sign_in_attempts::table.find(key));
        Ok(delete.execute(&mut self.connection().await?).await.map(drop)?)
    }

    pub async fn remember_address(&self, account: AccountId, hash: &[u8], until: Timestamp) -> StoreResult<()> {
        use known_addresses::{account_id, address_hash, expires_at};
        let row = (account_id.eq(account), address_hash.eq(hash), expires_at.eq(until));
        let insert = diesel::insert_into(known_addresses::table).values(row);
        let upsert = insert.on_conflict((account_id, address_hash)).do_update().set(expires_at.eq(until));
        Ok(upsert.execute(&mut self.connection().await?).await.map(drop)?)
    }

    pub async fn is_known_address(&self, account: AccountId, hash: &[u8]) -> StoreResult<bool> {
        let query = diesel::select(exists(known_addresses::table.find((account, hash))));
        Ok(query.get_result(&mut self.connection().await?).await?)
    }
}
