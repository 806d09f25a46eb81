//! Lists of games, read from their rows alone.

use diesel::pg::Pg;
use diesel::prelude::*;
use diesel::sql_types::{self, Array, Bool, Int2, Int8, Nullable, Text, Timestamptz};
use diesel_async::RunQueryDsl;

use super::schema::games;
use super::{Store, StoreResult, Timestamp};
use crate::base::{AccountId, GameId, GroupId, TournamentId};
use crate::referee::Status;
use crate::referee::kinds::Kind;

pub const HEADS_IN_A_PAGE: usize = 2000;

#[derive(Clone, Debug, Queryable, Selectable)]
#[diesel(table_name = games)]
pub struct SummaryRow {
    pub id: GameId,
    pub setup: String,
    pub seq: i32,
    pub status: Status,
    pub rated: bool,
    pub player0: Option<AccountId>,
    pub player1: Option<AccountId>,
    pub progress: String,
    pub created_at: Timestamp,
    pub ended_at: Option<Timestamp>,
}

/// A game's latest `seq`, and the accounts that should hear of its events.
#[derive(Clone, Copy, Debug, Queryable, QueryableByName, Selectable)]
#[diesel(table_name = games)]
pub struct GameHead {
    pub id: GameId,
    pub seq: i32,
    pub player0: Option<AccountId>,
    pub player1: Option<AccountId>,
    pub challenged: Option<AccountId>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct GameFilter {
    pub player: Option<AccountId>,
    /// With `player`: that account's managed players in its place.
    pub managed: bool,
    /// With `player`: also the open challenges to that player.
    pub challenges: bool,
    /// With `player`: only the games that wait for that player.
    pub awaiting: bool,
    pub kind: Option<Kind>,
    pub status: Option<Status>,
    pub rated: Option<bool>,
    pub group: Option<GroupId>,
    pub tournament: Option<TournamentId>,
    pub outside_groups: bool,
    /// Only games that anyone may join.
    pub public: bool,
    pub awaits_moderator: bool,
    pub ended_since: Option<Timestamp>,
    pub changed_since: Option<Timestamp>,
    /// Whether a violation other than a missed turn is proven.
    pub violations: Option<bool>,
    /// Ids rise with time, so these two bound the time of creation.
    pub from: Option<GameId>,
    pub before: Option<GameId>,
}

/// In how many games a player got this mark. A mark encodes a seat's result: see the SQL comment on `games.mark0`.
#[derive(Clone, Copy, Debug, QueryableByName)]
pub struct ResultCount {
    #[diesel(sql_type = sql_types::Uuid)]
    pub player: AccountId,
    #[diesel(sql_type = Int2)]
    pub mark: i16,
    #[diesel(sql_type = Int8)]
    pub games: i64,
}

/// A literal, unlike a parameter, lets Postgres use the partial indexes of open games.
pub(super) fn is_open() -> diesel::expression::SqlLiteral<Bool> {
    diesel::dsl::sql("status = 'open'")
}

/// Bit 8 of a mark says that a violation is proven. The condition is written as that of its partial index.
fn has_violations(wanted: bool) -> diesel::expression::SqlLiteral<Bool> {
    diesel::dsl::sql(if wanted { "(mark0 | mark1) & 8 <> 0" } else { "(mark0 | mark1) & 8 = 0" })
}

#[diesel::dsl::auto_type(no_type_alias)]
fn unfinished_games(account: AccountId) -> _ {
    games::table.filter(games::player0.eq(account).or(games::player1.eq(account))).filter(games::ended_at.is_null())
}

/// Each half can use an index on the player and the end.
#[diesel::dsl::auto_type(no_type_alias)]
fn changed_since(since: Timestamp) -> _ {
    games::ended_at.ge(since).or(games::ended_at.is_null().and(games::changed_at.ge(since)))
}

impl GameFilter {
    fn query(&self) -> games::BoxedQuery<'static, Pg> {
        let mut query = games::table.into_boxed();
        macro_rules! narrow {
            ($($option:expr => $condition:expr,)+) => {$(
                if let Some(value) = $option {
                    query = query.filter($condition(value));
                }
            )+};
        }
        narrow! {
            self.kind => |kind| games::kind.eq(kind),
            self.status => |status| games::status.eq(status),
            self.rated => |rated| games::rated.eq(rated),
            self.group => |group| games::group_id.eq(group),
            self.tournament => |tournament| games::tournament_id.eq(tournament),
            self.from => |from| games::id.ge(from),
            self.ended_since => |since| games::ended_at.ge(since),
            self.changed_since => changed_since,
            self.violations => has_violations,
            self.before => |before| games::id.lt(before),
            self.public.then_some(()) => |()| games::challenged.is_null().and(games::invite_code.is_null()),
            (self.outside_groups || (self.public && self.group.is_none())).then_some(()) => |()| games::group_id.is_null(),
            self.awaits_moderator.then_some(()) => |()| games::awaits_moderator,
            self.awaiting.then_some(()) => |()| games::ended_at.is_null(),
        }
        query
    }

