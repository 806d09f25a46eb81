//! Following one game, as a stream of its events or with a long poll.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::watch;
use tokio::time::{Instant, sleep};

use super::Streams;
use super::reader::{AFTER_FAILURE, KEEP_ALIVE, Reader};
use crate::base::GameId;
use crate::service::accounts::Caller;
use crate::service::common::{Result, while_available};
use crate::service::engine::LiveGame;

/// A game's events, from some point on.
pub struct GameStream {
    reader: Reader,
    id: GameId,
    /// Always `Some`, except in `drop`, which must release the receiver before it unwatches the game.
    latest: Option<watch::Receiver<i32>>,
    /// `known` is the `seq` of the last event that is known to exist, and `sent` of the last that was sent or skipped.
    known: i32,
    sent: i32,
    /// The client asked for the events after this `seq`, which may be beyond the end of the log.
    after: i32,
    ended: bool,
}

impl Drop for GameStream {
    fn drop(&mut self) {
        self.latest = None;
        self.reader.streams.events.hub.unwatch_game(self.id);
    }
}

impl GameStream {
    /// Subscribes before it reads the game, so that no event can be committed unnoticed between the two.
    async fn open(
        streams: &Arc<Streams>,
        viewer: Option<&Caller>,
        id: GameId,
        after: u32,
    ) -> Result<(Self, Arc<LiveGame>)> {
        let reader = Reader::admit(streams, viewer)?;
        let (after, latest) = (i32::try_from(after).unwrap_or(i32::MAX), Some(streams.events.hub.watch_game(id)));
        let mut stream = Self { reader, id, latest, known: 0, sent: 0, after, ended: false };
        let game = streams.engine.game(id).await?;
        stream.known = game.lifecycle().seq as i32;
        stream.sent = after.min(stream.known);
        stream.ended = game.lifecycle().is_over() && after >= stream.known;
        Ok((stream, game))
    }

    /// Waits until the game has an event after `known`, or until `until`. Returns false if the server is shutting down.
    async fn wait(&mut self, until: Instant) -> bool {
        let (Some(latest), known) = (&mut self.latest, self.known) else { return false };
        let running = self.reader.wait(async { latest.wait_for(|&seq| seq > known).await.map(drop) }, until).await;
        self.known = known.max(*latest.borrow());
        running
    }

    /// The next events with their `seq`. An empty list means that it is time for a keep-alive, and `None` that the
    /// stream has ended.
    pub async fn next(&mut self) -> Option<Vec<(i32, String)>> {
        if self.ended || (self.known <= self.sent && !self.wait(Instant::now() + KEEP_ALIVE).await) {
            return None;
        }
        let streams = self.reader.streams.clone();
        match while_available(&streams.store, self.unsent()).await.flatten() {
            Ok(events) => Some(events),
            Err(_) => self.reader.wait(sleep(AFTER_FAILURE), Instant::now() + KEEP_ALIVE).await.then(Vec::new),
        }
    }

    async fn unsent(&mut self) -> Result<Vec<(i32, String)>> {
        if self.known <= self.sent {
            return Ok(Vec::new());
        }
        let game = self.reader.streams.engine.game_from(self.id, self.known).await?;
        let last = game.lifecycle().seq as i32;
        let events = match game.recent.len().checked_sub((last - self.sent).max(0) as usize) {
            Some(already_sent) => game.recent[already_sent..].to_vec(),
            None => self.reader.streams.store.events(self.id, self.sent, last).await?,
        };
        let events = (self.sent + 1..).zip(events).filter(|&(seq, _)| seq > self.after).collect();
        (self.known, self.sent, self.ended) = (last, last, game.lifecycle().is_over());
        Ok(events)
    }
}

impl Streams {
    /// Returns nothing if the game has ended and the reader has had its last event.
    pub async fn follow_game(
        self: &Arc<Self>,
        viewer: Option<&Caller>,
        id: GameId,
        after: u32,
    ) -> Result<Option<GameStream>> {
        let (stream, _) = GameStream::open(self, viewer, id, after).await?;
        Ok(Some(stream).filter(|stream| !stream.ended))
    }

    /// A long poll: returns the game once it has an event beyond `after`, has ended, or `patience` has run out.
    pub async fn await_game(
        self: &Arc<Self>,
        viewer: Option<&Caller>,
        id: GameId,
        after: u32,
        patience: Duration,
    ) -> Result<Arc<LiveGame>> {
        let until = Instant::now() + patience;
        let (mut stream, mut game) = GameStream::open(self, viewer, id, after).await?;
        while game.lifecycle().seq <= after
            && !game.lifecycle().is_over()
            && Instant::now() < until
            && stream.wait(until).await
        {
            game = self.engine.game_from(id, stream.known).await?;
            stream.known = game.lifecycle().seq as i32;
        }
        Ok(game)
    }
}
