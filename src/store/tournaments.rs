//! Tournaments and their rounds.

use diesel::dsl::exists;
use diesel::prelude::*;
use diesel::sql_types::Bool;
use diesel_async::{AsyncConnection, RunQueryDsl};

use super::append::{Append, append};
use super::idempotency::{self, IdempotencyKey};
use super::schema::{games, members, tournaments};
use super::{Connection, Store, StoreResult, Timestamp};
use crate::base::{AccountId, GameId, GroupId, TournamentId, named};
use crate::referee::Status;
use crate::tournament::TournamentFormat;

named! {
    /// Where a tournament stands. In a cancelled one the running games still finish.
    TournamentStatus {
        Running = "running",
        Finished = "finished",
        Cancelled = "cancelled",
        Scheduled = "scheduled",
    }
}

/// The migrations say what its columns hold.
#[derive(Clone, Debug, PartialEq, Queryable, Selectable, Insertable, AsChangeset)]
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
    pub format: TournamentFormat,
    pub round_count: Option<i32>,
    pub best_of: Option<i32>,
    pub withdraw_after: Option<i32>,
    pub starts_at: Option<Timestamp>,
    pub entries: String,
    pub byes: String,
    pub game_count: i32,
    pub revision: i32,
}

#[derive(Clone, Copy, Debug, Queryable, Selectable)]
#[diesel(table_name = games)]
pub struct TournamentGameRow {
    pub id: GameId,
    pub round: Option<i32>,
    pub status: Status,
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
        first_round: &[Append],
        key: Option<&IdempotencyKey>,
    ) -> StoreResult<bool> {
        let mut connection = self.connection().await?;
        let inserted = connection.transaction(async |connection| {
            if !idempotency::claim(connection, key).await? {
                return Ok(false);
            }
            diesel::insert_into(tournaments::table).values(tournament).execute(connection).await?;
            insert_games(connection, tournament, first_round).await.map(|()| true)
        });
        Ok(inserted.await?)
    }

    /// False if the stored row is not the revision before this one, so that each round is created once. `to_queue` is
    /// put in the backlog along with the new games.
    pub async fn update_tournament(
        &self,
        tournament: &TournamentRow,
        new_games: &[Append],
        to_queue: Option<GameId>,
    ) -> StoreResult<bool> {
        let as_read = tournaments::table.find(tournament.id).filter(tournaments::revision.eq(tournament.revision - 1));
        let mut connection = self.connection().await?;
        let updated = connection.transaction(async |connection| {
            if diesel::update(as_read).set(tournament).execute(connection).await? == 0 {
                return Ok(false);
            }
            insert_games(connection, tournament, new_games).await?;
            if let Some(game) = to_queue {
                super::backlog::queue_game(connection, game).await?;
            }
            QueryResult::Ok(true)
        });
        Ok(updated.await?)
    }

    pub async fn tournaments_to_start(&self, now: Timestamp) -> StoreResult<Vec<TournamentId>> {
        // A literal, unlike a parameter, lets Postgres use the partial index.
        let scheduled = tournaments::table.filter(diesel::dsl::sql::<Bool>("status = 'scheduled'"));
        let due = scheduled.filter(tournaments::starts_at.le(now)).order(tournaments::starts_at);
        Ok(due.select(tournaments::id).load(&mut self.connection().await?).await?)
    }

    /// Its revision, plus the number of its games that have ended.
    pub async fn tournament_version(&self, id: TournamentId) -> StoreResult<i64> {
        let mut connection = self.connection().await?;
        let revision: i32 = tournaments::table.find(id).select(tournaments::revision).first(&mut connection).await?;
        let ended = games::table.filter(games::tournament_id.eq(id)).filter(games::ended_at.is_not_null());
        Ok(i64::from(revision) + ended.count().get_result::<i64>(&mut connection).await?)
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

    pub async fn count_open_tournaments(&self, group: GroupId) -> StoreResult<i64> {
        let is_open = tournaments::status.eq_any([TournamentStatus::Scheduled, TournamentStatus::Running]);
        let own = tournaments::table.filter(tournaments::group_id.eq(group)).filter(is_open);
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

/// Inserts a tournament's games, and queues those of players who have left the group. The members' rows are
/// locked, so a player who leaves at this moment is either seen as gone here, or sees the new games when leaving.
async fn insert_games(connection: &mut Connection, tournament: &TournamentRow, games: &[Append]) -> QueryResult<()> {
    if games.is_empty() {
        return Ok(());
    }
    let in_group = members::table.filter(members::group_id.eq(tournament.group_id));
    let players = in_group.filter(members::account_id.eq_any(&tournament.players)).select(members::account_id);
    let present: Vec<AccountId> = players.for_key_share().load(connection).await?;
    append(connection, &Vec::from_iter(games)).await?;
    let gone: Vec<AccountId> = tournament.players.iter().copied().filter(|player| !present.contains(player)).collect();
    if !gone.is_empty() {
        super::backlog::queue_games_of(connection, &gone, Some(tournament.group_id)).await?;
    }
    Ok(())
}
