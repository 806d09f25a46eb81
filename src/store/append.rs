//! The one statement through which every game changes. Many games can share it, and so share one commit.

use diesel::QueryResult;
use diesel::pg::Pg;
use diesel::query_builder::{AstPass, Query, QueryFragment, QueryId};
use diesel::result::Error::RollbackTransaction;
use diesel::sql_types::{self, Array, Bool, Bytea, Int2, Int4, Int8, Nullable, Text, Timestamptz};
use diesel_async::{AsyncConnection, RunQueryDsl};

use super::games::{GameRow, RemarkKind, RemarkRow, SheetRow};
use super::idempotency::{self, IdempotencyKey};
use super::{Connection, Store, StoreResult, Timestamp};
use crate::base::{AccountId, GameId};
use crate::referee::Status;

/// What one command adds to one game.
#[derive(Clone, Debug)]
pub struct Append {
    pub game_id: GameId,
    /// The append takes effect only if the game still has this `seq`, `revision` and head.
    pub after: i32,
    pub revision: i32,
    pub expected_head: HashPrefix,
    /// For the first append of a game, which creates it.
    pub new_game: Option<Box<GameRow>>,
    pub events: Vec<String>,
    pub sheets: Vec<SheetRow>,
    pub remarks: Vec<RemarkRow>,
    /// Only [`Store::append_alone`] claims it.
    pub key: Option<Box<IdempotencyKey>>,
    pub index: GameIndex,
    /// Bit 0 and bit 1: the seats whose webhooks are to hear of this change.
    pub announced: i16,
}

/// The first 64 bits of an event's hash. They are enough to tell two histories of a game apart.
#[derive(Clone, Copy, Debug, Default)]
pub struct HashPrefix(i64);

impl HashPrefix {
    pub fn of(hash: &str) -> Self {
        Self(hash.get(..16).and_then(|digits| u64::from_str_radix(digits, 16).ok()).unwrap_or(0).cast_signed())
    }
}

/// The columns of the game's row that follow from its log.
#[derive(Clone, Debug)]
pub struct GameIndex {
    /// Of the last event.
    pub head: HashPrefix,
    pub status: Status,
    pub rated: bool,
    pub players: [Option<AccountId>; 2],
    pub progress: String,
    pub awaits: i16,
    pub awaits_moderator: bool,
    pub marks: [i16; 2],
    pub due_at: Option<Timestamp>,
    pub ended_at: Option<Timestamp>,
    pub changed_at: Timestamp,
}

impl Store {
    /// Each game may appear only once. Returns the games that were changed. Any other had been changed by someone else
    /// since it was read.
    pub async fn append(&self, appends: &[&Append]) -> StoreResult<Vec<GameId>> {
        Ok(append(&mut *self.connection().await?, appends).await?)
    }

    /// Appends and claims the key, or does neither. Returns the game if it was changed.
    pub async fn append_alone(&self, alone: &Append) -> StoreResult<Vec<GameId>> {
        let Some(key) = alone.key.as_deref() else { return self.append(&[alone]).await };
        let mut connection = self.connection().await?;
        let appended = connection.transaction(async |connection| {
            if !idempotency::claim(connection, Some(key)).await? {
                return Err(RollbackTransaction);
            }
            let changed = append(connection, &[alone]).await?;
            if changed.is_empty() { Err(RollbackTransaction) } else { Ok(changed) }
        });
        match appended.await {
            Err(RollbackTransaction) => Ok(Vec::new()),
            appended => Ok(appended?),
        }
    }
}

pub(super) async fn append(connection: &mut Connection, appends: &[&Append]) -> QueryResult<Vec<GameId>> {
    let mut appends = appends.to_vec();
    // Rows are locked in this order, so two instances cannot deadlock.
    appends.sort_unstable_by_key(|append| append.game_id);
    let mut arguments = AppendArguments::with_capacity(appends.len());
    appends.into_iter().for_each(|append| arguments.add(append));
    arguments.load(connection).await
}

