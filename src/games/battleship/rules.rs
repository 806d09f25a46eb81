//! The variants, and the ships that they allow.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::cells::{Cell, Cells, STRIDE};
use super::notation::Alphabet;

/// How many ships have one, two, three and four cells.
pub const FLEET: [u8; 4] = [4, 3, 2, 1];
pub const SHIPS: usize = 10;
pub const DECKS: usize = 20;

/// The rules of a game of Battleship.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields, expecting = r#"the rules, like {"corner_touch": true}"#)]
#[non_exhaustive]
pub struct BattleshipRules {
    pub alphabet: Alphabet,
    /// Ships may touch by a corner.
    pub corner_touch: bool,
    /// The four-cell ship may be a 2×2 square.
    pub square_ships: bool,
    /// Three- and four-cell ships may be L-shaped.
    pub bent_ships: bool,
}

impl Default for BattleshipRules {
    fn default() -> Self {
        Self { alphabet: Alphabet::Cyrillic, corner_touch: false, square_ships: false, bent_ships: false }
    }
}

impl BattleshipRules {
    /// The ship's cells together with the surrounding cells where no other ship may lie.
    pub(crate) const fn with_margin(&self, ship: Cells) -> Cells {
        if self.corner_touch { ship.with_sides() } else { ship.with_corners() }
    }

    pub(crate) fn shapes(&self) -> impl Iterator<Item = Shape> + use<> {
        let square: &[Shape] = if self.square_ships { &SQUARE } else { &[] };
        let bent: &[Shape] = if self.bent_ships { &BENT } else { &[] };
        STRAIGHT.iter().chain(square).chain(bent).copied()
    }

    /// Every way to lay one ship of `size` cells on an empty field.
    pub(crate) fn placements(&self, size: usize) -> impl Iterator<Item = Cells> + use<> {
        let shapes = self.shapes().filter(move |shape| shape.size() == size);
        shapes.flat_map(|shape| shape.anchors(Cells::FIELD).iter().map(move |anchor| shape.at(anchor)))
    }
}

/// A ship's cells, counted from its first one in reading order: its anchor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape(u128);

const STRAIGHT: [Shape; 7] = drawn(["#", "##", "#/#", "###", "#/#/#", "####", "#/#/#/#"]);
const SQUARE: [Shape; 1] = drawn(["##/##"]);
const BENT: [Shape; 12] = drawn([
    "##/#.", "##/.#", "#./##", ".#/##", "###/#..", "###/..#", "#../###", "..#/###", "##/#./#.", "##/.#/.#", "#./#./##",
    ".#/.#/##",
]);

const fn drawn<const N: usize>(pictures: [&str; N]) -> [Shape; N] {
    let mut shapes = [Shape(0); N];
    let mut index = 0;
    while index < N {
        let (mut bits, mut row, mut column, mut rest) = (0, 0, 0, pictures[index].as_bytes());
        while let [mark, tail @ ..] = rest {
            if *mark == b'#' {
                bits |= 1 << (row * STRIDE + column);
            }
            (row, column) = if *mark == b'/' { (row + 1, 0) } else { (row, column + 1) };
            rest = tail;
        }
        shapes[index] = Shape::of(Cells(bits));
        index += 1;
    }
    shapes
}

impl Shape {
    pub const fn of(ship: Cells) -> Self {
        Self(if ship.is_empty() { 0 } else { ship.0 >> ship.0.trailing_zeros() })
    }

    pub const fn size(self) -> usize {
        self.0.count_ones() as usize
    }

    pub const fn at(self, anchor: Cell) -> Cells {
        Cells(self.0 << anchor.bit())
    }

    /// The anchors from which the whole shape lies within `room`.
    pub fn anchors(self, room: Cells) -> Cells {
        Cells(Cells(self.0).iter().fold(room.0, |anchors, deck| anchors & room.0 >> deck.bit()))
    }

    /// The anchors from which the shape would cover `cell`.
    pub fn anchors_over(self, cell: Cell) -> Cells {
        Cells(self.0).iter().map(|deck| Cells(Cells::from(cell).0 >> deck.bit())).collect()
    }

    /// Every cell that the shape covers from any of `anchors`.
    pub fn spread(self, anchors: Cells) -> Cells {
        Cells(self.0).iter().map(|deck| Cells(anchors.0 << deck.bit())).collect()
    }
}
