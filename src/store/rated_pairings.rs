//! The daily limit on rated games between the same two owners. Each such game reserves one row of `rated_pairings`.

use std::collections::HashMap;

use chrono::TimeDelta;
use diesel::prelude::*;
use diesel::sql_types::{self, Array, Text, Timestamptz};
use diesel_async::{AsyncConnection, RunQueryDsl};

use super::schema::{accounts, games, rated_pairings};
use super::{Connection, Store, StoreResult, Timestamp};
use crate::base::{AccountId, GameId};
use crate::rating::Board;
use crate::referee::Status;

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
    /// For each pairing, whether the pair is still under its limit. The number of queries does not grow with the list.
    pub async fn have_rated_pairings_left(&self, pairings: &[RatedPairing]) -> StoreResult<Vec<bool>> {
        Ok(are_under_limit(&mut *self.connection().await?, pairings).await?)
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
            QueryResult::Ok(
                are_under_limit(connection, &[pairing]).await? == [true] && reserve.execute(connection).await? == 1,
            )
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

#[derive(QueryableByName)]
#[diesel(table_name = rated_pairings)]
struct Reservation {
    low: AccountId,
    high: AccountId,
    board: Board,
    game_id: GameId,
    taken_at: Timestamp,
}

/// What has become of a reserved game.
struct Fate {
    status: Status,
    rated: bool,
    owners: [AccountId; 2],
}

async fn are_under_limit(connection: &mut Connection, pairings: &[RatedPairing]) -> QueryResult<Vec<bool>> {
    let Some(at) = pairings.iter().map(|pairing| pairing.at).max() else { return Ok(Vec::new()) };
    let (lows, highs): (Vec<_>, Vec<_>) = pairings.iter().map(|pairing| in_order(pairing.pair).into()).unzip();
    let query = diesel::sql_query(
        "SELECT * FROM rated_pairings WHERE (low, high) IN (SELECT * FROM unnest($1, $2)) AND taken_at > $3",
    );
    let query = query.bind::<Array<sql_types::Uuid>, _>(lows).bind::<Array<sql_types::Uuid>, _>(highs);
    let reserved: Vec<Reservation> = query.bind::<Timestamptz, _>(at - TimeDelta::days(1)).load(connection).await?;
    let fates = fates(connection, reserved.iter().map(|reservation| reservation.game_id).collect()).await?;

    let mut counted: HashMap<_, Vec<GameId>> = HashMap::new();
    for Reservation { low, high, board, game_id, taken_at } in reserved {
        // A reservation counts while its join may still come, or once this pair plays the game as a rated one.
        let counts = match fates.get(&game_id).filter(|fate| fate.status != Status::Open) {
            Some(fate) => fate.status != Status::Aborted && fate.rated && fate.owners == [low, high],
            None => taken_at > at - TIME_TO_JOIN,
        };
        counted.entry(([low, high], board)).or_default().extend(counts.then_some(game_id));
    }
    let is_under_limit = |pairing: &RatedPairing| {
        let games = counted.get(&(in_order(pairing.pair), pairing.board)).into_iter().flatten();
        (games.filter(|&&game| game != pairing.game).count() as i64) < pairing.most
    };
    Ok(pairings.iter().map(is_under_limit).collect())
}

/// The games and the accounts are read apart, as a sharded database keeps them on different servers.
async fn fates(connection: &mut Connection, ids: Vec<GameId>) -> QueryResult<HashMap<GameId, Fate>> {
    if ids.is_empty() {
        return Ok(HashMap::new());
    }
    let columns = (games::id, games::status, games::rated, (games::player0, games::player1));
    type Players = (Option<AccountId>, Option<AccountId>);
    let games: Vec<(GameId, Status, bool, Players)> =
        games::table.filter(games::id.eq_any(ids)).select(columns).load(connection).await?;
    let players: Vec<AccountId> = games.iter().flat_map(|&(.., (one, other))| [one, other]).flatten().collect();
    let managed = accounts::table.filter(accounts::id.eq_any(players)).filter(accounts::owner_id.is_not_null());
    let managed: Vec<(AccountId, AccountId)> =
        managed.select((accounts::id, accounts::owner_id.assume_not_null())).load(connection).await?;
    let owners: HashMap<_, _> = managed.into_iter().collect();
    let owner =
        |player: Option<AccountId>| player.map(|player| *owners.get(&player).unwrap_or(&player)).unwrap_or_default();
    let fate =
        |(id, status, rated, (one, other))| (id, Fate { status, rated, owners: in_order([owner(one), owner(other)]) });
    Ok(games.into_iter().map(fate).collect())
}

fn in_order([one, other]: [AccountId; 2]) -> [AccountId; 2] {
    [one.min(other), one.max(other)]
}
