//! A game in memory, and how it is read from the store.

use std::sync::Arc;

use super::messages::EngineRefusal;
use super::news::Situation;
use super::row;
use crate::base::{AccountId, GameId, Refusal};
use crate::games::Seat;
use crate::referee::kinds::{AnyTable, with_table};
use crate::referee::seal::hash_in;
use crate::referee::{HeldSheet, Lifecycle};
use crate::service::accounts::{Caller, Scope};
use crate::service::common::{Result, unreadable};
use crate::store::Store;
use crate::store::append::{Append, HashPrefix};
pub use crate::store::games::RemarkKind;
use crate::store::games::{GameVersion, RemarkRow, SheetRow};
use crate::store::idempotency::IdempotencyKey;

/// A snapshot of a game after some event: the referee's table, together with the remarks.
#[derive(Clone, Debug)]
pub struct LiveGame {
    pub table: AnyTable,
    pub(super) remarks: Arc<Vec<RemarkRow>>,
    pub(in crate::service) invite_code: Option<String>,
    pub(super) revision: i32,
    pub(in crate::service) recent: Arc<Recent>,
    /// The remarks that go with the table's unsaved changes.
    pub(super) unsaved_remarks: Vec<RemarkRow>,
    /// The key that those changes claim. It is boxed because a move has none.
    pub(super) unsaved_key: Option<Box<IdempotencyKey>>,
    /// As of the last stored event.
    pub(super) stored_situation: Situation,
}

/// The last few stored events of a game, so that a stream which keeps up needs no query.
#[derive(Debug, Default)]
pub(in crate::service) struct Recent {
    /// The hash of the event before them.
    previous_hash: String,
    pub events: Vec<String>,
}

impl Recent {
    /// The last `count` events and the hash of the one before them, if that many are kept.
    pub fn last(&self, count: usize) -> Option<(&str, &[String])> {
        let (earlier, wanted) = self.events.split_at(self.events.len().checked_sub(count)?);
        Some((earlier.last().map_or(&*self.previous_hash, |event| hash_in(event)), wanted))
    }

    fn head_hash(&self) -> &str {
        self.events.last().map_or("", |event| hash_in(event))
    }
}

impl LiveGame {
    pub(in crate::service) fn new(table: AnyTable, invite_code: Option<String>) -> Self {
        Self {
            table,
            remarks: Arc::default(),
            invite_code,
            revision: 0,
            recent: Arc::default(),
            unsaved_remarks: Vec::new(),
            unsaved_key: None,
            stored_situation: Situation::NEW_GAME,
        }
    }

    pub fn lifecycle(&self) -> &Lifecycle {
        self.table.lifecycle()
    }

    /// The seat whose unopened sheet the viewer may see.
    pub fn insider(&self, viewer: Option<&Caller>) -> Option<Seat> {
        viewer.filter(|viewer| viewer.may(Scope::Play)).and_then(|viewer| self.lifecycle().seat_of(viewer.id()))
    }

    pub fn invite_code_for(&self, viewer: Option<&Caller>) -> Option<&str> {
        self.insider(viewer)
            .filter(|_| self.lifecycle().status == crate::referee::Status::Open)
            .and(self.invite_code.as_deref())
    }

    /// `seat` is the setter, the claimant of a violation, or the one accused of peeking.
    pub fn remark(&self, kind: RemarkKind, seat: Seat) -> Option<&str> {
        let is_it = |remark: &&RemarkRow| remark.kind == kind && remark.seat == i16::from(u8::from(seat));
        self.remarks.iter().find(is_it).map(|remark| remark.body.as_str())
    }

    /// The remark is stored only if the same command also logs an event.
    pub(in crate::service) fn add_remark(
        &mut self,
        kind: RemarkKind,
        seat: Seat,
        author: AccountId,
        body: Option<&str>,
    ) {
        let row = |body: &str| RemarkRow { kind, seat: u8::from(seat).into(), author, body: body.to_owned() };
        self.unsaved_remarks.extend(body.map(row));
    }

