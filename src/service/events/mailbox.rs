//! What an account's stream has sent, and what it has still to send.

use std::collections::{BTreeMap, HashMap};
use std::sync::Mutex;

use tokio::sync::Notify;

use crate::base::GameId;
use crate::referee::Time;
use crate::service::common::lock;
use crate::store::game_lists::GameHead;

/// A reader that is this many games behind gets the rest from the database.
const MOST_PENDING_GAMES: usize = 2000;

#[derive(Default)]
pub struct Mailbox {
    state: Mutex<Contents>,
    pub bell: Notify,
}

#[derive(Default)]
struct Contents {
    pending: BTreeMap<GameId, GameHead>,
    /// For each game, the last `seq` that was sent, and the time at which the game ended, if it has.
    sent: HashMap<GameId, (i32, Option<Time>)>,
    alerts: Alerts,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Alerts {
    /// The account itself has changed, for example by gaining a managed player.
    pub account_changed: bool,
    /// The mailbox may lack some changes, so the games must be listed again.
    pub incomplete: bool,
}

impl Mailbox {
    pub fn put(&self, head: &GameHead) {
        let mut state = lock(&self.state);
        if state.sent.get(&head.id).is_some_and(|&(seq, _)| seq >= head.seq) {
            return;
        }
        if state.pending.len() >= MOST_PENDING_GAMES && !state.pending.contains_key(&head.id) {
            state.alerts.incomplete = true;
        } else if state.pending.get(&head.id).is_none_or(|known| known.seq < head.seq) {
            state.pending.insert(head.id, *head);
        }
        self.bell.notify_one();
    }

    pub fn take(&self) -> BTreeMap<GameId, GameHead> {
        std::mem::take(&mut lock(&self.state).pending)
    }

    pub fn report_account_change(&self) {
        lock(&self.state).alerts.account_changed = true;
        self.bell.notify_one();
    }

    /// What was sent may have been lost in a fail-over, so every game is sent again.
    pub fn doubt(&self) {
        let mut state = lock(&self.state);
        state.sent.clear();
        state.alerts = Alerts { account_changed: true, incomplete: true };
        self.bell.notify_one();
    }

    pub fn take_alerts(&self) -> Alerts {
        std::mem::take(&mut lock(&self.state).alerts)
    }

    pub fn last_sent(&self, game: GameId) -> Option<i32> {
        lock(&self.state).sent.get(&game).map(|&(seq, _)| seq)
    }

    pub fn note_sent(&self, game: GameId, seq: i32, ended: Option<Time>) {
        lock(&self.state).sent.insert(game, (seq, ended));
    }

    pub fn forget_ended_before(&self, time: Time) {
        lock(&self.state).sent.retain(|_, (_, ended)| ended.is_none_or(|ended| ended > time));
    }
}
