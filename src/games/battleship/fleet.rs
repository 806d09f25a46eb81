//! Fleets: reading them, judging them, and drawing one at random.

use rand::{Rng, RngExt};
use serde::Serialize;
use utoipa::ToSchema;

use super::cells::{Cells, rows};
use super::grid::{self, Unreadable};
use super::messages::{BattleshipFlaw, BattleshipRefusal, ListPlace, ShipCount};
use super::notation::ListedShip;
use super::rules::{BattleshipRules, FLEET, Shape};
use super::sheet::WrittenFleet;
use crate::base::{Flaw, Locale, Message, Refusal, Translate, Violation};
use crate::games::{Reading, RulesVersion};

/// The cap on the length of a list of ships. A field has 100 cells, so no longer list could fit on it.
const MOST_LISTED_SHIPS: usize = 100;

/// The decks on a field, legal or not. Decks that share a side are one ship.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fleet(pub Cells);

/// The verdict on a fleet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct FleetCheck {
    pub legal: bool,
    /// Everything that is wrong with it.
    pub violations: Vec<Flaw>,
    /// The canonical form, the one to seal. Absent unless the fleet lies on a readable 10×10 field.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grid: Option<String>,
}

impl From<Reading<Fleet>> for FleetCheck {
    fn from(reading: Reading<Fleet>) -> Self {
        Self { legal: reading.flaws.is_empty(), violations: reading.flaws, grid: reading.sheet.map(Fleet::grid) }
    }
}

impl Translate for FleetCheck {
    fn translate(&mut self, locale: Locale) {
        self.violations.iter_mut().for_each(|flaw| flaw.translate(locale));
    }
}

impl FleetCheck {
    /// Returns the canonical grid for the server to store, or refuses the fleet. In a paper game an illegal fleet is
    /// accepted, as long as the field itself is right.
    pub(crate) fn admit(self, paper: bool) -> Result<String, Refusal> {
        let mut violations = self.violations;
        // A grid with no deck, or with no more water than decks, would not be read back as itself.
        let reads_back = |grid: &String| (1..grid.matches('.').count()).contains(&grid.matches('#').count());
        if paper && self.grid.as_ref().is_some_and(reads_back) {
            violations.retain(|flaw| flaw.code == Violation::WrongCoordinates);
        }
        match self.grid {
            Some(grid) if violations.is_empty() => Ok(grid),
            _ => {
                let flaws = Message::sentences(violations.iter().take(3).map(|flaw| flaw.data.clone()));
                Err(Refusal { violations, ..BattleshipRefusal::IllegalFleet { flaws }.into() })
            }
        }
    }
}

impl Fleet {
    /// Ten unlabelled lines of `#` and `.`.
    pub fn grid(self) -> String {
        rows(|cell| if self.0.has(cell) { '#' } else { '.' }).join("\n")
    }

    /// The ships' names, largest first.
    pub fn ship_names(self, rules: &BattleshipRules) -> Vec<String> {
        let mut ships: Vec<Cells> = self.0.groups().collect();
        ships.sort_by_key(|ship| std::cmp::Reverse(ship.len()));
        ships.into_iter().map(|ship| rules.alphabet.ship_name(ship)).collect()
    }

    /// Reads a sheet's text, be it a grid or a list of ships, by the newest rules.
    pub fn read_grid(rules: &BattleshipRules, text: &str) -> Reading<Self> {
        Self::read(RulesVersion::NEWEST, rules, text)
    }

    pub(super) fn read(version: RulesVersion, rules: &BattleshipRules, text: &str) -> Reading<Self> {
        let reading = WrittenFleet::parse(version, text).and_then(|sheet| match sheet {
            WrittenFleet::Ships(list) => Self::read_ships(rules, &list.ships(rules.alphabet))
                .map_err(|refusal| Unreadable::Ship { cause: refusal.data }),
            WrittenFleet::Grid(drawing) => {
                let mut reading = drawing.reading(rules.alphabet);
                if let Some(Self(decks)) = reading.sheet {
                    reading.flaws.extend(judge(rules, &decks.groups().collect::<Vec<_>>()));
                }
                Ok(reading)
            }
        });
        reading.unwrap_or_else(|cause| {
            let flaws = vec![Flaw::new(Violation::UnreadableSheet, cause)];
            Reading { sheet: None, essence: String::new(), flaws, note: None }
        })
    }

    pub fn read_ships(rules: &BattleshipRules, names: &[impl AsRef<str>]) -> Result<Reading<Self>, Refusal> {
        if names.len() > MOST_LISTED_SHIPS {
            return Err(BattleshipRefusal::TooManyShips { count: names.len() }.into());
        }
        let (mut ships, mut flaws) = (Vec::new(), Vec::new());
        for (index, name) in names.iter().enumerate() {
            let listed = rules.alphabet.parse_ship(name.as_ref());
            match listed.map_err(|refusal| refusal.within(ListPlace::Ship { number: index + 1 }))? {
                ListedShip::Ship(ship) => ships.push(ship),
                ListedShip::Slanted(from, to) => {
                    let message =
                        BattleshipFlaw::Slanted { from: rules.alphabet.name(from), to: rules.alphabet.name(to) };
                    flaws.push(flaw(rules, Violation::WrongFleet, Cells::from_iter([from, to]), message));
                }
            }
        }
        let sheet = flaws.is_empty().then(|| Self(ships.iter().copied().collect()));
        if sheet.is_some() {
            flaws = judge(rules, &ships);
        }
        let essence = sheet.map(|fleet| grid::essence(&fleet.grid())).unwrap_or_default();
        Ok(Reading { sheet, essence, flaws, note: None })
    }

