//! Whether a game that is asked for as rated is played as rated.

use uuid::Uuid;

use super::{Answer, Live, Service, Summary, now};
use crate::referee::kinds::AnyRules;
use crate::referee::{Status, UnratedReason};
use crate::store::ratings::RatedPlace;

const RATED_GAMES_A_PAIR_A_DAY: i64 = 10;

impl Service {
    pub(super) async fn unrated_reason(&self, game: &Live, pair: [Uuid; 2]) -> Answer<Option<UnratedReason>> {
        if !game.course().terms.rated {
            return Ok(None);
        }
        if self.have_one_owner(pair).await? {
            return Ok(Some(UnratedReason::SameOwner));
        }
        let taken = self.store.take_rated_pairing(rated_place(pair, game.table.rules(), game.course().id)).await?;
        Ok((!taken).then_some(UnratedReason::PairLimit))
    }

    /// Shows a rated challenge as it would be if it were joined now, so that nobody accepts it under a false name.
    pub async fn foresee_rating(&self, game: &mut Summary) -> Answer<()> {
        if game.status != Status::Open || !game.rated {
            return Ok(());
        }
        let Ok(pair) = <[Uuid; 2]>::try_from(game.accounts().collect::<Vec<_>>()) else { return Ok(()) };
        game.unrated_reason = if Box::pin(self.have_one_owner(pair)).await? {
            Some(UnratedReason::SameOwner)
        } else {
            let is_left = Box::pin(self.store.is_left(rated_place(pair, game.setup.rules, game.id))).await?;
            (!is_left).then_some(UnratedReason::PairLimit)
        };
        game.rated = game.unrated_reason.is_none();
        Ok(())
    }

    async fn have_one_owner(&self, pair: [Uuid; 2]) -> Answer<bool> {
        let accounts = self.accounts(pair).await?;
        let [one, other] = pair.map(|id| accounts.get(&id).map_or(id, |account| account.controller()));
        Ok(one == other)
    }

    /// A draft that lost the race to be stored must not count towards its pair's limit.
    pub(super) async fn discard(&self, draft: &Live) -> Answer<()> {
        if let ([Some(one), Some(other)], true) = (draft.course().players.0, draft.course().is_rated()) {
            self.store.release_rated_pairing([one, other], draft.course().id).await?;
        }
        Ok(())
    }
}

fn rated_place(pair: [Uuid; 2], rules: AnyRules, game: Uuid) -> RatedPlace {
    // Every game with a gallows is on both of its boards, whoever sets.
    RatedPlace { pair, board: rules.board(true), game, at: now().into(), most: RATED_GAMES_A_PAIR_A_DAY }
}
