//! Blocks between accounts. One that names an owner, on either side, holds for its managed players too.

use diesel::prelude::*;
use diesel_async::{AsyncConnection, RunQueryDsl};

use super::accounts::Account;
use super::schema::{accounts, blocks, games};
use super::{Store, StoreResult};
use crate::base::{AccountId, GameId};

impl Store {
    /// Puts the challenges between the two accounts' owners in the backlog, and returns the first of them.
    pub async fn block(&self, account: &Account, other: &Account) -> StoreResult<Vec<GameId>> {
        let row = (blocks::account_id.eq(account.id), blocks::blocked_id.eq(other.id));
        let from_to = |from: &Account, to: &Account| {
            games::creator_owner.eq(from.controller()).and(games::challenged_owner.eq(to.controller()))
        };
        let challenges = || {
            let between = games::table.filter(from_to(account, other).or(from_to(other, account)));
            between.filter(super::game_lists::is_open()).into_boxed()
        };
        let mut connection = self.connection().await?;
        let blocked = connection.transaction(async |connection| {
            match diesel::insert_into(blocks::table).values(row).on_conflict_do_nothing().execute(connection).await? {
                0 => Ok(Vec::new()),
                _ => super::backlog::queue(connection, challenges).await,
            }
        });
        Ok(blocked.await?)
    }

    pub async fn unblock(&self, account: AccountId, other: AccountId) -> StoreResult<()> {
        let delete = diesel::delete(blocks::table.find((account, other)));
        Ok(delete.execute(&mut self.connection().await?).await.map(drop)?)
    }

    pub async fn blocked_by(&self, account: AccountId, after: AccountId, limit: i64) -> StoreResult<Vec<Account>> {
        let own = blocks::table.filter(blocks::account_id.eq(account)).select(blocks::blocked_id);
        let page = accounts::table.filter(accounts::id.eq_any(own)).filter(accounts::id.gt(after)).order(accounts::id);
        Ok(page.limit(limit).select(Account::as_select()).load(&mut self.connection().await?).await?)
    }

    /// The id of the player on whose side a block between the two was made, if there is one. `one` comes first.
    pub async fn blocking_side(&self, one: &Account, other: &Account) -> StoreResult<Option<AccountId>> {
        let side = |player: &Account| [player.id, player.controller()];
        let from_to = |from, to| blocks::account_id.eq_any(side(from)).and(blocks::blocked_id.eq_any(side(to)));
        let found = blocks::table.filter(from_to(one, other).or(from_to(other, one))).select(blocks::account_id);
        let blockers: Vec<AccountId> = found.load(&mut self.connection().await?).await?;
        let has_blocked = |player: &&Account| side(player).iter().any(|account| blockers.contains(account));
        Ok([one, other].into_iter().find(has_blocked).map(|player| player.id))
    }
}
