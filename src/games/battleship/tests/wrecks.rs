//! Which sunk ships a view names where ships may touch.

use rand::seq::SliceRandom;

use super::super::Field;
use super::search::{any_fleet, gives_the_answers};
use super::*;

#[test]
fn a_sunk_ship_is_named_once_no_other_ship_can_own_its_hits() {
    let fleet = Fleet::read_ships(&CLASSIC, &["A1-C1", "D1-D5", "F1-F4", "H1-H3", "J1-J2"]).unwrap().sheet.unwrap();
    let mut field = Field::new(CLASSIC);
    let mut fire = |names: &str| {
        cells(names).iter().for_each(|cell| field.mark(cell, field.truth(&fleet, cell)));
        (field.afloat(), field.sunk())
    };
    assert_eq!(fire("К1 К2"), (4, vec![cells("К1 К2")]));
    fire("Б1 В1 Г1");
    assert_eq!(fire("А1"), (3, vec![cells("К1 К2")]));
    assert_eq!(fire("Г2"), (3, vec![cells("К1 К2")]));
    assert_eq!(fire("Д2 В2 Г3 Г4"), (3, vec![cells("К1 К2")]));
    assert_eq!(fire("Д3 Д4 Д1"), (3, vec![cells("К1 К2")]));
    assert_eq!(fire("Г5 Г6 В4 В3").0, 2);
    assert_eq!(fire("Е1 Е2 Е3 Е4 З1 З2 З3").1[1], cells("А1 Б1 В1"));
}

#[test]
fn the_named_ships_are_those_on_which_all_fitting_fleets_agree() {
    let mut rng = StdRng::seed_from_u64(1);
    let (mut named, mut doubtful) = (0, 0);
    for _ in 0..150 {
        let fleet = *[[4, 3, 2], [3, 3, 2], [3, 2, 1], [5, 4, 3]].choose(&mut rng).unwrap();
        let rules = rules(json!({"size": 6, "side_touch": true, "fleet": fleet, "bent_ships": rng.random_bool(0.2)}));
        let (fleet, mut field) = (Fleet::random(&rules, &mut rng), Field::new(rules));
        let is_aimed_at = |cell: &Cell| rng.random_bool(if fleet.decks().has(*cell) { 0.9 } else { 0.5 });
        let mut targets: Vec<Cell> = field.open().iter().filter(is_aimed_at).collect();
        targets.shuffle(&mut rng);
        targets.into_iter().for_each(|cell| field.mark(cell, field.truth(&fleet, cell)));

        let mut agreed: Vec<Cells> = fleet.ships().iter().copied().filter(|&ship| field.hits.covers(ship)).collect();
        let sunk = agreed.len();
        any_fleet(&rules, field.open() | field.hits, &mut |ships| {
            if gives_the_answers(ships, &field) {
                agreed.retain(|ship| ships.contains(ship));
            }
            false
        });
        assert_eq!(Fleet::of_ships(field.sunk()).ships(), agreed, "{:#?}", field.rows(None));
        (named, doubtful) = (named + agreed.len(), doubtful + sunk - agreed.len());
    }
    assert!(named > 100 && doubtful > 30, "{named} {doubtful}");
}
