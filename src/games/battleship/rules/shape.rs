//! The shapes that a ship may have.

use crate::games::battleship::cells::{Cell, Cells, STRIDE};

/// A ship's cells, counted from its first one in reading order: its anchor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape(u128);

pub const STRAIGHT: [Shape; 11] =
    drawn(["#", "##", "#/#", "###", "#/#/#", "####", "#/#/#/#", "#####", "#/#/#/#/#", "######", "#/#/#/#/#/#"]);
pub const SQUARE: [Shape; 1] = drawn(["##/##"]);
pub const BENT: [Shape; 12] = drawn([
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

    /// The ships of this shape that cover `cell` and lie within `room`.
    pub fn ships_over(self, cell: Cell, room: Cells) -> impl Iterator<Item = Cells> {
        (self.anchors(room) & self.anchors_over(cell)).iter().map(move |anchor| self.at(anchor))
    }

    /// Every cell that the shape covers from any of `anchors`.
    pub fn spread(self, anchors: Cells) -> Cells {
        Cells(self.0).iter().map(|deck| Cells(anchors.0 << deck.bit())).collect()
    }
}
