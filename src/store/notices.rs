//! `NOTIFY` messages that tell other instances that a game has changed. They are only hints to read the game's log, so
//! a lost one delays an event but does not lose it.

use diesel::sql_types::{Array, Text};
use diesel_async::{RunQueryDsl, SimpleAsyncConnection};
use futures_util::{Stream, StreamExt};
use uuid::Uuid;

use super::game_lists::GameHead;
use super::{Connection, Store, StoreResult};
use crate::postgres::connect::Route;

/// A payload holds less than 8000 bytes, and a game takes at most 143.
const GAMES_PER_NOTICE: usize = 50;

pub struct Listener(Connection);

impl Store {
    /// A pooler gives no session of our own to listen in.
    pub fn carries_notices(&self) -> bool {
        self.target().route() == Route::Direct
    }

    pub async fn notify(&self, sender: Uuid, games: &[GameHead]) -> StoreResult<()> {
        let payload = |games: &[GameHead]| {
            std::iter::once(sender.simple().to_string()).chain(games.iter().map(encode)).collect::<Vec<_>>().join(" ")
        };
        let payloads: Vec<String> = games.chunks(GAMES_PER_NOTICE).map(payload).collect();
        let notify = diesel::sql_query(
            "SELECT pg_notify('paper_referee_games', payload), set_config('synchronous_commit', 'off', true)
             FROM unnest($1) AS payload",
        );
        Ok(notify.bind::<Array<Text>, _>(payloads).execute(&mut self.connection().await?).await.map(drop)?)
    }

    pub async fn listen(&self) -> StoreResult<Listener> {
        let mut connection = self.target().connect().await?;
        connection.batch_execute("LISTEN paper_referee_games").await?;
        Ok(Listener(connection))
    }
}

impl Listener {
    /// The games that other instances report as changed, until the connection ends. `own` is the id of this instance.
    pub fn notices(&mut self, own: Uuid) -> impl Stream<Item = Vec<GameHead>> {
        let live = self.0.notifications().take_while(|notice| std::future::ready(notice.is_ok()));
        live.map(move |notice| {
            let payload = notice.map(|notice| notice.payload).unwrap_or_default();
            let mut parts = payload.split(' ');
            let foreign = parts.next().is_some_and(|sender| sender.parse() != Ok(own));
            parts.filter(|_| foreign).filter_map(decode).collect()
        })
    }
}

fn encode(game: &GameHead) -> String {
    let [player0, player1, challenged] = [game.player0, game.player1, game.challenged]
        .map(|id| id.map(|id| id.0.simple().to_string()).unwrap_or_default());
    format!("{},{},{player0},{player1},{challenged}", game.id.0.simple(), game.seq)
}

fn decode(text: &str) -> Option<GameHead> {
    let mut parts = text.split(',');
    let (id, seq) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
    let mut account = || parts.next().and_then(|id| id.parse().ok());
    Some(GameHead { id, seq, player0: account(), player1: account(), challenged: account() })
}
