//! The built-in Battleship player, and a plain density player to measure it against.

use paper_referee::internal::games::battleship::{
    Battleship, BattleshipBoard, BattleshipRules, Cell, Cells, Field, Fleet,
};
use paper_referee::internal::games::{Bot, Level};
use rand::seq::IteratorRandom;

use crate::{Dice, Fallible, OWNER, PLAYER, heading, mean, simulate, timed, timing};

pub fn variant(name: &str) -> BattleshipRules {
    let mut rules = if name == "classic" { BattleshipRules::CLASSIC } else { BattleshipRules::default() };
    rules.corner_touch = matches!(name, "corner_touch" | "all three");
    rules.square_ships = matches!(name, "square_ships" | "all three");
    rules.bent_ships = matches!(name, "bent_ships" | "all three");
    rules
}

/// Fires until the whole fleet is sunk.
pub fn sink(
    rules: BattleshipRules,
    fleet: &Fleet,
    mut aim: impl FnMut(&BattleshipBoard) -> Option<Cell>,
) -> Fallible<BattleshipBoard> {
    let mut board = BattleshipBoard::new(rules, PLAYER);
    while board.fields[OWNER].afloat() > 0 {
        let cell = aim(&board).ok_or("no shot is left")?;
        let answer = board.fields[OWNER].truth(fleet, cell);
        board.fields[OWNER].mark(cell, answer);
    }
    Ok(board)
}

pub fn aim(board: &BattleshipBoard, level: Level, dice: &mut Dice) -> Option<Cell> {
    Battleship::choose_move(board, PLAYER, level, dice).map(|shot| shot.cell.cell)
}

/// The well-known density player. It counts the places over each cell for each ship that may be afloat, one ship at a
/// time, and strongly prefers those that cover hits. It is told the sunk ships as a view names them.
fn densest(field: &Field, dice: &mut Dice) -> Option<Cell> {
    const WEIGHT_OF_A_HIT: u64 = 50;
    let (sunk, wounded) = (field.sunk(), field.wounded());
    let mut lengths = Vec::from(field.rules.fleet);
    for ship in &sunk {
        lengths.swap_remove(lengths.iter().position(|&length| length == ship.len())?);
    }
    let room = (field.open() | field.hits) - sunk.into_iter().collect::<Cells>();
    let mut density = [0; u128::BITS as usize];
    for ship in lengths.into_iter().flat_map(|length| field.rules.placements(length)).filter(|&ship| room.covers(ship))
    {
        let weight = WEIGHT_OF_A_HIT.pow((ship & wounded).len() as u32);
        ship.iter().for_each(|cell| density[cell.bit() as usize] += weight);
    }
    let most = field.open().iter().map(|cell| density[cell.bit() as usize]).max()?;
    field.open().iter().filter(|cell| density[cell.bit() as usize] == most).choose(dice)
}

pub fn shooters() -> Fallible<()> {
    heading(
        "Battleship: shots to sink a uniform fleet",
        &["Rules", "Fleets", "Level", "Shots", "Standard error", "Beats the row above", "ms a move", "99th percentile"],
    );
    let variants = ["corner_touch", "square_ships", "bent_ships", "all three"].map(|name| (name, 200));
    for (name, fleets) in [("default", 5000)].into_iter().chain(variants).chain([("classic", 5000)]) {
        let (rules, mut below) = (variant(name), Vec::new());
        let players = [Some(Level::Easy), Some(Level::Normal), None, Some(Level::Hard)];
        for level in players.into_iter().filter(|level| level.is_some() || rules.side_touch) {
            let games = simulate(fleets, |dice| {
                let mut times = Vec::new();
                let fleet = Fleet::random(&rules, dice);
                let mut aim = |board: &BattleshipBoard| match level {
                    Some(level) => aim(board, level, dice),
                    None => densest(&board.fields[OWNER], dice),
                };
                sink(rules, &fleet, |board| timed(&mut times, || aim(board)))?;
                Ok(times)
            })?;
            let shots: Vec<f64> = games.iter().map(|times| times.len() as f64).collect();
            let average = mean(&shots, |&shots| shots);
            let error = (mean(&shots, |shots| (shots - average).powi(2)) / fleets as f64).sqrt();
            // With or without the extra shot, the fewer shots win, and a tie goes to whoever began.
            let duel = |own: &f64| mean(&below, |other: &f64| f64::from(own < other) + f64::from(own == other) / 2.0);
            let wins = if below.is_empty() { String::new() } else { format!("{:.0}%", 100.0 * mean(&shots, duel)) };
            let level = level.map_or("plain density", Level::as_str);
            println!(
                "| {name} | {fleets} | {level} | {average:.2} | {error:.2} | {wins} | {} |",
                timing(games.concat())
            );
            below = shots;
        }
    }
    Ok(())
}
