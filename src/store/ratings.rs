//! Ratings, the ledger that orders them, and the cap on one pair's rated games.

use diesel::dsl::exists;
use diesel::pg::Pg;
use diesel::prelude::*;
use diesel::query_builder::{BoxedSqlQuery, SqlQuery};
use diesel::sql_types::{self, Array, Float8, Int4, Int8, Text, Timestamptz};
use diesel_async::{AsyncConnection, RunQueryDsl, SimpleAsyncConnection};
use uuid::Uuid;

use super::schema::{rated_pairings, rating_ledger, ratings};
use super::{Connection, Store, Stored, Timestamp};
use crate::rating::{Board, Rating};

/// The two places that a game is rated on, by seat.
pub type Contest = [(Uuid, Board); 2];

#[derive(Clone, Debug, Queryable, Selectable)]
#[diesel(table_name = rating_ledger)]
pub struct LedgerRow {
    pub position: i64,
    pub game_id: Uuid,
    pub ended_at: Timestamp,
    pub player0: Uuid,
    pub board0: String,
    pub rating0: f64,
    pub deviation0: f64,
    pub board1: String,
    pub rating1: f64,
    pub deviation1: f64,
}

type Numbers = (f64, f64, f64, i32, i32, i32);
const NUMBERS: (
    ratings::rating,
    ratings::deviation,
    ratings::volatility,
    ratings::games,
    ratings::wins,
    ratings::losses,
) = (ratings::rating, ratings::deviation, ratings::volatility, ratings::games, ratings::wins, ratings::losses);

const fn rating((rating, deviation, volatility, games, wins, losses): Numbers) -> Rating {
    Rating { rating, deviation, volatility, games, wins, losses }
}

impl Store {
    /// Enters the game in the ledger and updates both ratings, unless it is there already.
    pub async fn rate_once(
        &self,
        game: Uuid,
        ended_at: Timestamp,
        contest: Contest,
        rate: impl FnOnce([Rating; 2]) -> [Rating; 2] + Send,
    ) -> Stored<()> {
        let mut connection = self.connection().await?;
        let rated = connection.transaction(async |connection| {
            // Both rows are locked before the game takes its position, so each player's games are in order.
            let mut before = [Rating::NEW; 2];
            for seat in if contest[0].0 < contest[1].0 { [0, 1] } else { [1, 0] } {
                before[seat] = lock(connection, contest[seat]).await?;
            }
            let entered = rating_ledger::table.filter(rating_ledger::game_id.eq(game));
            if diesel::select(exists(entered)).get_result(connection).await? {
                return Ok(());
            }
            let after = rate(before);
            write(connection, &[(contest[0], after[0]), (contest[1], after[1])], OVERWRITE).await?;
            let row = (
                (rating_ledger::game_id.eq(game), rating_ledger::ended_at.eq(ended_at)),
                (rating_ledger::player0.eq(contest[0].0), rating_ledger::board0.eq(contest[0].1.as_str())),
                (rating_ledger::player1.eq(contest[1].0), rating_ledger::board1.eq(contest[1].1.as_str())),
                (rating_ledger::rating0.eq(after[0].rating), rating_ledger::deviation0.eq(after[0].deviation)),
                (rating_ledger::rating1.eq(after[1].rating), rating_ledger::deviation1.eq(after[1].deviation)),
            );
            diesel::insert_into(rating_ledger::table).values(row).execute(connection).await.map(drop)
        });
        Ok(rated.await?)
    }

    pub async fn rating_of(&self, account: Uuid, board: Board) -> Stored<Rating> {
        let query = ratings::table.find((account, board.as_str())).select(NUMBERS);
        Ok(query.first(&mut self.connection().await?).await.optional()?.map_or(Rating::NEW, rating))
    }

    /// Oldest first, up to and with `last`.
    pub async fn ledger(&self, after: i64, last: i64, limit: i64) -> Stored<Vec<LedgerRow>> {
        use rating_ledger::position;
        let page = rating_ledger::table.filter(position.gt(after).and(position.le(last))).order(position);
        Ok(page.limit(limit).select(LedgerRow::as_select()).load(&mut self.connection().await?).await?)
    }

    /// Newest first.
    pub async fn rating_history(
        &self,
        account: Uuid,
        boards: &[&str],
        before: i64,
        limit: i64,
    ) -> Stored<Vec<LedgerRow>> {
        use rating_ledger::{board0, board1, player0, player1, position};
        let own = player0.eq(account).and(board0.eq_any(boards)).or(player1.eq(account).and(board1.eq_any(boards)));
        let page = rating_ledger::table.filter(own).filter(position.lt(before)).order(position.desc()).limit(limit);
        Ok(page.select(LedgerRow::as_select()).load(&mut self.connection().await?).await?)
    }

    pub async fn freeze_ratings(&self) -> Stored<FrozenRatings> {
        let mut connection = self.target().connect().await?;
        connection.batch_execute("BEGIN; LOCK TABLE ratings IN EXCLUSIVE MODE").await?;
        Ok(FrozenRatings(connection))
    }

    /// Gives back the place that was taken for a game which was then not created.
    pub async fn release_rated_pairing(&self, pair: [Uuid; 2], game: Uuid) -> Stored<()> {
        let [low, high] = in_order(pair);
        let delete = diesel::delete(rated_pairings::table.find((low, high, game)));
        Ok(delete.execute(&mut self.connection().await?).await.map(drop)?)
    }

