//! Counting a rated game, and counting them all again.

use std::collections::BTreeMap;

use super::{Answer, Live, Service, index, live};
use crate::base::Code;
use crate::games::Seat;
use crate::rating::{Rating, Score};
use crate::store::Store;
use crate::store::ratings::Contest;

const LEDGER_PAGE: i64 = 500;

/// Who played on which board, and how it came out for each, from the log alone.
fn contest(game: &Live) -> Answer<(Contest, [Score; 2])> {
    let side = |seat: Seat| {
        let place = (game.course().players[seat]?, game.table.rules().board(game.table.holds_sheet(seat)));
        Some((place, index::mark(game.course(), seat)?.score))
    };
    let sides = side(Seat::Zero).zip(side(Seat::One));
    let (zero, one) =
        sides.ok_or_else(|| Code::Internal.because(format!("Game {} has no result to rate.", game.course().id)))?;
    Ok(([zero.0, one.0], [zero.1, one.1]))
}

impl Service {
    pub(super) async fn rate(&self, game: &Live) -> Answer<()> {
        let (course, (contest, scores)) = (game.course(), contest(game)?);
        Ok(self
            .store
            .rate_once(course.id, course.at.into(), contest, move |before| Rating::after(before, scores))
            .await?)
    }
}

/// Returns how many games were counted. Games that end meanwhile are caught up with, so servers may keep running.
pub async fn rebuild(store: &Store) -> Answer<i64> {
    loop {
        let (mut ratings, mut games, mut position) = (BTreeMap::new(), 0, 0);
        loop {
            let page = store.ledger(position, LEDGER_PAGE).await?;
            let Some(last) = page.last() else { break };
            (position, games) = (last.position, games + page.len() as i64);
            for row in &page {
                let (contest, scores) = contest(&*live::read(store, row.game_id, None).await?)?;
                let before = contest.map(|place| ratings.get(&place).copied().unwrap_or(Rating::NEW));
                ratings.extend(contest.into_iter().zip(Rating::after(before, scores)));
            }
        }
        if store.replace_ratings(games, &ratings.into_iter().collect::<Vec<_>>()).await? {
            return Ok(games);
        }
    }
}
