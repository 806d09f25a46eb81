//! Slices of a leaderboard, found by key.

use diesel::QueryableByName;
use diesel::pg::Pg;
use diesel::query_builder::{BoxedSqlQuery, SqlQuery};
use diesel::sql_types::{self, Bool, Float8, Int4, Int8, Nullable, Text};
use diesel_async::RunQueryDsl;
use uuid::Uuid;

use super::{Store, Stored};
use crate::rating::Board;

/// Who is ranked.
#[derive(Clone, Copy, Debug)]
pub struct LeaderboardFilter {
    pub board: Board,
    pub bots: Option<bool>,
    pub group: Option<Uuid>,
}

/// A place in the order of a leaderboard: the standing, then the account.
pub type SortKey = (f64, Uuid);
pub const TOP: SortKey = (f64::NEG_INFINITY, Uuid::nil());

#[derive(Clone, Debug, QueryableByName)]
pub struct RatedRow {
    #[diesel(sql_type = sql_types::Uuid)]
    pub account_id: Uuid,
    #[diesel(sql_type = Nullable<Text>)]
    pub username: Option<String>,
    #[diesel(sql_type = Bool)]
    pub bot: bool,
    #[diesel(sql_type = Float8)]
    pub standing: f64,
    #[diesel(sql_type = Float8)]
    pub rating: f64,
    #[diesel(sql_type = Float8)]
    pub deviation: f64,
    #[diesel(sql_type = Int4)]
    pub games: i32,
    #[diesel(sql_type = Int4)]
    pub wins: i32,
    #[diesel(sql_type = Int4)]
    pub losses: i32,
}

impl RatedRow {
    pub const fn sort_key(&self) -> SortKey {
        (self.standing, self.account_id)
    }
}

#[derive(QueryableByName)]
struct Count {
    #[diesel(sql_type = Int8)]
    count: i64,
}

const ROW: &str = "ratings.*, (SELECT username FROM accounts WHERE id = account_id)";

impl LeaderboardFilter {
    /// `rest` may use the place as `$4` and `$5`.
    fn query(&self, columns: &str, rest: &str, (standing, account): SortKey) -> BoxedSqlQuery<'static, Pg, SqlQuery> {
        // Written apart, as an OR would keep the planner from joining the members.
        let group = match self.group {
            Some(_) => "account_id IN (SELECT account_id FROM members WHERE group_id = $3)",
            None => "$3 IS NULL",
        };
        let text = format!(
            "SELECT {columns} FROM ratings WHERE listed AND board = $1 AND ($2 IS NULL OR bot = $2) AND {group} AND {rest}"
        );
        let query = diesel::sql_query(text).into_boxed().bind::<Text, _>(self.board.as_str());
        let query = query.bind::<Nullable<Bool>, _>(self.bots).bind::<Nullable<sql_types::Uuid>, _>(self.group);
        query.bind::<Float8, _>(standing).bind::<sql_types::Uuid, _>(account)
    }
}

impl Store {
    pub async fn rated_row(&self, filter: &LeaderboardFilter, account: Uuid) -> Stored<Option<RatedRow>> {
        let query = filter.query(ROW, "account_id = $5", (0.0, account));
        Ok(query.load(&mut self.connection().await?).await?.pop())
    }

    /// Best first.
    pub async fn rated_below(
        &self,
        filter: &LeaderboardFilter,
        sort_key: SortKey,
        limit: i64,
    ) -> Stored<Vec<RatedRow>> {
        let rest = format!("(standing, account_id) > ($4, $5) ORDER BY standing, account_id LIMIT {limit}");
        Ok(filter.query(ROW, &rest, sort_key).load(&mut self.connection().await?).await?)
    }

    /// Nearest first.
    pub async fn rated_above(
        &self,
        filter: &LeaderboardFilter,
        sort_key: SortKey,
        limit: i64,
    ) -> Stored<Vec<RatedRow>> {
        let rest = format!("(standing, account_id) < ($4, $5) ORDER BY standing DESC, account_id DESC LIMIT {limit}");
        Ok(filter.query(ROW, &rest, sort_key).load(&mut self.connection().await?).await?)
    }

    pub async fn rank(&self, filter: &LeaderboardFilter, sort_key: SortKey) -> Stored<i64> {
        const BANDS_AND_OWN: &str = "count(*) + (SELECT coalesce(sum(players), 0)::bigint FROM rating_bands
            WHERE board = $1 AND ($2 IS NULL OR bot = $2) AND band < floor($4)) AS count";
        let query = match filter.group {
            Some(_) => filter.query("count(*)", "(standing, account_id) < ($4, $5)", sort_key),
            None => {
                filter.query(BANDS_AND_OWN, "standing >= floor($4) AND (standing, account_id) < ($4, $5)", sort_key)
            }
        };
        Ok(query.get_result::<Count>(&mut self.connection().await?).await?.count + 1)
    }

    /// Leaves one row for each band that has changed.
    pub async fn merge_rating_bands(&self) -> Stored<()> {
        let merge = diesel::sql_query(
            "WITH parts AS (
                 DELETE FROM rating_bands WHERE id IN (
                     SELECT id FROM rating_bands WHERE (board, band, bot) IN (
                         SELECT board, band, bot FROM rating_bands GROUP BY 1, 2, 3 HAVING count(*) > 1)
                     FOR UPDATE SKIP LOCKED)
                 RETURNING *)
             INSERT INTO rating_bands (board, band, bot, players)
             SELECT board, band, bot, sum(players) FROM parts GROUP BY 1, 2, 3 HAVING sum(players) <> 0",
        );
        Ok(merge.execute(&mut self.connection().await?).await.map(drop)?)
    }
}
