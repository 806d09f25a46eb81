//! Rating a finished game, and rebuilding all ratings from the ledger, which records the order of the rated games.

use std::collections::BTreeMap;

use super::Ratings;
use super::messages::RatingRefusal;
use crate::base::{AccountId, GameId};
use crate::rating::{Board, Rating};
use crate::referee::Contest;
use crate::referee::kinds::with_table;
use crate::service::common::{Page, Paging, Result};
use crate::service::engine::{LiveGame, load_game};
use crate::store::Store;

const LEDGER_PAGE: i64 = 500;

fn contest(game: &LiveGame) -> Result<Contest> {
    let contest = with_table!(&game.table, table => table.state.contest());
    Ok(contest.ok_or(RatingRefusal::NoResult { game: game.lifecycle().id })?)
}

impl Ratings {
    pub(in crate::service) async fn rate(&self, game: &LiveGame) -> Result<()> {
        let (lifecycle, Contest { sides, scores }) = (game.lifecycle(), contest(game)?);
        let rate = move |before| Rating::after(before, scores);
        Ok(self.store.rate_once(lifecycle.id, lifecycle.at.into(), sides, rate).await?)
    }

    /// The rated games with their positions, in the order in which they were rated.
    pub async fn ledger(&self, paging: &Paging) -> Result<Page<(i64, GameId)>> {
        let rows = self.store.ledger(paging.key()?.unwrap_or(0), i64::MAX, paging.rows_to_fetch()).await?;
        Ok(paging.page(rows, |row| row.position).map(|row| (row.position, row.game_id)))
    }
}

/// Ratings that are being recomputed from the ledger. They include every game up to `position`.
#[derive(Default)]
struct Recount {
    ratings: BTreeMap<(AccountId, Board), Rating>,
    games: i64,
    position: i64,
}

impl Recount {
    async fn advance_to(&mut self, store: &Store, end: i64) -> Result<()> {
        loop {
            let page = store.ledger(self.position, end, LEDGER_PAGE).await?;
            if page.is_empty() {
                return Ok(());
            }
            for row in page {
                let Contest { sides, scores } = contest(&*load_game(store, row.game_id, None).await?)?;
                let before = sides.map(|place| self.ratings.get(&place).copied().unwrap_or(Rating::NEW));
                self.ratings.extend(sides.into_iter().zip(Rating::after(before, scores)));
                (self.position, self.games) = (row.position, self.games + 1);
            }
        }
    }
}

/// Recomputes all ratings, and returns how many games were counted. Servers may keep running: rating is locked only for
/// the last step, which adds the games that ended meanwhile and stores the result.
pub async fn rebuild_ratings(store: &Store) -> Result<i64> {
    let mut recount = Recount::default();
    let end = store.freeze_ratings().await?.ledger_end().await?;
    recount.advance_to(store, end).await?;
    let mut frozen = store.freeze_ratings().await?;
    recount.advance_to(store, frozen.ledger_end().await?).await?;
    frozen.replace(&recount.ratings.into_iter().collect::<Vec<_>>()).await?;
    Ok(recount.games)
}
