//! Adding entries to the public archive. Each batch is one transaction under the lock on the archive's head.

use std::collections::HashSet;

use diesel::prelude::*;
use diesel::upsert::excluded;
use diesel_async::{AsyncConnection, RunQueryDsl, SimpleAsyncConnection};

use super::archive::{ArchiveHead, read_tiles};
use super::schema::{archive, archive_entries, archive_tiles, events, games, remarks, sheets};
use super::{Connection, Store, StoreResult};
use crate::base::GameId;
use crate::games::Seat;
use crate::referee::audit::opened_seat;
use crate::referee::seal::hash_in;
use crate::referee::tlog::{Entry, TileId};

const GAMES_IN_A_BATCH: i64 = 500;

#[diesel::dsl::auto_type(no_type_alias)]
fn is_waiting() -> _ {
    games::ended_at.is_not_null().and(diesel::dsl::not(games::archived))
}

impl Store {
    /// Enters a batch of the games that have ended. Returns how many there were.
    pub async fn enter_ended_games(&self) -> StoreResult<usize> {
        let mut connection = self.connection().await?;
        let first = games::table.filter(is_waiting()).order(games::ended_at).select(games::id);
        if first.first::<GameId>(&mut connection).await.optional()?.is_none() {
            return Ok(0);
        }
        let entered = connection.transaction(async |connection| {
            let mut head = lock_head(connection).await?;
            // If this batch meets another change to its games, it gives way before either is taken for a deadlock.
            connection.batch_execute("SET LOCAL lock_timeout = '300ms'").await?;
            enter_waiting(connection, &mut head).await
        });
        Ok(entered.await?)
    }

    /// Removes the game's remarks and the sheets of these seats. Each sheet that goes is entered in the archive by the
    /// same commit, so no reader finds it gone before the archive says why.
    pub async fn redact(&self, game: GameId, seats: &[i16]) -> StoreResult<()> {
        let sheets = sheets::table.filter(sheets::game_id.eq(game)).filter(sheets::seat.eq_any(seats));
        let mut connection = self.connection().await?;
        let redacted = connection.transaction(async |connection| {
            let mut head = lock_head(connection).await?;
            enter_waiting(connection, &mut head).await?;
            let revise = diesel::update(games::table.find(game)).set(games::revision.eq(games::revision + 1));
            revise.execute(connection).await?;
            diesel::delete(remarks::table.filter(remarks::game_id.eq(game))).execute(connection).await?;
            let removed: Vec<i16> = diesel::delete(sheets).returning(sheets::seat).get_results(connection).await?;
            let removed = Seat::BOTH.into_iter().filter(|&seat| removed.contains(&number(seat)));
            let entries = removed.map(|redacted| Entry::Redaction { game_id: game, redacted });
            enter(connection, &mut head, entries.collect()).await
        });
        Ok(redacted.await?)
    }
}

fn number(seat: Seat) -> i16 {
    u8::from(seat).into()
}

async fn lock_head(connection: &mut Connection) -> QueryResult<ArchiveHead> {
    // An instance that freezes while it holds the lock must not stop the others.
    connection.batch_execute("SET LOCAL idle_in_transaction_session_timeout = '3s'").await?;
    archive::table.select(ArchiveHead::as_select()).for_update().first(connection).await
}

/// Games from before the archive began have a batch of their own, so that however many there are, new ones do not wait.
async fn enter_waiting(connection: &mut Connection, head: &mut ArchiveHead) -> QueryResult<usize> {
    let waiting = || {
        let last_event = events::table.on(events::game_id.eq(games::id).and(events::seq.eq(games::seq)));
        let batch = games::table.inner_join(last_event).filter(is_waiting()).order((games::ended_at, games::id));
        batch.limit(GAMES_IN_A_BATCH).select((games::id, games::seq, events::body))
    };
    let old: Vec<(GameId, i32, String)> = waiting().filter(games::ended_at.lt(head.begun_at)).load(connection).await?;
    let new = waiting().filter(games::ended_at.ge(head.begun_at)).load(connection).await?;
    let redactions = earlier_redactions(connection, &old.iter().map(|game| game.0).collect::<Vec<_>>()).await?;

    let (mut ids, mut entries) = (Vec::new(), Vec::new());
    for (game_id, seq, last_event) in old.into_iter().chain(new) {
        ids.push(game_id);
        entries.push(Entry::Game { game_id, hash: hash_in(&last_event).to_owned(), seq: seq as u32 });
        entries.extend(redactions.iter().filter(|redaction| redaction.game_id() == game_id).cloned());
    }
    enter(connection, head, entries).await?;
    diesel::update(games::table.filter(games::id.eq_any(ids))).set(games::archived.eq(true)).execute(connection).await
}

