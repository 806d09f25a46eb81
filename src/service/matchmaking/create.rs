//! Creating a game.

use std::sync::Arc;

use serde::Serialize;

use super::Matchmaking;
use super::messages::MatchmakingRefusal;
use crate::base::{AccountId, GameId};
use crate::games::Seat;
use crate::referee::{CommonCommand, Terms};
use crate::service::accounts::{Account, Caller, Scope};
use crate::service::common::{Creation, Party, Result, limits};
use crate::service::engine::{Draft, LiveGame, Setup, bot};
use crate::store::StoreResult;
use crate::store::append::Append;
use crate::store::games::CreationCause;

/// A request for a game. Its players are still usernames, and have not been looked up.
#[derive(Clone, Debug, Serialize)]
pub struct GameRequest {
    pub setup: Setup,
    pub opponent: Option<String>,
    /// The usernames of two members of the group, when its owner pairs them.
    pub players: Option<Vec<String>>,
}

impl Matchmaking {
    pub async fn create_game(
        &self,
        caller: &Caller,
        request: &GameRequest,
        idempotency_key: Option<&[u8]>,
    ) -> Result<Arc<LiveGame>> {
        let account = caller.require(if request.players.is_some() { Scope::Manage } else { Scope::Play })?;
        let creation = Creation::new(account, idempotency_key, request);
        loop {
            if let Some(id) = creation.earlier(&self.store, &self.clock).await? {
                return self.engine.game(GameId(id)).await;
            }
            let (first, game) = self.finish_draft(self.draft(caller, request).await?, None).await?;
            let key = creation.claim(first.game_id.0, &self.clock).map(Box::new);
            if self.engine.append(Append { key, ..first }, &game).await? {
                return Ok(game);
            }
            self.ratings.release_pairing(&game).await?;
        }
    }

    /// Returns nothing if the same occasion has already led to another game.
    pub(super) async fn insert_game(&self, draft: Draft, occasion: &CreationCause) -> Result<Option<Arc<LiveGame>>> {
        let (first, game) = self.finish_draft(draft, None).await?;
        let stored = self.store_games(std::slice::from_ref(&game), self.store.insert_game(&first, occasion)).await?;
        Ok(stored.then_some(game))
    }

    /// Returns the append that creates the game, and the game as it will then stand.
    pub(in crate::service) async fn finish_draft(
        &self,
        draft: Draft,
        round: Option<i32>,
    ) -> Result<(Append, Arc<LiveGame>)> {
        let (mut first, game) = draft.finish(round)?;
        self.engine.keep_hooked_seats(&mut first, &game).await?;
        Ok((first, game))
    }

    /// Awaits `insert`, which stores these new games, or returns false if another request has created them first.
    pub(in crate::service) async fn store_games(
        &self,
        games: &[Arc<LiveGame>],
        insert: impl Future<Output = StoreResult<bool>>,
    ) -> Result<bool> {
        if self.engine.store_new(games, insert).await? {
            return Ok(true);
        }
        for game in games {
            self.ratings.release_pairing(game).await?;
        }
        Ok(false)
    }

    async fn draft(&self, caller: &Caller, request: &GameRequest) -> Result<Draft> {
        let mut setup = request.setup;
        setup.rules.check(&setup.terms)?;
        if let Some(names) = &request.players {
            let (Some(group), [_, _], false) = (setup.terms.group, &names[..], request.seats_someone()) else {
                return Err(MatchmakingRefusal::BadPlayers.into());
            };
            let players = self.groups.members_to_pair(caller, group, names).await?;
            for &player in &players {
                self.limits.check(limits::PAIRED_GAMES, self.store.count_paired_games(player, group)).await?;
            }
            setup.terms.paired = true;
            setup.rules.check(&setup.terms)?;
            return self.draft_between(setup, [players[0], players[1]]).await;
        }
        if let Some(name) = &request.opponent {
            let opponent = self.accounts.player_named(name).await?;
            if opponent.id == caller.id() || bot::is_built_in(opponent.id) {
                return Err(MatchmakingRefusal::BadOpponent.into());
            }
            setup.terms.opponent = Some(opponent.id);
        }
        self.draft_by(&caller.account, Seat::Zero, setup).await
    }

    /// Drafts a game that one player asks for. If it is against the built-in player, that takes its seat at once.
    pub(super) async fn draft_by(&self, creator: &Account, seat: Seat, setup: Setup) -> Result<Draft> {
        let (player, owner) = (creator.id, creator.controller());
        let mut draft = Draft::new(setup, seat, player, &self.clock)?;
        let Terms { group, opponent, house, .. } = setup.terms;
        if let Some(opponent) = opponent {
            let opponent = self.accounts.get(opponent).await?.filter(|account| account.username.is_some());
            let opponent = opponent.ok_or(MatchmakingRefusal::OpponentDeleted)?;
            self.accounts.require_able_to_play(&opponent).await?;
            self.require_unblocked(creator, &opponent).await?;
            if opponent.controller() != owner {
                self.limits
                    .check(limits::CHALLENGES, self.store.count_challenges(owner, opponent.controller()))
                    .await?;
            }
            draft.challenge_owners = Some([owner, opponent.controller()]);
        }
        if let Some(group) = group {
            if house.is_some() {
                return Err(MatchmakingRefusal::BotInGroup.into());
            }
            self.groups.require_members(group, &std::iter::once(player).chain(opponent).collect::<Vec<_>>()).await?;
        }
        self.limits.check(limits::UNFINISHED_GAMES, self.store.count_unfinished_games(player)).await?;
        let Some(level) = house else { return Ok(draft) };
        self.thinking.run(Party::Owner(owner), move || bot::take_seat(&mut draft.game, level).map(|()| draft)).await
    }

    /// A game with both seats taken from the start.
    pub(in crate::service) async fn draft_between(
        &self,
        setup: Setup,
        [first, second]: [AccountId; 2],
    ) -> Result<Draft> {
        let mut draft = Draft::new(setup, Seat::Zero, first, &self.clock)?;
        let counting = self.ratings.counting(&draft.game, [first, second]).await?;
        draft.game.table.act(second, CommonCommand::Join { nonce: None, counting }, self.clock.now())?;
        Ok(draft)
    }
}

impl GameRequest {
    pub(in crate::service) const fn seats_someone(&self) -> bool {
        self.opponent.is_some() || self.setup.terms.house.is_some() || self.setup.terms.invite
    }
}
