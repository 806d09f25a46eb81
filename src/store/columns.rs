//! How ids and enums are stored: an id as a `uuid`, and an enum as its name in a `text`.
//!
//! The types belong to layers that know nothing of diesel, so its traits are implemented here and not derived.

use std::borrow::Borrow;

use diesel::deserialize::{self, FromSql, Queryable};
use diesel::expression::AsExpression;
use diesel::pg::{Pg, PgValue};
use diesel::serialize::{self, Output, ToSql};
use diesel::sql_types::{self, Nullable, Text};
use uuid::Uuid;

use super::games::RemarkKind;
use super::tournaments::TournamentStatus;
use super::webhooks::DeliveryOutcome;
use crate::base::{AccountId, CredentialId, GameId, GroupId, SeekId, TournamentId, WebhookId};
use crate::games::Choice;
use crate::rating::Board;
use crate::referee::Players;
use crate::referee::Status;
use crate::referee::kinds::Kind;
use crate::tournament::TournamentFormat;

/// Stores each type as `$sql`, by converting it to `$written` and from `$read`, which diesel already knows.
macro_rules! stored_as {
    ($sql:ty, [$($own:ty),+], $written:ty = $write:expr, $read:ty = $parse:expr) => {$(
        impl ToSql<$sql, Pg> for $own {
            fn to_sql<'a>(&'a self, out: &mut Output<'a, '_, Pg>) -> serialize::Result {
                let write: fn($own) -> $written = $write;
                <$written as ToSql<$sql, Pg>>::to_sql(&write(*self), &mut out.reborrow())
            }
        }

        impl ToSql<Nullable<$sql>, Pg> for $own {
            fn to_sql<'a>(&'a self, out: &mut Output<'a, '_, Pg>) -> serialize::Result {
                ToSql::<$sql, Pg>::to_sql(self, out)
            }
        }

        impl FromSql<$sql, Pg> for $own {
            fn from_sql(value: PgValue<'_>) -> deserialize::Result<Self> {
                let parse: fn($read) -> deserialize::Result<Self> = $parse;
                parse(<$read as FromSql<$sql, Pg>>::from_sql(value)?)
            }
        }

        impl Queryable<$sql, Pg> for $own {
            type Row = Self;

            fn build(row: Self) -> deserialize::Result<Self> {
                Ok(row)
            }
        }

        as_expression!($own, $written = $write, [$own as $sql, &$own as $sql, $own as Nullable<$sql>, &$own as Nullable<$sql>]);
    )+};
}

/// Lets a value, or a reference to one, stand in a query for a column that may or may not be nullable.
macro_rules! as_expression {
    ($own:ty, $written:ty = $write:expr, [$($value:ty as $sql:ty),+]) => {$(
        impl AsExpression<$sql> for $value {
            type Expression = <$written as AsExpression<$sql>>::Expression;

            fn as_expression(self) -> Self::Expression {
                let write: fn($own) -> $written = $write;
                AsExpression::<$sql>::as_expression(write(*Borrow::<$own>::borrow(&self)))
            }
        }
    )+};
}

stored_as!(
    sql_types::Uuid,
    [AccountId, CredentialId, GameId, GroupId, SeekId, TournamentId, WebhookId],
    Uuid = |id| id.0,
    Uuid = |id| Ok(Self(id))
);
stored_as!(
    Text,
    [Board, Choice, DeliveryOutcome, Kind, Players, RemarkKind, Status, TournamentFormat, TournamentStatus],
    &'static str = |value| value.as_str(),
    String = |name| Ok(name.parse()?)
);