    /// Draws uniformly among all legal fleets. A conflict restarts the draw, since moving one ship would bias it.
    pub fn random(rules: &BattleshipRules, rng: &mut impl Rng) -> Self {
        let places = [1, 2, 3, 4]
            .map(|size| rules.placements(size).map(|ship| (ship, rules.with_margin(ship))).collect::<Vec<_>>());
        let largest_first: Vec<&[(Cells, Cells)]> =
            places.iter().zip(FLEET).rev().flat_map(|(places, count)| vec![&places[..]; count.into()]).collect();
        'draw: loop {
            let (mut decks, mut claimed) = (Cells::NONE, Cells::NONE);
            for places in &largest_first {
                let (ship, claim) = places[rng.random_range(0..places.len())];
                if ship.meets(claimed) {
                    continue 'draw;
                }
                decks |= ship;
                claimed |= claim;
            }
            return Self(decks);
        }
    }
}

/// Returns all the flaws of the ships, not only the first.
fn judge(rules: &BattleshipRules, ships: &[Cells]) -> Vec<Flaw> {
    let name = |ship: Cells| rules.alphabet.ship_name(ship);
    let mut flaws = Vec::new();
    for &ship in ships.iter().filter(|&&ship| !rules.shapes().any(|shape| shape == Shape::of(ship))) {
        let message = match ship.len() {
            _ if ship.groups().count() > 1 => BattleshipFlaw::InPieces { ship: name(ship) },
            ..=4 => BattleshipFlaw::WrongShape { ship: name(ship) },
            _ => BattleshipFlaw::TooLong { ship: name(ship) },
        };
        flaws.push(flaw(rules, Violation::WrongFleet, ship, message));
    }
    flaws.extend(miscount(rules, ships));
    for (index, &one) in ships.iter().enumerate() {
        // Each ship gets at most one flaw, which keeps the list short even if every ship touches every other.
        let touching: Vec<Cells> =
            ships[index + 1..].iter().copied().filter(|other| other.meets(rules.with_margin(one))).collect();
        if touching.is_empty() {
            continue;
        }
        let near: Cells = touching.iter().map(|&ship| ship & rules.with_margin(one)).collect();
        let mut sentences = Vec::new();
        for (index, &other) in touching.iter().enumerate() {
            // A ship that is listed twice is named once.
            if !touching[..index].contains(&other) {
                sentences.push(contact(rules, one, other));
            }
        }
        flaws.push(flaw(
            rules,
            Violation::ShipsTouch,
            near | (rules.with_margin(near) & one),
            Message::sentences(sentences),
        ));
    }
    flaws
}

fn contact(rules: &BattleshipRules, ship: Cells, neighbour: Cells) -> BattleshipFlaw {
    let [one, other] = [ship, neighbour].map(|ship| rules.alphabet.ship_name(ship));
    if ship.meets(neighbour) {
        BattleshipFlaw::Overlap { one, other }
    } else if ship.with_sides().meets(neighbour) {
        BattleshipFlaw::SidesTouch { one, other }
    } else {
        BattleshipFlaw::CornersTouch { one, other }
    }
}

fn miscount(rules: &BattleshipRules, ships: &[Cells]) -> Option<Flaw> {
    let (mut counts, mut surplus, mut listings) = (Vec::<Message>::new(), Cells::NONE, Vec::new());
    for size in (1..=FLEET.len()).rev() {
        let of_size: Vec<Cells> = ships.iter().copied().filter(|ship| ship.len() == size).collect();
        let (found, due) = (of_size.len(), usize::from(FLEET[size - 1]));
        if found != due {
            counts.push(ShipCount::OfSize { found, size, due }.into());
        }
        if found > due {
            let ships = of_size.iter().map(|&ship| rules.alphabet.ship_name(ship)).collect();
            listings.push(BattleshipFlaw::ShipsOfSize { size, ships });
            surplus |= of_size.into_iter().collect();
        }
    }
    let counts = counts.into_iter().reduce(|first, second| ShipCount::Both { first, second }.into())?;
    let message = Message::sentences([BattleshipFlaw::Miscounted { counts }].into_iter().chain(listings));
    Some(flaw(rules, Violation::WrongFleet, surplus, message))
}

fn flaw(rules: &BattleshipRules, code: Violation, cells: Cells, message: impl Into<Message>) -> Flaw {
    Flaw { cells: rules.alphabet.names(cells), ..Flaw::new(code, message) }
}
