//! A group's ended games in the order of their end, from which its ratings are worked out.

use diesel::dsl::sql;
use diesel::prelude::*;
use diesel::sql_types::{self, Int4, Int8, Text, Timestamptz};
use diesel_async::RunQueryDsl;

use super::schema::{events, games};
use super::{Store, StoreResult, Timestamp};
use crate::base::{AccountId, GameId, GroupId};
use crate::referee::Status;

/// A place in the order of the games: the end, then the id to break ties.
pub type EndKey = (Timestamp, GameId);

/// It uses only columns that the index `games_standings` holds, so a sum over a whole group reads no row.
const GAME_HASH: &str = "(hashfloat8extended(date_part('epoch', ended_at),
    uuid_hash_extended(player0, uuid_hash_extended(player1, mark0::int * 32768 + mark1))) >> 32)::int";
/// The setup from its rules on. Many games share this part, and it is far cheaper to cut out than to parse.
const RULES: &str = r#"'{' || substr(setup, strpos(setup, '"rules":'))"#;
/// A lot for the sheet follows `created` and `joined`, unless an outage was logged between those.
const USUAL_SEQ_OF_LOT: i32 = 3;

#[derive(Debug, Queryable)]
pub struct ClubGame {
    pub id: GameId,
    pub ended_at: Timestamp,
    pub status: Status,
    pub player0: Option<AccountId>,
    pub player1: Option<AccountId>,
    pub mark0: i16,
    pub mark1: i16,
    /// A JSON object with the field `rules`.
    pub rules: String,
    pub hash: Option<i32>,
}

/// It changes if a game joins or leaves a set of games, or if the result or the end of one changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, QueryableByName)]
pub struct Checksum {
    #[diesel(sql_type = Int8)]
    games: i64,
    #[diesel(sql_type = Int8)]
    hashes: i64,
}

impl Checksum {
    pub fn add(&mut self, game: &ClubGame) {
        self.games += 1;
        self.hashes += i64::from(game.hash.unwrap_or(0));
    }
}

impl Store {
    /// The group's games that come after the key and ended before `until`.
    pub async fn club_games(
        &self,
        group: GroupId,
        (end, game): EndKey,
        until: Option<Timestamp>,
        limit: i64,
    ) -> StoreResult<Vec<ClubGame>> {
        use games::{ended_at, group_id, id, mark0, mark1, player0, player1, status};
        let later = ended_at.ge(end).and(ended_at.gt(end).or(id.gt(game)));
        let (rules, hash) = (sql::<Text>(RULES), sql::<sql_types::Nullable<Int4>>(GAME_HASH));
        let columns = (id, ended_at.assume_not_null(), status, player0, player1, mark0, mark1, rules, hash);
        let mut query = games::table.filter(group_id.eq(group)).filter(later).select(columns).into_boxed();
        if let Some(until) = until {
            query = query.filter(ended_at.lt(until));
        }
        Ok(query.order((ended_at, id)).limit(limit).load(&mut self.connection().await?).await?)
    }

    /// Of the group's games that ended at `since` or later, up to and including the key.
    pub async fn club_checksum(&self, group: GroupId, since: Timestamp, (end, game): EndKey) -> StoreResult<Checksum> {
        // The index lacks the id, so the few games that need it are summed apart.
        let sums = format!("SELECT count(*) AS games, coalesce(sum({GAME_HASH}), 0)::bigint AS hashes FROM games");
        let query = diesel::sql_query(format!(
            "SELECT sum(games)::bigint AS games, sum(hashes)::bigint AS hashes FROM (
                 {sums} WHERE group_id = $1 AND ended_at >= $2 AND ended_at < $3
                 UNION ALL {sums} WHERE group_id = $1 AND ended_at = $3 AND id <= $4) AS parts"
        ));
        let query = query.bind::<sql_types::Uuid, _>(group).bind::<Timestamptz, _>(since);
        let query = query.bind::<Timestamptz, _>(end).bind::<sql_types::Uuid, _>(game);
        Ok(query.get_result(&mut self.connection().await?).await?)
    }

    /// The `lot_drawn` event of each of these games that has one.
    pub async fn drawn_lots(&self, mut ids: Vec<GameId>) -> StoreResult<Vec<(GameId, String)>> {
        let mut found: Vec<(GameId, String)> = Vec::new();
        for (first, last) in [(USUAL_SEQ_OF_LOT, USUAL_SEQ_OF_LOT), (1, i32::MAX)] {
            if ids.is_empty() {
                break;
            }
            let theirs = events::table.filter(events::game_id.eq_any(&ids)).filter(events::seq.between(first, last));
            let lots = theirs.filter(events::body.like(r#"%"type":"lot\_drawn"%"#));
            found.extend(lots.select((events::game_id, events::body)).load(&mut self.connection().await?).await?);
            found.sort_unstable();
            ids.retain(|id| found.binary_search_by_key(id, |(game, _)| *game).is_err());
        }
        Ok(found)
    }
}
