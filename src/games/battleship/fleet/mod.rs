//! A fleet, and how it is read from a sheet.

mod check;
mod flaws;
mod random;
mod split;

use super::cells::{Cell, Cells};
use super::grid::{self, DrawnField, Unreadable};
use super::messages::{BattleshipFlaw, BattleshipRefusal, ListPlace};
use super::notation::ListedShip;
use super::rules::BattleshipRules;
use super::sheet::WrittenFleet;
use crate::base::{Flaw, Refusal, Violation};
use crate::games::{Reading, RulesVersion};
pub use check::FleetCheck;
use flaws::{flaw, judge};
pub use split::{Split, split};

/// The cap on the length of a list of ships. A field has 100 cells, so no longer list could fit on it.
const MOST_LISTED_SHIPS: usize = 100;
/// A grid names its ships from A to Z.
const MOST_LETTERED_SHIPS: usize = 26;

/// The ships on a field, legal or not, in reading order. No two share a cell, and each is in one piece.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fleet(Vec<Cells>);

impl Fleet {
    /// Takes decks that share a side for one ship.
    pub fn of_decks(decks: Cells) -> Self {
        Self(decks.groups().collect())
    }

    /// Takes a ship that is in pieces for several. The ships must not overlap.
    pub fn of_ships(ships: impl IntoIterator<Item = Cells>) -> Self {
        let mut ships: Vec<Cells> = ships.into_iter().flat_map(Cells::groups).collect();
        ships.sort_by_key(|ship| ship.first());
        Self(ships)
    }

    pub fn ships(&self) -> &[Cells] {
        &self.0
    }

    pub fn decks(&self) -> Cells {
        self.0.iter().copied().collect()
    }

    pub fn ship_at(&self, cell: Cell) -> Option<Cells> {
        self.0.iter().copied().find(|ship| ship.has(cell))
    }

    /// Unlabelled lines, with `.` for water. A deck is `#`, or its ship's letter where ships may touch by a side.
    pub fn grid(&self, rules: &BattleshipRules) -> String {
        let letters = self.0.iter().copied().zip(b'A'..=b'Z').filter(|_| rules.side_touch);
        // Reversed, so that where an illegal fleet's ships overlap, the first one's letter shows.
        rules.size.rows([(self.decks(), b'#')].into_iter().chain(letters.rev())).join("\n")
    }

    /// The ships' names, largest first.
    pub fn ship_names(&self, rules: &BattleshipRules) -> Vec<String> {
        let mut ships = self.0.clone();
        ships.sort_by_key(|ship| std::cmp::Reverse(ship.len()));
        ships.into_iter().map(|ship| rules.alphabet.ship_name(ship)).collect()
    }

    /// Reads a sheet's text, be it a grid or a list of ships, by the newest rules.
    pub fn read_grid(rules: &BattleshipRules, text: &str) -> Reading<Self> {
        Self::read(RulesVersion::NEWEST, rules, text)
    }

    pub(super) fn read(version: RulesVersion, rules: &BattleshipRules, text: &str) -> Reading<Self> {
        let reading = WrittenFleet::parse(version, rules, text).and_then(|sheet| match sheet {
            WrittenFleet::Ships(list) => match list.decks(rules) {
                Some(decks) => Self::read_decks(rules, decks),
                None => Self::read_ships(rules, &list.ships(rules))
                    .map_err(|refusal| Unreadable::Ship { cause: refusal.data }),
            },
            WrittenFleet::Grid(drawing) => Self::read_drawing(rules, &drawing),
        });
        reading.unwrap_or_else(|cause| {
            let flaws = vec![Flaw::new(Violation::UnreadableSheet, cause)];
            Reading { sheet: None, essence: String::new(), flaws, note: None }
        })
    }

    fn read_drawing(rules: &BattleshipRules, drawing: &DrawnField) -> Result<Reading<Self>, Unreadable> {
        let flaws: Vec<Flaw> = drawing.flaws(rules.notation()).collect();
        let reading = match (drawing.decks(), drawing.lettered_fleet()) {
            (None, _) => return Ok(Reading { sheet: None, essence: drawing.essence(), flaws, note: None }),
            (_, Some(fleet)) => Self::reading(rules, judge(rules, fleet.ships()), Some(fleet)),
            (Some(decks), None) => Self::read_decks(rules, decks)?,
        };
        Ok(Reading { flaws: [flaws, reading.flaws].concat(), ..reading })
    }

    /// Reads decks that do not say which ship each belongs to.
    fn read_decks(rules: &BattleshipRules, decks: Cells) -> Result<Reading<Self>, Unreadable> {
        let groups = Self::of_decks(decks);
        if !rules.side_touch {
            return Ok(Self::reading(rules, judge(rules, groups.ships()), Some(groups)));
        }
        match split(rules, decks) {
            Split::OneWay(ships) => Ok(Self::reading(rules, Vec::new(), Some(Self::of_ships(ships)))),
            Split::Unclear => Err(Unreadable::SeveralFleets),
            Split::NoWay => {
                let message = BattleshipFlaw::NoSplit { decks: decks.len(), fleet: rules.fleet };
                Ok(Self::reading(rules, vec![Flaw::new(Violation::WrongFleet, message)], Some(groups)))
            }
        }
    }

    pub fn read_ships(rules: &BattleshipRules, names: &[impl AsRef<str>]) -> Result<Reading<Self>, Refusal> {
        if names.len() > MOST_LISTED_SHIPS {
            return Err(BattleshipRefusal::TooManyShips { count: names.len(), due: rules.fleet.ships() }.into());
        }
        let (mut ships, mut flaws) = (Vec::new(), Vec::new());
        for (index, name) in names.iter().enumerate() {
            let listed = rules.notation().parse_ship(name.as_ref());
            match listed.map_err(|refusal| refusal.within(ListPlace::Ship { number: index + 1 }))? {
                ListedShip::Ship(ship) => ships.push(ship),
                ListedShip::Slanted(from, to) => {
                    let message =
                        BattleshipFlaw::Slanted { from: rules.alphabet.name(from), to: rules.alphabet.name(to) };
                    flaws.push(flaw(rules, Violation::WrongFleet, Cells::from_iter([from, to]), message));
                }
            }
        }
        if !flaws.is_empty() {
            return Ok(Self::reading(rules, flaws, None));
        }
        let decks: Cells = ships.iter().copied().collect();
        let overlap = decks.len() < ships.iter().map(|ship| ship.len()).sum::<usize>();
        let fleet = match rules.side_touch {
            true => (!overlap).then(|| Self::of_ships(ships.iter().copied())),
            false => Some(Self::of_decks(decks)),
        };
        Ok(Self::reading(rules, judge(rules, &ships), fleet))
    }

    fn reading(rules: &BattleshipRules, flaws: Vec<Flaw>, fleet: Option<Self>) -> Reading<Self> {
        let sheet = fleet.filter(|fleet| !rules.side_touch || fleet.0.len() <= MOST_LETTERED_SHIPS);
        let essence = sheet.as_ref().map(|fleet| grid::essence(&fleet.grid(rules))).unwrap_or_default();
        Reading { sheet, essence, flaws, note: None }
    }
}
