//! Groups and their members.

use diesel::prelude::*;
use diesel_async::{AsyncConnection, RunQueryDsl};

use super::accounts::Account;
use super::idempotency::{self, IdempotencyKey};
use super::schema::{accounts, departures, groups, members};
use super::{Store, StoreResult, Timestamp};
use crate::base::{AccountId, GameId, GroupId};

#[derive(Clone, Debug, Queryable, Selectable, Insertable)]
#[diesel(table_name = groups)]
pub struct GroupRow {
    pub id: GroupId,
    pub name: String,
    pub owner_id: AccountId,
    pub invite_code: String,
    pub created_at: Timestamp,
}

impl Store {
    /// False if another request has claimed the key.
    pub async fn insert_group(&self, group: &GroupRow, key: Option<&IdempotencyKey>) -> StoreResult<bool> {
        let mut connection = self.connection().await?;
        let inserted = connection.transaction(async |connection| {
            let insert = diesel::insert_into(groups::table).values(group);
            QueryResult::Ok(idempotency::claim(connection, key).await? && insert.execute(connection).await? == 1)
        });
        Ok(inserted.await?)
    }

    pub async fn group(&self, id: GroupId) -> StoreResult<Option<GroupRow>> {
        let query = groups::table.find(id).select(GroupRow::as_select());
        Ok(query.first(&mut self.connection().await?).await.optional()?)
    }

    pub async fn set_invite_code(&self, group: GroupId, code: &str) -> StoreResult<()> {
        let update = diesel::update(groups::table.find(group)).set(groups::invite_code.eq(code));
        Ok(update.execute(&mut self.connection().await?).await.map(drop)?)
    }

    /// The groups that the account owns or is a member of.
    pub async fn groups_of(&self, account: AccountId, after: GroupId, limit: i64) -> StoreResult<Vec<GroupRow>> {
        let connection = &mut self.connection().await?;
        let joined: Vec<GroupId> =
            members::table.filter(members::account_id.eq(account)).select(members::group_id).load(connection).await?;
        let own = groups::table.filter(groups::owner_id.eq(account).or(groups::id.eq_any(joined)));
        let page = own.filter(groups::id.gt(after)).order(groups::id).limit(limit);
        Ok(page.select(GroupRow::as_select()).load(connection).await?)
    }

    pub async fn count_owned_groups(&self, account: AccountId) -> StoreResult<i64> {
        Ok(groups::table.filter(groups::owner_id.eq(account)).count().get_result(&mut self.connection().await?).await?)
    }

    pub async fn add_member(&self, group: GroupId, account: AccountId) -> StoreResult<()> {
        let row = (members::group_id.eq(group), members::account_id.eq(account));
        let mut connection = self.connection().await?;
        let added = connection.transaction(async |connection| {
            diesel::insert_into(members::table).values(row).on_conflict_do_nothing().execute(connection).await?;
            diesel::delete(departures::table.find((group, account))).execute(connection).await
        });
        Ok(added.await.map(drop)?)
    }

    /// Puts the member's unfinished tournament games in the backlog, and returns the first of them.
    pub async fn remove_member(
        &self,
        group: GroupId,
        account: AccountId,
        by_own_choice: bool,
    ) -> StoreResult<Vec<GameId>> {
        let mut connection = self.connection().await?;
        let removed = connection.transaction(async |connection| {
            let was_member = diesel::delete(members::table.find((group, account))).execute(connection).await? == 1;
            if was_member && by_own_choice {
                let row = (departures::group_id.eq(group), departures::account_id.eq(account));
                diesel::insert_into(departures::table).values(row).on_conflict_do_nothing().execute(connection).await?;
            }
            super::backlog::queue_games_of(connection, &[account], Some(group)).await
        });
        Ok(removed.await?)
    }

    /// Those of these accounts that have left the group by their own choice.
    pub async fn departed_among(&self, group: GroupId, accounts: &[AccountId]) -> StoreResult<Vec<AccountId>> {
        let of_group = departures::table.filter(departures::group_id.eq(group));
        let query = of_group.filter(departures::account_id.eq_any(accounts)).select(departures::account_id);
        Ok(query.load(&mut self.connection().await?).await?)
    }

    pub async fn members(&self, group: GroupId, after: AccountId, limit: i64) -> StoreResult<Vec<Account>> {
        let own = members::table.filter(members::group_id.eq(group)).select(members::account_id);
        let page = accounts::table.filter(accounts::id.eq_any(own)).filter(accounts::id.gt(after)).order(accounts::id);
        Ok(page.limit(limit).select(Account::as_select()).load(&mut self.connection().await?).await?)
    }

    pub async fn member_ids(&self, group: GroupId) -> StoreResult<Vec<AccountId>> {
        let query = members::table.filter(members::group_id.eq(group)).select(members::account_id);
        Ok(query.load(&mut self.connection().await?).await?)
    }

    pub async fn count_members(&self, group: GroupId) -> StoreResult<i64> {
        Ok(members::table.filter(members::group_id.eq(group)).count().get_result(&mut self.connection().await?).await?)
    }

    pub async fn members_among(&self, group: GroupId, accounts: &[AccountId]) -> StoreResult<Vec<AccountId>> {
        let query = members::table.filter(members::group_id.eq(group)).filter(members::account_id.eq_any(accounts));
        Ok(query.select(members::account_id).load(&mut self.connection().await?).await?)
    }
}
