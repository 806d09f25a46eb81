//! Following one game, as a stream of its events or with a long poll.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::Streams;
use super::follower::Follower;
use super::messages::StreamRefusal;
use super::reader::{AFTER_FAILURE, KEEP_ALIVE};
use crate::base::{Code, GameId};
use crate::games::Seat;
use crate::referee::seal::hash_in;
use crate::service::accounts::Caller;
use crate::service::common::{Result, while_available};
use crate::service::engine::{LiveGame, events_of};

/// Where a stream of a game's events begins.
#[derive(Clone, Copy)]
pub enum StreamStart {
    /// After this `seq`, which may be beyond the end of the log.
    After(u32),
    /// After the event that the client received last. If the log is shorter, a fail-over has lost that event, and the
    /// stream starts again from the first.
    Resume(u32),
}

/// A game's events, from some point on.
pub struct GameStream {
    follower: Follower,
    game: Arc<LiveGame>,
    /// The `seq` of the last event that was sent or skipped.
    sent: u32,
    /// Its hash, once the stream has been at the head of the log.
    sent_hash: Option<String>,
    /// The client asked for the events after this `seq`.
    after: u32,
}

impl GameStream {
    /// The next events with their `seq`. An empty list means that it is time for a keep-alive, and `None` that the
    /// stream has ended: with the game, or because the events that it has sent are no longer in the log.
    pub async fn next(&mut self) -> Option<Vec<(u32, String)>> {
        let (streams, keep_alive) = (self.follower.reader.streams.clone(), Instant::now() + KEEP_ALIVE);
        loop {
            let lifecycle = self.game.lifecycle();
            if self.sent == lifecycle.seq && (lifecycle.is_over() || !self.follower.wait(keep_alive).await) {
                return None;
            }
            match while_available(&streams.store, self.unsent()).await.flatten() {
                Ok(events) if events.is_empty() && Instant::now() < keep_alive => {}
                Ok(events) => return Some(events),
                Err(refusal) if refusal.code == Code::Unavailable => {
                    return self.follower.reader.wait(sleep(AFTER_FAILURE), keep_alive).await.then(Vec::new);
                }
                Err(_) => return None,
            }
        }
    }

    async fn unsent(&mut self) -> Result<Vec<(u32, String)>> {
        self.game = self.follower.catch_up(&self.game).await?;
        let lifecycle = self.game.lifecycle();
        let count = lifecycle.seq.checked_sub(self.sent).ok_or(StreamRefusal::HistoryLost)? as usize;
        let (hash, events) = match self.game.recent.last(count) {
            Some((hash, events)) => (hash.to_owned(), events.to_vec()),
            None => {
                let mut earlier =
                    events_of(&self.follower.reader.streams.store, &self.game, self.sent as i32 - 1).await?;
                let events = earlier.split_off(earlier.len().saturating_sub(count));
                (earlier.last().map_or("", |event| hash_in(event)).to_owned(), events)
            }
        };
        if self.sent_hash.as_ref().is_some_and(|sent| *sent != hash) {
            return Err(StreamRefusal::HistoryLost.into());
        }
        let events = (self.sent + 1..).zip(events).filter(|&(seq, _)| seq > self.after).collect();
        (self.sent, self.sent_hash) = (lifecycle.seq, Some(lifecycle.hash.clone()));
        Ok(events)
    }
}

impl Streams {
    /// Returns nothing if the game has ended and the reader has had its last event.
    pub async fn follow_game(
        self: &Arc<Self>,
        viewer: Option<&Caller>,
        id: GameId,
        start: StreamStart,
    ) -> Result<Option<GameStream>> {
        let (follower, game) = Follower::open(self, viewer, id).await?;
        let lifecycle = game.lifecycle();
        let after = match start {
            StreamStart::Resume(last) if last > lifecycle.seq && !lifecycle.is_over() => 0,
            StreamStart::After(seq) | StreamStart::Resume(seq) => seq,
        };
        let (sent, is_at_head) = (after.min(lifecycle.seq), after >= lifecycle.seq);
        let (has_ended, sent_hash) = (is_at_head && lifecycle.is_over(), is_at_head.then(|| lifecycle.hash.clone()));
        Ok((!has_ended).then(|| GameStream { follower, game, sent, sent_hash, after }))
    }

    /// A long poll: returns the game once it has an event beyond `after`, has ended, or `patience` has run out. It also
    /// returns if a fail-over has taken events from the game.
    pub async fn await_game(
        self: &Arc<Self>,
        viewer: Option<&Caller>,
        id: GameId,
        after: u32,
        patience: Duration,
    ) -> Result<Arc<LiveGame>> {
        self.await_until(viewer, id, patience, |game| game.lifecycle().seq > after).await
    }

    /// Like `await_game`, until the game waits for this seat.
    pub async fn await_turn(
        self: &Arc<Self>,
        caller: &Caller,
        game: &Arc<LiveGame>,
        seat: Seat,
        patience: Duration,
    ) -> Result<Arc<LiveGame>> {
        let is_due = |game: &LiveGame| game.table.awaiting().iter().any(|awaited| awaited.seat == seat);
        if is_due(game) {
            return Ok(game.clone());
        }
        self.await_until(Some(caller), game.lifecycle().id, patience, is_due).await
    }

    async fn await_until(
        self: &Arc<Self>,
        viewer: Option<&Caller>,
        id: GameId,
        patience: Duration,
        has_news: impl Fn(&LiveGame) -> bool,
    ) -> Result<Arc<LiveGame>> {
        let until = Instant::now() + patience;
        let (mut follower, mut game) = Follower::open(self, viewer, id).await?;
        while !has_news(&game) && !game.lifecycle().is_over() && Instant::now() < until && follower.wait(until).await {
            let later = follower.catch_up(&game).await?;
            let (before, now) = (game.lifecycle(), later.lifecycle());
            if now.seq <= before.seq && now.hash != before.hash {
                return Ok(later);
            }
            game = later;
        }
        Ok(game)
    }
}
