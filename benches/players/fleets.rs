//! How many fleets there are, and how long it takes to draw one.

use std::time::Instant;

use paper_referee::internal::games::Game;
use paper_referee::internal::games::battleship::{Battleship, BattleshipRules, Cells, Fleet};
use rand::RngExt;
use serde_json::json;

use crate::{Fallible, heading, simulate, timed, timing};

/// Counts the ways to lay the classic fleet, with the two three-cell ships told apart.
pub fn count_classic() {
    let (rules, start) = (BattleshipRules::CLASSIC, Instant::now());
    let places: Vec<Vec<Cells>> = rules.fleet.iter().map(|length| rules.placements(length).collect()).collect();
    println!("\nThe classic fleet has {} layouts, counted in {:.0?}.", layouts(&places), start.elapsed());
}

/// `places` holds, for each ship that is still to be laid, the places that are still free.
fn layouts(places: &[Vec<Cells>]) -> u64 {
    let free_of =
        |ship: Cells, places: &Vec<Cells>| places.iter().copied().filter(|place| !place.meets(ship)).collect();
    match places {
        [] => 1,
        [one, other] => one.iter().map(|&ship| other.iter().filter(|place| !place.meets(ship)).count() as u64).sum(),
        [first, rest @ ..] => first
            .iter()
            .map(|&ship| layouts(&rest.iter().map(|places| free_of(ship, places)).collect::<Vec<_>>()))
            .sum(),
    }
}

/// The tightest rules that a game may have are those whose draws take the most tries.
pub fn draws() -> Fallible<()> {
    heading(
        "Drawing a fleet",
        &["Rules", "Draws", "ms to check the rules", "99th percentile", "ms a draw", "99th percentile"],
    );
    let stated = [("default", json!({})), ("classic", json!({"preset": "classic"})), ("size 8", json!({"size": 8}))];
    let rule_sets = stated.into_iter().map(|(name, rules)| (name, Some(rules))).chain([("the tightest", None)]);
    for (name, stated) in rule_sets {
        let times = simulate(200, |dice| {
            loop {
                let rules: BattleshipRules = serde_json::from_value(stated.clone().unwrap_or_else(|| {
                let fleet: Vec<u8> = (0..dice.random_range(4..=15)).map(|_| dice.random_range(1..=6)).collect();
                let [side, corner, bent] = dice.random::<[bool; 3]>();
                json!({"size": dice.random_range(6..=10), "fleet": fleet, "side_touch": side, "corner_touch": corner, "bent_ships": bent})
            }))?;
                let (mut checks, mut draws) = (Vec::new(), Vec::new());
                let check = || Battleship::check_rules(&rules).and_then(|()| Battleship::check_hostable(&rules));
                if (stated.is_some() || (1e6..1e8).contains(&Fleet::tries_to_draw(&rules, 100)))
                    && timed(&mut checks, check).is_ok()
                {
                    timed(&mut draws, || Fleet::random(&rules, dice));
                    return Ok((checks[0], draws[0]));
                }
            }
        })?;
        let (checks, draws): (Vec<_>, Vec<_>) = times.into_iter().unzip();
        println!("| {name} | {} | {} | {} |", draws.len(), timing(checks), timing(draws));
    }
    Ok(())
}
