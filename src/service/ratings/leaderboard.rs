//! Paging and searching a leaderboard, whether it is the server's or a group's.

use serde::{Deserialize, Serialize};

use super::Ratings;
use super::messages::RatingRefusal;
use crate::base::{AccountId, Code, GroupId, typed};
use crate::rating::Board;
use crate::referee::{Players, Time};
use crate::service::common::{Page, Paging, Result};
use crate::store::leaderboards::{LeaderboardFilter, RatedRow, SortKey, TOP};

const MOST_MATCHES: usize = 20;
/// No name is longer.
const LONGEST_SEARCH: usize = 100;

pub struct RatedPlayer {
    pub rank: i64,
    pub row: RatedRow,
}

pub struct RankedPage {
    pub page: Page<RatedPlayer>,
    pub previous_cursor: Option<String>,
}

pub struct Leaderboard<'a> {
    pub(super) ratings: &'a Ratings,
    pub(super) rows: Rows,
}

pub(super) enum Rows {
    Stored(LeaderboardFilter),
    /// Best first.
    Counted(Vec<RatedRow>),
}

/// A cursor holds the bits of the standing, because a decimal might not be read back as exactly the same number.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Cursor {
    After(u64, AccountId),
    Before { before: (u64, AccountId) },
}

impl Ratings {
    pub async fn leaderboard(
        &self,
        board: Board,
        players: Players,
        group: Option<GroupId>,
        active_since: Option<Time>,
    ) -> Result<Leaderboard<'_>> {
        if let Some(group) = group {
            self.groups.group_row(group).await?;
        }
        let bots = (players != Players::All).then_some(players == Players::Bots);
        let filter = LeaderboardFilter { board, bots, group, active_since: active_since.map(Into::into) };
        Ok(Leaderboard { ratings: self, rows: Rows::Stored(filter) })
    }

    /// The time from which a player counts as active, if that takes a game in so many days.
    pub fn active_in(&self, days: u32) -> Time {
        self.clock.now().plus_millis(-i64::from(days) * 24 * 60 * 60 * 1000)
    }
}

