//! Rating a finished game, and rebuilding all ratings from the ledger, which records the order of the rated games.

use std::collections::BTreeMap;

use super::Ratings;
use super::messages::RatingRefusal;
use crate::base::AccountId;
use crate::games::Seat;
use crate::rating::{Board, Rating, Score};
use crate::service::common::Result;
use crate::service::engine::{LiveGame, load_game, row};
use crate::store::Store;
use crate::store::ratings::RatingKeys;

const LEDGER_PAGE: i64 = 500;

/// Each seat's player and leaderboard, and each seat's score, taken from the log alone.
fn contest(game: &LiveGame) -> Result<(RatingKeys, [Score; 2])> {
    let side = |seat: Seat| {
        let place = (game.lifecycle().players[seat]?, game.table.rules().board(game.table.holds_sheet(seat)));
        Some((place, row::seat_result(game.lifecycle(), seat)?.score))
    };
    let sides = side(Seat::Zero).zip(side(Seat::One));
    let (zero, one) = sides.ok_or(RatingRefusal::NoResult { game: game.lifecycle().id })?;
    Ok(([zero.0, one.0], [zero.1, one.1]))
}

impl Ratings {
    pub(in crate::service) async fn rate(&self, game: &LiveGame) -> Result<()> {
        let (lifecycle, (contest, scores)) = (game.lifecycle(), contest(game)?);
        Ok(self
            .store
            .rate_once(lifecycle.id, lifecycle.at.into(), contest, move |before| Rating::after(before, scores))
            .await?)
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
                let (contest, scores) = contest(&*load_game(store, row.game_id, None).await?)?;
                let before = contest.map(|place| self.ratings.get(&place).copied().unwrap_or(Rating::NEW));
                self.ratings.extend(contest.into_iter().zip(Rating::after(before, scores)));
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
