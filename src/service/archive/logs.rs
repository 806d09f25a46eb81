//! Logs, receipts and audits.

use std::sync::Arc;

use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use serde_json::value::RawValue;

use super::Archive;
use crate::base::GameId;
use crate::referee::audit::{Audit, Log, OpenSheet, Submission};
use crate::referee::kinds::{AnyTable, with_table};
use crate::referee::receipt::Head;
use crate::referee::{FORMAT, Status, Time};
use crate::service::common::{Party, Result, unreadable, while_available};
use crate::service::engine::{LiveGame, events_of, load_game};
use crate::store::game_lists::GameFilter;

const EXPORT_PAGE: i64 = 100;

/// A log whose events are the stored JSON text, not parsed and written again.
pub type ExportedLog = Log<Box<RawValue>>;

impl Archive {
    pub fn receipt(&self, game: &LiveGame) -> Result<String> {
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
    ) -> Result<Log<Event>> {
        let events = events_of(&self.store, game, 0).await?;
        Ok(Log {
            format: FORMAT,
            game_id: game.lifecycle().id,
            events: events.into_iter().map(read).collect::<serde_json::Result<_>>().map_err(unreadable)?,
            sheets: game.table.open_sheets().into_iter().map(|(seat, sheet)| OpenSheet { seat, sheet }).collect(),
            receipt: Some(self.receipt(game)?),
        })
    }

    pub async fn log(&self, id: GameId) -> Result<ExportedLog> {
        self.log_of(&*self.engine.game(id).await?, RawValue::from_string).await
    }

    /// Audits the log as anyone could export it, and trusts no other stored state.
    pub async fn audit_game(&self, party: Party, id: GameId) -> Result<Audit> {
        let log = self.log_of(&*self.engine.game(id).await?, |text| serde_json::from_str(&text)).await?;
        let keys = self.keyring.published();
        self.auditing.run(party, move || log.audit(&[], Some(&keys))).await
    }

    /// `read` parses the submission. It runs on a worker too, as parsing a large one is slow.
    pub async fn audit_submission(
        &self,
        party: Party,
        read: impl FnOnce() -> Result<Submission> + Send + 'static,
    ) -> Result<Audit> {
        let keys = self.keyring.published();
        self.auditing.run(party, move || read()?.audit(Some(&keys))).await
    }

    /// The game as it stood after `seq` events, with all the sheets that it has now. The caller must hide the unopened ones.
    pub async fn game_at(&self, game: &LiveGame, seq: u32) -> Result<AnyTable> {
        let id = game.lifecycle().id;
        let events = self.store.events(id, 0, seq.min(game.lifecycle().seq) as i32).await?;
        let mut earlier = AnyTable::restore(game.table.kind(), id, String::new(), &events)?;
        for sheet in with_table!(&game.table, table => table.held_sheets()) {
            with_table!(&mut earlier, table => table.hold(sheet));
        }
        Ok(earlier)
    }

    /// The logs of a player's games that finished at `since` or later, newest first. It holds one page of ids and one log at a time.
    pub async fn export(
        self: Arc<Self>,
        name: &str,
        since: Option<Time>,
    ) -> Result<impl Stream<Item = Result<ExportedLog>> + use<>> {
        let player = Some(self.accounts.player_named(name).await?.id);
        let first = GameFilter {
            player,
            status: Some(Status::Finished),
            ended_since: since.map(Into::into),
            ..GameFilter::default()
        };
        let store = self.store.clone();
        let pages = stream::try_unfold(first, move |filter| {
            let store = store.clone();
            async move {
                let rows = store.unless_lost(store.list_games(&filter, EXPORT_PAGE)).await.flatten()?;
                let next = rows.last().map(|last| GameFilter { before: Some(last.id), ..filter });
                Result::<_>::Ok(next.map(|next| (stream::iter(rows).map(|row| Result::<_>::Ok(row.id)), next)))
            }
        });
        Ok(pages.try_flatten().and_then(move |id| {
            let archive = self.clone();
            // Bypass the engine's cache, so that an export does not push out the games that are being played.
            async move {
                let log =
                    async { archive.log_of(&*load_game(&archive.store, id, None).await?, RawValue::from_string).await };
                while_available(&archive.store, log).await.flatten()
            }
        }))
    }
}
