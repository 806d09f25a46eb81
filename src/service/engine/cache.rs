//! The games that an instance keeps in memory. The bound is on their size, since a game grows with each move.

use std::sync::Arc;

use quick_cache::Weighter;
use quick_cache::sync::Cache;

use super::LiveGame;
use crate::base::GameId;
use crate::service::common::limits::CACHED_GAME_BYTES;

/// Estimates from the memory of a server that plays Battleship.
const BYTES_OF_A_NEW_GAME: u64 = 3000;
const BYTES_OF_AN_EVENT: u64 = 36;

pub type GameCache = Cache<GameId, Arc<LiveGame>, BySize>;

#[derive(Clone)]
pub struct BySize;

impl Weighter<GameId, Arc<LiveGame>> for BySize {
    fn weight(&self, _: &GameId, game: &Arc<LiveGame>) -> u64 {
        BYTES_OF_A_NEW_GAME + BYTES_OF_AN_EVENT * u64::from(game.lifecycle().seq)
    }
}

pub fn new() -> GameCache {
    Cache::with_weighter((CACHED_GAME_BYTES / BYTES_OF_A_NEW_GAME) as usize, CACHED_GAME_BYTES, BySize)
}
