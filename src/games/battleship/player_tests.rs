use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Dice, seq::IndexedRandom};

use super::odds::{Afloat, any_cell};
use super::*;
use crate::games::{Bot, Level};

const PLAYER: Seat = Seat::Zero;
const OWNER: Seat = Seat::One;

fn variants() -> impl Iterator<Item = BattleshipRules> {
    (0..8).map(|bits| BattleshipRules {
        alphabet: Alphabet::ALL[bits % 2],
        corner_touch: bits & 1 != 0,
        square_ships: bits & 2 != 0,
        bent_ships: bits & 4 != 0,
        ..BattleshipRules::TRADITIONAL
    })
}

fn empty(rules: BattleshipRules) -> BattleshipBoard {
    Battleship::start(&rules, &BySeat::default(), PLAYER).unwrap()
}

fn cell(name: &str) -> Cell {
    Alphabet::Latin.on_largest_field().parse_cell(name).unwrap().cell
}

fn fire(board: &mut BattleshipBoard, fleet: &Fleet, cell: Cell) {
    let answer = board.fields[OWNER].truth(fleet, cell);
    board.fields[OWNER].mark(cell, answer);
}

/// Checks that the shot is legal and new.
fn aim(board: &BattleshipBoard, level: Level, dice: &mut Dice) -> Option<Cell> {
    let shot = Battleship::choose_move(board, PLAYER, level, dice)?;
    Battleship::check_move(board, PLAYER, &shot).unwrap();
    assert!(!board.fields[OWNER].fired().has(shot.cell.cell));
    Some(shot.cell.cell)
}

fn played(rules: BattleshipRules, level: Level, seed: u64) -> BattleshipBoard {
    let mut dice = Dice::seed_from_u64(seed);
    let (mut board, fleet) = (empty(rules), Fleet::random(&rules, &mut dice));
    while board.fields[OWNER].afloat() > 0 {
        let cell = aim(&board, level, &mut dice).unwrap();
        fire(&mut board, &fleet, cell);
    }
    board
}

fn after(rules: BattleshipRules, shots: &[(&str, ShotAnswer)]) -> BattleshipBoard {
    let mut board = empty(rules);
    for &(name, answer) in shots {
        board.fields[OWNER].mark(cell(name), answer);
    }
    board
}

#[test]
fn the_house_fleet_is_legal_and_canonical_in_every_variant() {
    let mut dice = Dice::seed_from_u64(1);
    for rules in variants() {
        let sheet = Battleship::choose_sheet(&rules, Level::Hard, &mut dice);
        let check = FleetCheck::new(&rules, Fleet::read_grid(&rules, &sheet.text));
        assert_eq!((check.legal, check.grid, sheet.hint), (true, Some(sheet.text), None));
    }
}

#[test]
fn easy_and_normal_sink_a_fleet_of_every_variant_and_normal_is_quicker() {
    let shots = |level| variants().map(|rules| played(rules, level, 2).fields[OWNER].shots.len()).sum::<usize>();
    assert!(shots(Level::Normal) < shots(Level::Easy));
}

#[test]
fn every_level_sinks_a_fleet_under_any_rules() {
    let mut rng = rand::rngs::StdRng::seed_from_u64(1);
    for seed in 0..40 {
        let rules = if seed == 0 { BattleshipRules::CLASSIC } else { tests::random_rules(&mut rng) };
        // `hard` thinks for too long in an unoptimised build to play them all.
        for &level in Level::ALL.iter().filter(|&&level| level != Level::Hard || seed < 4) {
            assert_eq!(played(rules, level, seed).fields[OWNER].hits.len(), rules.fleet.decks());
        }
    }
}

#[test]
fn the_odds_among_touching_ships_match_a_count_of_all_fleets() {
    let rules = serde_json::json!({"preset": "classic", "size": 6, "fleet": [4, 3, 2]});
    let shots = [("B2", ShotAnswer::Hit), ("C2", ShotAnswer::Hit), ("D2", ShotAnswer::Sunk), ("C3", ShotAnswer::Miss)];
    let field = &after(serde_json::from_value(rules).unwrap(), &shots).fields[OWNER];
    let (mut fleets, mut with_deck) = (0.0, 0.0);
    tests::search::any_fleet(&field.rules, field.open() | field.hits, &mut |ships| {
        if tests::search::gives_the_answers(ships, field) {
            fleets += 1.0;
            with_deck += f64::from(ships.iter().any(|ship| ship.has(cell("B3"))));
        }
        false
    });
    let chance = Afloat::new(field).unwrap().chance_at(cell("B3"), 8000, &mut Dice::seed_from_u64(6)).unwrap();
    assert!((chance - with_deck / fleets).abs() < 0.02, "{chance} for {with_deck} of {fleets}");
}

#[test]
fn hard_never_fires_beside_a_sunk_ship() {
    for rules in variants().step_by(7) {
        let mut known = Field::new(rules);
        for &(cell, answer) in &played(rules, Level::Hard, 3).fields[OWNER].shots {
            assert!(!rules.with_margin(known.hits - known.wounded()).has(cell));
            known.mark(cell, answer);
        }
    }
}

