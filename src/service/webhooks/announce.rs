//! Turning the marks that commits leave on games into deliveries.

use std::sync::Arc;
use std::time::Duration;

use uuid::Uuid;

use super::Webhooks;
use crate::base::{AccountId, Code, GameId};
use crate::games::Seat;
use crate::service::common::{Result, secrets, while_available};
use crate::service::engine::{LiveGame, seat_bit};
use crate::store::deliveries::{DeliveryRow, UnannouncedGame};

const LOOK_EVERY: Duration = Duration::from_millis(200);
const GAMES_IN_A_PAGE: usize = 100;

/// Writes the body of a delivery. The API does that, as the body holds one of its views.
pub trait Herald: Send + Sync + 'static {
    fn body(&self, game: &LiveGame, player: AccountId) -> impl Future<Output = Result<String>> + Send;
}

impl Webhooks {
    pub async fn run_announcements(self: Arc<Self>, herald: impl Herald) {
        loop {
            while_available(&self.store, self.announce_all(&herald)).await.ok();
            tokio::time::sleep(LOOK_EVERY).await;
        }
    }

    async fn announce_all(&self, herald: &impl Herald) -> Result<()> {
        let mut next = Some(GameId::default());
        while let Some(after) = next {
            let marked = self.store.unannounced_games(after, GAMES_IN_A_PAGE as i64).await?;
            for &game in &marked {
                // A game that fails keeps its mark for the next round, and must not hold up the others.
                self.announce(game, herald).await.ok();
            }
            if !marked.is_empty() {
                self.bell.notify_one();
            }
            next = marked.get(GAMES_IN_A_PAGE - 1).map(|last| last.id);
        }
        Ok(())
    }

    async fn announce(&self, marked: UnannouncedGame, herald: &impl Herald) -> Result<()> {
        let game = self.engine.game_from(marked.id, marked.seq).await?;
        let (lifecycle, now) = (game.lifecycle(), self.clock.now().into());
        if lifecycle.seq as i32 != marked.seq {
            // It has just moved on, and the next round announces both changes as one.
            return Ok(());
        }
        let seats = Seat::BOTH.into_iter().filter(|&seat| marked.unannounced & seat_bit(seat) != 0);
        let players = self.accounts.get_all(seats.filter_map(|seat| lifecycle.player_or_challenged(seat))).await?;
        let mut deliveries = Vec::new();
        for player in players.values().filter(|player| player.username.is_some()) {
            if self.accounts.require_able_to_play(player).await.is_err_and(|refusal| refusal.code == Code::Forbidden) {
                continue;
            }
            let webhooks = self.store.webhooks_of(&[player.controller()]).await?;
            for webhook in webhooks.iter().filter(|own| own.health.active && own.managed == player.owner_id.is_some()) {
                // If two instances announce the same change, the receiver sees one id.
                let digest = secrets::digest(format!("{} {} {}", webhook.id, player.id, lifecycle.hash));
                deliveries.push(DeliveryRow {
                    id: Uuid::from_slice(&digest[..16]).unwrap_or_default(),
                    webhook_id: webhook.id,
                    game_id: marked.id,
                    player_id: player.id,
                    seq: marked.seq,
                    body: herald.body(&game, player.id).await?,
                    created_at: now,
                    attempts: 0,
                    due_at: now,
                });
            }
        }
        Ok(self.store.announce(marked, &deliveries).await?)
    }
}
