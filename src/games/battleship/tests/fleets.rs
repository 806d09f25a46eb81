//! Which fleets are legal, and how they are drawn.

use super::super::{Field, FleetCheck, ShotAnswer};
use super::*;

const SHIPS: [&str; 10] = ["А1-Г1", "Е1-З1", "А3-В3", "Д3-Е3", "З3-И3", "А5-Б5", "Г5", "Е5", "З5", "К7"];

/// The verdict on the legal fleet with some ships replaced.
fn verdict(rules: &BattleshipRules, changes: &[(usize, &str)]) -> Vec<&'static str> {
    let mut ships = SHIPS.to_vec();
    changes.iter().for_each(|&(index, ship)| ships[index] = ship);
    codes(&Fleet::read_ships(rules, &ships).unwrap())
}

#[test]
fn a_list_of_ships_gives_the_canonical_grid() {
    let check = FleetCheck::new(&TRADITIONAL, Fleet::read_ships(&TRADITIONAL, &SHIPS).unwrap());
    assert_eq!((check.legal, check.grid.as_deref()), (true, Some(GRID)));
}

#[test]
fn each_variant_allows_its_own_thing_and_no_other() {
    for rules in variants() {
        let unless = |allowed, code| if allowed { vec![] } else { vec![code] };
        assert_eq!(verdict(&rules, &[(6, "И8")]), unless(rules.corner_touch, "ships_touch"));
        assert_eq!(verdict(&rules, &[(0, "А8 Б8 А9 Б9")]), unless(rules.square_ships, "wrong_fleet"));
        assert_eq!(verdict(&rules, &[(0, "А8 А9 А10 Б10")]), unless(rules.bent_ships, "wrong_fleet"));
        assert_eq!(verdict(&rules, &[(1, "А8 А9 Б9")]), unless(rules.bent_ships, "wrong_fleet"));
        for never in ["А8 Б8 В8 Б9", "А8 Б8 Б9 В9", "Б8 А9 Б9 А10", "А8 Б9 В10 Г9", "А8 Б8 Г8 Д8", "А8-Д8", "А8-Б9"]
        {
            assert_eq!(verdict(&rules, &[(0, never)]), ["wrong_fleet"], "{never}");
        }
        assert_eq!(verdict(&rules, &[(6, "К8")]), ["ships_touch"], "listed ships that look like one");
        assert_eq!(verdict(&rules, &[(6, "К7")]), ["ships_touch"], "two ships on one cell");
    }
}

#[test]
fn every_turn_and_mirror_of_a_shape_has_its_places() {
    let all = variants().last().unwrap();
    assert_eq!([1, 2, 3, 4].map(|size| TRADITIONAL.placements(size).count()), [100, 180, 160, 140]);
    assert_eq!([3, 4].map(|size| all.placements(size).count()), [160 + 4 * 81, 140 + 81 + 8 * 72]);
}

#[test]
fn ships_may_lie_along_the_edge_and_do_not_touch_round_it() {
    assert!(verdict(&TRADITIONAL, &[(0, "Ж10-К10")]).is_empty());
    assert!(verdict(&TRADITIONAL, &[(0, "Ж1-К1"), (1, "В1-Д1"), (2, "А10-В10"), (6, "А2")]).is_empty());
    assert!(verdict(&TRADITIONAL, &[(6, "А8"), (7, "К9")]).is_empty());
}

#[test]
fn every_fault_is_listed_with_its_cells() {
    let reading = Fleet::read_ships(&TRADITIONAL, &["А1-Г1", "Д2"]).unwrap();
    assert_eq!(codes(&reading), ["wrong_fleet", "ships_touch"]);
    assert_eq!(reading.flaws[1].cells, ["Г1", "Д2"]);
}

