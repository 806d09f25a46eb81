//! Creating and reading one game.

use diesel::prelude::*;
use diesel_async::{AsyncConnection, RunQueryDsl};
use serde::Serialize;

use super::append::{Append, append};
use super::schema::{events, games, remarks, rematches, seeks, sheets, stale_marks};
use super::{Connection, Store, StoreResult, Timestamp};
use crate::base::{AccountId, GameId, GroupId, SeekId, TournamentId, named};
use crate::referee::kinds::Kind;

named! {
    /// What a remark is: a word's `hint`, the note on a `claim` of violation or on one of `peeking`, or a moderator's `reason`.
    RemarkKind {
        Hint = "hint",
        Claim = "claim",
        Peeking = "peeking",
        Reason = "reason",
    }
}

/// The columns that never change.
#[derive(Clone, Debug, Queryable, Selectable, Serialize)]
#[diesel(table_name = games)]
pub struct GameRow {
    pub id: GameId,
    pub kind: Kind,
    pub setup: String,
    pub lot_secret: String,
    pub invite_code: Option<String>,
    pub challenged: Option<AccountId>,
    pub group_id: Option<GroupId>,
    pub tournament_id: Option<TournamentId>,
    pub round: Option<i32>,
    pub created_at: Timestamp,
    /// In a challenge, the accounts that act for its two players.
    pub creator_owner: Option<AccountId>,
    pub challenged_owner: Option<AccountId>,
    pub paired: bool,
}

#[derive(Clone, Debug, Queryable, Selectable)]
#[diesel(table_name = sheets)]
pub struct SheetRow {
    pub seat: i16,
    pub sheet: Vec<u8>,
    pub salt: String,
    pub random: bool,
}

#[derive(Clone, Debug, Queryable, Selectable)]
#[diesel(table_name = remarks)]
pub struct RemarkRow {
    pub kind: RemarkKind,
    pub seat: i16,
    pub author: AccountId,
    pub body: String,
}

/// What tells whether a copy of a game is current.
#[derive(Queryable)]
pub struct GameVersion {
    /// The number of its events.
    pub seq: i32,
    /// Rises when sheets or remarks are removed.
    pub revision: i32,
    pub last_event: Option<String>,
}

/// The reason for creating a game, where one reason must not create two. It is claimed in the transaction that inserts
/// the game.
pub enum CreationCause {
    RematchOf(GameId),
    Seeks([SeekId; 2]),
}

impl Store {
    /// Returns false, and inserts nothing, if another game has already claimed the occasion.
    pub async fn insert_game(&self, first: &Append, occasion: &CreationCause) -> StoreResult<bool> {
        let mut connection = self.connection().await?;
        let inserted = connection.transaction(async |connection| {
            let won = claim(connection, occasion, first.game_id).await?;
            if won {
                append(connection, &[first]).await?;
            }
            QueryResult::Ok(won)
        });
        Ok(inserted.await?)
    }

    pub async fn rematch_of(&self, game: GameId) -> StoreResult<Option<GameId>> {
        let query = rematches::table.find(game).select(rematches::next_game_id);
        Ok(query.first(&mut self.connection().await?).await.optional()?)
    }

    pub async fn game_row(&self, id: GameId) -> StoreResult<Option<GameRow>> {
        let query = games::table.find(id).select(GameRow::as_select());
        Ok(query.first(&mut self.connection().await?).await.optional()?)
    }

    pub async fn game_version(&self, id: GameId) -> StoreResult<Option<GameVersion>> {
        let last = events::table.filter(events::game_id.eq(id)).filter(events::seq.eq(games::seq)).select(events::body);
        let query = games::table.find(id).select((games::seq, games::revision, last.single_value()));
        Ok(query.first(&mut self.connection().await?).await.optional()?)
    }

    /// The events after `after`, up to and including `last`.
    pub async fn events(&self, game: GameId, after: i32, last: i32) -> StoreResult<Vec<String>> {
        let span =
            events::table.filter(events::game_id.eq(game)).filter(events::seq.gt(after).and(events::seq.le(last)));
        Ok(span.order(events::seq).select(events::body).load(&mut self.connection().await?).await?)
    }

    pub async fn sheets_and_remarks(&self, game: GameId) -> StoreResult<(Vec<SheetRow>, Vec<RemarkRow>)> {
        let connection = &mut self.connection().await?;
        let sheets =
            sheets::table.filter(sheets::game_id.eq(game)).select(SheetRow::as_select()).load(connection).await?;
        let remarks = remarks::table.filter(remarks::game_id.eq(game)).select(RemarkRow::as_select());
        Ok((sheets, remarks.load(connection).await?))
    }

    /// Ended games whose `mark0` and `mark1` an earlier release wrote, and which must be worked out again from the log.
    pub async fn games_with_stale_marks(&self, limit: i64) -> StoreResult<Vec<GameId>> {
        Ok(stale_marks::table
            .select(stale_marks::game_id)
            .order(stale_marks::game_id)
            .limit(limit)
            .load(&mut self.connection().await?)
            .await?)
    }

    pub async fn replace_stale_marks(&self, marks: &[(GameId, [i16; 2])]) -> StoreResult<()> {
        let mut connection = self.connection().await?;
        let replaced = connection.transaction(async |connection| {
            for &(game, [mark0, mark1]) in marks {
                let change = (games::mark0.eq(mark0), games::mark1.eq(mark1));
                diesel::update(games::table.find(game)).set(change).execute(connection).await?;
            }
            let done = stale_marks::game_id.eq_any(marks.iter().map(|&(game, _)| game));
            diesel::delete(stale_marks::table.filter(done)).execute(connection).await
        });
        Ok(replaced.await.map(drop)?)
    }
}

async fn claim(connection: &mut Connection, occasion: &CreationCause, game: GameId) -> QueryResult<bool> {
    match occasion {
        CreationCause::RematchOf(last) => {
            let row = (rematches::game_id.eq(last), rematches::next_game_id.eq(game));
            Ok(diesel::insert_into(rematches::table).values(row).on_conflict_do_nothing().execute(connection).await?
                == 1)
        }
        CreationCause::Seeks(ids) => {
            let waiting = seeks::table.filter(seeks::id.eq_any(ids)).filter(seeks::game_id.is_null());
            let locked: Vec<SeekId> =
                waiting.clone().order(seeks::id).select(seeks::id).for_update().load(connection).await?;
            Ok(locked.len() == 2
                && diesel::update(waiting).set(seeks::game_id.eq(game)).execute(connection).await? == 2)
        }
    }
}
