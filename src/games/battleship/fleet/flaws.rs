//! What is wrong with a fleet's ships.

use crate::base::{Flaw, Message, Violation};
use crate::games::battleship::messages::{BattleshipFlaw, ShipCount};
use crate::games::battleship::rules::Shape;
use crate::games::battleship::{BattleshipRules, Cells};

/// Returns all the flaws of the ships, not only the first.
pub fn judge(rules: &BattleshipRules, ships: &[Cells]) -> Vec<Flaw> {
    let name = |ship: Cells| rules.alphabet.ship_name(ship);
    let mut flaws = Vec::new();
    for &ship in ships.iter().filter(|&&ship| !rules.shapes().any(|shape| shape == Shape::of(ship))) {
        let message = match rules.fleet.longest() {
            _ if ship.groups().count() > 1 => BattleshipFlaw::InPieces { ship: name(ship) },
            longest if ship.len() <= longest => BattleshipFlaw::WrongShape { ship: name(ship) },
            longest if rules.side_touch => BattleshipFlaw::TooLong { ship: name(ship), longest },
            longest => BattleshipFlaw::TooLongOrTouching { ship: name(ship), longest },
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
    for size in (1..=rules.fleet.longest()).rev() {
        let of_size: Vec<Cells> = ships.iter().copied().filter(|ship| ship.len() == size).collect();
        let (found, due) = (of_size.len(), usize::from(rules.fleet.counts()[size - 1]));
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

pub fn flaw(rules: &BattleshipRules, code: Violation, cells: Cells, message: impl Into<Message>) -> Flaw {
    Flaw { cells: rules.alphabet.names(cells), ..Flaw::new(code, message) }
}
