//! Giving the opponent time. It is the one command whose repeat cannot be told from a new one, so it takes a key.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::change::MOST_ATTEMPTS;
use super::messages::EngineRefusal;
use super::{Engine, LiveGame};
use crate::base::{GameId, Refusal};
use crate::referee::CommonCommand;
use crate::service::accounts::{Caller, Scope};
use crate::service::common::{Creation, Result};

impl Engine {
    pub async fn give_time(
        &self,
        caller: &Caller,
        id: GameId,
        seconds: u32,
        idempotency_key: Option<&[u8]>,
    ) -> Result<Arc<LiveGame>> {
        let command = CommonCommand::GiveTime { seconds };
        if idempotency_key.is_none() {
            return self.act(caller, id, command).await;
        }
        let player = caller.require(Scope::Play)?;
        let creation = Creation::new(player, idempotency_key, &("extend", id, seconds));
        for _ in 0..MOST_ATTEMPTS {
            if creation.earlier(&self.store, &self.clock).await?.is_some() {
                return self.game(id).await;
            }
            // The change that beats this one may be the same request, so the key is looked up before each attempt.
            let tried = AtomicBool::new(false);
            let decide = |game: &mut LiveGame, now| {
                if tried.swap(true, Ordering::Relaxed) {
                    return Ok(());
                }
                game.unsaved_key = creation.claim(id.0, &self.clock).map(Box::new);
                game.table.act(player, command.clone(), now)
            };
            match self.change(id, decide).await {
                Ok(changed) if !changed.repeated => return Ok(changed.game),
                // A refusal does not stand if the same request has just used up the time that may be given.
                Err(refusal) if creation.earlier(&self.store, &self.clock).await?.is_none() => return Err(refusal),
                _ => {}
            }
        }
        Err(Refusal::from(EngineRefusal::Flooded).retry_after(1))
    }
}
