//! The daily limit on rated games between the same two owners. Each such game reserves one row of `rated_pairings`.

use chrono::TimeDelta;
use diesel::prelude::*;
use diesel::sql_types::Text;
use diesel_async::{AsyncConnection, RunQueryDsl};

use super::schema::{accounts, games, rated_pairings};
use super::{Connection, Store, StoreResult, Timestamp};
use crate::base::{AccountId, GameId};
use crate::rating::Board;

/// A reservation is made just before the second player joins. If no join follows in this time, it stops counting.
const TIME_TO_JOIN: TimeDelta = TimeDelta::seconds(10);

/// A request to count `game` among a pair's rated games on a board.
#[derive(Clone, Copy)]
pub struct RatedPairing {
    /// The two owners: each player's account, or the account that manages it.
    pub pair: [AccountId; 2],
    pub board: Board,
    pub game: GameId,
    pub at: Timestamp,
    /// How many rated games the pair may have in the 24 hours before `at`.
    pub most: i64,
}

impl Store {
    pub async fn has_rated_pairing_left(&self, pairing: RatedPairing) -> StoreResult<bool> {
        Ok(is_under_limit(&mut *self.connection().await?, pairing).await?)
    }

    /// Reserves the game. Returns false if the pair has reached the limit.
    pub async fn take_rated_pairing(&self, pairing: RatedPairing) -> StoreResult<bool> {
        use rated_pairings::{board, game_id, high, low, taken_at};
        let [first, second] = in_order(pairing.pair);
        let row = (
            low.eq(first),
            high.eq(second),
            game_id.eq(pairing.game),
            board.eq(pairing.board),
            taken_at.eq(pairing.at),
        );
        let insert = diesel::insert_into(rated_pairings::table).values(row);
        let reserve = insert.on_conflict((low, high, game_id)).do_update().set(taken_at.eq(pairing.at));
        // The lock keeps two games of one pair from both getting the last reservation.
        let lock = diesel::sql_query("SELECT pg_advisory_xact_lock(hashtextextended($1, 0))");
        let lock_name = format!("{first} {second}");
        let mut connection = self.connection().await?;
        let taken = connection.transaction(async |connection| {
            lock.bind::<Text, _>(lock_name).execute(connection).await?;
            QueryResult::Ok(is_under_limit(connection, pairing).await? && reserve.execute(connection).await? == 1)
        });
        Ok(taken.await?)
    }

    /// Cancels the reservation of a game that was not created after all.
    pub async fn release_rated_pairing(&self, pair: [AccountId; 2], game: GameId) -> StoreResult<()> {
        let [low, high] = in_order(pair);
        let delete = diesel::delete(rated_pairings::table.find((low, high, game)));
        Ok(delete.execute(&mut self.connection().await?).await.map(drop)?)
    }
}

/// A reservation counts while its join may still come, or once this pair plays the game as a rated one.
async fn is_under_limit(connection: &mut Connection, pairing: RatedPairing) -> QueryResult<bool> {
    use rated_pairings::{board, game_id, high, low, taken_at};
    let owners = in_order(pairing.pair);
    let is_seated = accounts::id.nullable().eq(games::player0).or(accounts::id.nullable().eq(games::player1));
    let is_of_pair =
        accounts::owner_id.eq_any(owners).or(accounts::owner_id.is_null().and(accounts::id.eq_any(owners)));
    let seats_of_pair = accounts::table.filter(is_seated).filter(is_of_pair).count().single_value();
    let is_played = games::status.ne_all(["open", "aborted"]).and(games::rated).and(seats_of_pair.eq(2));
    let is_joining = games::id.is_null().or(games::status.eq("open")).and(taken_at.gt(pairing.at - TIME_TO_JOIN));

    let others = rated_pairings::table
        .left_join(games::table.on(games::id.eq(game_id)))
        .filter(low.eq(owners[0]).and(high.eq(owners[1])).and(board.eq(pairing.board)))
        .filter(game_id.ne(pairing.game).and(taken_at.gt(pairing.at - TimeDelta::days(1))))
        .filter(is_played.or(is_joining));
    Ok(others.count().get_result::<i64>(connection).await? < pairing.most)
}

fn in_order([one, other]: [AccountId; 2]) -> [AccountId; 2] {
    [one.min(other), one.max(other)]
}
