//! Other sizes, fleets and turns than the traditional ones.

use std::collections::HashMap;

use super::super::{Battleship, BattleshipBoard, ShotAnswer};
use super::search::any_fleet;
use super::*;
use crate::games::{Game, Seat};

#[test]
fn new_fields_are_written_only_away_from_their_defaults() {
    let released = json!({"alphabet": "cyrillic", "corner_touch": false, "square_ships": false, "bent_ships": false});
    let defaults =
        json!({"size": 10, "fleet": [1, 2, 3, 4, 3, 2, 1, 2, 1, 1], "side_touch": false, "extra_shot": true});
    assert_eq!(json!(rules(defaults)), released);
    assert_eq!(
        json!(rules(json!({"preset": "classic", "size": 8, "side_touch": false}))),
        json!({"alphabet": "latin", "corner_touch": false, "square_ships": false, "bent_ships": false,
            "size": 8, "fleet": [5, 4, 3, 3, 2], "extra_shot": false})
    );
}

#[test]
fn a_fleet_must_fit_and_on_the_server_leave_room_for_a_draw() {
    let verdict = |stated| {
        let rules = rules(stated);
        (Battleship::check_rules(&rules).is_ok(), Battleship::check_hostable(&rules).is_ok())
    };
    assert_eq!(
        [6, 7, 8, 9].map(|size| verdict(json!({"size": size}))),
        [(false, false), (true, false), (true, true), (true, true)]
    );
    assert_eq!(verdict(json!({"size": 6, "side_touch": true, "fleet": ([6; 6].to_vec())})), (true, true));
    assert_eq!(verdict(json!({"size": 6, "side_touch": true, "fleet": [6, 6, 6, 6, 6, 6, 1]})), (false, false));
}

#[test]
fn a_random_fleet_of_any_rules_is_legal_and_reads_back_from_its_grid_and_its_ships() {
    let mut rng = StdRng::seed_from_u64(1);
    for _ in 0..500 {
        let rules = random_rules(&mut rng);
        let fleet = Fleet::random(&rules, &mut rng);
        let names = fleet.ship_names(&rules);
        let texts = [fleet.grid(&rules), names.join("\n"), names.join(", "), names.join("; ")];
        for text in &texts {
            let reading = Fleet::read_grid(&rules, text);
            assert_eq!((reading.sheet.as_ref(), reading.flaws), (Some(&fleet), vec![]), "{rules:?}\n{text}");
        }
        assert_eq!(Fleet::read_ships(&rules, &names).unwrap().sheet, Some(fleet));
    }
}

#[test]
fn decks_may_outnumber_the_water() {
    let rules = rules(json!({"size": 6, "side_touch": true, "fleet": [6, 6, 6, 6]}));
    let grid = "######\n######\n......\n######\n......\n######";
    for text in [grid.to_owned(), grid.replace('#', "1").replace('.', "0"), grid.replace('#', "S").replace('.', "w")] {
        let fleet = Fleet::read_grid(&rules, &text).sheet.unwrap();
        assert_eq!(fleet.grid(&rules), "AAAAAA\nBBBBBB\n......\nCCCCCC\n......\nDDDDDD");
    }
    let inverted = "......\n......\n######\n......\n######\n......";
    assert_eq!(codes(&Fleet::read_grid(&rules, inverted)), ["wrong_fleet"]);
}

#[test]
fn every_fleet_of_touching_ships_is_drawn_equally_often() {
    let (rules, mut rng) =
        (rules(json!({"size": 6, "side_touch": true, "fleet": [6, 5, 5]})), StdRng::seed_from_u64(2));
    let mut drawn = HashMap::new();
    any_fleet(&rules, rules.size.cells(), &mut |ships| {
        drawn.insert(Fleet::of_ships(ships.to_vec()).ships().to_vec(), 0.0).is_some()
    });
    let (fleets, each) = (drawn.len() as f64, 12.0);
    for _ in 0..(fleets * each) as usize {
        *drawn.get_mut(Fleet::random(&rules, &mut rng).ships()).unwrap() += 1.0;
    }
    let chi_squared: f64 = drawn.values().map(|count: &f64| (count - each).powi(2) / each).sum();
    assert!((chi_squared - fleets).abs() < 3.0 * (2.0 * fleets).sqrt(), "{chi_squared} for {fleets} fleets");
}

#[test]
fn without_the_extra_shot_the_turn_always_passes() {
    for &answer in ShotAnswer::ALL {
        let mut board = BattleshipBoard::new(CLASSIC, Seat::Zero);
        board.follow(Seat::Zero, answer);
        assert_eq!(board.turn, Seat::One);
    }
}

#[test]
fn a_cell_beyond_a_small_field_is_refused_with_its_bounds() {
    let notation = rules(json!({"size": 7})).notation();
    assert!(notation.parse_cell("Ж7").is_ok());
    for refusal in
        [notation.parse_cell("А8"), notation.parse_cell("З1"), notation.numbered(8, 1)].map(Result::unwrap_err)
    {
        assert!(refusal.code.as_str() == "invalid_cell" && !refusal.detail.contains("10"), "{refusal}");
    }
}
