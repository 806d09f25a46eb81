//! The games in which the server has something to do.

use diesel::prelude::*;
use diesel::sql_types::{self, Bool, Int8, Timestamptz};
use diesel_async::RunQueryDsl;

use super::schema::games;
use super::{Store, StoreResult, Timestamp};
use crate::base::GameId;

#[derive(QueryableByName)]
struct SweptGame {
    #[diesel(sql_type = sql_types::Uuid)]
    game_id: GameId,
    #[diesel(sql_type = Bool)]
    due: bool,
}

impl Store {
    /// Claims up to `limit` games that are due, so that no other instance gets them until `lease`. Also returns whether
    /// more may be waiting.
    pub async fn take_due_games(
        &self,
        at: Timestamp,
        lease: Timestamp,
        limit: i64,
    ) -> StoreResult<(Vec<GameId>, bool)> {
        let sweep = diesel::sql_query("SELECT game_id, due FROM take_due_games($1, $2, $3)");
        let sweep = sweep.bind::<Timestamptz, _>(at).bind::<Timestamptz, _>(lease).bind::<Int8, _>(limit);
        let swept: Vec<SweptGame> = sweep.load(&mut self.connection().await?).await?;
        Ok((swept.iter().filter(|game| game.due).map(|game| game.game_id).collect(), swept.len() as i64 == limit))
    }

    /// Does nothing if the game has moved past `seq`.
    pub async fn set_due(&self, game: GameId, seq: i32, due_at: Option<Timestamp>) -> StoreResult<()> {
        let unmoved = games::table.find(game).filter(games::seq.eq(seq));
        let update = diesel::update(unmoved).set((games::due_at.eq(due_at), games::sweep_at.eq(due_at)));
        Ok(update.execute(&mut self.connection().await?).await.map(drop)?)
    }
}
