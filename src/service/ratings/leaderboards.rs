//! Leaderboards, profiles and rating history.

use super::Ratings;
use super::messages::RatingRefusal;
use crate::base::{AccountId, GameId, GroupId};
use crate::rating::{Board, FairPlay, SeatRecord, Tally};
pub use crate::referee::Players;
use crate::referee::{Status, Time};
use crate::service::accounts::Account;
use crate::service::common::{Page, Paging, Result};
use crate::store::leaderboards::{LeaderboardFilter, RatedRow, TOP};
use crate::store::ratings::LedgerRow;

pub struct RatedPlayer {
    pub rank: i64,
    pub row: RatedRow,
}

/// A player's rating after one game.
pub struct RatingChange {
    pub game_id: GameId,
    pub at: Time,
    pub board: Board,
    pub rating: f64,
    pub deviation: f64,
}

pub struct PlayerRecord {
    pub account: Account,
    pub ratings: Vec<(Board, RatedPlayer)>,
    /// Over all finished games, rated or not.
    pub tally: Tally,
    pub fair_play: FairPlay,
}

impl Ratings {
    pub async fn leaderboard(
        &self,
        board: Board,
        players: Players,
        group: Option<GroupId>,
        around: Option<&str>,
        paging: &Paging,
    ) -> Result<Page<RatedPlayer>> {
        if let Some(group) = group {
            self.groups.group_row(group).await?;
        }
        let filter =
            LeaderboardFilter { board, bots: (players != Players::All).then_some(players == Players::Bots), group };
        // The cursor holds the float's bits, because a decimal might not be read back as exactly the same number.
        let after = paging.key::<(u64, AccountId)>()?.map(|(standing, account)| (f64::from_bits(standing), account));
        let rows = match (after, around) {
            (None, Some(name)) => self.rows_around(&filter, name, paging).await?,
            _ => self.store.rated_below(&filter, after.unwrap_or(TOP), paging.rows_to_fetch()).await?,
        };
        let first_rank = match rows.first().filter(|_| after.is_some() || around.is_some()) {
            Some(first) => self.store.rank(&filter, first.sort_key()).await?,
            None => 1,
        };
        let ranked = (first_rank..).zip(rows).map(|(rank, row)| RatedPlayer { rank, row }).collect();
        Ok(paging.page(ranked, |player| (player.row.standing.to_bits(), player.row.account_id)))
    }

    /// One page with the named player in the middle, or off centre near either end of the leaderboard. More rows may
    /// follow the page, which tells the caller that there is a next one.
    async fn rows_around(&self, filter: &LeaderboardFilter, name: &str, paging: &Paging) -> Result<Vec<RatedRow>> {
        let own = self.store.rated_row(filter, self.accounts.player_named(name).await?.id).await?;
        let own = own.ok_or(RatingRefusal::NotOnBoard)?;
        let mut above = self.store.rated_above(filter, own.sort_key(), paging.limit as i64 - 1).await?;
        let below = self.store.rated_below(filter, own.sort_key(), paging.limit as i64).await?;
        above.truncate(((paging.limit - 1) / 2).max((paging.limit - 1).saturating_sub(below.len())));
        Ok(above.into_iter().rev().chain([own]).chain(below).collect())
    }

    pub async fn profile(&self, name: &str) -> Result<PlayerRecord> {
        let account = self.accounts.player_named(name).await?;
        let mut profile =
            PlayerRecord { account, ratings: Vec::new(), tally: Tally::default(), fair_play: FairPlay::default() };
        for &board in Board::ALL {
            let filter = LeaderboardFilter { board, bots: None, group: None };
            if let Some(row) = self.store.rated_row(&filter, profile.account.id).await? {
                profile
                    .ratings
                    .push((board, RatedPlayer { rank: self.store.rank(&filter, row.sort_key()).await?, row }));
            }
        }
        for status in [Status::Finished, Status::Aborted] {
            for count in self.store.marks_of_player(profile.account.id, status).await? {
                let SeatRecord { result, conduct, .. } = SeatRecord::from_code(count.mark);
                profile.fair_play.add(conduct, count.games);
                if let (Some(result), Status::Finished) = (result, status) {
                    profile.tally.add(result, count.games);
                }
            }
        }
        Ok(profile)
    }

    /// Newest first.
    pub async fn rating_history(
        &self,
        name: &str,
        board: Option<Board>,
        paging: &Paging,
    ) -> Result<Page<RatingChange>> {
        let player = self.accounts.player_named(name).await?.id;
        let boards = board.map_or_else(|| Board::ALL.to_vec(), |board| vec![board]);
        let rows = self
            .store
            .rating_history(player, &boards, paging.key()?.unwrap_or(i64::MAX), paging.rows_to_fetch())
            .await?;
        let change = |row: LedgerRow| {
            let (board, rating, deviation) = if row.player0 == player {
                (row.board0, row.rating0, row.deviation0)
            } else {
                (row.board1, row.rating1, row.deviation1)
            };
            RatingChange { game_id: row.game_id, at: row.ended_at.into(), board, rating, deviation }
        };
        Ok(paging.page(rows, |row| row.position).map(change))
    }
}
