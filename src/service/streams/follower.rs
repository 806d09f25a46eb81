//! Keeping up with one game, for a stream or a long poll.

use std::sync::Arc;

use tokio::sync::watch;
use tokio::time::Instant;

use super::Streams;
use super::reader::Reader;
use crate::base::GameId;
use crate::service::accounts::Caller;
use crate::service::common::Result;
use crate::service::engine::LiveGame;
use crate::service::events::Latest;

pub struct Follower {
    pub reader: Reader,
    id: GameId,
    /// Always `Some`, except in `drop`, which must release the receiver before it unwatches the game.
    latest: Option<watch::Receiver<Latest>>,
    /// The news that has been acted on.
    seen: Latest,
}

impl Drop for Follower {
    fn drop(&mut self) {
        self.latest = None;
        self.reader.streams.events.hub.unwatch_game(self.id);
    }
}

impl Follower {
    /// Subscribes before it reads the game, so that no event can be committed unnoticed between the two.
    pub async fn open(streams: &Arc<Streams>, viewer: Option<&Caller>, id: GameId) -> Result<(Self, Arc<LiveGame>)> {
        let reader = Reader::admit(streams, viewer)?;
        let latest = streams.events.hub.watch_game(id);
        let seen = *latest.borrow();
        let follower = Self { reader, id, latest: Some(latest), seen };
        Ok((follower, streams.engine.game(id).await?))
    }

    /// Waits until there is news, or until `until`. Returns false if the server is shutting down.
    pub async fn wait(&mut self, until: Instant) -> bool {
        let (Some(latest), seen) = (&mut self.latest, self.seen) else { return false };
        self.reader.wait(async { latest.wait_for(|&news| news != seen).await.map(drop) }, until).await
    }

    /// The game as the news has it, given that the caller has it as `known`. After a fail-over it may have fewer events,
    /// or other ones.
    pub async fn catch_up(&mut self, known: &Arc<LiveGame>) -> Result<Arc<LiveGame>> {
        let news = self.latest.as_ref().map_or(self.seen, |latest| *latest.borrow());
        let engine = &self.reader.streams.engine;
        let game = if news.doubts != self.seen.doubts {
            engine.game(self.id).await?
        } else if news.seq > known.lifecycle().seq as i32 {
            engine.game_from(self.id, news.seq).await?
        } else {
            known.clone()
        };
        self.seen = news;
        Ok(game)
    }
}
