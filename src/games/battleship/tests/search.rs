//! The search for a fleet that fits the answers.

use rand::{RngExt, seq::IndexedRandom, seq::SliceRandom};

use super::super::rules::FLEET;
use super::super::search::refute;
use super::super::{Field, ShotAnswer};
use super::*;
use crate::games::Search;

/// A tenth of what a claim is given.
const STEPS: u64 = 6000;

fn corner(width: u8, height: u8) -> Cells {
    Cells::FIELD.iter().filter(|cell| cell.column() < width && cell.row() < height).collect()
}

fn misses_outside(room: Cells) -> Field {
    let mut field = Field::default();
    (Cells::FIELD - room).iter().for_each(|cell| field.mark(cell, ShotAnswer::Miss));
    field
}

/// Tries every fleet, with ships of `sizes` from `places`, until `accept` takes one.
fn any_fleet(
    rules: &BattleshipRules,
    places: &[Cells],
    sizes: &[usize],
    decks: Cells,
    accept: &mut dyn FnMut(Fleet) -> bool,
) -> bool {
    let [size, rest @ ..] = sizes else { return accept(Fleet(decks)) };
    let taken = if rules.corner_touch { decks.with_sides() } else { decks.with_corners() };
    (0..places.len()).any(|index| {
        let ship = places[index];
        ship.len() == *size && !ship.meets(taken) && any_fleet(rules, &places[index + 1..], rest, decks | ship, accept)
    })
}

#[test]
fn it_agrees_with_trying_every_fleet_on_small_fields() {
    let mut rng = StdRng::seed_from_u64(6);
    let fleets: [&[usize]; 8] =
        [&[4, 1], &[3, 2, 1], &[4, 3, 1], &[2, 2, 1, 1], &[3, 3], &[4, 2, 2], &[1; 5], &[3, 3, 2, 1]];
    let mut outcomes = [0; 2];
    for rules in variants().flat_map(|rules| [rules; 120]) {
        let (room, sizes) =
            (corner(rng.random_range(2..=5), rng.random_range(3..=4)), *fleets.choose(&mut rng).unwrap());
        let places = (1..=4).rev().flat_map(|size| rules.placements(size));
        let places: Vec<Cells> = places.filter(|&ship| room.covers(ship)).collect();
        let mut hidden = Fleet(Cells::NONE);
        any_fleet(&rules, &places, sizes, Cells::NONE, &mut |fleet| {
            hidden = fleet;
            rng.random_bool(0.02)
        });
        let (mut field, mut targets) = (misses_outside(room), room.iter().collect::<Vec<_>>());
        let (outside, lying) = (field.shots.len(), *[0.0, 0.15, 0.5].choose(&mut rng).unwrap());
        targets.shuffle(&mut rng);
        for &cell in &targets[..rng.random_range(0..=targets.len())] {
            let lie = *ShotAnswer::ALL.choose(&mut rng).unwrap();
            field.mark(cell, if rng.random_bool(lying) { lie } else { field.truth(hidden, cell) });
        }
        let fits = any_fleet(&rules, &places, sizes, Cells::NONE, &mut |fleet| {
            let mut replayed = Field::default();
            field.shots[outside..].iter().all(|&(cell, answer)| {
                let truth = replayed.truth(fleet, cell);
                replayed.mark(cell, answer);
                truth == answer
            })
        });
        let counts = [1, 2, 3, 4].map(|size| sizes.iter().filter(|&&own| own == size).count() as u8);
        let due = if fits { Search::Fits } else { Search::Impossible };
        assert_eq!(refute(&rules, &field, counts, STEPS), due, "{rules:?} {sizes:?} {:#?}", field.rows(None));
        outcomes[usize::from(fits)] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 200), "{outcomes:?}");
}

#[test]
fn the_fleet_fits_seven_by_seven_and_not_six_by_six() {
    assert_eq!(refute(&CLASSIC, &misses_outside(corner(6, 6)), FLEET, STEPS), Search::Impossible);
    assert_eq!(refute(&CLASSIC, &misses_outside(corner(7, 7)), FLEET, STEPS), Search::Fits);
}

#[test]
fn out_of_steps_proves_nothing() {
    assert_eq!(refute(&CLASSIC, &misses_outside(corner(7, 7)), FLEET, 3), Search::Undecided);
}

#[test]
fn honest_answers_always_fit() {
    let mut rng = StdRng::seed_from_u64(7);
    for rules in variants().flat_map(|rules| [rules; 8]) {
        let (fleet, mut field) = (Fleet::random(&rules, &mut rng), Field::default());
        let mut targets: Vec<Cell> = Cells::FIELD.iter().collect();
        targets.shuffle(&mut rng);
        for volley in targets.chunks(10) {
            volley.iter().for_each(|&cell| field.mark(cell, field.truth(fleet, cell)));
            assert_eq!(refute(&rules, &field, FLEET, STEPS), Search::Fits, "{rules:?} {:#?}", field.rows(Some(&fleet)));
        }
    }
}
