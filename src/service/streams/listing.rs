//! Reads the games of an account stream's players a page at a time, so that there may be any number of them.

use std::collections::VecDeque;

use crate::base::{AccountId, GameId};
use crate::referee::Time;
use crate::service::common::Result;
use crate::store::Store;
use crate::store::game_lists::{GameHead, HEADS_IN_A_PAGE};

/// One pass over the games of some players that are unfinished or ended since a time.
pub struct Listing {
    players: Vec<AccountId>,
    since: Time,
    page: VecDeque<GameHead>,
    /// The next page starts after this game. It is absent once the last page has been read.
    next: Option<GameId>,
}

impl Listing {
    pub fn new(players: Vec<AccountId>, since: Time) -> Self {
        Self { players, since, page: VecDeque::new(), next: Some(GameId::default()) }
    }

    /// The next game, which stays the next until `advance`.
    pub async fn peek(&mut self, store: &Store) -> Result<Option<GameHead>> {
        if let Some(after) = self.next.filter(|_| self.page.is_empty()) {
            self.page = store.current_games(&self.players, self.since.into(), after).await?.into();
            self.next = self.page.get(HEADS_IN_A_PAGE - 1).map(|last| last.id);
        }
        Ok(self.page.front().copied())
    }

    /// Whether it leaves out some of a stream's `players`, as it does when only new ones are listed.
    pub fn is_for_some_of(&self, players: usize) -> bool {
        self.players.len() < players
    }

    pub fn advance(&mut self) {
        self.page.pop_front();
    }

    pub fn is_done(&self) -> bool {
        self.page.is_empty() && self.next.is_none()
    }
}
