//! A group's own leaderboards.

use super::Ratings;
use super::leaderboard::{Leaderboard, Rows};
use crate::base::GroupId;
use crate::rating::{Board, Rating};
use crate::referee::{Players, Time};
use crate::service::common::{Party, Result};
use crate::store::leaderboards::RatedRow;

/// A game counts if it ended at `since` or later, and before `until`. Everyone starts a season as a new player.
#[derive(Clone, Copy, Debug, Default)]
pub struct RatingSeason {
    pub since: Option<Time>,
    pub until: Option<Time>,
}

impl Ratings {
    /// It lists everyone with a game on the board in the season, former members too, but no deleted account.
    pub async fn club_leaderboard(
        &self,
        group: GroupId,
        board: Board,
        season: RatingSeason,
        players: Players,
        party: Party,
    ) -> Result<Leaderboard<'_>> {
        self.groups.group_row(group).await?;
        let mut ratings = self.recount(group, season, party).await?;
        ratings.retain(|&(_, own), _| own == board);
        let accounts = self.accounts.get_all(ratings.keys().map(|&(id, _)| id).collect::<Vec<_>>()).await?;
        let row = |((id, _), Rating { rating, deviation, games, wins, losses, .. })| {
            let account = accounts.get(&id).filter(|account| account.username.is_some())?;
            (players == Players::All || account.bot == (players == Players::Bots)).then(|| RatedRow {
                account_id: id,
                username: account.username.clone(),
                display_name: account.display_name.clone(),
                bot: account.bot,
                standing: 2.0 * deviation - rating,
                rating,
                deviation,
                games,
                wins,
                losses,
            })
        };
        let mut rows: Vec<RatedRow> = ratings.into_iter().filter_map(row).collect();
        rows.sort_by(|one, other| one.standing.total_cmp(&other.standing).then(one.account_id.cmp(&other.account_id)));
        Ok(Leaderboard { ratings: self, rows: Rows::Counted(rows) })
    }
}
