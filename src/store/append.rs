//! The one statement through which every game changes. Many games can share it, and so share one commit.

use diesel::pg::Pg;
use diesel::query_builder::{AstPass, Query, QueryFragment, QueryId};
use diesel::sql_types::{self, Array, Bool, Bytea, Int2, Int4, Nullable, Text, Timestamptz};
use diesel::{QueryResult, serialize::ToSql};
use diesel_async::RunQueryDsl;
use uuid::Uuid;

use super::games::{RemarkRow, SheetRow};
use super::{Connection, Store, Stored, Timestamp};

/// What one command adds to one game.
#[derive(Clone, Debug)]
pub struct Append {
    pub game_id: Uuid,
    /// The append takes effect only if the game's row still has this `seq` and `revision`.
    pub after: i32,
    pub revision: i32,
    pub events: Vec<String>,
    pub sheets: Vec<SheetRow>,
    pub remarks: Vec<RemarkRow>,
    pub index: GameIndex,
}

/// The columns of the game's row that follow from its log.
#[derive(Clone, Debug)]
pub struct GameIndex {
    pub status: &'static str,
    pub rated: bool,
    pub players: [Option<Uuid>; 2],
    pub progress: String,
    pub awaits: i16,
    pub awaits_moderator: bool,
    pub marks: [i16; 2],
    pub due_at: Option<Timestamp>,
    pub ended_at: Option<Timestamp>,
}

impl Store {
    /// Takes each game once. Returns those that were appended to: the others had moved on.
    pub async fn append(&self, appends: &[&Append]) -> Stored<Vec<Uuid>> {
        Ok(append(&mut *self.connection().await?, appends).await?)
    }
}

pub(super) async fn append(connection: &mut Connection, appends: &[&Append]) -> QueryResult<Vec<Uuid>> {
    let mut appends = appends.to_vec();
    // Rows are locked in this order, so two instances cannot hold each other up.
    appends.sort_unstable_by_key(|append| append.game_id);
    let mut columns = Columns::default();
    appends.into_iter().for_each(|append| columns.add(append));
    columns.load(connection).await
}

/// Declares the statement's parameters, each an array, in the order that the statement numbers them.
macro_rules! columns {
    ($($name:ident: $rust:ty as $sql:ty,)+) => {
        #[derive(Debug, Default)]
        struct Columns<'a> {
            $($name: Vec<$rust>,)+
        }

        impl QueryFragment<Pg> for Columns<'_> {
            fn walk_ast<'b>(&'b self, mut out: AstPass<'_, 'b, Pg>) -> QueryResult<()> {
                out.push_sql(STATEMENT);
                $(bind::<$sql, _>(&mut out, &self.$name)?;)+
                Ok(())
            }
        }
    };
}

fn bind<'b, Sql: 'static, Rust>(out: &mut AstPass<'_, 'b, Pg>, column: &'b Vec<Rust>) -> QueryResult<()>
where
    Pg: sql_types::HasSqlType<Sql>,
    Vec<Rust>: ToSql<Array<Sql>, Pg>,
{
    out.push_bind_param_value_only::<Array<Sql>, _>(column)
}

columns! {
    id: Uuid as sql_types::Uuid,
    after: i32 as Int4,
    revision: i32 as Int4,
    seq: i32 as Int4,
    status: &'a str as Text,
    rated: bool as Bool,
    player0: Option<Uuid> as Nullable<sql_types::Uuid>,
    player1: Option<Uuid> as Nullable<sql_types::Uuid>,
    progress: &'a str as Text,
    awaits: i16 as Int2,
    awaits_moderator: bool as Bool,
    mark0: i16 as Int2,
    mark1: i16 as Int2,
    due_at: Option<Timestamp> as Nullable<Timestamptz>,
    ended_at: Option<Timestamp> as Nullable<Timestamptz>,
    event_game: Uuid as sql_types::Uuid,
    event_seq: i32 as Int4,
    event_body: &'a str as Text,
    sheet_game: Uuid as sql_types::Uuid,
    sheet_seat: i16 as Int2,
    sheet: &'a [u8] as Bytea,
    sheet_salt: &'a str as Text,
    sheet_random: bool as Bool,
    remark_game: Uuid as sql_types::Uuid,
    remark_kind: &'a str as Text,
    remark_seat: i16 as Int2,
    remark_author: Uuid as sql_types::Uuid,
    remark_body: &'a str as Text,
}

/// The function is in the migrations.
const STATEMENT: &str = "SELECT append_to_games(
    $1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15,
    $16, $17, $18, $19, $20, $21, $22, $23, $24, $25, $26, $27, $28)";

impl<'a> Columns<'a> {
    fn add(&mut self, append: &'a Append) {
        let (id, index) = (append.game_id, &append.index);
        self.id.push(id);
        self.after.push(append.after);
        self.revision.push(append.revision);
        self.seq.push(append.after + append.events.len() as i32);
        self.status.push(index.status);
        self.rated.push(index.rated);
        self.player0.push(index.players[0]);
        self.player1.push(index.players[1]);
        self.progress.push(&index.progress);
        self.awaits.push(index.awaits);
        self.awaits_moderator.push(index.awaits_moderator);
        self.mark0.push(index.marks[0]);
        self.mark1.push(index.marks[1]);
        self.due_at.push(index.due_at);
        self.ended_at.push(index.ended_at);
        for (seq, body) in (append.after + 1..).zip(&append.events) {
            self.event_game.push(id);
            self.event_seq.push(seq);
            self.event_body.push(body);
        }
        for sheet in &append.sheets {
            self.sheet_game.push(id);
            self.sheet_seat.push(sheet.seat);
            self.sheet.push(&sheet.sheet);
            self.sheet_salt.push(&sheet.salt);
            self.sheet_random.push(sheet.random);
        }
        for remark in &append.remarks {
            self.remark_game.push(id);
            self.remark_kind.push(&remark.kind);
            self.remark_seat.push(remark.seat);
            self.remark_author.push(remark.author);
            self.remark_body.push(&remark.body);
        }
    }
}

/// With an id the statement is prepared once for each connection.
impl QueryId for Columns<'_> {
    type QueryId = Columns<'static>;
}

impl Query for Columns<'_> {
    type SqlType = sql_types::Uuid;
}

impl diesel::query_dsl::RunQueryDslSupport for Columns<'_> {}
