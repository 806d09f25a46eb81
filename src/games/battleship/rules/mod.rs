//! The rules of a game, and the ships that they allow.

mod lengths;
mod shape;
mod stated;

use serde::{Deserialize, Serialize};

use super::cells::{Cells, FieldSize};
use super::notation::{Alphabet, Notation};
pub use lengths::{LONGEST_SHIP, ShipCounts, ShipLengths};
pub use shape::Shape;
pub use stated::{Preset, StatedRules};

/// The rules of a game of Battleship. The default is the traditional Russian game.
///
/// ```
/// use paper_referee::BattleshipRules;
///
/// let rules: BattleshipRules = serde_json::from_str(r#"{"preset": "classic", "size": 8}"#)?;
/// assert_eq!((rules.size.side(), rules.fleet), (8, BattleshipRules::CLASSIC.fleet));
/// # Ok::<(), serde_json::Error>(())
/// ```
// The last four fields are left out at their defaults, so that a log without them keeps its hashes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "StatedRules")]
#[non_exhaustive]
pub struct BattleshipRules {
    pub alphabet: Alphabet,
    /// Ships may touch by a corner.
    pub corner_touch: bool,
    /// A four-cell ship may be a 2×2 square.
    pub square_ships: bool,
    /// Three- and four-cell ships may be L-shaped.
    pub bent_ships: bool,
    #[serde(skip_serializing_if = "FieldSize::is_largest")]
    pub size: FieldSize,
    #[serde(skip_serializing_if = "ShipLengths::is_traditional")]
    pub fleet: ShipLengths,
    /// Ships may touch by a side, and so by a corner too.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub side_touch: bool,
    /// After `hit` or `sunk` the same player fires again.
    #[serde(skip_serializing_if = "bool::clone")]
    pub extra_shot: bool,
}

impl Default for BattleshipRules {
    fn default() -> Self {
        Self::TRADITIONAL
    }
}

impl BattleshipRules {
    pub const TRADITIONAL: Self = Self {
        alphabet: Alphabet::Cyrillic,
        corner_touch: false,
        square_ships: false,
        bent_ships: false,
        size: FieldSize::LARGEST,
        fleet: ShipLengths::TRADITIONAL,
        side_touch: false,
        extra_shot: true,
    };

    /// The board game with five ships.
    pub const CLASSIC: Self = Self {
        alphabet: Alphabet::Latin,
        fleet: ShipLengths::CLASSIC,
        side_touch: true,
        extra_shot: false,
        ..Self::TRADITIONAL
    };

    /// Whether `size`, `fleet` and `side_touch`, which decide how a sheet is read, are all at their defaults.
    pub(crate) fn has_traditional_sheet(&self) -> bool {
        self.size.is_largest() && self.fleet.is_traditional() && !self.side_touch
    }

    pub(crate) const fn notation(&self) -> Notation {
        Notation { alphabet: self.alphabet, size: self.size }
    }

    /// The ship's cells together with the surrounding cells where no other ship may lie.
    pub(crate) const fn with_margin(&self, ship: Cells) -> Cells {
        match (self.side_touch, self.corner_touch) {
            (true, _) => ship,
            (false, true) => ship.with_sides(),
            (false, false) => ship.with_corners(),
        }
    }

    /// The legal shapes that are no longer than the fleet's longest ship.
    pub(crate) fn shapes(&self) -> impl Iterator<Item = Shape> + use<> {
        let square: &[Shape] = if self.square_ships { &shape::SQUARE } else { &[] };
        let bent: &[Shape] = if self.bent_ships { &shape::BENT } else { &[] };
        let longest = self.fleet.longest();
        shape::STRAIGHT.iter().chain(square).chain(bent).copied().filter(move |shape| shape.size() <= longest)
    }

    /// Every way to lay one ship of `length` cells on an empty field.
    #[doc(hidden)]
    pub fn placements(&self, length: usize) -> impl Iterator<Item = Cells> + use<> {
        let (shapes, field) = (self.shapes().filter(move |shape| shape.size() == length), self.size.cells());
        shapes.flat_map(move |shape| shape.anchors(field).iter().map(move |anchor| shape.at(anchor)))
    }
}
