//! How often the luck figure flags honest shooters and cheats.

use paper_referee::internal::games::Level;
use paper_referee::internal::games::battleship::{
    BattleshipBoard, BattleshipRules, Cell, Cells, Fleet, LUCK_THRESHOLD, SeatLuck, luck,
};
use rand::{RngExt, seq::IteratorRandom};

use crate::battleship::{aim, sink, variant};
use crate::{Dice, Fallible, OWNER, PLAYER, heading, mean, percent, simulate, timed, timing};

/// How a simulated shooter plays.
#[derive(Clone, Copy)]
enum Shooter {
    Honest(Level),
    /// Fires anywhere and finishes nothing, which leaves many ships wounded at once: the hardest case for the odds.
    Blind,
    /// Has seen this many ships, and fires at one of them on this share of its shots. Its other shots are `normal`'s.
    Cheat {
        ships: usize,
        share: f64,
    },
    /// Has seen everything, and misses on purpose on this share of the shots that look for a new ship.
    Feigning(f64),
    /// Has seen the four-cell ship, and opens with it.
    SawBattleship,
    /// Has seen nothing, and tries the edge first because the owner is known to like it.
    AlongTheEdge,
}

fn edge() -> Cells {
    Cells::FIELD.iter().filter(|cell| [cell.row(), cell.column()].iter().any(|line| matches!(line, 0 | 9))).collect()
}

/// A well-known plan: the six larger ships along the edge, which leaves the submarines the most room.
fn edge_fleet(dice: &mut Dice) -> Fleet {
    let (edge, mut decks) = (edge(), Cells::NONE);
    for size in [4, 3, 3, 2, 2, 2, 1, 1, 1, 1] {
        let room = if size > 1 { edge } else { Cells::FIELD } - decks.with_corners();
        let ships = room.iter().flat_map(|start| {
            let deck = move |across, down| Cell::new(start.column() + across, start.row() + down);
            [(1, 0), (0, 1)].map(|(across, down)| (0..size).map(|at| deck(at * across, at * down)).collect())
        });
        match ships.flat_map(|ship: Option<Cells>| ship).filter(|&ship| room.covers(ship)).choose(dice) {
            Some(ship) => decks |= ship,
            None => return edge_fleet(dice),
        }
    }
    Fleet::of_decks(decks)
}

fn shoot(rules: BattleshipRules, fleet: &Fleet, shooter: Shooter, dice: &mut Dice) -> Fallible<BattleshipBoard> {
    let (seen, share): (Cells, f64) = match shooter {
        Shooter::Cheat { ships, share } => {
            (fleet.ships().iter().copied().sample(dice, ships).into_iter().collect(), share)
        }
        Shooter::Feigning(_) => (fleet.decks(), 1.0),
        Shooter::SawBattleship => (fleet.ships().iter().copied().filter(|ship| ship.len() == 4).collect(), 1.0),
        Shooter::Honest(_) | Shooter::Blind | Shooter::AlongTheEdge => (Cells::NONE, 0.0),
    };
    sink(rules, fleet, |board| {
        let field = &board.fields[OWNER];
        let hunch = match shooter {
            Shooter::Honest(level) => return aim(board, level, dice),
            Shooter::Blind => return field.open().iter().choose(dice),
            Shooter::AlongTheEdge
                if field.wounded().is_empty() && field.sunk().iter().filter(|ship| ship.len() > 1).count() < 6 =>
            {
                edge() - field.hits.with_corners()
            }
            Shooter::Feigning(misses) if field.wounded().is_empty() && dice.random_bool(misses) => {
                Cells::FIELD - fleet.decks() - field.hits.with_corners()
            }
            _ if dice.random_bool(share) => seen,
            _ => Cells::NONE,
        } - field.fired();
        let next_deck = (hunch & field.wounded().with_sides()).first();
        next_deck.or_else(|| hunch.iter().choose(dice)).or_else(|| aim(board, Level::Normal, dice))
    })
}

pub fn false_alarms() -> Fallible<()> {
    use Shooter::{AlongTheEdge, Blind, Cheat, Feigning, Honest, SawBattleship};
    type Lay = fn(&BattleshipRules, &mut Dice) -> Fleet;
    let (uniform, edge): (Lay, Lay) = (|rules, dice| Fleet::random(rules, dice), |_, dice| edge_fleet(dice));
    let cases = [
        ("Honest, `easy`", "default", uniform, Honest(Level::Easy), 500),
        ("Honest, `normal`", "default", uniform, Honest(Level::Normal), 500),
        ("Honest, `hard`", "default", uniform, Honest(Level::Hard), 2000),
        ("Honest, `hard`, all three variants", "all three", uniform, Honest(Level::Hard), 800),
        ("Honest, fires blindly, all three variants", "all three", uniform, Blind, 300),
        ("Honest, `normal`, `classic`", "classic", uniform, Honest(Level::Normal), 500),
        ("Honest, `hard`, `classic`", "classic", uniform, Honest(Level::Hard), 500),
        ("Honest, fires blindly, `classic`", "classic", uniform, Blind, 300),
        ("Saw all, `classic`", "classic", uniform, Cheat { ships: 5, share: 1.0 }, 200),
        ("Saw one ship", "default", uniform, Cheat { ships: 1, share: 1.0 }, 200),
        ("Saw the four-cell ship", "default", uniform, SawBattleship, 200),
        ("Saw five ships", "default", uniform, Cheat { ships: 5, share: 1.0 }, 200),
        ("Saw all", "default", uniform, Cheat { ships: 10, share: 1.0 }, 200),
        ("Saw all, uses it on one shot in two", "default", uniform, Cheat { ships: 10, share: 0.5 }, 200),
        ("Saw all, uses it on one shot in four", "default", uniform, Cheat { ships: 10, share: 0.25 }, 200),
        ("Saw all, uses it on one shot in ten", "default", uniform, Cheat { ships: 10, share: 0.1 }, 200),
        ("Saw all, misses on purpose on one search shot in two", "default", uniform, Feigning(0.5), 200),
        ("Saw all, misses on purpose on two search shots in three", "default", uniform, Feigning(2.0 / 3.0), 200),
        ("Honest, `hard`, larger ships on the edge", "default", edge, Honest(Level::Hard), 200),
        ("Honest, tries the edge first, larger ships on the edge", "default", edge, AlongTheEdge, 200),
    ];
    heading(
        &format!("Luck: games flagged at a threshold of {LUCK_THRESHOLD}"),
        &["Shooter", "Games", "Flagged", "Shots", "Expected hits", "ms a seat", "99th percentile"],
    );
    for (name, rules, lay, shooter, games) in cases {
        let rules = variant(rules);
        let judged = simulate(games, |dice| {
            let (board, mut time) = (shoot(rules, &lay(&rules, dice), shooter, dice)?, Vec::new());
            Ok((timed(&mut time, || luck(&board, PLAYER)), time))
        })?;
        let (figures, taken): (Vec<SeatLuck>, Vec<_>) = judged.into_iter().unzip();
        println!(
            "| {name} | {games} | {} | {:.1} | {:.1} | {} |",
            percent(&figures, |luck| luck.suspicious),
            mean(&figures, |luck| luck.shots.into()),
            mean(&figures, |luck| luck.expected_hits),
            timing(taken.concat()),
        );
    }
    Ok(())
}
