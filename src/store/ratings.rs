//! Ratings, and the ledger that records the order in which games were rated.

use diesel::dsl::{exists, sql};
use diesel::prelude::*;
use diesel::sql_types::{self, Array, Float8, Int4, Nullable, Text, Timestamptz};
use diesel_async::{AnsiTransactionManager, AsyncConnection, RunQueryDsl, SimpleAsyncConnection, TransactionManager};

pub use super::rated_pairings::RatedPairing;
use super::schema::{accounts, rating_ledger, ratings};
use super::{Connection, Store, StoreResult, Timestamp};
use crate::base::{AccountId, GameId};
use crate::rating::{Board, Rating};

/// For each seat, the account and the leaderboard whose rating a game changes.
pub type RatingKeys = [(AccountId, Board); 2];

#[derive(Clone, Debug, Queryable, Selectable)]
#[diesel(table_name = rating_ledger)]
pub struct LedgerRow {
    pub position: i64,
    pub game_id: GameId,
    pub ended_at: Timestamp,
    pub player0: AccountId,
    pub board0: Board,
    pub rating0: f64,
    pub deviation0: f64,
    pub board1: Board,
    pub rating1: f64,
    pub deviation1: f64,
}

/// A [`Rating`] as it is stored.
#[derive(Queryable, Selectable, Insertable, AsChangeset)]
#[diesel(table_name = ratings)]
struct RatingColumns {
    rating: f64,
    deviation: f64,
    volatility: f64,
    games: i32,
    wins: i32,
    losses: i32,
}

impl From<RatingColumns> for Rating {
    fn from(RatingColumns { rating, deviation, volatility, games, wins, losses }: RatingColumns) -> Self {
        Self { rating, deviation, volatility, games, wins, losses }
    }
}

impl From<Rating> for RatingColumns {
    fn from(Rating { rating, deviation, volatility, games, wins, losses }: Rating) -> Self {
        Self { rating, deviation, volatility, games, wins, losses }
    }
}

impl Store {
    /// Enters the game in the ledger and updates both ratings, unless it is there already.
    pub async fn rate_once(
        &self,
        game: GameId,
        ended_at: Timestamp,
        contest: RatingKeys,
        rate: impl FnOnce([Rating; 2]) -> [Rating; 2] + Send,
    ) -> StoreResult<()> {
        let mut connection = self.connection().await?;
        let rated = connection.transaction(async |connection| {
            // Both ratings are locked before the game enters the ledger, so the ledger has each player's games in the
            // order in which they were rated. Locking in the order of the ids avoids deadlocks.
            let mut before = [Rating::NEW; 2];
            for seat in if contest[0].0 < contest[1].0 { [0, 1] } else { [1, 0] } {
                before[seat] = lock(connection, contest[seat]).await?;
            }
            let entered = rating_ledger::table.filter(rating_ledger::game_id.eq(game));
            if diesel::select(exists(entered)).get_result(connection).await? {
                return Ok(());
            }
            let after = rate(before);
            for ((account, board), rating) in contest.into_iter().zip(after) {
                let own = ratings::table.find((account, board));
                // A game may be rated after one that ended later.
                let latest =
                    sql::<Nullable<Timestamptz>>("greatest(played_at, ").bind::<Timestamptz, _>(ended_at).sql(")");
                let change = (RatingColumns::from(rating), ratings::played_at.eq(latest));
                diesel::update(own).set(change).execute(connection).await?;
            }
            let row = (
                (rating_ledger::game_id.eq(game), rating_ledger::ended_at.eq(ended_at)),
                (rating_ledger::player0.eq(contest[0].0), rating_ledger::board0.eq(contest[0].1)),
                (rating_ledger::player1.eq(contest[1].0), rating_ledger::board1.eq(contest[1].1)),
                (rating_ledger::rating0.eq(after[0].rating), rating_ledger::deviation0.eq(after[0].deviation)),
                (rating_ledger::rating1.eq(after[1].rating), rating_ledger::deviation1.eq(after[1].deviation)),
            );
            diesel::insert_into(rating_ledger::table).values(row).execute(connection).await.map(drop)
        });
        Ok(rated.await?)
    }

    pub async fn rating_of(&self, account: AccountId, board: Board) -> StoreResult<Rating> {
        let query = ratings::table.find((account, board)).select(RatingColumns::as_select());
        let stored: Option<RatingColumns> = query.first(&mut self.connection().await?).await.optional()?;
        Ok(stored.map_or(Rating::NEW, Rating::from))
    }

    /// The entries after position `after`, up to and including `last`, oldest first.
    pub async fn ledger(&self, after: i64, last: i64, limit: i64) -> StoreResult<Vec<LedgerRow>> {
        use rating_ledger::position;
        let page = rating_ledger::table.filter(position.gt(after).and(position.le(last))).order(position);
        Ok(page.limit(limit).select(LedgerRow::as_select()).load(&mut self.connection().await?).await?)
    }

