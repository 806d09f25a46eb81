//! Webhooks, and how their receivers have answered.

use diesel::dsl::{exists, now};
use diesel::prelude::*;
use diesel_async::{AsyncConnection, RunQueryDsl};

use super::idempotency::{self, IdempotencyKey};
use super::schema::{accounts, deliveries, webhooks};
use super::{Connection, Store, StoreResult, Timestamp};
use crate::base::{AccountId, WebhookId, named};

named! {
    /// How an attempt to deliver ended. `refused`: with a status other than 2xx. `not_allowed`: the address is not a public one.
    DeliveryOutcome {
        Delivered = "delivered",
        Refused = "refused",
        TimedOut = "timed_out",
        Unreachable = "unreachable",
        NotAllowed = "not_allowed",
    }
}

#[derive(Clone, Queryable, Selectable, Insertable)]
#[diesel(table_name = webhooks)]
pub struct WebhookRow {
    pub id: WebhookId,
    pub account_id: AccountId,
    pub url: String,
    pub secret: Vec<u8>,
    pub managed: bool,
    pub created_at: Timestamp,
    #[diesel(embed)]
    pub health: Health,
}

#[derive(Clone, Copy, Debug, Queryable, Selectable, Insertable, AsChangeset)]
#[diesel(table_name = webhooks, treat_none_as_null = true)]
pub struct Health {
    pub active: bool,
    pub busy_until: Timestamp,
    pub failures: i32,
    pub failing_since: Option<Timestamp>,
    pub last_attempt_at: Option<Timestamp>,
    pub last_outcome: Option<DeliveryOutcome>,
    pub last_status: Option<i16>,
}

impl Store {
    /// False if another request has claimed the key.
    pub async fn insert_webhook(&self, webhook: &WebhookRow, key: Option<&IdempotencyKey>) -> StoreResult<bool> {
        let mut connection = self.connection().await?;
        let inserted = connection.transaction(async |connection| {
            if !idempotency::claim(connection, key).await? {
                return Ok(false);
            }
            super::credentials::touch(connection, webhook.account_id).await?;
            diesel::insert_into(webhooks::table).values(webhook).execute(connection).await?;
            mark_account(connection, webhook.account_id).await.map(|()| true)
        });
        Ok(inserted.await?)
    }

    /// Oldest first.
    pub async fn webhooks_of(&self, owners: &[AccountId]) -> StoreResult<Vec<WebhookRow>> {
        let own = webhooks::table.filter(webhooks::account_id.eq_any(owners)).order(webhooks::id);
        Ok(own.select(WebhookRow::as_select()).load(&mut self.connection().await?).await?)
    }

    /// False if the account has no such webhook.
    pub async fn delete_webhook(&self, owner: AccountId, id: WebhookId) -> StoreResult<bool> {
        let own = webhooks::table.find(id).filter(webhooks::account_id.eq(owner));
        let mut connection = self.connection().await?;
        let deleted = connection.transaction(async |connection| {
            super::credentials::touch(connection, owner).await?;
            let deleted = diesel::delete(own).execute(connection).await? == 1;
            mark_account(connection, owner).await.map(|()| deleted)
        });
        Ok(deleted.await?)
    }

    /// Claims until `lease` some webhooks that have a delivery due. Those whose receivers answer come first.
    pub async fn take_due_webhooks(&self, at: Timestamp, lease: Timestamp, most: i64) -> StoreResult<Vec<WebhookRow>> {
        let is_free = webhooks::active.and(webhooks::busy_until.le(at));
        let due = deliveries::table.filter(deliveries::webhook_id.eq(webhooks::id)).filter(deliveries::due_at.le(at));
        let waiting =
            webhooks::table.filter(is_free).filter(exists(due)).order((webhooks::failures, webhooks::busy_until));
        let connection = &mut self.connection().await?;
        let ids: Vec<WebhookId> = waiting.limit(most).select(webhooks::id).load(connection).await?;
        if ids.is_empty() {
            return Ok(Vec::new());
        }
        let claim = diesel::update(webhooks::table.filter(webhooks::id.eq_any(ids)).filter(is_free));
        Ok(claim.set(webhooks::busy_until.eq(lease)).returning(WebhookRow::as_returning()).load(connection).await?)
    }

    /// Gives a claimed webhook back, and removes the deliveries that need no further attempt.
    pub async fn release_webhook(&self, webhook: &WebhookRow, done: &[uuid::Uuid]) -> StoreResult<()> {
        let mut connection = self.connection().await?;
        let released = connection.transaction(async |connection| {
            if !webhook.health.active {
                super::credentials::touch(connection, webhook.account_id).await?;
            }
            diesel::update(webhooks::table.find(webhook.id)).set(webhook.health).execute(connection).await?;
            if webhook.health.active {
                return diesel::delete(deliveries::table.filter(deliveries::id.eq_any(done)))
                    .execute(connection)
                    .await
                    .map(drop);
            }
            diesel::delete(deliveries::table.filter(deliveries::webhook_id.eq(webhook.id))).execute(connection).await?;
            mark_account(connection, webhook.account_id).await
        });
        Ok(released.await?)
    }
}

/// The caller must have locked the account's row in an earlier statement, so that this one sees every other change.
async fn mark_account(connection: &mut Connection, account: AccountId) -> QueryResult<()> {
    let any = exists(webhooks::table.filter(webhooks::account_id.eq(account)).filter(webhooks::active));
    let change = (accounts::has_webhooks.eq(any), accounts::changed_at.eq(now));
    diesel::update(accounts::table.find(account)).set(change).execute(connection).await.map(drop)
}
