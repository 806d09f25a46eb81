//! The queue of games that the server must look at because something outside them has changed, such as an account.

use diesel::pg::Pg;
use diesel::prelude::*;
use diesel_async::{AsyncConnection, RunQueryDsl};

use super::schema::{backlog, games};
use super::{Connection, Store, StoreResult, Timestamp};
use crate::base::{AccountId, GameId, GroupId};

/// How many of the queued games are returned, for the request to see to before it answers.
const FIRST_GAMES: i64 = 200;

impl Store {
    /// Claims the oldest entries until `lease`. An entry stays until it is removed, so that a crash loses no work.
    pub async fn take_backlog(&self, at: Timestamp, lease: Timestamp, limit: i64) -> StoreResult<Vec<(i64, GameId)>> {
        let free =
            backlog::table.filter(backlog::leased_until.is_null().or(backlog::leased_until.not_between(at, lease)));
        let oldest = free.order(backlog::id).limit(limit).select((backlog::id, backlog::game_id));
        let mut connection = self.connection().await?;
        let taken = connection.transaction(async |connection| {
            let entries: Vec<(i64, GameId)> = oldest.for_update().skip_locked().load(connection).await?;
            if !entries.is_empty() {
                let ids: Vec<i64> = entries.iter().map(|&(id, _)| id).collect();
                let taken = diesel::update(backlog::table.filter(backlog::id.eq_any(ids)));
                taken.set(backlog::leased_until.eq(lease)).execute(connection).await?;
            }
            QueryResult::Ok(entries)
        });
        Ok(taken.await?)
    }

    pub async fn remove_from_backlog(&self, entries: &[i64]) -> StoreResult<()> {
        let delete = diesel::delete(backlog::table.filter(backlog::id.eq_any(entries)));
        Ok(delete.execute(&mut self.connection().await?).await.map(drop)?)
    }
}

pub(super) async fn queue_game(connection: &mut Connection, game: GameId) -> QueryResult<()> {
    diesel::insert_into(backlog::table).values(backlog::game_id.eq(game)).execute(connection).await.map(drop)
}

/// Queues the games that `query` finds, and returns the first few.
pub(super) async fn queue<'a>(
    connection: &mut Connection,
    query: impl Fn() -> games::BoxedQuery<'a, Pg>,
) -> QueryResult<Vec<GameId>> {
    let insert = diesel::insert_into(backlog::table).values(query().select(games::id)).into_columns(backlog::game_id);
    insert.execute(connection).await?;
    query().select(games::id).limit(FIRST_GAMES).load(connection).await
}

/// Queues the unfinished games of these accounts. With `group`, it takes only the games of that group's tournaments.
pub(super) async fn queue_games_of(
    connection: &mut Connection,
    accounts: &[AccountId],
    group: Option<GroupId>,
) -> QueryResult<Vec<GameId>> {
    let query = || {
        let theirs =
            games::player0.eq_any(accounts).or(games::player1.eq_any(accounts)).or(games::challenged.eq_any(accounts));
        let unfinished = games::table.filter(theirs).filter(games::ended_at.is_null()).into_boxed();
        match group {
            Some(group) => unfinished.filter(games::group_id.eq(group)).filter(games::tournament_id.is_not_null()),
            None => unfinished,
        }
    };
    queue(connection, query).await
}
