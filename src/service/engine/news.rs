//! Which changes a player's webhooks hear of. The commit that makes one marks the game's row, so no crash can lose it.

use super::{Engine, LiveGame};
use crate::games::{Action, BySeat, GameResult, Seat};
use crate::referee::Status;
use crate::referee::kinds::AnyTable;
use crate::service::common::Result;
use crate::store::append::Append;

/// The parts of a game whose change is news.
#[derive(Clone, Copy, Debug)]
pub(super) struct Situation {
    status: Status,
    result: Option<GameResult>,
    awaited: BySeat<Option<Action>>,
}

impl Situation {
    pub const NEW_GAME: Self = Self { status: Status::Open, result: None, awaited: BySeat([None, None]) };

    pub fn of(table: &AnyTable) -> Self {
        let (lifecycle, awaiting) = (table.lifecycle(), table.awaiting());
        let awaited = BySeat::from_fn(|seat| awaiting.iter().find(|wait| wait.seat == seat).map(|wait| wait.action));
        Self { status: lifecycle.status, result: lifecycle.result, awaited }
    }

    /// The bits of the seats for which this situation is news.
    pub fn news_since(&self, before: &Self) -> i16 {
        let is_news = |&seat: &Seat| {
            (self.status, self.result) != (before.status, before.result)
                || self.awaited[seat].is_some_and(|action| before.awaited[seat] != Some(action))
        };
        Seat::BOTH.into_iter().filter(is_news).map(seat_bit).sum()
    }
}

pub fn seat_bit(seat: Seat) -> i16 {
    1 << u8::from(seat)
}

impl Engine {
    /// Leaves only those seats marked whose player, or its owner, has a webhook.
    pub(in crate::service) async fn keep_hooked_seats(&self, append: &mut Append, game: &LiveGame) -> Result<()> {
        for seat in Seat::BOTH {
            let player = game.lifecycle().player_or_challenged(seat).filter(|_| append.announced & seat_bit(seat) != 0);
            if !self.accounts.has_webhooks_for(player).await? {
                append.announced &= !seat_bit(seat);
            }
        }
        Ok(())
    }
}
