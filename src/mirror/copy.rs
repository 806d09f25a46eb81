//! Copying the archive's logs a tile at a time, and checking old ones again.

use std::io::Write;
use std::ops::Range;
use std::sync::mpsc::sync_channel;

use flate2::Compression;
use flate2::write::GzEncoder;
use rayon::prelude::*;
use redb::{ReadableTable, WriteTransaction};

use super::Mirror;
use super::error::Result;
use super::examine::{Examined, Examiner};
use super::folder::{DIGESTS, Folder, GAMES, KnownGame, PROBLEMS, REDACTED, State, UNEXPLAINED};
use super::remote::Remote;
use super::summary::{Problem, ProblemCode};
use super::trust::as_jwks;
use crate::base::GameId;
use crate::referee::tlog::{Entry, TILE_WIDTH, Tiles, TreeHead};

/// Entries of one tile as the server gave them, with the tiles that prove them.
struct Page {
    entries: Range<u64>,
    lines: Vec<Vec<u8>>,
    tiles: Tiles,
}

fn pages(entries: Range<u64>) -> impl Iterator<Item = Range<u64>> {
    let page = move |start: u64| {
        (start < entries.end).then(|| start..entries.end.min((start + 1).next_multiple_of(TILE_WIDTH)))
    };
    std::iter::successors(page(entries.start), move |last| page(last.end))
}

fn fetch(remote: &Remote, head: &TreeHead, entries: Range<u64>, known: &Tiles) -> Result<Page> {
    let tiles = remote.tiles(head.size, entries.start, known)?;
    Ok(Page { lines: remote.lines("logs.ndjson", &entries)?, tiles, entries })
}

impl Mirror<'_> {
    /// The next page is fetched while this one is audited.
    pub(super) fn copy_new_entries(&mut self, head: &TreeHead) -> Result<()> {
        let (new, remote) = (self.folder.state().counts.entries..head.size, self.remote.clone());
        self.progress.inc_length(new.end.saturating_sub(new.start));
        std::thread::scope(|threads| {
            let (sender, fetched) = sync_channel(0);
            threads.spawn(move || {
                let mut known = Tiles::default();
                for entries in pages(new) {
                    let page = fetch(&remote, head, entries, &known).inspect(|page| known = page.tiles.clone());
                    let has_failed = page.is_err();
                    if sender.send(page).is_err() || has_failed {
                        return;
                    }
                }
            });
            fetched.into_iter().try_for_each(|page| self.keep(head, &page?))
        })
    }

    fn examine(&self, head: &TreeHead, page: &Page) -> Result<Vec<Examined>> {
        let keys = as_jwks(&self.folder.state().keys);
        let examiner = Examiner { remote: &self.remote, head, tiles: &page.tiles, keys: &keys };
        page.lines
            .par_iter()
            .enumerate()
            .map(|(at, line)| examiner.examine(page.entries.start + at as u64, line))
            .collect()
    }

    fn keep(&mut self, head: &TreeHead, page: &Page) -> Result<()> {
        let examined = self.examine(head, page)?;
        let sound: Vec<&[u8]> =
            page.lines.iter().zip(&examined).filter(|(_, it)| it.fault.is_none()).map(|(line, _)| &line[..]).collect();
        let packed = sound.par_chunks(32).map(pack).collect::<Result<Vec<_>>>()?.concat();
        if !sound.is_empty() {
            self.folder.write(&format!("logs/{:012}.ndjson.gz", page.entries.start), &packed)?;
        }
        self.folder.change(|folder, change, state| {
            for (mut examined, line) in examined.into_iter().zip(&page.lines) {
                count(change, state, &mut examined)?;
                note(folder, change, state, examined, line)?;
            }
            Ok(())
        })?;
        self.progress.inc(page.lines.len() as u64);
        Ok(())
    }

    /// A server can change a log or remove a sheet after it was copied. So each run asks for the digests of up to
    /// `most` of the first `old` entries, in turn, and fetches those that differ. Returns how many it compared.
    pub(super) fn recheck(&mut self, head: &TreeHead, old: u64, most: u64) -> Result<u64> {
        let (count, start) = (most.min(old), self.folder.state().recheck_from.min(old));
        for entries in pages(start..old.min(start + count)).chain(pages(0..(start + count).saturating_sub(old))) {
            let kept = entries
                .clone()
                .map(|index| Ok(hex::encode(self.folder.digest(index)?.unwrap_or_default()).into_bytes()));
            let has_changed = self.remote.lines("digests.txt", &entries)? != kept.collect::<Result<Vec<_>>>()?;
            let page =
                has_changed.then(|| fetch(&self.remote, head, entries.clone(), &Tiles::default())).transpose()?;
            let examined = page.as_ref().map(|page| self.examine(head, page)).transpose()?;
            self.folder.change(|folder, change, state| {
                state.recheck_from = entries.end;
                let mut lines = examined.into_iter().flatten().zip(page.iter().flat_map(|page| &page.lines));
                lines.try_for_each(|(examined, line)| note(folder, change, state, examined, line))
            })?;
        }
        Ok(count)
    }

    /// A sheet is removed and its redaction entered at the same moment. So the sheets that were missing in the first
    /// `read` entries are unexplained for good, once the mirror has caught up with a checkpoint that was made later.
    pub(super) fn report_missing_sheets(&mut self, read: u64) -> Result<()> {
        self.folder.change(|folder, change, state| {
            for row in change.open_table(UNEXPLAINED)?.extract_if(.., |_, (index, _)| index < read)? {
                let (key, value) = row?;
                let ((game, seat), (index, line)) = (key.value(), value.value());
                let game = GameId(uuid::Uuid::from_u128(game));
                let message = format!("The sheet of seat {seat} in game {game} is gone, and no redaction was entered.");
                report(folder, change, state, (index, game, line), (ProblemCode::SheetRemoved, message))?;
            }
            Ok(())
        })
    }
}

