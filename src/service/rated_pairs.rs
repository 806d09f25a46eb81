//! What a game counts for, given who plays it: ratings, and its group's standings.

use uuid::Uuid;

use super::{Answer, LiveGame, Service, Summary, now};
use crate::referee::kinds::AnyRules;
use crate::referee::{Counting, Status, UnratedReason};
use crate::store::ratings::RatedPairing;

const RATED_GAMES_A_PAIR_A_DAY: i64 = 10;

impl Service {
    /// If the game is to be rated, this takes one of the pair's rated games of the day.
    pub(super) async fn counting(&self, game: &LiveGame, pair: [Uuid; 2]) -> Answer<Counting> {
        let terms = game.lifecycle().terms;
        if !terms.rated && terms.group.is_none() {
            return Ok(Counting::default());
        }
        let owners = self.owners(pair).await?;
        let same_owner = owners[0] == owners[1];
        let organiser_plays = match terms.group {
            Some(group) => owners.contains(&self.group_row(group).await?.owner_id),
            None => false,
        };
        let unrated = if !terms.rated {
            None
        } else if same_owner {
            Some(UnratedReason::SameOwner)
        } else if terms.paired && organiser_plays {
            Some(UnratedReason::Organiser)
        } else {
            let taken = self.store.take_rated_pairing(rated_pairing(owners, game.table.rules(), game.lifecycle().id));
            (!taken.await?).then_some(UnratedReason::PairLimit)
        };
        Ok(Counting {
            unrated,
            off_standings: terms.group.is_some() && same_owner && !organiser_plays && !terms.paired,
        })
    }

    /// Shows a rated challenge as it would be if it were joined now, so that nobody accepts it under a false name.
    pub async fn foresee_rating(&self, game: &mut Summary) -> Answer<()> {
        if game.status != Status::Open || !game.rated {
            return Ok(());
        }
        let Ok(pair) = <[Uuid; 2]>::try_from(game.accounts().collect::<Vec<_>>()) else { return Ok(()) };
        let owners = Box::pin(self.owners(pair)).await?;
        game.unrated_reason = if owners[0] == owners[1] {
            Some(UnratedReason::SameOwner)
        } else {
            let has_rated_pairing_left =
                Box::pin(self.store.has_rated_pairing_left(rated_pairing(owners, game.setup.rules, game.id))).await?;
            (!has_rated_pairing_left).then_some(UnratedReason::PairLimit)
        };
        game.rated = game.unrated_reason.is_none();
        Ok(())
    }

    /// Who controls each player: the account itself, or the one that manages it.
    async fn owners(&self, pair: [Uuid; 2]) -> Answer<[Uuid; 2]> {
        let accounts = self.accounts(pair).await?;
        Ok(pair.map(|id| accounts.get(&id).map_or(id, |account| account.controller())))
    }

    /// A draft that lost the race to be stored must not count towards its pair's limit.
    pub(super) async fn discard(&self, draft: &LiveGame) -> Answer<()> {
        if let ([Some(one), Some(other)], true) = (draft.lifecycle().players.0, draft.lifecycle().is_rated()) {
            self.store.release_rated_pairing(self.owners([one, other]).await?, draft.lifecycle().id).await?;
        }
        Ok(())
    }
}

fn rated_pairing(pair: [Uuid; 2], rules: AnyRules, game: Uuid) -> RatedPairing {
    // Every game with a gallows is on both of its boards, whoever sets.
    RatedPairing { pair, board: rules.board(true), game, at: now().into(), most: RATED_GAMES_A_PAIR_A_DAY }
}
