//! Accounts and managed players.

use diesel::dsl::{exists, now};
use diesel::prelude::*;
use diesel_async::{AsyncConnection, RunQueryDsl};

use super::schema::{
    accounts, authorizations, blocks, credentials, departures, games, known_addresses, members, names, ratings,
    remarks, seeks, webhooks,
};
use super::{Connection, Store, StoreResult, Timestamp};
use crate::base::{AccountId, CredentialId, GameId};

#[derive(Clone, Debug, Queryable, Selectable, Insertable)]
#[diesel(table_name = accounts)]
pub struct Account {
    pub id: AccountId,
    /// Absent once the account is deleted.
    pub username: Option<String>,
    pub bot: bool,
    pub moderator: bool,
    pub suspended: bool,
    pub owner_id: Option<AccountId>,
    pub external_id: Option<String>,
    pub display_name: Option<String>,
    /// Whether it has a webhook that is switched on.
    pub has_webhooks: bool,
}

impl Account {
    /// The account that acts for this one: a managed player's owner, or else the account itself.
    pub fn controller(&self) -> AccountId {
        self.owner_id.unwrap_or(self.id)
    }
}

#[derive(Default, AsChangeset)]
#[diesel(table_name = accounts)]
pub struct AccountChange {
    pub moderator: Option<bool>,
    pub suspended: Option<bool>,
    pub display_name: Option<Option<String>>,
}

impl Store {
    /// False if the name is taken.
    pub async fn insert_account(
        &self,
        account: &Account,
        name_key: &[u8],
        password_hash: Option<&str>,
    ) -> StoreResult<bool> {
        let row = (account, accounts::name_key.eq(name_key), accounts::password_hash.eq(password_hash));
        let mut connection = self.connection().await?;
        let inserted = connection.transaction(async |connection| {
            diesel::insert_into(names::table).values(names::key.eq(name_key)).execute(connection).await?;
            if let Some(owner) = account.owner_id {
                // Marking the owner as changed makes its open event streams pick up the new player.
                super::credentials::touch(connection, owner).await?;
            }
            diesel::insert_into(accounts::table).values(row).execute(connection).await
        });
        unless_taken(inserted.await)
    }

    /// False if the name is taken. The old name stays taken too.
    pub async fn rename_account(&self, id: AccountId, username: &str, name_key: &[u8]) -> StoreResult<bool> {
        let mut connection = self.connection().await?;
        let renamed = connection.transaction(async |connection| {
            let own = accounts::table.find(id).filter(accounts::name_key.eq(name_key));
            if !diesel::select(exists(own)).get_result::<bool>(connection).await? {
                diesel::insert_into(names::table).values(names::key.eq(name_key)).execute(connection).await?;
            }
            let change =
                (accounts::username.eq(username), accounts::name_key.eq(name_key), accounts::changed_at.eq(now));
            diesel::update(accounts::table.find(id)).set(change).execute(connection).await
        });
        unless_taken(renamed.await)
    }

    pub async fn accounts(&self, ids: &[AccountId]) -> StoreResult<Vec<Account>> {
        let query = accounts::table.filter(accounts::id.eq_any(ids)).select(Account::as_select());
        Ok(query.load(&mut self.connection().await?).await?)
    }

    /// The account with this name, and its password hash if it has a password.
    pub async fn account_named(&self, name_key: &[u8]) -> StoreResult<Option<(Account, Option<String>)>> {
        let named = accounts::table.filter(accounts::name_key.eq(name_key));
        let query = named.select((Account::as_select(), accounts::password_hash));
        Ok(query.first(&mut self.connection().await?).await.optional()?)
    }

    pub async fn change_account(&self, id: AccountId, change: AccountChange) -> StoreResult<()> {
        let update = diesel::update(accounts::table.find(id)).set((change, accounts::changed_at.eq(now)));
        Ok(update.execute(&mut self.connection().await?).await.map(drop)?)
    }

    /// Ends every session but `keep` and every OAuth sign-in under way, and if asked revokes the API tokens.
    pub async fn set_password(
        &self,
        id: AccountId,
        password_hash: &str,
        keep: Option<CredentialId>,
        revoke_tokens: bool,
    ) -> StoreResult<()> {
        let change = (accounts::password_hash.eq(password_hash), accounts::changed_at.eq(now));
        let is_ended = credentials::token_hash.is_null().or(revoke_tokens.into_sql::<diesel::sql_types::Bool>());
        let own = credentials::table.filter(credentials::account_id.eq(id));
        let others = own.filter(is_ended).filter(credentials::id.ne(keep.unwrap_or_default()));
        let mut connection = self.connection().await?;
        let changed = connection.transaction(async |connection| {
            diesel::update(accounts::table.find(id)).set(change).execute(connection).await?;
            diesel::delete(authorizations::table.filter(authorizations::account_id.eq(id))).execute(connection).await?;
            diesel::delete(others).execute(connection).await
        });
        Ok(changed.await.map(drop)?)
    }

