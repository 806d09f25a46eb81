//! Plays the built-in player's turns, in the order in which they come up.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use tokio::sync::mpsc::UnboundedReceiver;

use crate::base::GameId;
use crate::service::common::{Party, Workers, while_available};
use crate::service::engine::{Engine, bot};
use crate::store::Store;

const AT_ONCE: usize = 64;

/// Each turn is one move. If the player moves again, that move's commit asks for another turn.
pub async fn play_bot_turns(
    store: Store,
    engine: Arc<Engine>,
    thinking: Workers,
    mut turns: UnboundedReceiver<GameId>,
) {
    let play = async |game| {
        if let Err(refusal) =
            while_available(&store, engine.change_on(&thinking, Party::Server, game, bot::take_turn)).await.flatten()
        {
            tracing::warn!(%game, code = %refusal.code, "the built-in player has to wait for the sweep");
        }
    };
    // The sweep asks again for every game that still waits, so `queued` keeps a game from being in the queue twice.
    let (mut queue, mut queued, mut playing) = (VecDeque::new(), HashSet::new(), FuturesUnordered::new());
    loop {
        tokio::select! {
            offered = turns.recv() => match offered {
                Some(game) => queue.extend(queued.insert(game).then_some(game)),
                None => return,
            },
            Some(()) = playing.next() => {}
        }
        while playing.len() < AT_ONCE
            && let Some(game) = queue.pop_front()
        {
            queued.remove(&game);
            playing.push(play(game));
        }
    }
}
