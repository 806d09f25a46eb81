//! What a game counts for, given who plays it: ratings, and its group's standings.

use super::Ratings;
use crate::base::{AccountId, GameId};
use crate::referee::kinds::AnyRules;
use crate::referee::{Exclusions, Status, Time, UnratedReason};
use crate::service::common::Result;
use crate::service::engine::{LiveGame, Summary};
use crate::store::ratings::RatedPairing;

const RATED_GAMES_A_PAIR_A_DAY: i64 = 10;

impl Ratings {
    /// Decides whether the game is rated and counts in standings. If it is rated, this uses up one of the rated games
    /// that the pair is allowed each day.
    pub(in crate::service) async fn counting(&self, game: &LiveGame, pair: [AccountId; 2]) -> Result<Exclusions> {
        let terms = game.lifecycle().terms;
        if !terms.rated && terms.group.is_none() {
            return Ok(Exclusions::default());
        }
        let owners = self.owners(pair).await?;
        let same_owner = owners[0] == owners[1];
        let organiser_plays = match terms.group {
            Some(group) => owners.contains(&self.groups.group_row(group).await?.owner_id),
            None => false,
        };
        let unrated = if !terms.rated {
            None
        } else if same_owner {
            Some(UnratedReason::SameOwner)
        } else if terms.paired && organiser_plays {
            Some(UnratedReason::Organiser)
        } else {
            let taken = self.store.take_rated_pairing(rated_pairing(
                self.clock.now(),
                owners,
                game.table.rules(),
                game.lifecycle().id,
            ));
            (!taken.await?).then_some(UnratedReason::PairLimit)
        };
        Ok(Exclusions {
            unrated,
            off_standings: terms.group.is_some() && same_owner && !organiser_plays && !terms.paired,
        })
    }

    /// Shows each open challenge as unrated if accepting it now would make it so, so that the challenged player knows
    /// before accepting.
    pub async fn foresee_ratings(&self, games: &mut [Summary]) -> Result<()> {
        let is_challenge =
            |game: &&mut Summary| game.status == Status::Open && game.rated && game.accounts().count() == 2;
        let challenges: Vec<&mut Summary> = games.iter_mut().filter(is_challenge).collect();
        if challenges.is_empty() { Ok(()) } else { Box::pin(self.foresee(challenges)).await }
    }

    async fn foresee(&self, challenges: Vec<&mut Summary>) -> Result<()> {
        let players: Vec<AccountId> = challenges.iter().flat_map(|game| game.accounts()).collect();
        let (accounts, now) = (self.accounts.get_all(players.clone()).await?, self.clock.now());
        let owner = |id: AccountId| accounts.get(&id).map_or(id, |account| account.controller());
        let pairs = players.as_chunks().0.iter().map(|pair: &[AccountId; 2]| pair.map(owner));
        let pairings: Vec<RatedPairing> = challenges
            .iter()
            .zip(pairs)
            .map(|(game, pair)| rated_pairing(now, pair, game.setup.rules, game.id))
            .collect();
        let have_left = self.store.have_rated_pairings_left(&pairings).await?;
        for ((game, RatedPairing { pair, .. }), has_left) in challenges.into_iter().zip(pairings).zip(have_left) {
            game.unrated_reason = match pair[0] == pair[1] {
                true => Some(UnratedReason::SameOwner),
                false => (!has_left).then_some(UnratedReason::PairLimit),
            };
            game.rated = game.unrated_reason.is_none();
        }
        Ok(())
    }

    /// Who controls each player: the account itself, or the one that manages it.
    async fn owners(&self, pair: [AccountId; 2]) -> Result<[AccountId; 2]> {
        let accounts = self.accounts.get_all(pair).await?;
        Ok(pair.map(|id| accounts.get(&id).map_or(id, |account| account.controller())))
    }

    /// Undoes `counting` for a game that was then not stored, so that it does not count towards its pair's limit.
    pub(in crate::service) async fn release_pairing(&self, draft: &LiveGame) -> Result<()> {
        if let ([Some(one), Some(other)], true) = (draft.lifecycle().players.0, draft.lifecycle().is_rated()) {
            self.store.release_rated_pairing(self.owners([one, other]).await?, draft.lifecycle().id).await?;
        }
        Ok(())
    }
}

fn rated_pairing(now: Time, pair: [AccountId; 2], rules: AnyRules, game: GameId) -> RatedPairing {
    // Where the two roles have separate leaderboards, always count against the sheet owner's, so that both roles share
    // one daily limit.
    RatedPairing { pair, board: rules.board(true), game, at: now.into(), most: RATED_GAMES_A_PAIR_A_DAY }
}