    /// Deletes the account and its managed players. Returns their ids, and the first of their unfinished games, which
    /// are all put in the backlog. It may be repeated.
    pub async fn delete_account(&self, id: AccountId) -> StoreResult<(Vec<AccountId>, Vec<GameId>)> {
        let blank = (
            accounts::username.eq(None::<String>),
            accounts::name_key.eq(None::<Vec<u8>>),
            accounts::password_hash.eq(None::<String>),
            accounts::external_id.eq(None::<String>),
            accounts::display_name.eq(None::<String>),
            accounts::has_webhooks.eq(false),
            accounts::moderator.eq(false),
            accounts::changed_at.eq(now),
        );
        let with_managed = accounts::table.filter(accounts::id.eq(id).or(accounts::owner_id.eq(id)));
        let mut connection = self.connection().await?;
        let deleted = connection.transaction(async |connection| {
            let ids: Vec<AccountId> =
                diesel::update(with_managed).set(blank).returning(accounts::id).load(connection).await?;
            remove_traces(connection, &ids).await?;
            let games = super::backlog::queue_games_of(connection, &ids, None).await?;
            QueryResult::Ok((ids, games))
        });
        Ok(deleted.await?)
    }

    pub async fn managed_player(&self, owner: AccountId, external_id: &str) -> StoreResult<Option<Account>> {
        let query = accounts::table.filter(accounts::owner_id.eq(owner)).filter(accounts::external_id.eq(external_id));
        Ok(query.select(Account::as_select()).first(&mut self.connection().await?).await.optional()?)
    }

    pub async fn managed_players(&self, owner: AccountId, after: AccountId, limit: i64) -> StoreResult<Vec<Account>> {
        let living = accounts::table.filter(accounts::owner_id.eq(owner)).filter(accounts::external_id.is_not_null());
        let page = living.filter(accounts::id.gt(after)).order(accounts::id).limit(limit);
        Ok(page.select(Account::as_select()).load(&mut self.connection().await?).await?)
    }

    /// The managed players that were created at `since` or later, each with that time.
    pub async fn managed_players_since(
        &self,
        owner: AccountId,
        since: Timestamp,
    ) -> StoreResult<Vec<(AccountId, Timestamp)>> {
        let living = accounts::table.filter(accounts::owner_id.eq(owner)).filter(accounts::external_id.is_not_null());
        let new = living.filter(accounts::created_at.ge(since)).select((accounts::id, accounts::created_at));
        Ok(new.load(&mut self.connection().await?).await?)
    }

    pub async fn count_managed_players(&self, owner: AccountId) -> StoreResult<i64> {
        let living = accounts::table.filter(accounts::owner_id.eq(owner)).filter(accounts::external_id.is_not_null());
        Ok(living.count().get_result(&mut self.connection().await?).await?)
    }
}

async fn remove_traces(connection: &mut Connection, ids: &[AccountId]) -> QueryResult<()> {
    diesel::delete(credentials::table.filter(credentials::account_id.eq_any(ids))).execute(connection).await?;
    diesel::delete(known_addresses::table.filter(known_addresses::account_id.eq_any(ids))).execute(connection).await?;
    diesel::delete(authorizations::table.filter(authorizations::account_id.eq_any(ids))).execute(connection).await?;
    diesel::delete(webhooks::table.filter(webhooks::account_id.eq_any(ids))).execute(connection).await?;
    diesel::delete(seeks::table.filter(seeks::account_id.eq_any(ids))).execute(connection).await?;
    diesel::delete(members::table.filter(members::account_id.eq_any(ids))).execute(connection).await?;
    diesel::delete(departures::table.filter(departures::account_id.eq_any(ids))).execute(connection).await?;
    let blocks = blocks::table.filter(blocks::account_id.eq_any(ids).or(blocks::blocked_id.eq_any(ids)));
    diesel::delete(blocks).execute(connection).await?;
    let ratings = ratings::table.filter(ratings::account_id.eq_any(ids));
    diesel::update(ratings).set(ratings::listed.eq(false)).execute(connection).await?;
    let remarks = diesel::delete(remarks::table.filter(remarks::author.eq_any(ids)));
    let remarked: Vec<GameId> = remarks.returning(remarks::game_id).load(connection).await?;
    let remarked = games::table.filter(games::id.eq_any(remarked));
    diesel::update(remarked).set(games::revision.eq(games::revision + 1)).execute(connection).await.map(drop)
}

fn unless_taken(outcome: QueryResult<usize>) -> StoreResult<bool> {
    match outcome {
        Err(diesel::result::Error::DatabaseError(diesel::result::DatabaseErrorKind::UniqueViolation, _)) => Ok(false),
        other => Ok(other.map(|_| true)?),
    }
}