    /// A player may be in any of three columns. Each gets its own query, which can read its index in order, as a single
    /// query with `OR` could not.
    fn queries(&self, managed: &[AccountId]) -> Vec<games::BoxedQuery<'static, Pg>> {
        let Some(player) = self.player else { return vec![self.query()] };
        macro_rules! seated {
            ($column:expr) => {
                match self.managed {
                    true => self.query().filter($column.eq_any(managed.to_vec())),
                    false => self.query().filter($column.eq(player)),
                }
            };
        }
        // `games.awaits` has bit 1 set while the game waits for seat 0, and bit 2 for seat 1.
        let awaits = |bit: i16| games::awaits.eq_any(if self.awaiting { vec![bit, 3] } else { vec![0, 1, 2, 3] });
        let mut queries = vec![seated!(games::player0).filter(awaits(1)), seated!(games::player1).filter(awaits(2))];
        // A challenge that has lapsed or been withdrawn is a change too.
        let is_wanted = if self.changed_since.is_some() { diesel::dsl::sql("true") } else { is_open() };
        queries.extend(self.challenges.then(|| seated!(games::challenged).filter(is_wanted)));
        queries
    }
}

impl Store {
    /// Newest first.
    pub async fn list_games(&self, filter: &GameFilter, limit: i64) -> StoreResult<Vec<SummaryRow>> {
        let managed: Vec<AccountId> = match filter.player.filter(|_| filter.managed) {
            Some(owner) => {
                self.managed_players_since(owner, Timestamp::UNIX_EPOCH).await?.into_iter().map(|(id, _)| id).collect()
            }
            None => Vec::new(),
        };
        let connection = &mut self.connection().await?;
        let mut rows: Vec<SummaryRow> = Vec::new();
        for query in filter.queries(&managed) {
            rows.extend(
                query.order(games::id.desc()).limit(limit).select(SummaryRow::as_select()).load(connection).await?,
            );
        }
        rows.sort_unstable_by_key(|row| std::cmp::Reverse(row.id));
        rows.dedup_by_key(|row| row.id);
        rows.truncate(limit as usize);
        Ok(rows)
    }

    pub async fn game_heads(&self, ids: &[GameId]) -> StoreResult<Vec<GameHead>> {
        let query = games::table.filter(games::id.eq_any(ids)).select(GameHead::as_select());
        Ok(query.load(&mut self.connection().await?).await?)
    }