impl Leaderboard<'_> {
    /// A cursor overrides `around`.
    pub async fn page(&self, around: Option<&str>, paging: &Paging) -> Result<RankedPage> {
        let (cursor, limit) = (paging.key()?, paging.limit);
        let is_top = cursor.is_none() && around.is_none();
        let rows = match (cursor, around) {
            (Some(Cursor::After(standing, id)), _) => self.below((f64::from_bits(standing), id), limit + 1).await?,
            (Some(Cursor::Before { before: (standing, id) }), _) => {
                return self.page_before((f64::from_bits(standing), id), paging).await;
            }
            (None, Some(name)) => self.around(name, limit).await?,
            (None, None) => self.below(TOP, limit + 1).await?,
        };
        self.ranked(rows, is_top, paging).await
    }

    /// Everyone, best first.
    pub async fn all(&self) -> Result<Vec<RatedPlayer>> {
        let rows = self.below(TOP, i32::MAX as usize).await?;
        Ok((1..).zip(rows).map(|(rank, row)| RatedPlayer { rank, row }).collect())
    }

    /// The id of the player with this username, if that player is on the board.
    pub async fn find(&self, name: &str) -> Result<Option<AccountId>> {
        match self.ratings.accounts.player_named(name).await {
            Ok(account) => Ok(self.row_of(account.id).await?.map(|row| row.account_id)),
            Err(refusal) if refusal.code == Code::NotFound => Ok(None),
            Err(refusal) => Err(refusal),
        }
    }

    /// The best players whose username or display name holds the text, in any case.
    pub async fn search(&self, text: &str) -> Result<Vec<RatedPlayer>> {
        let text = typed::visible(text).trim().to_lowercase();
        if text.is_empty() || text.contains('\0') || text.chars().count() > LONGEST_SEARCH {
            return Ok(Vec::new());
        }
        let rows = match &self.rows {
            Rows::Stored(filter) => self.ratings.store.rated_named(filter, &text, MOST_MATCHES as i64).await?,
            Rows::Counted(rows) => {
                let holds = |name: &String| name.to_lowercase().contains(&text);
                let matches = rows.iter().filter(|row| row.username.iter().chain(&row.display_name).any(holds));
                matches.take(MOST_MATCHES).cloned().collect()
            }
        };
        let mut found = Vec::new();
        for row in rows {
            found.push(RatedPlayer { rank: self.rank(row.sort_key()).await?, row });
        }
        Ok(found)
    }

    async fn page_before(&self, key: SortKey, paging: &Paging) -> Result<RankedPage> {
        let mut rows = self.above(key, paging.limit).await?;
        rows.reverse();
        // Those who stood above the key may all have fallen since the cursor was given.
        let Some(last) = rows.last().map(RatedRow::sort_key) else {
            return self.ranked(self.below(TOP, paging.limit + 1).await?, true, paging).await;
        };
        let mut ranked = self.ranked(rows, false, paging).await?;
        ranked.page.next_cursor = Paging::cursor_of(&Cursor::After(last.0.to_bits(), last.1));
        Ok(ranked)
    }

    async fn ranked(&self, rows: Vec<RatedRow>, is_top: bool, paging: &Paging) -> Result<RankedPage> {
        let first = rows.first().map(RatedRow::sort_key).filter(|_| !is_top);
        let first_rank = match first {
            Some(first) => self.rank(first).await?,
            None => 1,
        };
        let before = |(standing, id): SortKey| Paging::cursor_of(&Cursor::Before { before: (standing.to_bits(), id) });
        let ranked = (first_rank..).zip(rows).map(|(rank, row)| RatedPlayer { rank, row }).collect();
        Ok(RankedPage {
            page: paging.page(ranked, |player| Cursor::After(player.row.standing.to_bits(), player.row.account_id)),
            previous_cursor: first.filter(|_| first_rank > 1).and_then(before),
        })
    }

    /// One page with the named player in the middle, or off centre near either end of the leaderboard. More rows may
    /// follow the page, which tells the caller that there is a next one.
    async fn around(&self, name: &str, limit: usize) -> Result<Vec<RatedRow>> {
        let own = self.row_of(self.ratings.accounts.player_named(name).await?.id).await?;
        let own = own.ok_or(match self.rows {
            Rows::Stored(LeaderboardFilter { active_since: None, .. }) => RatingRefusal::NotOnBoard,
            Rows::Stored(_) => RatingRefusal::NotActive,
            Rows::Counted(_) => RatingRefusal::NotOnClubBoard,
        })?;
        let mut above = self.above(own.sort_key(), limit - 1).await?;
        let below = self.below(own.sort_key(), limit).await?;
        above.truncate(((limit - 1) / 2).max((limit - 1).saturating_sub(below.len())));
        Ok(above.into_iter().rev().chain([own]).chain(below).collect())
    }

    async fn row_of(&self, account: AccountId) -> Result<Option<RatedRow>> {
        Ok(match &self.rows {
            Rows::Stored(filter) => self.ratings.store.rated_row(filter, account).await?,
            Rows::Counted(rows) => rows.iter().find(|row| row.account_id == account).cloned(),
        })
    }

    /// Best first.
    async fn below(&self, key: SortKey, limit: usize) -> Result<Vec<RatedRow>> {
        Ok(match &self.rows {
            Rows::Stored(filter) => self.ratings.store.rated_below(filter, key, limit as i64).await?,
            Rows::Counted(rows) => rows.iter().filter(|row| row.sort_key() > key).take(limit).cloned().collect(),
        })
    }

    /// Nearest first.
    async fn above(&self, key: SortKey, limit: usize) -> Result<Vec<RatedRow>> {
        Ok(match &self.rows {
            Rows::Stored(filter) => self.ratings.store.rated_above(filter, key, limit as i64).await?,
            Rows::Counted(rows) => rows.iter().rev().filter(|row| row.sort_key() < key).take(limit).cloned().collect(),
        })
    }

    async fn rank(&self, key: SortKey) -> Result<i64> {
        Ok(match &self.rows {
            Rows::Stored(filter) => self.ratings.store.rank(filter, key).await?,
            Rows::Counted(rows) => rows.partition_point(|row| row.sort_key() < key) as i64 + 1,
        })
    }
}
