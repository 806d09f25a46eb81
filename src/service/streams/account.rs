//! Following all the games of an account, or of its managed players.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::Ordering;

use tokio::time::{Instant, sleep};

use super::Streams;
use super::messages::StreamRefusal;
use super::reader::{AFTER_FAILURE, KEEP_ALIVE, Reader};
use crate::base::{AccountId, Code, GameId};
use crate::referee::Time;
use crate::service::accounts::{Caller, Scope};
use crate::service::common::{Result, while_available};
use crate::service::engine::LiveGame;
use crate::service::events::{LAG_MS, Mailbox};
use crate::store::game_lists::GameHead;

/// A game as one of the stream's players sees it.
pub struct Update {
    pub game: Arc<LiveGame>,
    pub viewer: Caller,
    /// Where a client can resume after a disconnect: every game that ended before this time has been sent.
    pub resume_from: Time,
}

/// The games of an account, or of all its managed players.
pub struct AccountStream {
    reader: Reader,
    caller: Caller,
    managed: bool,
    players: HashSet<AccountId>,
    mailbox: Arc<Mailbox>,
    /// Taken from the mailbox at `taken_at`, and not sent yet.
    batch: BTreeMap<GameId, GameHead>,
    taken_at: Time,
    /// For each game, the last `seq` that was sent, and the time at which the game ended, if it has.
    sent: HashMap<GameId, (i32, Option<Time>)>,
    opened_at: Time,
    /// The client did not ask for games that ended before this time. They are skipped even if a late notice names them.
    since: Time,
    resume_from: Time,
}

impl Drop for AccountStream {
    fn drop(&mut self) {
        for &account in self.players.iter().chain([&self.caller.id()]) {
            self.reader.streams.events.hub.unwatch_account(account, &self.mailbox);
        }
    }
}

impl AccountStream {
    /// The next changed game, with one update for each of the stream's players in it. An empty list means that it is
    /// time for a keep-alive, and `None` that the stream has ended.
    pub async fn next(&mut self) -> Option<Vec<Update>> {
        let (streams, keep_alive) = (self.reader.streams.clone(), Instant::now() + KEEP_ALIVE);
        loop {
            match while_available(&streams.store, self.step()).await.flatten() {
                Ok(updates) if !updates.is_empty() => return Some(updates),
                Ok(_) if !self.batch.is_empty() => continue,
                Ok(_) => self.reader.wait(self.mailbox.bell.notified(), keep_alive).await,
                Err(refusal) if refusal.code == Code::Unavailable => {
                    self.reader.wait(sleep(AFTER_FAILURE), keep_alive).await
                }
                Err(_) => false,
            }
            .then_some(())?;
            if Instant::now() >= keep_alive {
                return Some(Vec::new());
            }
        }
    }

    async fn step(&mut self) -> Result<Vec<Update>> {
        let streams = self.reader.streams.clone();
        self.caller = streams.accounts.readmit(&self.caller).await?;
        if self.mailbox.overflowed.load(Ordering::Relaxed) {
            return Err(StreamRefusal::TooFarBehind.into());
        }
        if self.managed && self.mailbox.account_changed.swap(false, Ordering::Relaxed) {
            self.follow_new_players(self.resume_from)
                .await
                .inspect_err(|_| self.mailbox.account_changed.store(true, Ordering::Relaxed))?;
        }
        if self.batch.is_empty() {
            // An ended game is forgotten once no late notice can bring it up again.
            let forget_before = self.taken_at.plus_millis(-12 * LAG_MS);
            self.sent.retain(|_, (_, ended)| ended.is_none_or(|ended| ended > forget_before));
            (self.taken_at, self.batch) = (streams.clock.now(), self.mailbox.take());
        }
        let Some((&id, &head)) = self.batch.first_key_value() else { return Ok(Vec::new()) };
        let mut updates = Vec::new();
        if self.sent.get(&id).is_none_or(|&(seq, _)| seq < head.seq) {
            // The first time, check the cached game against its row: an operator may have removed a hint from it.
            let game = match self.sent.contains_key(&id) {
                true => streams.engine.game_from(id, head.seq).await?,
                false => streams.engine.game(id).await?,
            };
            let lifecycle = game.lifecycle();
            let is_news = !lifecycle.is_over() || lifecycle.at >= self.since || self.sent.contains_key(&id);
            let concerned = lifecycle.accounts().filter(|_| is_news);
            let accounts = streams
                .accounts
                .get_all(concerned.filter(|player| self.players.contains(player)).collect::<Vec<_>>())
                .await?;
            let viewers = accounts.into_values().map(|account| self.caller.acting_for(account));
            updates.extend(viewers.map(|viewer| Update { game: game.clone(), viewer, resume_from: self.resume_from }));
            self.sent.insert(id, (lifecycle.seq as i32, lifecycle.is_over().then_some(lifecycle.at)));
        }
        self.batch.remove(&id);
        if let Some(last) = updates.last_mut().filter(|_| self.batch.is_empty()) {
            self.resume_from = self.taken_at.plus_millis(-LAG_MS).max(self.opened_at);
            last.resume_from = self.resume_from;
        }
        Ok(updates)
    }

    async fn follow_new_players(&mut self, since: Time) -> Result<()> {
        let (streams, own) = (self.reader.streams.clone(), self.caller.id());
        let mut new = match self.managed {
            true => streams
                .store
                .managed_players(own, AccountId::default(), i64::MAX)
                .await?
                .iter()
                .map(|player| player.id)
                .collect(),
            false => vec![own],
        };
        new.retain(|player| !self.players.contains(player));
        if new.is_empty() {
            return Ok(());
        }
        new.iter()
            .filter(|&&player| player != own)
            .for_each(|&player| streams.events.hub.watch_account(player, &self.mailbox));
        self.players.extend(&new);
        // If this query fails, the next reconciliation publishes the games instead.
        let games =
            streams.store.current_games(&new, since.into()).await.inspect_err(|_| streams.events.suspect_loss())?;
        for head in games {
            self.sent.entry(head.id).and_modify(|(seq, _)| *seq = 0);
            self.mailbox.put(&head);
        }
        streams.matchmaking.keep_seeks_alive(&new).await
    }
}

impl Streams {
    pub async fn follow_account(
        self: &Arc<Self>,
        caller: Caller,
        managed: bool,
        since: Option<Time>,
    ) -> Result<AccountStream> {
        if managed {
            caller.require(Scope::Manage)?;
        }
        let (reader, opened_at) = (Reader::admit(self, Some(&caller))?, self.clock.now());
        let (mailbox, resume_from) = (Arc::default(), since.unwrap_or(opened_at).min(opened_at));
        self.events.hub.watch_account(caller.id(), &mailbox);
        let (players, batch, sent) = Default::default();
        let mut stream = AccountStream {
            reader,
            caller,
            managed,
            players,
            mailbox,
            batch,
            taken_at: opened_at,
            sent,
            opened_at,
            since: resume_from,
            resume_from,
        };
        stream.follow_new_players(resume_from).await?;
        Ok(stream)
    }
}