    /// A page of the games and challenges of these accounts that are unfinished or ended since then, oldest first.
    pub async fn current_games(
        &self,
        accounts: &[AccountId],
        since: Timestamp,
        after: GameId,
    ) -> StoreResult<Vec<GameHead>> {
        // Without MATERIALIZED, the planner may walk all games in order of id to fill the page.
        let query = diesel::sql_query(
            "WITH theirs AS MATERIALIZED (
                 SELECT id, seq, player0, player1, challenged FROM games
                 WHERE player0 = ANY ($1) AND ended_at IS NULL OR player0 = ANY ($1) AND ended_at >= $2
                     OR player1 = ANY ($1) AND ended_at IS NULL OR player1 = ANY ($1) AND ended_at >= $2
                     OR challenged = ANY ($1) AND ended_at IS NULL OR challenged = ANY ($1) AND ended_at >= $2)
             SELECT * FROM theirs WHERE id > $3 ORDER BY id LIMIT $4",
        );
        let query = query.bind::<Array<sql_types::Uuid>, _>(accounts).bind::<Timestamptz, _>(since);
        let query = query.bind::<sql_types::Uuid, _>(after).bind::<Int8, _>(HEADS_IN_A_PAGE as i64);
        Ok(query.load(&mut self.connection().await?).await?)
    }

    /// It leaves out the games that someone else paired the account in.
    pub async fn count_unfinished_games(&self, account: AccountId) -> StoreResult<i64> {
        let own = unfinished_games(account).filter(games::paired.eq(false));
        Ok(own.count().get_result(&mut self.connection().await?).await?)
    }

    /// The account's unfinished games that the group's owner has paired outside any tournament.
    pub async fn count_paired_games(&self, account: AccountId, group: GroupId) -> StoreResult<i64> {
        let paired = unfinished_games(account).filter(games::paired).filter(games::group_id.eq(group));
        Ok(paired.filter(games::tournament_id.is_null()).count().get_result(&mut self.connection().await?).await?)
    }

    /// The waiting challenges from one owner and its managed players to another and its managed players.
    pub async fn count_challenges(&self, from: AccountId, to: AccountId) -> StoreResult<i64> {
        let between = games::table.filter(games::creator_owner.eq(from)).filter(games::challenged_owner.eq(to));
        Ok(between.filter(is_open()).count().get_result(&mut self.connection().await?).await?)
    }

    /// Counts the player's marks in games with this status.
    pub async fn marks_of_player(&self, account: AccountId, status: Status) -> StoreResult<Vec<ResultCount>> {
        let query = diesel::sql_query(
            "SELECT $1 AS player, CASE WHEN player0 = $1 THEN mark0 ELSE mark1 END AS mark, count(*) AS games
             FROM games WHERE (player0 = $1 OR player1 = $1) AND status = $2 GROUP BY 2",
        );
        Ok(query
            .bind::<sql_types::Uuid, _>(account)
            .bind::<Text, _>(status)
            .load(&mut self.connection().await?)
            .await?)
    }

    /// Counts each player's marks in the group's games that ended at or after `since` and before `until`.
    pub async fn marks_in_group(
        &self,
        group: GroupId,
        kind: Option<Kind>,
        since: Option<Timestamp>,
        until: Option<Timestamp>,
    ) -> StoreResult<Vec<ResultCount>> {
        let query = diesel::sql_query(
            "WITH counted AS NOT MATERIALIZED (
                 SELECT player0, mark0, player1, mark1 FROM games
                 WHERE group_id = $1 AND ended_at IS NOT NULL AND mark0 > 0 AND ($2 IS NULL OR kind = $2)
                     AND ($3 IS NULL OR ended_at >= $3) AND ($4 IS NULL OR ended_at < $4))
             SELECT player0 AS player, mark0 AS mark, count(*) AS games FROM counted GROUP BY 1, 2
             UNION ALL SELECT player1, mark1, count(*) FROM counted GROUP BY 1, 2",
        );
        let query = query.bind::<sql_types::Uuid, _>(group).bind::<Nullable<Text>, _>(kind);
        let query = query.bind::<Nullable<Timestamptz>, _>(since).bind::<Nullable<Timestamptz>, _>(until);
        Ok(query.load(&mut self.connection().await?).await?)
    }
}
