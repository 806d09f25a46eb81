//! Following all the games of an account, or of its managed players.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use chrono::{DateTime, Utc};
use tokio::time::{Instant, sleep};

use super::Streams;
use super::listing::Listing;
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
    /// When the newest of the managed `players` was created.
    newest_player: DateTime<Utc>,
    mailbox: Arc<Mailbox>,
    /// Taken from the mailbox at `taken_at`, and not sent yet. They go before the listing's games, as they are news.
    batch: BTreeMap<GameId, GameHead>,
    taken_at: Time,
    listing: Option<Listing>,
    /// The players whose games are to be listed next.
    unlisted: HashSet<AccountId>,
    /// When the mailbox last forgot the games that had ended.
    tidied_at: Time,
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
                Ok(_) if !self.is_caught_up() => {
                    tokio::task::coop::consume_budget().await;
                    true
                }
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

    fn is_caught_up(&self) -> bool {
        self.batch.is_empty() && self.listing.is_none() && self.unlisted.is_empty()
    }

    async fn step(&mut self) -> Result<Vec<Update>> {
        let streams = self.reader.streams.clone();
        self.caller = streams.accounts.readmit(&self.caller).await?;
        if self.batch.is_empty() {
            self.empty_mailbox().await?;
        }
        let mut updates = Vec::new();
        if let Some((&id, &head)) = self.batch.first_key_value() {
            updates = self.updates(head, false).await?;
            self.batch.remove(&id);
        } else if let Some(listing) = &mut self.listing {
            if let Some(head) = listing.peek(&streams.store).await? {
                let again = listing.is_for_some_of(self.players.len());
                updates = self.updates(head, again).await?;
                self.listing.iter_mut().for_each(Listing::advance);
            }
            self.listing.take_if(|listing| listing.is_done());
        }
        if let Some(last) = updates.last_mut().filter(|_| self.is_caught_up()) {
            self.resume_from = self.taken_at.plus_millis(-LAG_MS).max(self.opened_at);
            last.resume_from = self.resume_from;
        }
        Ok(updates)
    }

    async fn empty_mailbox(&mut self) -> Result<()> {
        (self.taken_at, self.batch) = (self.reader.streams.clock.now(), self.mailbox.take());
        let alerts = self.mailbox.take_alerts();
        if alerts.incomplete {
            self.unlisted.clone_from(&self.players);
        }
        if self.managed && alerts.account_changed {
            self.follow_new_players().await.inspect_err(|_| self.mailbox.report_account_change())?;
        }
        if self.listing.is_none() && !self.unlisted.is_empty() {
            self.listing = Some(Listing::new(self.unlisted.drain().collect(), self.resume_from));
        }
        if self.taken_at.millis_since(self.tidied_at).abs() > LAG_MS {
            // An ended game is forgotten once no late notice can bring it up again.
            self.mailbox.forget_ended_before(self.taken_at.plus_millis(-12 * LAG_MS));
            self.tidied_at = self.taken_at;
        }
        Ok(())
    }

    /// A game that was sent already is sent `again` if it is listed for a new player, who was not among its viewers.
    async fn updates(&self, head: GameHead, again: bool) -> Result<Vec<Update>> {
        let (streams, sent) = (&self.reader.streams, self.mailbox.last_sent(head.id));
        let game = match sent {
            Some(seq) if seq >= head.seq && !again => return Ok(Vec::new()),
            Some(_) => streams.engine.game_from(head.id, head.seq).await,
            // The first time, check the cached game against its row: an operator may have removed a hint from it.
            None => streams.engine.game(head.id).await,
        };
        let game = match game {
            // A fail-over has lost it.
            Err(refusal) if refusal.code == Code::NotFound => return Ok(Vec::new()),
            game => game?,
        };
        let lifecycle = game.lifecycle();
        let is_news = !lifecycle.is_over() || lifecycle.at >= self.since || sent.is_some();
        let concerned: Vec<_> =
            lifecycle.accounts().filter(|player| is_news && self.players.contains(player)).collect();
        let viewers =
            streams.accounts.get_all(concerned).await?.into_values().map(|account| self.caller.acting_for(account));
        self.mailbox.note_sent(head.id, lifecycle.seq as i32, lifecycle.is_over().then_some(lifecycle.at));
        Ok(viewers.map(|viewer| Update { game: game.clone(), viewer, resume_from: self.resume_from }).collect())
    }

    async fn follow_new_players(&mut self) -> Result<()> {
        let (streams, own) = (self.reader.streams.clone(), self.caller.id());
        let found = match self.managed {
            true => streams.store.managed_players_since(own, self.newest_player).await?,
            false => vec![(own, self.newest_player)],
        };
        self.newest_player = found.iter().map(|&(_, created)| created).fold(self.newest_player, Ord::max);
        let new: Vec<AccountId> =
            found.iter().map(|&(player, _)| player).filter(|&player| self.players.insert(player)).collect();
        if new.is_empty() {
            return Ok(());
        }
        for &player in new.iter().filter(|&&player| player != own) {
            streams.events.hub.watch_account(player, &self.mailbox);
        }
        self.unlisted.extend(&new);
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
        let mut stream = AccountStream {
            reader,
            caller,
            managed,
            players: HashSet::new(),
            newest_player: DateTime::UNIX_EPOCH,
            mailbox,
            batch: BTreeMap::new(),
            taken_at: opened_at,
            listing: None,
            unlisted: HashSet::new(),
            tidied_at: opened_at,
            opened_at,
            since: resume_from,
            resume_from,
        };
        stream.follow_new_players().await?;
        Ok(stream)
    }
}
