//! Pages of a leaderboard, and ranks.

use diesel::dsl::sql;
use diesel::pg::Pg;
use diesel::prelude::*;
use diesel::sql_types::{self, Bool, Float8, Int8, Text};
use diesel_async::RunQueryDsl;
use uuid::Uuid;

use super::schema::{accounts, members, rating_bands, ratings};
use super::{Store, StoreResult, Timestamp};
use crate::base::{AccountId, GroupId};
use crate::rating::Board;

/// Which players are ranked.
#[derive(Clone, Copy, Debug)]
pub struct LeaderboardFilter {
    pub board: Board,
    /// Only bots, or only humans. `None` takes both.
    pub bots: Option<bool>,
    pub group: Option<GroupId>,
    /// Only those with a rated game on the board that ended at this time or later.
    pub active_since: Option<Timestamp>,
}

/// A position in a leaderboard: the standing, then the account id to break ties. A lower key is a better rank.
pub type SortKey = (f64, AccountId);
/// The key that comes before every player.
pub const TOP: SortKey = (f64::NEG_INFINITY, AccountId(Uuid::nil()));

#[derive(Clone, Debug, Queryable)]
pub struct RatedRow {
    pub account_id: AccountId,
    pub username: Option<String>,
    pub display_name: Option<String>,
    pub bot: bool,
    /// Twice the deviation minus the rating, so lower is better.
    pub standing: f64,
    pub rating: f64,
    pub deviation: f64,
    pub games: i32,
    pub wins: i32,
    pub losses: i32,
}

impl RatedRow {
    pub const fn sort_key(&self) -> SortKey {
        (self.standing, self.account_id)
    }
}

type RatingsQuery = ratings::BoxedQuery<'static, Pg>;
type RatingsCondition = Box<dyn BoxableExpression<ratings::table, Pg, SqlType = Bool>>;

impl LeaderboardFilter {
    fn players(&self) -> RatingsQuery {
        let mut query = ratings::table.filter(ratings::listed).filter(ratings::board.eq(self.board)).into_boxed();
        if let Some(bots) = self.bots {
            query = query.filter(ratings::bot.eq(bots));
        }
        if let Some(since) = self.active_since {
            query = query.filter(ratings::played_at.ge(since));
        }
        if let Some(group) = self.group {
            let members = members::table.filter(members::group_id.eq(group)).select(members::account_id);
            query = query.filter(ratings::account_id.eq_any(members));
        }
        query
    }
}

fn ranked_above(key: SortKey) -> RatingsCondition {
    compare_sort_key("<", key)
}

fn ranked_below(key: SortKey) -> RatingsCondition {
    compare_sort_key(">", key)
}

/// Diesel has no row comparison. The same condition spelled out with `OR` would scan all players of equal standing,
/// while this one seeks straight to the key in the index.
fn compare_sort_key(operator: &'static str, (standing, account): SortKey) -> RatingsCondition {
    let opening = sql::<Bool>("(ratings.standing, ratings.account_id) ").sql(operator).sql(" (");
    Box::new(opening.bind::<Float8, _>(standing).sql(", ").bind::<sql_types::Uuid, _>(account).sql(")"))
}

/// A regular expression for a lower-case text in either case. `ILIKE` would fold only the letters that the database's
/// locale knows.
fn in_any_case(text: &str) -> String {
    let either = |letter: char| match letter.is_ascii() && !letter.is_ascii_alphanumeric() {
        true => format!("\\{letter}"),
        false => format!("(?:{letter}|{})", letter.to_uppercase()),
    };
    text.chars().map(either).collect()
}

impl Store {
    pub async fn rated_row(&self, filter: &LeaderboardFilter, account: AccountId) -> StoreResult<Option<RatedRow>> {
        Ok(self.rated_rows(filter.players().filter(ratings::account_id.eq(account))).await?.pop())
    }

    /// The players who rank below the key, best first.
    pub async fn rated_below(
        &self,
        filter: &LeaderboardFilter,
        sort_key: SortKey,
        limit: i64,
    ) -> StoreResult<Vec<RatedRow>> {
        let below = filter.players().filter(ranked_below(sort_key));
        self.rated_rows(below.order((ratings::standing, ratings::account_id)).limit(limit)).await
    }

    /// The players who rank above the key, nearest first.
    pub async fn rated_above(
        &self,
        filter: &LeaderboardFilter,
        sort_key: SortKey,
        limit: i64,
    ) -> StoreResult<Vec<RatedRow>> {
        let above = filter.players().filter(ranked_above(sort_key));
        self.rated_rows(above.order((ratings::standing.desc(), ratings::account_id.desc())).limit(limit)).await
    }

    /// The players whose username or display name holds this lower-case text, best first.
    pub async fn rated_named(&self, filter: &LeaderboardFilter, text: &str, limit: i64) -> StoreResult<Vec<RatedRow>> {
        let holds = sql::<Bool>("concat(username, chr(10), display_name) ~ ").bind::<Text, _>(in_any_case(text));
        let named =
            filter.players().filter(ratings::account_id.eq_any(accounts::table.filter(holds).select(accounts::id)));
        self.rated_rows(named.order((ratings::standing, ratings::account_id)).limit(limit)).await
    }

    async fn rated_rows(&self, query: RatingsQuery) -> StoreResult<Vec<RatedRow>> {
        use ratings::{account_id, bot, deviation, games, losses, rating, standing, wins};
        // Unlike a join, a subquery runs only for the rows that are returned.
        let account = accounts::table.filter(accounts::id.eq(account_id));
        let (username, display_name) =
            (account.select(accounts::username).single_value(), account.select(accounts::display_name).single_value());
        let query =
            query.select((account_id, username, display_name, bot, standing, rating, deviation, games, wins, losses));
        Ok(query.load(&mut self.connection().await?).await?)
    }

    /// One more than the number of players who rank above the key.
    pub async fn rank(&self, filter: &LeaderboardFilter, sort_key: SortKey) -> StoreResult<i64> {
        let connection = &mut self.connection().await?;
        let above = filter.players().filter(ranked_above(sort_key));
        if filter.group.is_some() || filter.active_since.is_some() {
            return Ok(above.count().get_result::<i64>(connection).await? + 1);
        }

        // A whole board is too large to count. `rating_bands` holds the number of players in each whole point of
        // standing, so only those in the key's own band are counted one by one.
        let own_band = sort_key.0.floor();
        let in_own_band = above.filter(ratings::standing.ge(own_band)).count();
        let bands = rating_bands::table.filter(rating_bands::board.eq(filter.board));
        let mut better_bands = bands.filter(rating_bands::band.lt(own_band)).into_boxed::<Pg>();
        if let Some(bots) = filter.bots {
            better_bands = better_bands.filter(rating_bands::bot.eq(bots));
        }
        // Diesel's `sum` would give a decimal.
        let in_better_bands = better_bands.select(sql::<Int8>("sum(rating_bands.players)::bigint"));
        let counts = diesel::select((in_own_band.single_value(), in_better_bands.single_value()));
        let (near, far): (Option<i64>, Option<i64>) = counts.get_result(connection).await?;
        Ok(near.unwrap_or(0) + far.unwrap_or(0) + 1)
    }

    /// Each change of a rating adds rows to `rating_bands`. This sums them into one row for each band.
    pub async fn merge_rating_bands(&self) -> StoreResult<()> {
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
