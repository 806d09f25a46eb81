//! Profiles and rating history.

use super::Ratings;
use super::leaderboard::RatedPlayer;
use crate::base::GameId;
use crate::rating::{Board, FairPlay, SeatRecord, Tally};
use crate::referee::{Status, Time};
use crate::service::accounts::Account;
use crate::service::common::{Page, Paging, Result};
use crate::store::leaderboards::LeaderboardFilter;
use crate::store::ratings::LedgerRow;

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
    /// Over the paired games that were aborted, which standings count too.
    pub forfeits: Tally,
    pub fair_play: FairPlay,
}

impl Ratings {
    pub async fn profile(&self, name: &str) -> Result<PlayerRecord> {
        let account = self.accounts.player_named(name).await?;
        let mut profile = PlayerRecord {
            account,
            ratings: Vec::new(),
            tally: Tally::default(),
            forfeits: Tally::default(),
            fair_play: FairPlay::default(),
        };
        for &board in Board::ALL {
            let filter = LeaderboardFilter { board, bots: None, group: None, active_since: None };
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
                if let Some(result) = result {
                    let tally = if status == Status::Finished { &mut profile.tally } else { &mut profile.forfeits };
                    tally.add(result, count.games);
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