    pub async fn has_rated_pairing_left(&self, place: RatedPairing) -> Stored<bool> {
        let ask = place.bound_to(format!("SELECT WHERE {PLACE_IS_LEFT}"));
        Ok(ask.execute(&mut self.connection().await?).await? == 1)
    }

    /// False if none is left.
    pub async fn take_rated_pairing(&self, place: RatedPairing) -> Stored<bool> {
        let [low, high] = in_order(place.pair);
        let lock = diesel::sql_query("SELECT pg_advisory_xact_lock(hashtextextended($1, 0))");
        let take = format!(
            "INSERT INTO rated_pairings (low, high, game_id, board, taken_at) SELECT $1, $2, $3, $4, $5
             WHERE {PLACE_IS_LEFT} ON CONFLICT (low, high, game_id) DO UPDATE SET taken_at = $5"
        );
        let take = place.bound_to(take);
        let mut connection = self.connection().await?;
        let taken = connection.transaction(async |connection| {
            lock.bind::<Text, _>(format!("{low} {high}")).execute(connection).await?;
            take.execute(connection).await
        });
        Ok(taken.await? == 1)
    }
}

/// For one game, one of a pair's `most` rated games on a board in the day before `at`.
#[derive(Clone, Copy)]
pub struct RatedPairing {
    /// The two owners: each player's account, or the account that manages it.
    pub pair: [Uuid; 2],
    pub board: Board,
    pub game: Uuid,
    pub at: Timestamp,
    pub most: i64,
}

/// A place is given back if its game is aborted, or if the join that took it never happened.
const PLACE_IS_LEFT: &str = "$6 > (
    SELECT count(*) FROM rated_pairings AS taken LEFT JOIN games ON games.id = taken.game_id
    WHERE low = $1 AND high = $2 AND game_id <> $3 AND board = $4 AND taken_at > $5 - interval '1 day'
        AND CASE WHEN status IS NULL OR status = 'open' THEN taken_at > $5 - interval '10 seconds'
            ELSE status <> 'aborted' AND rated AND 2 = (
                SELECT count(*) FROM accounts WHERE id IN (player0, player1) AND coalesce(owner_id, id) IN ($1, $2)) END)";

fn in_order([one, other]: [Uuid; 2]) -> [Uuid; 2] {
    [one.min(other), one.max(other)]
}

impl RatedPairing {
    fn bound_to(self, sql: String) -> BoxedSqlQuery<'static, Pg, SqlQuery> {
        let [low, high] = in_order(self.pair);
        let query = diesel::sql_query(sql).into_boxed().bind::<sql_types::Uuid, _>(low);
        let query = query.bind::<sql_types::Uuid, _>(high).bind::<sql_types::Uuid, _>(self.game);
        query.bind::<Text, _>(self.board.as_str()).bind::<Timestamptz, _>(self.at).bind::<Int8, _>(self.most)
    }
}

/// No game is rated while this lives, so the ledger has no row still to come before its end.
pub struct FrozenRatings(Connection);

impl FrozenRatings {
    pub async fn ledger_end(&mut self) -> Stored<i64> {
        let last = rating_ledger::table.select(diesel::dsl::max(rating_ledger::position));
        Ok(last.get_result::<Option<i64>>(&mut self.0).await?.unwrap_or(0))
    }

    pub async fn replace(mut self, all: &[((Uuid, Board), Rating)]) -> Stored<()> {
        diesel::delete(ratings::table).execute(&mut self.0).await?;
        write(&mut self.0, all, KEEP).await?;
        Ok(self.0.batch_execute("COMMIT").await?)
    }
}

const KEEP: &str = "DO NOTHING";
const OVERWRITE: &str = "DO UPDATE SET (rating, deviation, volatility, games, wins, losses) =
    (excluded.rating, excluded.deviation, excluded.volatility, excluded.games, excluded.wins, excluded.losses)";

async fn lock(connection: &mut Connection, place: (Uuid, Board)) -> QueryResult<Rating> {
    write(connection, &[(place, Rating::NEW)], KEEP).await?;
    ratings::table.find((place.0, place.1.as_str())).select(NUMBERS).for_update().first(connection).await.map(rating)
}

async fn write(connection: &mut Connection, rows: &[((Uuid, Board), Rating)], on_conflict: &str) -> QueryResult<()> {
    let insert = diesel::sql_query(format!(
        "INSERT INTO ratings (account_id, board, rating, deviation, volatility, games, wins, losses, bot, listed)
         SELECT new.*, bot, username IS NOT NULL FROM unnest($1, $2, $3, $4, $5, $6, $7, $8) AS new (id) JOIN accounts USING (id)
         ON CONFLICT (account_id, board) {on_conflict}"
    ));
    let floats = |part: fn(&Rating) -> f64| rows.iter().map(|(_, rating)| part(rating)).collect::<Vec<_>>();
    let counts = |part: fn(&Rating) -> i32| rows.iter().map(|(_, rating)| part(rating)).collect::<Vec<_>>();
    insert
        .bind::<Array<sql_types::Uuid>, _>(rows.iter().map(|((account, _), _)| *account).collect::<Vec<_>>())
        .bind::<Array<Text>, _>(rows.iter().map(|((_, board), _)| board.as_str()).collect::<Vec<_>>())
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