/// Pieces of gzip that follow each other are one file to any reader, and can be made side by side.
fn pack(lines: &[&[u8]]) -> Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::new(2));
    lines.iter().try_for_each(|line| encoder.write_all(line).and_then(|()| encoder.write_all(b"\n")))?;
    Ok(encoder.finish()?)
}

/// Takes in an entry that is seen for the first time.
fn count(change: &WriteTransaction, State { counts, .. }: &mut State, examined: &mut Examined) -> Result<()> {
    let (index, game) = (examined.index, examined.entry.game_id());
    counts.entries = index + 1;
    let is_repeat = match examined.entry {
        _ if matches!(examined.fault, Some((ProblemCode::WrongEntry, _))) => false,
        Entry::Redaction { redacted, .. } => {
            let key = (game.0.as_u128(), u8::from(redacted));
            counts.redactions += 1;
            change.open_table(UNEXPLAINED)?.remove(key)?;
            change.open_table(REDACTED)?.insert(key, ())?.is_some()
        }
        Entry::Game { .. } if change.open_table(GAMES)?.get(game.0.as_u128())?.is_some() => true,
        Entry::Game { .. } => {
            counts.games += 1;
            counts.rated_games += u64::from(examined.contest.is_some());
            counts.violations += u64::from(examined.has_violation);
            let known = serde_json::to_string(&KnownGame { index, contest: examined.contest })?;
            change.open_table(GAMES)?.insert(game.0.as_u128(), &*known)?;
            false
        }
    };
    if is_repeat {
        examined.fault = Some((ProblemCode::EnteredTwice, format!("Entry {index} enters game {game} a second time.")));
    }
    Ok(())
}

/// Records how an entry is served now.
fn note(folder: &Folder, change: &WriteTransaction, state: &mut State, examined: Examined, line: &[u8]) -> Result<()> {
    let (index, game) = (examined.index, examined.entry.game_id());
    change.open_table(DIGESTS)?.insert(index, examined.digest)?;
    for seat in examined.missing_sheets {
        let key = (game.0.as_u128(), u8::from(seat));
        if change.open_table(REDACTED)?.get(key)?.is_none() {
            change.open_table(UNEXPLAINED)?.insert(key, (index, line))?;
        }
    }
    examined.fault.map_or(Ok(()), |fault| report(folder, change, state, (index, game, line), fault))
}

/// Keeps the first problem of each entry, with the line and the checkpoint as its evidence.
fn report(
    folder: &Folder,
    change: &WriteTransaction,
    state: &mut State,
    (index, game, line): (u64, GameId, &[u8]),
    (code, message): (ProblemCode, String),
) -> Result<()> {
    let mut problems = change.open_table(PROBLEMS)?;
    if problems.get(index)?.is_none() {
        let evidence = ["ndjson", "checkpoint"].map(|ending| format!("evidence/entry-{index}.{ending}"));
        folder.write(&evidence[0], &[line, b"\n"].concat())?;
        folder.write(&evidence[1], state.checkpoint.as_deref().unwrap_or_default().as_bytes())?;
        let problem = Problem { code, game_id: Some(game), message, evidence: evidence.into() };
        problems.insert(index, &*serde_json::to_string(&problem)?)?;
        state.counts.faults += 1;
    }
    Ok(())
}
