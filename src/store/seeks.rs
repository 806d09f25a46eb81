//! Players who wait for an opponent.

use diesel::prelude::*;
use diesel::sql_types::{self, Nullable, Timestamptz};
use diesel_async::RunQueryDsl;

use super::schema::seeks;
use super::{Store, StoreResult, Timestamp};
use crate::base::{AccountId, GameId, GroupId, SeekId};
use crate::games::Choice;
use crate::referee::Players;

#[derive(Clone, Debug, Queryable, QueryableByName, Selectable, Insertable)]
#[diesel(table_name = seeks)]
pub struct SeekRow {
    pub id: SeekId,
    pub account_id: AccountId,
    pub setup: String,
    pub role: Choice,
    pub rating_range: Option<i32>,
    pub opponents: Players,
    pub bot: bool,
    pub rating_as_owner: f64,
    pub rating_as_mover: f64,
    pub game_id: Option<GameId>,
    pub expires_at: Timestamp,
}

impl Store {
    /// The account's unmatched seeks. Those that have expired are deleted first.
    pub async fn waiting_seeks(&self, account: AccountId, at: Timestamp) -> StoreResult<Vec<SeekRow>> {
        let connection = &mut self.connection().await?;
        let waiting = seeks::table.filter(seeks::account_id.eq(account)).filter(seeks::game_id.is_null());
        diesel::delete(waiting.filter(seeks::expires_at.le(at))).execute(connection).await?;
        Ok(waiting.select(SeekRow::as_select()).load(connection).await?)
    }

    /// False if the account has the same seek waiting.
    pub async fn insert_seek(&self, seek: &SeekRow) -> StoreResult<bool> {
        let insert = diesel::insert_into(seeks::table).values(seek).on_conflict_do_nothing();
        Ok(insert.execute(&mut self.connection().await?).await? == 1)
    }

    pub async fn renew_seek(
        &self,
        id: SeekId,
        account: AccountId,
        at: Timestamp,
        until: Timestamp,
    ) -> StoreResult<Option<SeekRow>> {
        let live = seeks::table.find(id).filter(seeks::account_id.eq(account)).filter(seeks::expires_at.gt(at));
        let renew = diesel::update(live).set(seeks::expires_at.eq(until)).returning(SeekRow::as_returning());
        Ok(renew.get_result(&mut self.connection().await?).await.optional()?)
    }

    pub async fn renew_seeks_of(&self, accounts: &[AccountId], at: Timestamp, until: Timestamp) -> StoreResult<()> {
        let waiting = seeks::table.filter(seeks::account_id.eq_any(accounts)).filter(seeks::game_id.is_null());
        let renew = diesel::update(waiting.filter(seeks::expires_at.gt(at))).set(seeks::expires_at.eq(until));
        Ok(renew.execute(&mut self.connection().await?).await.map(drop)?)
    }

    /// Returns false if the account has no such unmatched seek.
    pub async fn delete_seek(&self, id: SeekId, account: AccountId) -> StoreResult<bool> {
        let waiting = seeks::table.find(id).filter(seeks::account_id.eq(account)).filter(seeks::game_id.is_null());
        Ok(diesel::delete(waiting).execute(&mut self.connection().await?).await? == 1)
    }

    /// The longest-waiting seek that suits this one, and that this one suits.
    pub async fn partner_for(
        &self,
        seek: SeekId,
        group: Option<GroupId>,
        at: Timestamp,
    ) -> StoreResult<Option<SeekRow>> {
        let find = diesel::sql_query(
            "SELECT other.* FROM seeks AS own
             JOIN accounts AS seeker ON seeker.id = own.account_id
             JOIN seeks AS other ON other.setup = own.setup AND other.account_id <> own.account_id
             JOIN accounts ON accounts.id = other.account_id AND NOT accounts.suspended
             LEFT JOIN accounts AS owners ON owners.id = accounts.owner_id
             WHERE own.id = $1 AND other.game_id IS NULL AND other.expires_at > $3 AND owners.suspended IS NOT TRUE
                 AND (own.role <> other.role OR own.role = 'lot')
                 AND own.opponents <> CASE WHEN other.bot THEN 'humans' ELSE 'bots' END
                 AND other.opponents <> CASE WHEN own.bot THEN 'humans' ELSE 'bots' END
                 AND coalesce(least(own.rating_range, other.rating_range) >= greatest(
                     CASE WHEN own.role <> 'opponent' AND other.role <> 'creator'
                         THEN abs(own.rating_as_owner - other.rating_as_mover) END,
                     CASE WHEN own.role <> 'creator' AND other.role <> 'opponent'
                         THEN abs(own.rating_as_mover - other.rating_as_owner) END), true)
                 AND NOT EXISTS (SELECT FROM blocks
                     WHERE account_id IN (seeker.id, seeker.owner_id) AND blocked_id IN (accounts.id, accounts.owner_id)
                         OR account_id IN (accounts.id, accounts.owner_id) AND blocked_id IN (seeker.id, seeker.owner_id))
                 AND ($2 IS NULL OR 2 = (
                     SELECT count(*) FROM members WHERE group_id = $2 AND account_id IN (own.account_id, other.account_id)))
             ORDER BY other.id LIMIT 1",
        );
        let find = find
            .bind::<sql_types::Uuid, _>(seek)
            .bind::<Nullable<sql_types::Uuid>, _>(group)
            .bind::<Timestamptz, _>(at);
        Ok(find.get_result(&mut self.connection().await?).await.optional()?)
    }
}
