//! Wakes the streams and long polls of this instance when a game changes.
//!
//! It keeps only each game's latest `seq`. A reader fetches the events itself, so a slow one costs little memory.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use tokio::sync::watch;

use super::Mailbox;
use crate::base::{AccountId, GameId};
use crate::service::common::lock;
use crate::store::game_lists::GameHead;

#[derive(Default)]
pub struct Hub {
    games: Mutex<HashMap<GameId, watch::Sender<Latest>>>,
    accounts: Mutex<HashMap<AccountId, Vec<Arc<Mailbox>>>>,
}

/// The news of one game.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Latest {
    /// The highest that was published since the last doubt.
    pub seq: i32,
    /// Rises whenever the database may have lost events.
    pub doubts: u32,
}

impl Hub {
    pub fn publish(&self, head: &GameHead) {
        if let Some(latest) = lock(&self.games).get(&head.id) {
            latest.send_if_modified(|Latest { seq, .. }| std::mem::replace(seq, head.seq.max(*seq)) < head.seq);
        }
        let accounts = lock(&self.accounts);
        let concerned = [head.player0, head.player1, head.challenged].into_iter().flatten();
        concerned.filter_map(|account| accounts.get(&account)).flatten().for_each(|mailbox| mailbox.put(head));
    }

    pub fn doubt(&self) {
        for latest in lock(&self.games).values() {
            latest.send_modify(|latest| *latest = Latest { seq: 0, doubts: latest.doubts.wrapping_add(1) });
        }
        lock(&self.accounts).values().flatten().for_each(|mailbox| mailbox.doubt());
    }

    pub fn report_account_change(&self, account: AccountId) {
        lock(&self.accounts).get(&account).into_iter().flatten().for_each(|mailbox| mailbox.report_account_change());
    }

    pub fn watch_game(&self, id: GameId) -> watch::Receiver<Latest> {
        lock(&self.games).entry(id).or_default().subscribe()
    }

    /// Called once a receiver has been dropped.
    pub fn unwatch_game(&self, id: GameId) {
        let mut games = lock(&self.games);
        if games.get(&id).is_some_and(|latest| latest.receiver_count() == 0) {
            games.remove(&id);
        }
    }

    pub fn watch_account(&self, account: AccountId, mailbox: &Arc<Mailbox>) {
        lock(&self.accounts).entry(account).or_default().push(mailbox.clone());
    }

    pub fn unwatch_account(&self, account: AccountId, mailbox: &Arc<Mailbox>) {
        let mut accounts = lock(&self.accounts);
        let Some(mailboxes) = accounts.get_mut(&account) else { return };
        mailboxes.retain(|other| !Arc::ptr_eq(other, mailbox));
        if mailboxes.is_empty() {
            accounts.remove(&account);
        }
    }

    pub fn watched_games(&self) -> Vec<GameId> {
        lock(&self.games).keys().copied().collect()
    }

    pub fn watched_accounts(&self) -> Vec<AccountId> {
        lock(&self.accounts).keys().copied().collect()
    }
}
