//! Following a game, or all the games of an account. Each reader pulls at its own pace from the log.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use tokio::sync::watch;
use tokio::time::{Instant, sleep, sleep_until};
use uuid::Uuid;

use super::hub::{Mailbox, lock};
use super::{Answer, Caller, LiveGame, Scope, Service, limits, now, relay};
use crate::base::Code;
use crate::referee::Time;
use crate::store::game_lists::GameHead;

const KEEP_ALIVE: Duration = Duration::from_secs(10);
const AFTER_FAILURE: Duration = Duration::from_secs(1);
const MOST_READERS: i64 = 50_000;

/// One of an account's, and of the instance's, open streams.
struct Reader {
    service: Arc<Service>,
    account: Option<Uuid>,
}

impl Reader {
    fn admit(service: &Arc<Service>, viewer: Option<&Caller>) -> Answer<Self> {
        if service.metrics.streams.get() >= MOST_READERS {
            return Err(Code::Unavailable
                .because("This server has too many open streams. Try again shortly.")
                .retry_after(5));
        }
        let account = viewer.map(Caller::id).filter(|_| service.settings.limited);
        if let Some(account) = account {
            let mut readers = lock(&service.hub.readers);
            let open = readers.entry(account).or_default();
            limits::STREAMS.check(*open)?;
            *open += 1;
        }
        service.metrics.streams.inc();
        Ok(Self { service: service.clone(), account })
    }

    /// False if the server is stopping.
    async fn wait(&self, news: impl Future, until: Instant) -> bool {
        tokio::select! {
            biased;
            () = self.service.stopped() => false,
            _ = news => true,
            () = sleep_until(until) => true,
        }
    }
}

impl Drop for Reader {
    fn drop(&mut self) {
        self.service.metrics.streams.dec();
        let mut readers = lock(&self.service.hub.readers);
        if let Some((account, open)) = self.account.and_then(|account| Some((account, readers.get_mut(&account)?))) {
            *open -= 1;
            if *open == 0 {
                readers.remove(&account);
            }
        }
    }
}

/// A game's events, from some point on.
pub struct GameStream {
    reader: Reader,
    id: Uuid,
    /// Absent only while it is being dropped.
    latest: Option<watch::Receiver<i32>>,
    /// The last event that is known to exist, and the last that was dealt with.
    known: i32,
    sent: i32,
    /// The reader wants what follows this event, which the game may never reach.
    after: i32,
    ended: bool,
}

impl Drop for GameStream {
    fn drop(&mut self) {
        self.latest = None;
        self.reader.service.hub.unwatch_game(self.id);
    }
}

impl GameStream {
    /// It listens before it reads, so that nothing falls between.
    async fn open(
        service: &Arc<Service>,
        viewer: Option<&Caller>,
        id: Uuid,
        after: u32,
    ) -> Answer<(Self, Arc<LiveGame>)> {
        let reader = Reader::admit(service, viewer)?;
        let (after, latest) = (i32::try_from(after).unwrap_or(i32::MAX), Some(service.hub.watch_game(id)));
        let mut stream = Self { reader, id, latest, known: 0, sent: 0, after, ended: false };
        let game = service.game(id).await?;
        stream.known = game.lifecycle().seq as i32;
        stream.sent = after.min(stream.known);
        stream.ended = game.lifecycle().is_over() && after >= stream.known;
        Ok((stream, game))
    }

    /// Waits for the game to move past what is known. False if the server is stopping.
    async fn wait(&mut self, until: Instant) -> bool {
        let (Some(latest), known) = (&mut self.latest, self.known) else { return false };
        let running = self.reader.wait(async { latest.wait_for(|&seq| seq > known).await.map(drop) }, until).await;
        self.known = known.max(*latest.borrow());
        running
    }

    /// The next events with their `seq`, or none when it is time for a keep-alive.
    pub async fn next(&mut self) -> Option<Vec<(i32, String)>> {
        if self.ended || (self.known <= self.sent && !self.wait(Instant::now() + KEEP_ALIVE).await) {
            return None;
        }
        let service = self.reader.service.clone();
        match service.while_available(self.unsent()).await.flatten() {
            Ok(events) => Some(events),
            Err(_) => self.reader.wait(sleep(AFTER_FAILURE), Instant::now() + KEEP_ALIVE).await.then(Vec::new),
        }
    }

    async fn unsent(&mut self) -> Answer<Vec<(i32, String)>> {
        if self.known <= self.sent {
            return Ok(Vec::new());
        }
        let game = self.reader.service.game_from(self.id, self.known).await?;
        let last = game.lifecycle().seq as i32;
        let events = match game.recent.len().checked_sub((last - self.sent).max(0) as usize) {
            Some(already_sent) => game.recent[already_sent..].to_vec(),
            None => self.reader.service.store.events(self.id, self.sent, last).await?,
        };
        let events = (self.sent + 1..).zip(events).filter(|&(seq, _)| seq > self.after).collect();
        (self.known, self.sent, self.ended) = (last, last, game.lifecycle().is_over());
        Ok(events)
    }
}

/// A game as one of the stream's players sees it.
pub struct Update {
    pub game: Arc<LiveGame>,
    pub viewer: Caller,
    /// Every game that ended before this has been sent.
    pub resume_from: Time,
}

/// The games of an account, or of all its managed players.
pub struct AccountStream {
    reader: Reader,
    caller: Caller,
    managed: bool,
    players: HashSet<Uuid>,
    mailbox: Arc<Mailbox>,
    /// Taken from the mailbox at `taken_at`, and not sent yet.
    batch: BTreeMap<Uuid, GameHead>,
    taken_at: Time,
    /// The `seq` last sent of each game, and when it ended.
    sent: HashMap<Uuid, (i32, Option<Time>)>,
    opened_at: Time,
    /// Games that ended before this are not asked for, though a late notice may name them.
    since: Time,
    resume_from: Time,
}