/// The sheets of these games that were opened and are gone. Before there was an archive, that was a redaction's only trace.
async fn earlier_redactions(connection: &mut Connection, ids: &[GameId]) -> QueryResult<Vec<Entry>> {
    if ids.is_empty() {
        return Ok(Vec::new());
    }
    let kept = sheets::table.filter(sheets::game_id.eq_any(ids)).select((sheets::game_id, sheets::seat));
    let kept: HashSet<(GameId, i16)> = kept.load(connection).await?.into_iter().collect();
    let opened = events::table.filter(events::game_id.eq_any(ids)).filter(events::body.like("%\"opened\"%"));
    let opened = opened.order(events::seq).select((events::game_id, events::body));
    let gone = |(game_id, event): (GameId, String)| {
        let redacted = opened_seat(&event).filter(|&seat| !kept.contains(&(game_id, number(seat))))?;
        Some(Entry::Redaction { game_id, redacted })
    };
    Ok(opened.load(connection).await?.into_iter().filter_map(gone).collect())
}

/// Appends those of `entries` that the archive does not have yet.
async fn enter(connection: &mut Connection, head: &mut ArchiveHead, mut entries: Vec<Entry>) -> QueryResult<()> {
    use archive_entries::{body, game_id, position, redacted};
    let key = |entry: &Entry| match *entry {
        Entry::Game { .. } => (entry.game_id(), None),
        Entry::Redaction { redacted: seat, .. } => (entry.game_id(), Some(number(seat))),
    };
    let known = archive_entries::table.filter(game_id.eq_any(entries.iter().map(Entry::game_id).collect::<Vec<_>>()));
    let known = known.select((game_id, redacted)).load::<(GameId, Option<i16>)>(connection).await?;
    let mut known = HashSet::<_>::from_iter(known);
    entries.retain(|entry| known.insert(key(entry)));
    if entries.is_empty() {
        return Ok(());
    }

    let mut tiles = read_tiles(connection, TileId::needed(head.size as u64, &[])).await?;
    let damaged = || diesel::result::Error::DeserializationError("the archive's tiles do not give its root".into());
    // Growing a damaged tree would make the server sign a checkpoint that contradicts its earlier ones.
    tiles.root(head.size as u64).filter(|root| root.0[..] == head.root).ok_or_else(damaged)?;
    let mut rows = Vec::new();
    for entry in &entries {
        let (game, seat) = key(entry);
        rows.push((position.eq(head.size), game_id.eq(game), redacted.eq(seat), body.eq(entry.text())));
        tiles.push(head.size as u64, entry.leaf());
        head.size += 1;
    }
    head.root = tiles.root(head.size as u64).ok_or_else(damaged)?.0.into();
    diesel::insert_into(archive_entries::table).values(rows).execute(connection).await?;

    let row = |((level, index), hashes): ((u8, u64), Vec<u8>)| {
        let place = (archive_tiles::level.eq(i16::from(level)), archive_tiles::position.eq(index as i64));
        (place, archive_tiles::hashes.eq(hashes))
    };
    diesel::insert_into(archive_tiles::table)
        .values(tiles.0.into_iter().map(row).collect::<Vec<_>>())
        .on_conflict((archive_tiles::level, archive_tiles::position))
        .do_update()
        .set(archive_tiles::hashes.eq(excluded(archive_tiles::hashes)))
        .execute(connection)
        .await?;
    let new_head = (archive::size.eq(head.size), archive::root.eq(&head.root));
    diesel::update(archive::table).set(new_head).execute(connection).await.map(drop)
}