/// Declares the arguments of the SQL function `append_to_games`, which is defined in the migrations. Each is an array,
/// and is passed by the name of its field.
macro_rules! arguments {
    ($($name:ident: $rust:ty as $sql:ty,)+) => {
        #[derive(Debug)]
        struct AppendArguments<'a> {
            $($name: Vec<$rust>,)+
        }

        impl AppendArguments<'_> {
            fn with_capacity(games: usize) -> Self {
                Self { $($name: Vec::with_capacity(games),)+ }
            }
        }

        impl QueryFragment<Pg> for AppendArguments<'_> {
            fn walk_ast<'b>(&'b self, mut out: AstPass<'_, 'b, Pg>) -> QueryResult<()> {
                let mut separators = std::iter::once("SELECT append_to_games(");
                $(
                    out.push_sql(separators.next().unwrap_or(", "));
                    out.push_sql(concat!(stringify!($name), " => "));
                    out.push_bind_param::<Array<$sql>, _>(&self.$name)?;
                )+
                out.push_sql(")");
                Ok(())
            }
        }
    };
}

arguments! {
    ids: GameId as sql_types::Uuid,
    expected_seqs: i32 as Int4,
    expected_revisions: i32 as Int4,
    new_seqs: i32 as Int4,
    statuses: Status as Text,
    rated_flags: bool as Bool,
    players0: Option<AccountId> as Nullable<sql_types::Uuid>,
    players1: Option<AccountId> as Nullable<sql_types::Uuid>,
    progresses: &'a str as Text,
    awaited_seats: i16 as Int2,
    moderator_flags: bool as Bool,
    marks0: i16 as Int2,
    marks1: i16 as Int2,
    due_times: Option<Timestamp> as Nullable<Timestamptz>,
    end_times: Option<Timestamp> as Nullable<Timestamptz>,
    event_games: GameId as sql_types::Uuid,
    event_seqs: i32 as Int4,
    event_bodies: &'a str as Text,
    sheet_games: GameId as sql_types::Uuid,
    sheet_seats: i16 as Int2,
    sheet_bodies: &'a [u8] as Bytea,
    sheet_salts: &'a str as Text,
    sheet_random_flags: bool as Bool,
    remark_games: GameId as sql_types::Uuid,
    remark_kinds: RemarkKind as Text,
    remark_seats: i16 as Int2,
    remark_authors: AccountId as sql_types::Uuid,
    remark_bodies: &'a str as Text,
    expected_heads: i64 as Int8,
    new_heads: i64 as Int8,
    change_times: Timestamp as Timestamptz,
    announced_seats: i16 as Int2,
    new_games: String as Text,
}

impl<'a> AppendArguments<'a> {
    fn add(&mut self, append: &'a Append) {
        let (id, index) = (append.game_id, &append.index);
        self.ids.push(id);
        self.expected_seqs.push(append.after);
        self.expected_revisions.push(append.revision);
        self.expected_heads.push(append.expected_head.0);
        self.new_heads.push(index.head.0);
        self.new_seqs.push(append.after + append.events.len() as i32);
        self.statuses.push(index.status);
        self.rated_flags.push(index.rated);
        self.players0.push(index.players[0]);
        self.players1.push(index.players[1]);
        self.progresses.push(&index.progress);
        self.awaited_seats.push(index.awaits);
        self.moderator_flags.push(index.awaits_moderator);
        self.marks0.push(index.marks[0]);
        self.marks1.push(index.marks[1]);
        self.due_times.push(index.due_at);
        self.end_times.push(index.ended_at);
        self.change_times.push(index.changed_at);
        self.announced_seats.push(append.announced);
        self.new_games.extend(append.new_game.iter().flat_map(serde_json::to_string));
        for (seq, body) in (append.after + 1..).zip(&append.events) {
            self.event_games.push(id);
            self.event_seqs.push(seq);
            self.event_bodies.push(body);
        }
        for sheet in &append.sheets {
            self.sheet_games.push(id);
            self.sheet_seats.push(sheet.seat);
            self.sheet_bodies.push(&sheet.sheet);
            self.sheet_salts.push(&sheet.salt);
            self.sheet_random_flags.push(sheet.random);
        }
        for remark in &append.remarks {
            self.remark_games.push(id);
            self.remark_kinds.push(remark.kind);
            self.remark_seats.push(remark.seat);
            self.remark_authors.push(remark.author);
            self.remark_bodies.push(&remark.body);
        }
    }
}

/// A static query id lets diesel prepare the statement once for each connection.
impl QueryId for AppendArguments<'_> {
    type QueryId = AppendArguments<'static>;
}

impl Query for AppendArguments<'_> {
    type SqlType = sql_types::Uuid;
}

impl diesel::query_dsl::RunQueryDslSupport for AppendArguments<'_> {}
