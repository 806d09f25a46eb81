//! The queue of what is to be sent to webhooks, and the marks on games from which it is filled.

use diesel::prelude::*;
use diesel::sql_types::{Bool, Timestamptz};
use diesel_async::{AsyncConnection, RunQueryDsl};
use uuid::Uuid;

use super::schema::{deliveries, games};
use super::{Store, StoreResult, Timestamp};
use crate::base::{AccountId, GameId, WebhookId};

#[derive(Clone, Queryable, Selectable, Insertable)]
#[diesel(table_name = deliveries)]
pub struct DeliveryRow {
    pub id: Uuid,
    pub webhook_id: WebhookId,
    pub game_id: GameId,
    pub player_id: AccountId,
    pub seq: i32,
    pub body: String,
    pub created_at: Timestamp,
    pub attempts: i32,
    pub due_at: Timestamp,
}

#[derive(Clone, Copy, Queryable, Selectable)]
#[diesel(table_name = games)]
pub struct UnannouncedGame {
    pub id: GameId,
    pub seq: i32,
    /// Bit 0 and bit 1: the seats whose webhooks have not been given the game's last change.
    pub unannounced: i16,
}

impl Store {
    pub async fn unannounced_games(&self, after: GameId, most: i64) -> StoreResult<Vec<UnannouncedGame>> {
        // A literal, unlike a parameter, lets Postgres use the partial index.
        let marked = games::table.filter(diesel::dsl::sql::<Bool>("unannounced <> 0")).filter(games::id.gt(after));
        let page = marked.order(games::id).limit(most).select(UnannouncedGame::as_select());
        Ok(page.load(&mut self.connection().await?).await?)
    }

    /// Queues the deliveries for one game, in place of its earlier ones that have not been tried, and removes its mark
    /// unless it has moved on.
    pub async fn announce(&self, game: UnannouncedGame, new: &[DeliveryRow]) -> StoreResult<()> {
        let mut connection = self.connection().await?;
        let announced = connection.transaction(async |connection| {
            // If a crash loses this commit, the mark is back and the game is announced again under the same ids.
            diesel::sql_query("SET LOCAL synchronous_commit = off").execute(connection).await?;
            let untried = deliveries::table.filter(deliveries::game_id.eq(game.id)).filter(deliveries::attempts.eq(0));
            let players = new.iter().map(|delivery| delivery.player_id);
            let outdated = untried.filter(deliveries::player_id.eq_any(players)).filter(deliveries::seq.lt(game.seq));
            diesel::delete(outdated).execute(connection).await?;
            diesel::insert_into(deliveries::table).values(new).on_conflict_do_nothing().execute(connection).await?;
            // This comes last, as a move in the game would wait for the row.
            let as_read = games::table.find(game.id).filter(games::seq.eq(game.seq));
            diesel::update(as_read).set(games::unannounced.eq(0)).execute(connection).await
        });
        Ok(announced.await.map(drop)?)
    }

    /// Counts an attempt on the deliveries that have been due longest, and returns them. Each is due again after 2 s, then
    /// after twice as long each time, up to an hour.
    pub async fn take_deliveries(&self, webhook: WebhookId, at: Timestamp, most: i64) -> StoreResult<Vec<DeliveryRow>> {
        let connection = &mut self.connection().await?;
        let due = deliveries::table.filter(deliveries::webhook_id.eq(webhook)).filter(deliveries::due_at.le(at));
        let ids: Vec<Uuid> = due.order(deliveries::due_at).limit(most).select(deliveries::id).load(connection).await?;
        let pause = " + make_interval(secs => least(2 ^ least(attempts + 1, 12), 3600))";
        let again = diesel::dsl::sql::<Timestamptz>("").bind::<Timestamptz, _>(at).sql(pause);
        let change = (deliveries::attempts.eq(deliveries::attempts + 1), deliveries::due_at.eq(again));
        let taken = diesel::update(deliveries::table.filter(deliveries::id.eq_any(ids))).set(change);
        Ok(taken.returning(DeliveryRow::as_returning()).load(connection).await?)
    }
}
