//! The search for a fleet that fits the answers.

use rand::seq::SliceRandom;

use super::super::search::refute;
use super::super::{Field, ShotAnswer};
use super::*;
use crate::games::Search;

/// A tenth of what a claim is given.
const STEPS: u64 = 6000;

fn corner(width: u8, height: u8) -> Cells {
    Cells::FIELD.iter().filter(|cell| cell.column() < width && cell.row() < height).collect()
}

fn misses_outside(rules: BattleshipRules, room: Cells) -> Field {
    let mut field = Field::new(rules);
    (rules.size.cells() - room).iter().for_each(|cell| field.mark(cell, ShotAnswer::Miss));
    field
}

/// Tries every fleet whose ships lie in `room`, until `accept` takes one.
pub fn any_fleet(rules: &BattleshipRules, room: Cells, accept: &mut dyn FnMut(&[Cells]) -> bool) -> bool {
    fn add(
        rules: &BattleshipRules,
        places: &[Cells],
        lengths: &[usize],
        ships: &mut Vec<Cells>,
        accept: &mut dyn FnMut(&[Cells]) -> bool,
    ) -> bool {
        let [length, rest @ ..] = lengths else { return accept(ships) };
        let decks: Cells = ships.iter().copied().collect();
        let taken = match rules {
            BattleshipRules { side_touch: true, .. } => decks,
            BattleshipRules { corner_touch: true, .. } => decks.with_sides(),
            _ => decks.with_corners(),
        };
        (0..places.len()).filter(|&index| places[index].len() == *length && !places[index].meets(taken)).any(|index| {
            ships.push(places[index]);
            let found = add(rules, &places[index + 1..], rest, ships, accept);
            ships.pop();
            found
        })
    }
    let places = (1..=6).rev().flat_map(|length| rules.placements(length)).filter(|&ship| room.covers(ship));
    add(rules, &places.collect::<Vec<_>>(), &Vec::from(rules.fleet), &mut Vec::new(), accept)
}

/// Whether the owner of these ships would have given the field's answers.
pub fn gives_the_answers(ships: &[Cells], field: &Field) -> bool {
    let mut fired = Cells::NONE;
    ships.iter().copied().collect::<Cells>().covers(field.hits)
        && field.shots.iter().all(|&(cell, answer)| {
            fired |= cell.into();
            match ships.iter().find(|ship| ship.has(cell)) {
                None => answer == ShotAnswer::Miss,
                Some(&ship) => answer == if fired.covers(ship) { ShotAnswer::Sunk } else { ShotAnswer::Hit },
            }
        })
}

/// Fires at some more cells, and returns whether a fleet fits the answers, on which both searches must agree.
fn agrees_after_shots(mut field: Field, hidden: &Fleet, fewest_shots: usize, rng: &mut StdRng) -> bool {
    let (mut targets, lying) = (field.open().iter().collect::<Vec<_>>(), *[0.0, 0.05, 0.15, 0.5].choose(rng).unwrap());
    targets.shuffle(rng);
    for &cell in &targets[..rng.random_range(fewest_shots..=targets.len())] {
        let lie = *ShotAnswer::ALL.choose(rng).unwrap();
        field.mark(cell, if rng.random_bool(lying) { lie } else { field.truth(hidden, cell) });
    }
    let fits = any_fleet(&field.rules, field.open() | field.hits, &mut |ships| gives_the_answers(ships, &field));
    let due = if fits { Search::Fits } else { Search::Impossible };
    assert_eq!(refute(&field, STEPS), due, "{field:?} {:#?}", field.rows(None));
    fits
}

#[test]
fn it_agrees_with_trying_every_fleet_in_a_tight_corner() {
    let mut rng = StdRng::seed_from_u64(6);
    let fleets: [&[usize]; 10] = [
        &[4, 1],
        &[3, 2, 1],
        &[4, 3, 1],
        &[2, 2, 1, 1],
        &[3, 3],
        &[4, 2, 2],
        &[1; 5],
        &[3, 3, 2, 1],
        &[5, 5],
        &[6, 2, 1],
    ];
    let mut outcomes = [0; 2];
    for rules in variants().flat_map(|rules| [rules; 120]) {
        let rules = BattleshipRules { fleet: fleets.choose(&mut rng).unwrap().to_vec().try_into().unwrap(), ..rules };
        let room = corner(rng.random_range(2..=5).max(rules.fleet.longest() as u8 / 5 * 6), rng.random_range(3..=4));
        let mut hidden = Fleet::of_decks(Cells::NONE);
        any_fleet(&rules, room, &mut |ships| {
            hidden = Fleet::of_ships(ships.iter().copied());
            rng.random_bool(0.02)
        });
        outcomes[usize::from(agrees_after_shots(misses_outside(rules, room), &hidden, 0, &mut rng))] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 200), "{outcomes:?}");
}

#[test]
fn it_agrees_with_trying_every_fleet_on_six_by_six_with_and_without_touching() {
    let mut rng = StdRng::seed_from_u64(7);
    let fleets: [&[u8]; 6] = [&[5, 4, 3], &[3, 3, 2], &[6, 5, 2, 1], &[4, 4, 2], &[2, 2, 1], &[5, 4, 3, 3, 2]];
    let mut outcomes = [[0; 2]; 2];
    for variant in variants().flat_map(|rules| [rules; 50]) {
        let (fleet, side_touch) = (fleets.choose(&mut rng).unwrap(), rng.random_bool(0.6));
        let BattleshipRules { size, fleet, .. } = rules(json!({"size": 6, "fleet": fleet}));
        let rules = match fleet.ships() {
            5 => BattleshipRules { size, ..CLASSIC },
            _ => BattleshipRules { size, fleet, side_touch, ..variant },
        };
        let (hidden, fewest_shots) = (Fleet::random(&rules, &mut rng), 5 * fleet.ships());
        let fits = agrees_after_shots(Field::new(rules), &hidden, fewest_shots, &mut rng);
        outcomes[usize::from(rules.side_touch)][usize::from(fits)] += 1;
    }
    assert!(outcomes.as_flattened().iter().all(|&count| count > 30), "{outcomes:?}");
}

#[test]
fn the_fleet_fits_seven_by_seven_and_not_six_by_six() {
    assert_eq!(refute(&misses_outside(TRADITIONAL, corner(6, 6)), STEPS), Search::Impossible);
    assert_eq!(refute(&misses_outside(TRADITIONAL, corner(7, 7)), STEPS), Search::Fits);
}

#[test]
fn out_of_steps_proves_nothing() {
    assert_eq!(refute(&misses_outside(TRADITIONAL, corner(7, 7)), 3), Search::Undecided);
}

#[test]
fn honest_answers_are_never_impossible_and_fit_the_traditional_fleet() {
    let mut rng = StdRng::seed_from_u64(7);
    let others: Vec<BattleshipRules> = (0..100).map(|_| random_rules(&mut rng)).collect();
    for rules in variants().flat_map(|rules| [rules; 8]).chain(others) {
        let (fleet, mut field) = (Fleet::random(&rules, &mut rng), Field::new(rules));
        let mut targets: Vec<Cell> = field.open().iter().collect();
        targets.shuffle(&mut rng);
        for volley in targets.chunks(10) {
            volley.iter().for_each(|&cell| field.mark(cell, field.truth(&fleet, cell)));
            let found = refute(&field, STEPS);
            let may_give_up = found == Search::Undecided && !rules.has_traditional_sheet();
            assert!(found == Search::Fits || may_give_up, "{rules:?} {:#?}", field.rows(Some(&fleet)));
        }
    }
}