#[test]
fn normal_and_hard_follow_the_line_of_a_wounded_ship() {
    let board = after(BattleshipRules::default(), &[("A5", ShotAnswer::Hit), ("B5", ShotAnswer::Hit)]);
    for (seed, level) in (0..10).zip([Level::Normal, Level::Hard].into_iter().cycle()) {
        assert_eq!(aim(&board, level, &mut Dice::seed_from_u64(seed)), Some(cell("C5")));
    }
}

#[test]
fn a_liar_is_fired_at_until_no_cell_is_left() {
    let mut dice = Dice::seed_from_u64(4);
    for &level in Level::ALL {
        let mut board = empty(BattleshipRules::default());
        while let Some(cell) = aim(&board, level, &mut dice) {
            board.fields[OWNER].mark(cell, *ShotAnswer::ALL.choose(&mut dice).unwrap());
        }
        assert_eq!(board.fields[OWNER].fired(), Cells::FIELD);
    }
}

#[test]
fn the_odds_on_an_empty_field_match_the_count_of_all_fleets() {
    let afloat = Afloat::new(&Field::new(BattleshipRules::default())).unwrap();
    for (name, share) in [("A1", 0.2363), ("C1", 0.2564), ("B2", 0.1477)] {
        let chance = afloat.chance_at(cell(name), 8000, &mut Dice::seed_from_u64(5)).unwrap();
        assert!((chance - share).abs() < 0.015, "{name}: {chance}");
    }
}

#[test]
fn the_odds_beside_a_wound_match_a_count_by_hand() {
    // Afloat are a cruiser and two destroyers, and open are A1 (wounded) to C1, E1 to G1, and I1 to J1.
    let mut field = Field::new(BattleshipRules::default());
    for ship in ["A10-D10", "F10-H10", "A8-B8", "D8", "F8", "H8", "J8"] {
        let notation::ListedShip::Ship(ship) = Alphabet::Latin.on_largest_field().parse_ship(ship).unwrap() else {
            panic!()
        };
        ship.iter().for_each(|cell| field.mark(cell, field.truth(&Fleet::of_decks(ship), cell)));
    }
    let open: Cells = ["A1", "B1", "C1", "E1", "F1", "G1", "I1", "J1"].map(cell).into_iter().collect();
    (Cells::FIELD - open - field.hits).iter().for_each(|cell| field.mark(cell, ShotAnswer::Miss));
    field.mark(cell("A1"), ShotAnswer::Hit);
    // Two fleets have the cruiser at A1, and one has it at E1.
    let afloat = Afloat::new(&field).unwrap();
    let chance = afloat.chance_at(cell("C1"), 4000, &mut Dice::seed_from_u64(6)).unwrap();
    assert!((chance - 2.0 / 3.0).abs() < 0.03, "{chance}");
}

#[test]
fn no_shots_are_no_luck() {
    let figure = luck(&empty(BattleshipRules::default()), PLAYER);
    assert_eq!(
        figure,
        SeatLuck { seat: PLAYER, shots: 0, hits: 0, expected_hits: 0.0, chance: 1.0, suspicious: false }
    );
}

#[test]
fn an_honest_game_is_not_suspicious() {
    let board = played(BattleshipRules::default(), Level::Normal, 7);
    let figure = luck(&board, PLAYER);
    assert_eq!((figure.shots as usize, figure.hits), (board.fields[OWNER].shots.len(), 20));
    assert!(!figure.suspicious && (12.0..28.0).contains(&figure.expected_hits), "{figure:?}");
}

#[test]
fn a_shooter_who_never_misses_is_suspicious_and_the_other_seat_is_not() {
    for rules in variants().step_by(7) {
        let (mut board, fleet) = (empty(rules), Fleet::random(&rules, &mut Dice::seed_from_u64(8)));
        fleet.decks().iter().for_each(|cell| fire(&mut board, &fleet, cell));
        let figure = luck(&board, PLAYER);
        assert!(figure.suspicious && figure.chance > 0.0 && figure.chance < 1e-6, "{figure:?}");
        assert!(!luck(&board, OWNER).suspicious);
    }
}

#[test]
fn the_same_shots_always_give_the_same_figure() {
    let board = after(BattleshipRules::default(), &[("E5", ShotAnswer::Hit), ("E6", ShotAnswer::Sunk)]);
    assert_eq!(luck(&board, PLAYER), luck(&board, PLAYER));
}

#[test]
fn hits_that_no_fleet_explains_do_not_count_against_the_shooter() {
    let lies = ["E5", "F6", "A1", "C1", "E1", "G1", "J10"].map(|name| (name, ShotAnswer::Hit));
    let chance = |shots| luck(&after(BattleshipRules::default(), shots), PLAYER).chance;
    assert_eq!(chance(&lies), chance(&lies[..1]));
}

#[test]
fn luck_stays_finite_whatever_the_answers() {
    let mut dice = Dice::seed_from_u64(9);
    for rules in variants() {
        let mut board = empty(rules);
        for _ in 0..dice.random_range(1..200) {
            let cell = any_cell(Cells::FIELD, &mut dice).unwrap();
            board.fields[OWNER].mark(cell, *ShotAnswer::ALL.choose(&mut dice).unwrap());
        }
        let figure = luck(&board, PLAYER);
        assert!(figure.chance > 0.0 && figure.chance <= 1.0, "{figure:?}");
        assert!((0.0..=f64::from(figure.shots)).contains(&figure.expected_hits), "{figure:?}");
    }
}
