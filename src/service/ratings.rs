//! Counting a rated game, and counting them all again.

use std::collections::BTreeMap;

use uuid::Uuid;

use super::{Answer, LiveGame, Service, index, live};
use crate::base::Code;
use crate::games::Seat;
use crate::rating::{Board, Rating, Score};
use crate::store::Store;
use crate::store::ratings::Contest;

const LEDGER_PAGE: i64 = 500;

/// Who played on which board, and how it came out for each, from the log alone.
fn contest(game: &LiveGame) -> Answer<(Contest, [Score; 2])> {
    let side = |seat: Seat| {
        let place = (game.lifecycle().players[seat]?, game.table.rules().board(game.table.holds_sheet(seat)));
        Some((place, index::mark(game.lifecycle(), seat)?.score))
    };
    let sides = side(Seat::Zero).zip(side(Seat::One));
    let (zero, one) =
        sides.ok_or_else(|| Code::Internal.because(format!("Game {} has no result to rate.", game.lifecycle().id)))?;
    Ok(([zero.0, one.0], [zero.1, one.1]))
}

impl Service {
    pub(super) async fn rate(&self, game: &LiveGame) -> Answer<()> {
        let (lifecycle, (contest, scores)) = (game.lifecycle(), contest(game)?);
        Ok(self
            .store
            .rate_once(lifecycle.id, lifecycle.at.into(), contest, move |before| Rating::after(before, scores))
            .await?)
    }
}

/// The ratings as the ledger's first games leave them.
#[derive(Default)]
struct Recount {
    ratings: BTreeMap<(Uuid, Board), Rating>,
    games: i64,
    position: i64,
}

impl Recount {
    async fn advance_to(&mut self, store: &Store, end: i64) -> Answer<()> {
        loop {
            let page = store.ledger(self.position, end, LEDGER_PAGE).await?;
            if page.is_empty() {
                return Ok(());
            }
            for row in page {
                let (contest, scores) = contest(&*live::read(store, row.game_id, None).await?)?;
                let before = contest.map(|place| self.ratings.get(&place).copied().unwrap_or(Rating::NEW));
                self.ratings.extend(contest.into_iter().zip(Rating::after(before, scores)));
                (self.position, self.games) = (row.position, self.games + 1);
            }
        }
    }
}

/// Returns how many games were counted. Servers may keep running: they wait only while the games that ended meanwhile
/// are added.
pub async fn rebuild(store: &Store) -> Answer<i64> {
    let mut recount = Recount::default();
    let end = store.freeze_ratings().await?.ledger_end().await?;
    recount.advance_to(store, end).await?;
    let mut frozen = store.freeze_ratings().await?;
    recount.advance_to(store, frozen.ledger_end().await?).await?;
    frozen.replace(&recount.ratings.into_iter().collect::<Vec<_>>()).await?;
    Ok(recount.games)
}
