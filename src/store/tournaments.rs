//! Tournaments and their rounds.

use diesel::dsl::exists;
use diesel::prelude::*;
use diesel_async::{AsyncConnection, RunQueryDsl};

use super::games::GameInsert;
use super::idempotency::{self, IdempotencyKey};
use super::schema::{games, members, tournaments};
use super::{Connection, Store, StoreResult, Timestamp};
use crate::base::{AccountId, GameId, GroupId, TournamentId, named};

named! {
    /// Where a tournament stands. In a cancelled one the running games still finish.
    TournamentStatus {
        Running = "running",
        Finished = "finished",
        Cancelled = "cancelled",
    }
}

#[derive(Clone, Debug, Queryable, Selectable, Insertable)]
#[diesel(table_name = tournaments)]
pub struct TournamentRow {
    pub id: TournamentId,
    pub group_id: GroupId,
    pub name: String,
    pub setup: String,
    pub players: Vec<AccountId>,
    pub games_per_pair: i32,
    pub status: TournamentStatus,
    pub rounds: i32,
    pub created_at: Timestamp,
}

#[derive(Clone, Copy, Debug, Queryable, Selectable)]
#[diesel(table_name = games)]
pub struct TournamentGameRow {
    pub id: GameId,
    pub round: Option<i32>,
    pub player0: Option<AccountId>,
    pub player1: Option<AccountId>,
    pub mark0: i16,
    pub mark1: i16,
}

impl Store {
    /// False if another request has claimed the key.
    pub async fn insert_tournament(
        &self,
        tournament: &TournamentRow,
        first_round: &[&GameInsert],
        key: Option<&IdempotencyKey>,
    ) -> StoreResult<bool> {
        let mut connection = self.connection().await?;
        let inserted = connection.transaction(async |connection| {
            if !idempotency::claim(connection, key).await? {
                return Ok(false);
            }
            diesel::insert_into(tournaments::table).values(tournament).execute(connection).await?;
            insert_round(connection, tournament, first_round).await.map(|()| true)
        });
        Ok(inserted.await?)
    }

    /// False if the tournament is no longer as it was read, so that each round is created once. `to_queue` is put
    /// in the backlog along with the round.
    pub async fn add_round(
        &self,
        tournament: &TournamentRow,
        games: &[&GameInsert],
        to_queue: Option<GameId>,
    ) -> StoreResult<bool> {
        let as_read = tournaments::status.eq(tournament.status).and(tournaments::rounds.eq(tournament.rounds));
        let advance = diesel::update(tournaments::table.find(tournament.id).filter(as_read));
        let mut connection = self.connection().await?;
        let added = connection.transaction(async |connection| {
            let won = advance.set(tournaments::rounds.eq(tournament.rounds + 1)).execute(connection).await? == 1;
            if won {
                insert_round(connection, tournament, games).await?;
            }
            if let Some(game) = to_queue.filter(|_| won) {
                super::backlog::queue_game(connection, game).await?;
            }
            QueryResult::Ok(won)
        });
        Ok(added.await?)
    }

    /// Does nothing unless its status is `from`.
    pub async fn set_tournament_status(
        &self,
        id: TournamentId,
        from: TournamentStatus,
        to: TournamentStatus,
    ) -> StoreResult<()> {
        let update = diesel::update(tournaments::table.find(id).filter(tournaments::status.eq(from)));
        Ok(update.set(tournaments::status.eq(to)).execute(&mut self.connection().await?).await.map(drop)?)
    }

    pub async fn tournament(&self, id: TournamentId) -> StoreResult<Option<TournamentRow>> {
        let query = tournaments::table.find(id).select(TournamentRow::as_select());
        Ok(query.first(&mut self.connection().await?).await.optional()?)
    }

    /// Newest first.
    pub async fn tournaments_of(
        &self,
        group: GroupId,
        before: TournamentId,
        limit: i64,
    ) -> StoreResult<Vec<TournamentRow>> {
        let own = tournaments::table.filter(tournaments::group_id.eq(group)).filter(tournaments::id.lt(before));
        let page = own.order(tournaments::id.desc()).limit(limit).select(TournamentRow::as_select());
        Ok(page.load(&mut self.connection().await?).await?)
    }

    pub async fn count_tournaments(&self, group: GroupId, status: TournamentStatus) -> StoreResult<i64> {
        let own = tournaments::table.filter(tournaments::group_id.eq(group)).filter(tournaments::status.eq(status));
        Ok(own.count().get_result(&mut self.connection().await?).await?)
    }

    pub async fn has_running_games(&self, tournament: TournamentId) -> StoreResult<bool> {
        let running = games::table.filter(games::tournament_id.eq(tournament)).filter(games::ended_at.is_null());
        Ok(diesel::select(exists(running)).get_result(&mut self.connection().await?).await?)
    }

    pub async fn tournament_games(&self, tournament: TournamentId) -> StoreResult<Vec<TournamentGameRow>> {
        let own = games::table.filter(games::tournament_id.eq(tournament)).order((games::round, games::id));
        Ok(own.select(TournamentGameRow::as_select()).load(&mut self.connection().await?).await?)
    }
}

/// Inserts a round's games, and queues those of players who have left the group. The members' rows are
/// locked, so a player who leaves at this moment is either seen as gone here, or sees the new games when leaving.
async fn insert_round(
    connection: &mut Connection,
    tournament: &TournamentRow,
    games: &[&GameInsert],
) -> QueryResult<()> {
    let in_group = members::table.filter(members::group_id.eq(tournament.group_id));
    let players = in_group.filter(members::account_id.eq_any(&tournament.players)).select(members::account_id);
    let present: Vec<AccountId> = players.for_key_share().load(connection).await?;
    super::games::insert(connection, games).await?;
    let gone: Vec<AccountId> = tournament.players.iter().copied().filter(|player| !present.contains(player)).collect();
    if !gone.is_empty() {
        super::backlog::queue_games_of(connection, &gone, Some(tournament.group_id)).await?;
    }
    Ok(())
}
