//! Wakes the streams and long polls of this instance when a game changes.
//!
//! It keeps only each game's latest `seq`. A reader fetches the events itself, so a slow one costs little memory.

use std::collections::{BTreeMap, HashMap};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use tokio::sync::{Notify, watch};

use crate::base::{AccountId, GameId};
use crate::service::common::lock;
use crate::store::game_lists::GameHead;

/// A reader that is this many games behind is dropped, and catches up when it connects again.
const MOST_PENDING_GAMES: usize = 10_000;

#[derive(Default)]
pub struct Hub {
    games: Mutex<HashMap<GameId, watch::Sender<i32>>>,
    accounts: Mutex<HashMap<AccountId, Vec<Arc<Mailbox>>>>,
}

/// What an account's stream has still to send.
#[derive(Default)]
pub struct Mailbox {
    pending: Mutex<BTreeMap<GameId, GameHead>>,
    /// Set when the account itself has changed, for example by gaining a managed player.
    pub account_changed: AtomicBool,
    pub overflowed: AtomicBool,
    pub bell: Notify,
}

impl Mailbox {
    pub fn put(&self, head: &GameHead) {
        let mut pending = lock(&self.pending);
        if pending.len() >= MOST_PENDING_GAMES && !pending.contains_key(&head.id) {
            self.overflowed.store(true, Ordering::Relaxed);
        } else if pending.get(&head.id).is_none_or(|known| known.seq < head.seq) {
            pending.insert(head.id, *head);
        }
        self.bell.notify_one();
    }

    pub fn take(&self) -> BTreeMap<GameId, GameHead> {
        std::mem::take(&mut lock(&self.pending))
    }
}

impl Hub {
    pub fn publish(&self, head: &GameHead) {
        if let Some(latest) = lock(&self.games).get(&head.id) {
            latest.send_if_modified(|seq| std::mem::replace(seq, head.seq.max(*seq)) < head.seq);
        }
        let accounts = lock(&self.accounts);
        let concerned = [head.player0, head.player1, head.challenged].into_iter().flatten();
        concerned.filter_map(|account| accounts.get(&account)).flatten().for_each(|mailbox| mailbox.put(head));
    }

    pub fn report_account_change(&self, account: AccountId) {
        for mailbox in lock(&self.accounts).get(&account).into_iter().flatten() {
            mailbox.account_changed.store(true, Ordering::Relaxed);
            mailbox.bell.notify_one();
        }
    }

    pub fn watch_game(&self, id: GameId) -> watch::Receiver<i32> {
        lock(&self.games).entry(id).or_insert_with(|| watch::Sender::new(0)).subscribe()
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
