use std::fmt;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};
use utoipa::openapi::{ObjectBuilder, RefOr, Schema, Type};

use crate::base::{Param, ToParam, named};

/// One of the two players of a game. Seat 0 created it, except in a rematch, where the players keep their seats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "u8", try_from = "u8")]
pub enum Seat {
    Zero,
    One,
}

impl Seat {
    pub const BOTH: [Self; 2] = [Self::Zero, Self::One];

    pub const fn other(self) -> Self {
        match self {
            Self::Zero => Self::One,
            Self::One => Self::Zero,
        }
    }
}

impl From<Seat> for u8 {
    fn from(seat: Seat) -> Self {
        seat as Self
    }
}

impl TryFrom<u8> for Seat {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        Self::BOTH.get(usize::from(number)).copied().ok_or("a seat is 0 or 1")
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        u8::from(*self).fmt(formatter)
    }
}

impl ToParam for Seat {
    fn to_param(&self) -> Param {
        Param::Seat((*self).into())
    }
}

impl utoipa::PartialSchema for Seat {
    fn schema() -> RefOr<Schema> {
        ObjectBuilder::new()
            .schema_type(Type::Integer)
            .minimum(Some(0))
            .maximum(Some(1))
            .description(Some("A seat: 0 created the game, 1 joined it."))
            .into()
    }
}

impl utoipa::ToSchema for Seat {}

/// One value for each seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BySeat<T>(pub [T; 2]);

impl<T> BySeat<T> {
    pub fn from_fn(value: impl FnMut(Seat) -> T) -> Self {
        Self(Seat::BOTH.map(value))
    }

    pub fn iter(&self) -> impl Iterator<Item = (Seat, &T)> {
        Seat::BOTH.into_iter().zip(&self.0)
    }
}

impl<T> Index<Seat> for BySeat<T> {
    type Output = T;

    fn index(&self, seat: Seat) -> &T {
        &self.0[seat as usize]
    }
}

impl<T> IndexMut<Seat> for BySeat<T> {
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self.0[seat as usize]
    }
}

named! {
    /// Who takes a role: the game's creator (seat 0), the opponent, or whoever the lot draws.
    Choice {
        Lot = "lot",
        Creator = "creator",
        Opponent = "opponent",
    }
}

impl Choice {
    /// The seat, if no lot is needed to know it.
    pub const fn seat(self) -> Option<Seat> {
        match self {
            Self::Lot => None,
            Self::Creator => Some(Seat::Zero),
            Self::Opponent => Some(Seat::One),
        }
    }
}