#[test]
fn a_paper_game_judges_the_field_and_not_the_ships() {
    let admit = |text: &str, paper| {
        FleetCheck::new(&TRADITIONAL, Fleet::read_grid(&TRADITIONAL, text)).admit(&TRADITIONAL, paper)
    };
    let merged = GRID.replace("####.", "#####");
    assert_eq!(admit(&merged, true), Ok(merged.clone()));
    assert_eq!(admit(&merged, false).unwrap_err().violations[0].code.as_str(), "wrong_fleet");
    for text in [&GRID[11..], &format!("ABCDEFGHIJ\n{GRID}"), &GRID.replace('#', ".")] {
        assert_eq!(admit(text, true).unwrap_err().code.as_str(), "illegal_fleet");
    }
}

#[test]
fn a_ship_sinks_with_its_last_whole_cell() {
    let (fleet, mut field) = (Fleet::read_grid(&TRADITIONAL, GRID).sheet.unwrap(), Field::new(TRADITIONAL));
    let answers = ["А3", "В3", "Г3", "Б3", "Б4", "К7"].map(|name| {
        let answer = field.truth(&fleet, cell(name));
        field.mark(cell(name), answer);
        answer
    });
    assert_eq!(answers.map(ShotAnswer::as_str), ["hit", "hit", "miss", "sunk", "miss", "sunk"]);
    assert_eq!((field.afloat(), &field.sunk()[..]), (8, &[cells("А3 Б3 В3"), cells("К7")][..]));
    assert_eq!((&*field.rows(Some(&fleet))[2], &*field.rows(None)[2]), ("xxxo##.##.", "xxxo......"));
}

#[test]
fn random_fleets_are_legal_and_survive_their_names_under_every_variant() {
    let mut rng = StdRng::seed_from_u64(2);
    for (rules, alphabet) in variants().zip([Alphabet::Cyrillic, Alphabet::Latin].repeat(4)) {
        let rules = BattleshipRules { alphabet, ..rules };
        let fleets: Vec<Fleet> = (0..20).map(|_| Fleet::random(&rules, &mut rng)).collect();
        for fleet in &fleets {
            for reading in [
                Fleet::read_grid(&rules, &fleet.grid(&TRADITIONAL)),
                Fleet::read_ships(&rules, &fleet.ship_names(&rules)).unwrap(),
            ] {
                assert_eq!((reading.sheet, reading.flaws), (Some(fleet.clone()), vec![]));
            }
        }
        let all_traditional =
            fleets.iter().all(|fleet| Fleet::read_grid(&TRADITIONAL, &fleet.grid(&TRADITIONAL)).flaws.is_empty());
        assert_eq!(all_traditional, !(rules.corner_touch || rules.square_ships || rules.bent_ships));
    }
}

/// The exact shares are counted over all 1,855,545,978,831,780 fleets. Cells that mirror each other are pooled.
fn matches_the_exact_shares(fleets: &[Fleet]) -> bool {
    let exact = [("А1 К1 А10 К10", 23.63), ("В1 З1 В10 З10 А3 К3 А8 К8", 25.64), ("Б2 И2 Б9 И9", 14.77)];
    exact.into_iter().all(|(names, exact)| {
        let pool = cells(names);
        let covered: usize = fleets.iter().map(|fleet| (fleet.decks() & pool).len()).sum();
        (100.0 * covered as f64 / (fleets.len() * pool.len()) as f64 - exact).abs() < 1.6
    })
}

#[test]
fn random_fleets_are_uniform_where_placing_ship_by_ship_is_not() {
    let mut rng = StdRng::seed_from_u64(3);
    let places = [4, 3, 3, 2, 2, 2, 1, 1, 1, 1].map(|size| TRADITIONAL.placements(size).collect::<Vec<_>>());
    let mut ship_by_ship = || {
        Fleet::of_decks(places.iter().fold(Cells::NONE, |decks, places| {
            let mut tries = std::iter::repeat_with(|| *places.choose(&mut rng).unwrap());
            decks | tries.find(|ship| !ship.meets(decks.with_corners())).unwrap()
        }))
    };
    assert!(matches_the_exact_shares(&STOCK));
    assert!(!matches_the_exact_shares(&STOCK.iter().map(|_| ship_by_ship()).collect::<Vec<_>>()));
}
