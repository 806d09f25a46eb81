//! What moderators do: decide the claims of peeking that were denied in rated games.

mod messages;

use std::sync::Arc;

use crate::base::{AccountId, GameId};
use crate::games::Seat;
use crate::referee::CommonCommand;
use crate::service::accounts::{Accounts, Caller, Scope};
use crate::service::common::{Context, Page, Paging, Result, text};
use crate::service::engine::{Engine, LiveGame, RemarkKind};
use crate::store::Store;
use crate::store::game_lists::GameFilter;
use messages::ModerationRefusal;

pub struct Moderation {
    store: Store,
    accounts: Arc<Accounts>,
    engine: Arc<Engine>,
}

impl Moderation {
    pub(super) fn new(Context { store, .. }: Context, accounts: Arc<Accounts>, engine: Arc<Engine>) -> Self {
        Self { store, accounts, engine }
    }

    /// The games with a claim that waits for a moderator.
    pub async fn waiting_claims(&self, caller: &Caller, paging: &Paging) -> Result<Page<Arc<LiveGame>>> {
        self.require_moderator(caller).await?;
        let filter = GameFilter { awaits_moderator: true, before: paging.key()?, ..GameFilter::default() };
        let page = paging.page(self.store.list_games(&filter, paging.rows_to_fetch()).await?, |row| row.id);
        let mut games = Vec::new();
        for row in &page.items {
            games.push(self.engine.game(row.id).await?);
        }
        Ok(Page { items: games, next_cursor: page.next_cursor })
    }

    pub async fn decide_peeking(
        &self,
        caller: &Caller,
        id: GameId,
        accused: Seat,
        upheld: bool,
        reason: &str,
    ) -> Result<Arc<LiveGame>> {
        caller.require(Scope::Play)?;
        let moderator = self.require_moderator(caller).await?;
        let players =
            self.accounts.get_all(self.engine.game(id).await?.lifecycle().players.0.into_iter().flatten()).await?;
        if players.values().any(|player| player.controller() == caller.account.controller()) {
            return Err(ModerationRefusal::OwnGame.into());
        }
        let reason = text::remark("reason", Some(reason))?;
        let reason = reason.ok_or(ModerationRefusal::NoReason)?;
        let decide = |game: &mut LiveGame, now| {
            game.add_remark(RemarkKind::Reason, accused, moderator, Some(&reason));
            game.table.act(moderator, CommonCommand::DecidePeeking { accused, upheld }, now)
        };
        Ok(self.engine.change(id, decide).await?.game)
    }

    /// Bypasses the cache of accounts, so that an operator's grant or revocation holds at once.
    async fn require_moderator(&self, caller: &Caller) -> Result<AccountId> {
        match self.store.accounts(&[caller.id()]).await?.pop() {
            Some(account) if account.moderator => Ok(account.id),
            _ => Err(ModerationRefusal::NotModerator.into()),
        }
    }
}
