//! The archive's entries with their logs, as lines of JSON.
//!
//! A log is put together from its rows without being replayed. So a game that was tampered with is exported as it
//! stands, for the reader to judge, and does not break off the export.

use std::ops::Range;
use std::sync::Arc;

use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use serde::Serialize;
use serde_json::value::RawValue;

use super::Transparency;
use super::messages::ArchiveRefusal;
use crate::referee::FORMAT;
use crate::referee::audit::{Log, OpenSheet, opened_seat};
use crate::referee::tlog::Entry;
use crate::service::common::{Result, from_text, to_text, while_available};
use crate::store::archive::StoredLog;

const DEFAULT_LIMIT: u32 = 1000;
const LARGEST_LIMIT: u32 = 10_000;
/// An export holds this many logs at a time.
const BATCH: i64 = 16;

#[derive(Serialize)]
struct Line<'a> {
    index: i64,
    entry: Entry,
    #[serde(skip_serializing_if = "Option::is_none")]
    log: Option<Log<&'a RawValue>>,
}

impl Transparency {
    /// The lines have no line break at their end.
    pub async fn export(
        self: Arc<Self>,
        from: u64,
        limit: Option<u32>,
    ) -> Result<impl Stream<Item = Result<String>> + use<>> {
        let limit @ 1..=LARGEST_LIMIT = limit.unwrap_or(DEFAULT_LIMIT) else {
            return Err(ArchiveRefusal::BadLimit { largest: LARGEST_LIMIT }.into());
        };
        let end = self.head().await?.size.min(from.saturating_add(limit.into())) as i64;
        let batches = stream::iter((from.min(end as u64) as i64..end).step_by(BATCH as usize)).then(move |first| {
            let archive = self.clone();
            async move { while_available(&archive.store, archive.lines(first..end.min(first + BATCH))).await.flatten() }
        });
        Ok(batches.map_ok(|lines| stream::iter(lines).map(Ok)).try_flatten())
    }

    async fn lines(&self, positions: Range<i64>) -> Result<Vec<String>> {
        let rows = self.store.archive_entries(positions).await?;
        let entries = rows.iter().map(|(index, text)| Ok((*index, from_text::<Entry>(text)?)));
        let entries: Vec<(i64, Entry)> = entries.collect::<Result<_>>()?;
        let games: Vec<_> = entries.iter().filter_map(|(_, entry)| Some(entry.head()?.game_id)).collect();
        let mut logs = self.store.stored_logs(&games).await?;
        let line = |(index, entry): (i64, Entry)| {
            let Some(head) = entry.head() else { return Ok(to_text(&Line { index, entry, log: None })) };
            let StoredLog { events, sheets } = logs.remove(&head.game_id).unwrap_or_default();
            let list = format!("[{events}]");
            let events: Vec<&RawValue> = serde_json::from_str(&list).unwrap_or_default();
            // The receipt is for the entry, so the server never signs a log that was changed after its end.
            let receipt = Some(self.keyring.sign(&head)?);
            let sheets = open_sheets(&events, sheets);
            let log = Some(Log { format: FORMAT, game_id: head.game_id, events, sheets, receipt });
            Ok(to_text(&Line { index, entry, log }))
        };
        entries.into_iter().map(line).collect()
    }
}

fn open_sheets(events: &[&RawValue], stored: Vec<(i16, Vec<u8>)>) -> Vec<OpenSheet> {
    let opened: Vec<_> = events.iter().filter_map(|event| opened_seat(event.get())).collect();
    let if_open = |(number, sheet): (i16, Vec<u8>)| {
        let seat = *opened.iter().find(|&&seat| i16::from(u8::from(seat)) == number)?;
        Some(OpenSheet { seat, sheet: String::from_utf8_lossy(&sheet).into_owned() })
    };
    stored.into_iter().filter_map(if_open).collect()
}