    /// Newest first.
    pub async fn rating_history(
        &self,
        account: AccountId,
        boards: &[Board],
        before: i64,
        limit: i64,
    ) -> StoreResult<Vec<LedgerRow>> {
        use rating_ledger::{board0, board1, player0, player1, position};
        let own = player0.eq(account).and(board0.eq_any(boards)).or(player1.eq(account).and(board1.eq_any(boards)));
        let page = rating_ledger::table.filter(own).filter(position.lt(before)).order(position.desc()).limit(limit);
        Ok(page.select(LedgerRow::as_select()).load(&mut self.connection().await?).await?)
    }

    pub async fn freeze_ratings(&self) -> StoreResult<FrozenRatings> {
        let mut connection = self.target().connect().await?;
        AnsiTransactionManager::begin_transaction(&mut connection).await?;
        connection.batch_execute("LOCK TABLE ratings IN EXCLUSIVE MODE").await?;
        Ok(FrozenRatings(connection))
    }
}

/// A lock on all ratings. No game is rated while it is held, so no uncommitted entry can hide before the ledger's end.
pub struct FrozenRatings(Connection);

impl FrozenRatings {
    pub async fn ledger_end(&mut self) -> StoreResult<i64> {
        let last = rating_ledger::table.select(diesel::dsl::max(rating_ledger::position));
        Ok(last.get_result::<Option<i64>>(&mut self.0).await?.unwrap_or(0))
    }

    pub async fn replace(mut self, all: &[((AccountId, Board), Rating)]) -> StoreResult<()> {
        diesel::delete(ratings::table).execute(&mut self.0).await?;
        insert_all(&mut self.0, all).await?;
        Ok(AnsiTransactionManager::commit_transaction(&mut self.0).await?)
    }
}

/// Locks and reads a rating. A player who has none on this board gets the starting rating first.
async fn lock(connection: &mut Connection, (id, board): (AccountId, Board)) -> QueryResult<Rating> {
    let account = accounts::table.find(id);
    let is_bot = account.select(accounts::bot).single_value().assume_not_null();
    let is_listed = exists(account.filter(accounts::username.is_not_null()));
    let key = (ratings::account_id.eq(id), ratings::board.eq(board));
    let row = (key, RatingColumns::from(Rating::NEW), ratings::bot.eq(is_bot), ratings::listed.eq(is_listed));
    diesel::insert_into(ratings::table).values(row).on_conflict_do_nothing().execute(connection).await?;

    let own = ratings::table.find((id, board)).select(RatingColumns::as_select()).for_update();
    own.first::<RatingColumns>(connection).await.map(Rating::from)
}

/// Sends one array for each column, as diesel's batch insert would exceed Postgres's limit of 65,535 parameters.
async fn insert_all(connection: &mut Connection, rows: &[((AccountId, Board), Rating)]) -> QueryResult<()> {
    let insert = diesel::sql_query(
        "INSERT INTO ratings (account_id, board, rating, deviation, volatility, games, wins, losses, bot, listed, played_at)
         SELECT new.*, bot, username IS NOT NULL, played_at
         FROM unnest($1, $2, $3, $4, $5, $6, $7, $8) AS new (id, board) JOIN accounts USING (id) LEFT JOIN (
             SELECT id, board, max(ended_at) AS played_at
             FROM rating_ledger, LATERAL (VALUES (player0, board0), (player1, board1)) AS seat (id, board)
             GROUP BY 1, 2) AS last USING (id, board)",
    );
    let floats = |part: fn(&Rating) -> f64| rows.iter().map(|(_, rating)| part(rating)).collect::<Vec<_>>();
    let counts = |part: fn(&Rating) -> i32| rows.iter().map(|(_, rating)| part(rating)).collect::<Vec<_>>();
    insert
        .bind::<Array<sql_types::Uuid>, _>(rows.iter().map(|((account, _), _)| *account).collect::<Vec<_>>())
        .bind::<Array<Text>, _>(rows.iter().map(|((_, board), _)| board).collect::<Vec<_>>())
        .bind::<Array<Float8>, _>(floats(|rating| rating.rating))
        .bind::<Array<Float8>, _>(floats(|rating| rating.deviation))
        .bind::<Array<Float8>, _>(floats(|rating| rating.volatility))
        .bind::<Array<Int4>, _>(counts(|rating| rating.games))
        .bind::<Array<Int4>, _>(counts(|rating| rating.wins))
        .bind::<Array<Int4>, _>(counts(|rating| rating.losses))
        .execute(connection)
        .await
        .map(drop)
}
