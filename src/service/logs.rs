//! Logs, receipts and audits.

use std::sync::Arc;

use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use serde_json::value::RawValue;
use uuid::Uuid;

use super::index::unreadable;
use super::{Answer, LiveGame, Service, live};
use crate::referee::audit::{Audit, Log, OpenSheet, Submission};
use crate::referee::kinds::{AnyTable, with_table};
use crate::referee::receipt::Head;
use crate::referee::{FORMAT, Status};
use crate::store::game_lists::GameFilter;

const EXPORT_PAGE: i64 = 100;

/// Its events are the stored text, untouched.
pub type ExportedLog = Log<Box<RawValue>>;

impl Service {
    pub fn receipt(&self, game: &LiveGame) -> Answer<String> {
        let lifecycle = game.lifecycle();
        self.keyring.sign(&Head {
            game_id: lifecycle.id,
            seq: lifecycle.seq,
            hash: lifecycle.hash.clone(),
            is_final: lifecycle.is_over(),
        })
    }

    async fn log_of<Event>(
        &self,
        game: &LiveGame,
        read: fn(String) -> serde_json::Result<Event>,
    ) -> Answer<Log<Event>> {
        let events = self.store.events(game.lifecycle().id, 0, game.lifecycle().seq as i32).await?;
        Ok(Log {
            format: FORMAT,
            game_id: game.lifecycle().id,
            events: events.into_iter().map(read).collect::<Result<_, _>>().map_err(unreadable)?,
            sheets: game.table.open_sheets().into_iter().map(|(seat, sheet)| OpenSheet { seat, sheet }).collect(),
            receipt: Some(self.receipt(game)?),
        })
    }

    pub async fn log(&self, id: Uuid) -> Answer<ExportedLog> {
        self.log_of(&*self.game(id).await?, RawValue::from_string).await
    }

    /// The audit of the exported log, and of nothing else.
    pub async fn audit_game(&self, id: Uuid) -> Answer<Audit> {
        let log = self.log_of(&*self.game(id).await?, |text| serde_json::from_str(&text)).await?;
        let keys = self.keyring.published();
        self.judge(move || log.audit(&[], Some(&keys))).await
    }

    /// Takes the body unread, as reading a large one is slow too.
    pub async fn audit_submission(&self, read: impl FnOnce() -> Answer<Submission> + Send + 'static) -> Answer<Audit> {
        let keys = self.keyring.published();
        self.judge(move || read()?.audit(Some(&keys))).await
    }

    pub async fn judge<T: Send + 'static>(&self, job: impl FnOnce() -> Answer<T> + Send + 'static) -> Answer<T> {
        self.workers.judging.run(job).await
    }

    /// The game as it stood after `seq` events, with the sheets that it has now. Whoever shows it hides them.
    pub async fn game_at(&self, game: &LiveGame, seq: u32) -> Answer<AnyTable> {
        let id = game.lifecycle().id;
        let events = self.store.events(id, 0, seq.min(game.lifecycle().seq) as i32).await?;
        let mut earlier = AnyTable::restore(game.table.kind(), id, String::new(), &events)?;
        for sheet in with_table!(&game.table, table => table.held_sheets()) {
            with_table!(&mut earlier, table => table.hold(sheet));
        }
        Ok(earlier)
    }

    /// The logs of a player's finished games, newest first. It holds one page of ids and one log at a time.
    pub async fn export(self: Arc<Self>, name: &str) -> Answer<impl Stream<Item = Answer<ExportedLog>> + use<>> {
        let player = Some(self.player_named(name).await?.id);
        let first = GameFilter { player, status: Some(Status::Finished.as_str()), ..GameFilter::default() };
        let store = self.store.clone();
        let pages = stream::try_unfold(first, move |filter| {
            let store = store.clone();
            async move {
                let rows = store.unless_lost(store.list_games(&filter, EXPORT_PAGE)).await.flatten()?;
                let next = rows.last().map(|last| GameFilter { before: Some(last.id), ..filter });
                Answer::Ok(next.map(|next| (stream::iter(rows).map(|row| Answer::Ok(row.id)), next)))
            }
        });
        Ok(pages.try_flatten().and_then(move |id| {
            let service = self.clone();
            // Read past the cache, which is for games that are being played.
            async move {
                let log = async {
                    service.log_of(&*live::read(&service.store, id, None).await?, RawValue::from_string).await
                };
                service.while_available(log).await.flatten()
            }
        }))
    }
}
