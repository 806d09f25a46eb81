//! Deleting expired rows.

use chrono::TimeDelta;
use diesel::prelude::*;
use diesel_async::RunQueryDsl;

use super::schema::{
    authorizations, credentials, failed_appends, idempotency_keys, known_addresses, rated_pairings, refresh_tokens,
    seeks, sign_in_attempts,
};
use super::{Store, StoreResult, Timestamp};

const LONGER_THAN_ANY_DEADLINE: TimeDelta = TimeDelta::days(90);

impl Store {
    /// Removes rows that have expired. A used refresh token is kept for `reuse_watch`, so that its reuse is noticed.
    pub async fn remove_expired(&self, at: Timestamp, reuse_watch: TimeDelta) -> StoreResult<()> {
        let connection = &mut self.connection().await?;
        diesel::delete(credentials::table.filter(credentials::expires_at.lt(at))).execute(connection).await?;
        diesel::delete(refresh_tokens::table.filter(refresh_tokens::used_at.lt(at - reuse_watch)))
            .execute(connection)
            .await?;
        diesel::delete(sign_in_attempts::table.filter(sign_in_attempts::until.lt(at))).execute(connection).await?;
        diesel::delete(known_addresses::table.filter(known_addresses::expires_at.lt(at))).execute(connection).await?;
        diesel::delete(idempotency_keys::table.filter(idempotency_keys::expires_at.lt(at))).execute(connection).await?;
        diesel::delete(seeks::table.filter(seeks::expires_at.lt(at))).execute(connection).await?;
        diesel::delete(failed_appends::table.filter(failed_appends::failed_at.lt(at - LONGER_THAN_ANY_DEADLINE)))
            .execute(connection)
            .await?;
        let yesterday = at - TimeDelta::days(1);
        // A code is kept beyond its end, so that a late replay still revokes its token.
        diesel::delete(authorizations::table.filter(authorizations::expires_at.lt(yesterday)))
            .execute(connection)
            .await?;
        diesel::delete(rated_pairings::table.filter(rated_pairings::taken_at.lt(yesterday)))
            .execute(connection)
            .await?;
        Ok(())
    }
}
