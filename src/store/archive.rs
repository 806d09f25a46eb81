//! Reading the public archive: its head, tiles and entries, and the logs of the games in it.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use diesel::prelude::*;
use diesel::sql_types::Text;
use diesel_async::RunQueryDsl;

use super::schema::{archive, archive_entries, archive_tiles, events, sheets};
use super::{Connection, Store, StoreResult, Timestamp};
use crate::base::GameId;
use crate::referee::tlog::{TileId, TileLevel, Tiles};

#[derive(Queryable, Selectable)]
#[diesel(table_name = archive)]
pub struct ArchiveHead {
    pub origin: Option<String>,
    pub size: i64,
    pub root: Vec<u8>,
    pub(super) begun_at: Timestamp,
}

/// A game's rows as they are, whether or not they make a game.
#[derive(Default)]
pub struct StoredLog {
    /// The events' texts, parted by commas.
    pub events: String,
    pub sheets: Vec<(i16, Vec<u8>)>,
}

impl Store {
    /// Does nothing if the archive has an origin.
    pub async fn offer_origin(&self, origin: &str) -> StoreResult<()> {
        let name = diesel::update(archive::table.filter(archive::origin.is_null())).set(archive::origin.eq(origin));
        Ok(name.execute(&mut self.connection().await?).await.map(drop)?)
    }

    pub async fn archive_head(&self) -> StoreResult<ArchiveHead> {
        Ok(archive::table.select(ArchiveHead::as_select()).first(&mut self.connection().await?).await?)
    }

    pub async fn tiles(&self, wanted: BTreeSet<TileId>) -> StoreResult<Tiles> {
        Ok(read_tiles(&mut *self.connection().await?, wanted).await?)
    }

    /// Each entry's position and text, in order.
    pub async fn archive_entries(&self, positions: Range<i64>) -> StoreResult<Vec<(i64, String)>> {
        use archive_entries::{body, position};
        let span = archive_entries::table.filter(position.ge(positions.start).and(position.lt(positions.end)));
        Ok(span.order(position).select((position, body)).load(&mut self.connection().await?).await?)
    }

    /// The position and the text of the entry for the game's end.
    pub async fn entry_of_game(&self, game: GameId) -> StoreResult<Option<(i64, String)>> {
        use archive_entries::{body, game_id, position, redacted};
        let own = archive_entries::table.filter(game_id.eq(game)).filter(redacted.is_null()).select((position, body));
        Ok(own.first(&mut self.connection().await?).await.optional()?)
    }

    pub async fn stored_logs(&self, games: &[GameId]) -> StoreResult<HashMap<GameId, StoredLog>> {
        let connection = &mut self.connection().await?;
        // One row for each game takes a fraction of the time of one for each event.
        let joined = diesel::dsl::sql::<Text>("string_agg(body, ',' ORDER BY seq)");
        let events = events::table.filter(events::game_id.eq_any(games)).group_by(events::game_id);
        let events: Vec<(GameId, String)> = events.select((events::game_id, joined)).load(connection).await?;
        let mut logs: HashMap<GameId, StoredLog> =
            events.into_iter().map(|(game, events)| (game, StoredLog { events, sheets: Vec::new() })).collect();
        let sheets = sheets::table.filter(sheets::game_id.eq_any(games)).order(sheets::seat);
        for (game, seat, sheet) in
            sheets.select((sheets::game_id, sheets::seat, sheets::sheet)).load(connection).await?
        {
            logs.entry(game).or_default().sheets.push((seat, sheet));
        }
        Ok(logs)
    }
}

/// A tile comes with all the hashes that it has by now, and one that does not exist is left out.
pub(super) async fn read_tiles(connection: &mut Connection, wanted: BTreeSet<TileId>) -> QueryResult<Tiles> {
    let mut tiles = Tiles::default();
    for tile in wanted {
        let TileLevel::Hashes(level) = tile.level else { continue };
        let row = archive_tiles::table.find((i16::from(level), tile.index as i64)).select(archive_tiles::hashes);
        let hashes: Option<Vec<u8>> = row.first(connection).await.optional()?;
        tiles.0.extend(hashes.map(|hashes| ((level, tile.index), hashes)));
    }
    Ok(tiles)
}