    /// Takes out what is to be committed, and leaves the game as it will be once that is done.
    pub(super) fn take_append(&mut self) -> Option<Append> {
        let (changes, remarks) = (std::mem::take(self.table.changes()), std::mem::take(&mut self.unsaved_remarks));
        if changes.events.is_empty() {
            return None;
        }
        if !remarks.is_empty() {
            Arc::make_mut(&mut self.remarks).extend(remarks.iter().cloned());
        }
        let previous_hash = self.recent.head_hash().to_owned();
        self.recent = Arc::new(Recent { previous_hash, events: changes.events.clone() });
        let row = |HeldSheet { seat, text, salt, random }| SheetRow {
            seat: u8::from(seat).into(),
            sheet: text.into_bytes(),
            salt,
            random,
        };
        let before = std::mem::replace(&mut self.stored_situation, Situation::of(&self.table));
        Some(Append {
            announced: self.stored_situation.news_since(&before),
            game_id: self.lifecycle().id,
            after: self.lifecycle().seq as i32 - changes.events.len() as i32,
            revision: self.revision,
            expected_head: HashPrefix::of(&self.recent.previous_hash),
            new_game: None,
            sheets: changes.sheets.into_iter().map(row).collect(),
            events: changes.events,
            remarks,
            key: self.unsaved_key.take(),
            index: row::index(&self.table),
        })
    }

    fn hold(&mut self, row: SheetRow) -> Result<()> {
        let seat =
            u8::try_from(row.seat).map_err(unreadable).and_then(|seat| Seat::try_from(seat).map_err(unreadable))?;
        let sheet = HeldSheet {
            seat,
            text: String::from_utf8(row.sheet).map_err(unreadable)?,
            salt: row.salt,
            random: row.random,
        };
        with_table!(&mut self.table, table => table.hold(sheet));
        Ok(())
    }
}

pub fn no_such_game() -> Refusal {
    EngineRefusal::NoSuchGame.into()
}

/// Loads the game as it is stored now. It reads only the events that `known` lacks, and returns `known` itself if that
/// is up to date.
pub async fn load_game(store: &Store, id: GameId, known: Option<&Arc<LiveGame>>) -> Result<Arc<LiveGame>> {
    const MOST_RECENT: usize = 8;
    let GameVersion { seq, revision, last_event } = store.game_version(id).await?.ok_or_else(no_such_game)?;
    let is_head_of =
        |game: &LiveGame, event: Option<&String>| event.is_some_and(|event| hash_in(event) == game.lifecycle().hash);
    let mut known = known.filter(|known| known.revision == revision);
    if let Some(current) = known.filter(|known| is_head_of(known, last_event.as_ref())) {
        return Ok(current.clone());
    }
    let mut events = Vec::new();
    if let Some(earlier) = known {
        // After a fail-over the stored log may not continue the known one, so its last event is read again.
        events = store.events(id, earlier.lifecycle().seq as i32 - 1, seq).await?;
        known = known.filter(|known| is_head_of(known, events.first()));
    }
    match known {
        Some(_) => drop(events.remove(0)),
        None => events = store.events(id, 0, seq).await?,
    }
    let mut game = match known {
        Some(known) => {
            let mut game = LiveGame::clone(known);
            with_table!(&mut game.table, table => table.follow(&events))?;
            game
        }
        None => {
            let row = store.game_row(id).await?.ok_or_else(no_such_game)?;
            let table = AnyTable::restore(row.kind, id, row.lot_secret, &events)?;
            LiveGame { revision, ..LiveGame::new(table, row.invite_code) }
        }
    };
    if known.is_none() || events.iter().any(|event| comes_with_rows(event)) {
        let (sheets, remarks) = store.sheets_and_remarks(id).await?;
        sheets.into_iter().try_for_each(|sheet| game.hold(sheet))?;
        game.remarks = Arc::new(remarks);
    }
    let recent = events.split_off(events.len().saturating_sub(MOST_RECENT));
    let previous_hash = events.last().map(|event| hash_in(event)).or(known.map(|known| known.recent.head_hash()));
    game.recent = Arc::new(Recent { previous_hash: previous_hash.unwrap_or_default().to_owned(), events: recent });
    game.stored_situation = Situation::of(&game.table);
    Ok(Arc::new(game))
}

/// The game's stored events from `after` on. It fails if they are not the ones that made `game`, as after a fail-over.
pub async fn events_of(store: &Store, game: &LiveGame, after: i32) -> Result<Vec<String>> {
    let lifecycle = game.lifecycle();
    let events = store.events(lifecycle.id, after, lifecycle.seq as i32).await?;
    match events.last().is_some_and(|last| hash_in(last) == lifecycle.hash) {
        true => Ok(events),
        false => Err(Refusal::from(EngineRefusal::HistoryChanged).retry_after(1)),
    }
}

/// Whether a sheet or a remark may have been stored with this event. Searching the text is enough, because events are
/// stored as canonical JSON.
fn comes_with_rows(event: &str) -> bool {
    [
        r#""type":"sealed""#,
        r#""type":"opened""#,
        r#""type":"inspected""#,
        r#""type":"violation_found""#,
        r#""type":"peeking_"#,
    ]
    .iter()
    .any(|kind| event.contains(kind))
}
