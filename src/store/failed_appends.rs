//! The commands that could not be stored, kept so that nobody loses on time because of one.

use diesel::prelude::*;
use diesel_async::RunQueryDsl;

use super::schema::failed_appends::{self, failed_at, game_id};
use super::{Store, StoreResult, Timestamp};
use crate::base::GameId;

/// A statement takes at most 65,535 parameters.
const ROWS_AT_ONCE: usize = 10_000;

impl Store {
    pub async fn record_failed_appends(&self, failures: &[(GameId, Timestamp)]) -> StoreResult<()> {
        for failures in failures.chunks(ROWS_AT_ONCE) {
            let rows: Vec<_> = failures.iter().map(|&(game, at)| (game_id.eq(game), failed_at.eq(at))).collect();
            let insert = diesel::insert_into(failed_appends::table).values(rows).on_conflict_do_nothing();
            insert.execute(&mut self.connection().await?).await?;
        }
        Ok(())
    }

    pub async fn first_failed_append(&self, game: GameId, since: Timestamp) -> StoreResult<Option<Timestamp>> {
        let failures = failed_appends::table.filter(game_id.eq(game)).filter(failed_at.ge(since));
        Ok(failures.select(diesel::dsl::min(failed_at)).get_result(&mut self.connection().await?).await?)
    }
}
