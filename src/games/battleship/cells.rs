//! Cells, sets of cells, and the size of the field.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use arrayvec::ArrayString;
use serde::{Deserialize, Serialize};

use crate::base::Message;
use crate::base::json_error::ValueRule;

/// The side of the largest field. A smaller field is its top left corner.
pub const SIDE: u8 = 10;
const SHORTEST_SIDE: u8 = 6;
/// The bits per row in `Cells`. The one spare column keeps a shift from wrapping round into the next row.
pub const STRIDE: u8 = SIDE + 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell(u8);

impl Cell {
    /// Counted from 0.
    pub const fn new(column: u8, row: u8) -> Option<Self> {
        if column < SIDE && row < SIDE { Some(Self(row * STRIDE + column)) } else { None }
    }

    pub const fn column(self) -> u8 {
        self.0 % STRIDE
    }

    pub const fn row(self) -> u8 {
        self.0 / STRIDE
    }

    pub const fn bit(self) -> u32 {
        self.0 as u32
    }
}

/// A set of cells, in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cells(pub u128);

impl Cells {
    pub const NONE: Self = Self(0);
    /// Every cell of the largest field.
    pub const FIELD: Self = FieldSize::LARGEST.cells();

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub const fn has(self, cell: Cell) -> bool {
        self.0 >> cell.0 & 1 == 1
    }

    pub const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub const fn covers(self, other: Self) -> bool {
        other.0 & !self.0 == 0
    }

    pub const fn first(self) -> Option<Cell> {
        if self.is_empty() { None } else { Some(Cell(self.0.trailing_zeros() as u8)) }
    }

    /// These cells and those that share a side with one.
    pub const fn with_sides(self) -> Self {
        Self((self.0 | self.0 << 1 | self.0 >> 1 | self.0 << STRIDE | self.0 >> STRIDE) & Self::FIELD.0)
    }

    /// These cells and those that share a side or a corner with one.
    pub const fn with_corners(self) -> Self {
        let wide = self.0 | self.0 << 1 | self.0 >> 1;
        Self((wide | wide << STRIDE | wide >> STRIDE) & Self::FIELD.0)
    }

    /// The cells of this set that can be reached from `cell` by sides.
    pub fn group_of(self, cell: Cell) -> Self {
        let mut group = Self::from(cell) & self;
        loop {
            let grown = group.with_sides() & self;
            if grown == group {
                return group;
            }
            group = grown;
        }
    }

    pub fn groups(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let group = self.group_of(self.first()?);
            self = self - group;
            Some(group)
        })
    }

    pub fn iter(mut self) -> impl Iterator<Item = Cell> {
        std::iter::from_fn(move || {
            let cell = self.first()?;
            self.0 &= self.0 - 1;
            Some(cell)
        })
    }
}

/// A line of a field, with one ASCII character for each cell.
pub type Row = ArrayString<{ SIDE as usize }>;

/// The side of a square field: 6 to 10 cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct FieldSize(u8);

impl FieldSize {
    pub(crate) const LARGEST: Self = Self(SIDE);

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (SHORTEST_SIDE..=SIDE).map(Self)
    }

    pub const fn side(self) -> usize {
        self.0 as usize
    }

    pub(crate) const fn is_largest(&self) -> bool {
        self.0 == SIDE
    }

    #[doc(hidden)]
    pub const fn cells(self) -> Cells {
        let (mut bits, mut row) = (0, 0);
        while row < self.0 {
            bits |= ((1 << self.0) - 1) << (row * STRIDE);
            row += 1;
        }
        Cells(bits)
    }

    pub(crate) const fn has(self, cell: Cell) -> bool {
        cell.column() < self.0 && cell.row() < self.0
    }

    /// Draws sets of cells, each with its ASCII mark, on a field of dots. A later set covers an earlier one.
    pub(crate) fn rows(self, layers: impl IntoIterator<Item = (Cells, u8)>) -> Vec<Row> {
        let mut marks = [b'.'; u128::BITS as usize];
        for (cells, mark) in layers {
            cells.iter().for_each(|cell| marks[usize::from(cell.0)] = mark);
        }
        let marks = str::from_utf8(&marks).unwrap_or_default();
        let line = |row: usize| Row::from(&marks[row * usize::from(STRIDE)..][..self.side()]).unwrap_or_default();
        (0..self.side()).map(line).collect()
    }
}

impl TryFrom<u8> for FieldSize {
    type Error = Message;

    fn try_from(side: u8) -> Result<Self, Message> {
        Self::all().find(|size| size.0 == side).ok_or_else(|| ValueRule::Size.into())
    }
}

impl From<Cell> for Cells {
    fn from(cell: Cell) -> Self {
        Self(1 << cell.0)
    }
}

impl<T: Into<Cells>> FromIterator<T> for Cells {
    fn from_iter<I: IntoIterator<Item = T>>(parts: I) -> Self {
        parts.into_iter().fold(Self::NONE, |all, part| all | part.into())
    }
}

impl BitOr for Cells {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Cells {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for Cells {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Cells {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
