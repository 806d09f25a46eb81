//! Which ships a fleet has.

use serde::{Deserialize, Serialize};

use crate::base::json_error::ValueRule;
use crate::base::{Message, Param, ToParam};

pub const LONGEST_SHIP: usize = 6;
const MOST_SHIPS: usize = 15;

/// How many ships there are of one cell, of two cells, and so on.
pub type ShipCounts = [u8; LONGEST_SHIP];

/// The lengths of a fleet's ships: 1 to 15 ships of 1 to 6 cells. They are read in any order, and written longest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Vec<usize>", try_from = "Vec<usize>")]
pub struct ShipLengths(ShipCounts);

impl ShipLengths {
    pub(crate) const TRADITIONAL: Self = Self([4, 3, 2, 1, 0, 0]);
    pub(crate) const CLASSIC: Self = Self([0, 1, 2, 1, 1, 0]);

    /// The length of each ship, longest first.
    pub fn iter(self) -> impl Iterator<Item = usize> {
        (1..=LONGEST_SHIP).rev().flat_map(move |length| std::iter::repeat_n(length, self.0[length - 1].into()))
    }

    pub fn ships(self) -> usize {
        self.0.into_iter().map(usize::from).sum()
    }

    /// The cells of all ships together.
    pub fn decks(self) -> usize {
        self.iter().sum()
    }

    pub(crate) fn longest(self) -> usize {
        self.iter().next().unwrap_or(0)
    }

    pub(crate) const fn counts(self) -> ShipCounts {
        self.0
    }

    pub(crate) fn is_traditional(&self) -> bool {
        *self == Self::TRADITIONAL
    }
}

impl TryFrom<Vec<usize>> for ShipLengths {
    type Error = Message;

    fn try_from(lengths: Vec<usize>) -> Result<Self, Message> {
        let is_legal = |length: &usize| (1..=LONGEST_SHIP).contains(length);
        if !(1..=MOST_SHIPS).contains(&lengths.len()) || !lengths.iter().all(is_legal) {
            return Err(ValueRule::Fleet.into());
        }
        let mut counts = ShipCounts::default();
        lengths.into_iter().for_each(|length| counts[length - 1] += 1);
        Ok(Self(counts))
    }
}

impl From<ShipLengths> for Vec<usize> {
    fn from(fleet: ShipLengths) -> Self {
        fleet.iter().collect()
    }
}

impl ToParam for ShipLengths {
    fn to_param(&self) -> Param {
        Vec::from(*self).to_param()
    }
}
