//! Seeks: pairing players who ask for the same game.
//!
//! A seek is stored before it looks for a partner. So if two arrive at once, at least one of them finds the other.

use super::Matchmaking;
use super::create::GameRequest;
use super::messages::MatchmakingRefusal;
use crate::base::{AccountId, GameId, Refusal, SeekId};
use crate::games::Choice;
use crate::referee::Time;
use crate::service::accounts::{Caller, Scope};
use crate::service::common::{Result, from_text, limits, to_text};
use crate::service::engine::Setup;
use crate::service::ratings::Players;
use crate::store::games::CreationCause;
use crate::store::seeks::SeekRow;

const LIFE_SECONDS: u32 = 10 * 60;

pub struct Seek {
    pub id: SeekId,
    pub game_id: Option<GameId>,
    pub expires_at: Time,
}

fn no_such_seek() -> Refusal {
    MatchmakingRefusal::NoSuchSeek.into()
}

impl Matchmaking {
    pub async fn create_seek(&self, caller: &Caller, request: &GameRequest, rating_range: Option<u32>) -> Result<Seek> {
        let account = caller.require(Scope::Play)?;
        let Setup { terms, rules } = request.setup;
        if request.seats_someone() || request.players.is_some() {
            return Err(MatchmakingRefusal::SeekNamesOpponent.into());
        }
        rules.check(&terms)?;
        if let Some(group) = terms.group {
            self.groups.require_members(group, &[account]).await?;
        }
        // Seeks match on the text of their setup, so two settings get a fixed value in it: the setter, who is matched
        // through `role`, and `first_move` in a game with one sheet, which ignores it.
        let first_move = if rules.lone_owner().is_some() { Choice::Lot } else { terms.first_move };
        let shared = Setup {
            terms: crate::referee::Terms { first_move, opponents: None, ..terms },
            rules: rules.with_lone_owner(Choice::Lot),
        };
        let new = SeekRow {
            id: SeekId(self.clock.new_id()),
            account_id: account,
            setup: to_text(&shared),
            role: rules.lone_owner().unwrap_or(Choice::Lot),
            rating_range: rating_range.map(|range| i32::try_from(range).unwrap_or(i32::MAX)),
            opponents: terms.opponents.unwrap_or(Players::All),
            bot: caller.account.bot,
            rating_as_owner: self.store.rating_of(account, rules.board(true)).await?.rating,
            rating_as_mover: self.store.rating_of(account, rules.board(false)).await?.rating,
            game_id: None,
            expires_at: self.clock.now().plus_seconds(LIFE_SECONDS).into(),
        };
        let asks = |seek: &SeekRow| (seek.setup.clone(), seek.role, seek.rating_range, seek.opponents);
        loop {
            let waiting = self.store.waiting_seeks(account, self.clock.now().into()).await?;
            if let Some(same) = waiting.iter().find(|seek| asks(seek) == asks(&new)) {
                return self.renew_and_pair(account, same.id).await;
            }
            self.limits.check(limits::SEEKS, async { Ok(waiting.len() as i64) }).await?;
            self.limits.check(limits::UNFINISHED_GAMES, self.store.count_unfinished_games(account)).await?;
            if self.store.insert_seek(&new).await? {
                return self.renew_and_pair(account, new.id).await;
            }
        }
    }

    pub async fn seek(&self, caller: &Caller, id: SeekId) -> Result<Seek> {
        self.renew_and_pair(caller.id(), id).await
    }

    pub async fn delete_seek(&self, caller: &Caller, id: SeekId) -> Result<()> {
        if self.store.delete_seek(id, caller.require(Scope::Play)?).await? {
            return Ok(());
        }
        let game = self.seek(caller, id).await?.game_id.ok_or_else(no_such_seek)?;
        Err(MatchmakingRefusal::SeekPaired { game }.into())
    }

    pub(in crate::service) async fn keep_seeks_alive(&self, accounts: &[AccountId]) -> Result<()> {
        let now = self.clock.now();
        Ok(self.store.renew_seeks_of(accounts, now.into(), now.plus_seconds(LIFE_SECONDS).into()).await?)
    }

    /// Renews the seek, and pairs it if it still waits and can be paired.
    async fn renew_and_pair(&self, account: AccountId, id: SeekId) -> Result<Seek> {
        loop {
            let now = self.clock.now();
            let expires_at = now.plus_seconds(LIFE_SECONDS);
            let own =
                self.store.renew_seek(id, account, now.into(), expires_at.into()).await?.ok_or_else(no_such_seek)?;
            let mut setup: Setup = from_text(&own.setup)?;
            let partner = match own.game_id {
                None => self.store.partner_for(id, setup.terms.group, now.into()).await?,
                Some(_) => None,
            };
            let Some(partner) = partner else { return Ok(Seek { id, game_id: own.game_id, expires_at }) };
            // The partner, who was waiting, takes seat 0, so `Choice::Creator` in `setter` means the partner.
            let setter = match (partner.role, own.role) {
                (Choice::Lot, Choice::Creator) => Choice::Opponent,
                (Choice::Lot, Choice::Opponent) => Choice::Creator,
                (theirs, _) => theirs,
            };
            setup.rules = setup.rules.with_lone_owner(setter);
            let draft = self.draft_between(setup, [partner.account_id, account]).await?;
            self.insert_game(draft, &CreationCause::Seeks([partner.id, id])).await?;
        }
    }
}
