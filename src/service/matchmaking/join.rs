//! Taking the second seat of a game.

use std::sync::Arc;

use super::Matchmaking;
use super::messages::MatchmakingRefusal;
use crate::base::GameId;
use crate::referee::{CommonCommand, Exclusions, Players, Status};
use crate::service::accounts::{Caller, Scope};
use crate::service::common::{Result, limits, secrets};
use crate::service::engine::LiveGame;

/// What a player sends to join a game.
#[derive(Clone, Copy, Default)]
pub struct JoinRequest<'a> {
    pub invite_code: Option<&'a str>,
    pub nonce: Option<&'a str>,
    pub accepts_rules: bool,
}

impl Matchmaking {
    pub async fn join(&self, caller: &Caller, id: GameId, request: JoinRequest<'_>) -> Result<Arc<LiveGame>> {
        let JoinRequest { invite_code, nonce, accepts_rules } = request;
        let player = caller.require(Scope::Play)?;
        let game = self.engine.game(id).await?;
        let lifecycle = game.lifecycle();
        let joining = |counting| CommonCommand::Join { nonce: nonce.map(str::to_owned), counting };
        let mut counting = Exclusions::default();
        // These checks are for a new player at an open game. The referee handles a retry, and refuses anything else.
        if let Some(host) =
            lifecycle.players[lifecycle.creator].filter(|&host| host != player && lifecycle.status == Status::Open)
        {
            if game
                .invite_code
                .as_ref()
                .is_some_and(|code| !secrets::code_matches(invite_code.unwrap_or_default(), code))
            {
                return Err(MatchmakingRefusal::NeedsInviteCode.into());
            }
            match (lifecycle.terms.opponents, caller.account.bot) {
                (Some(Players::Humans), true) => return Err(MatchmakingRefusal::OnlyHumans.into()),
                (Some(Players::Bots), false) => return Err(MatchmakingRefusal::OnlyBots.into()),
                _ => {}
            }
            if let Some(group) = lifecycle.terms.group {
                self.groups.require_members(group, &[player, host]).await?;
            }
            if let Some(host) = self.accounts.get(host).await? {
                self.accounts.require_able_to_play(&host).await?;
                self.require_unblocked(&caller.account, &host).await?;
            }
            self.limits.check(limits::UNFINISHED_GAMES, self.store.count_unfinished_games(player)).await?;
            // Try the join on a copy first, so that a refused join does not use up one of the pair's rated games of the
            // day.
            game.table.clone().act(player, joining(counting), self.clock.now())?;
            if !accepts_rules && game.table.rules().needs_acceptance() {
                return Err(MatchmakingRefusal::RulesNotAccepted.into());
            }
            counting = self.ratings.counting(&game, [host, player]).await?;
        }
        self.engine.act(caller, id, joining(counting)).await
    }
}