impl Drop for AccountStream {
    fn drop(&mut self) {
        for &account in self.players.iter().chain([&self.caller.id()]) {
            self.reader.service.hub.unwatch_account(account, &self.mailbox);
        }
    }
}

impl AccountStream {
    /// The next game, once for each of the stream's players in it, or nothing when it is time for a keep-alive.
    pub async fn next(&mut self) -> Option<Vec<Update>> {
        let (service, keep_alive) = (self.reader.service.clone(), Instant::now() + KEEP_ALIVE);
        loop {
            match service.while_available(self.step()).await.flatten() {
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

    async fn step(&mut self) -> Answer<Vec<Update>> {
        let service = self.reader.service.clone();
        self.caller = service.readmit(&self.caller).await?;
        if self.mailbox.overflowed.load(Ordering::Relaxed) {
            return Err(Code::TooLarge.because("The reader is too far behind."));
        }
        if self.managed && self.mailbox.poked.swap(false, Ordering::Relaxed) {
            self.follow_new_players(self.resume_from)
                .await
                .inspect_err(|_| self.mailbox.poked.store(true, Ordering::Relaxed))?;
        }
        if self.batch.is_empty() {
            // An ended game is forgotten once no late notice can bring it up again.
            let forget_before = self.taken_at.plus_millis(-12 * relay::LAG_MS);
            self.sent.retain(|_, (_, ended)| ended.is_none_or(|ended| ended > forget_before));
            (self.taken_at, self.batch) = (now(), self.mailbox.take());
        }
        let Some((&id, &head)) = self.batch.first_key_value() else { return Ok(Vec::new()) };
        let mut updates = Vec::new();
        if self.sent.get(&id).is_none_or(|&(seq, _)| seq < head.seq) {
            // A game that has not just moved may be remembered with a hint that was removed since.
            let game = match self.sent.contains_key(&id) {
                true => service.game_from(id, head.seq).await?,
                false => service.game(id).await?,
            };
            let lifecycle = game.lifecycle();
            let is_news = !lifecycle.is_over() || lifecycle.at >= self.since || self.sent.contains_key(&id);
            let concerned = lifecycle.accounts().filter(|_| is_news);
            let accounts =
                service.accounts(concerned.filter(|player| self.players.contains(player)).collect::<Vec<_>>()).await?;
            let viewers = accounts.into_values().map(|account| Caller { account, grant: self.caller.grant.clone() });
            updates.extend(viewers.map(|viewer| Update { game: game.clone(), viewer, resume_from: self.resume_from }));
            self.sent.insert(id, (lifecycle.seq as i32, lifecycle.is_over().then_some(lifecycle.at)));
        }
        self.batch.remove(&id);
        if let Some(last) = updates.last_mut().filter(|_| self.batch.is_empty()) {
            self.resume_from = self.taken_at.plus_millis(-relay::LAG_MS).max(self.opened_at);
            last.resume_from = self.resume_from;
        }
        Ok(updates)
    }

    async fn follow_new_players(&mut self, since: Time) -> Answer<()> {
        let (service, own) = (self.reader.service.clone(), self.caller.id());
        let mut new = match self.managed {
            true => service
                .store
                .managed_players(own, Uuid::nil(), i64::MAX)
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
            .for_each(|&player| service.hub.watch_account(player, &self.mailbox));
        self.players.extend(&new);
        // Should this fail, reconciling brings the games in.
        let games =
            service.store.current_games(&new, since.into()).await.inspect_err(|_| service.relay.suspect_loss())?;
        for head in games {
            self.sent.entry(head.id).and_modify(|(seq, _)| *seq = 0);
            self.mailbox.put(&head);
        }
        service.keep_seeks_alive(&new).await
    }
}

impl Service {
    /// Nothing, if the game has ended and the reader has had its last event.
    pub async fn follow_game(
        self: &Arc<Self>,
        viewer: Option<&Caller>,
        id: Uuid,
        after: u32,
    ) -> Answer<Option<GameStream>> {
        let (stream, _) = GameStream::open(self, viewer, id, after).await?;
        Ok(Some(stream).filter(|stream| !stream.ended))
    }

    /// The game once it is past `after`, has ended, or `patience` has run out.
    pub async fn await_game(
        self: &Arc<Self>,
        viewer: Option<&Caller>,
        id: Uuid,
        after: u32,
        patience: Duration,
    ) -> Answer<Arc<LiveGame>> {
        let until = Instant::now() + patience;
        let (mut stream, mut game) = GameStream::open(self, viewer, id, after).await?;
        while game.lifecycle().seq <= after
            && !game.lifecycle().is_over()
            && Instant::now() < until
            && stream.wait(until).await
        {
            game = self.game_from(id, stream.known).await?;
            stream.known = game.lifecycle().seq as i32;
        }
        Ok(game)
    }

    pub async fn follow_account(
        self: &Arc<Self>,
        caller: Caller,
        managed: bool,
        since: Option<Time>,
    ) -> Answer<AccountStream> {
        if managed {
            caller.require(Scope::Manage)?;
        }
        let (reader, opened_at) = (Reader::admit(self, Some(&caller))?, now());
        let (mailbox, resume_from) = (Arc::default(), since.unwrap_or(opened_at).min(opened_at));
        self.hub.watch_account(caller.id(), &mailbox);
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
