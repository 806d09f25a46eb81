use std::collections::{BTreeMap, BTreeSet};

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::rating::Score::{self, Draw as Drawn, Loss, Win};

const SWISS: Schedule = Schedule::Swiss { round_count: None };
const OUTCOMES: [[Score; 2]; 8] =
    [[Win, Loss], [Win, Loss], [Loss, Win], [Loss, Win], [Drawn, Drawn], [Drawn, Drawn], [Loss, Loss], [Loss, Loss]];

fn draw(schedule: Schedule, players: usize) -> Draw {
    Draw { schedule, swaps_roles: false, entries: vec![Entry::default(); players], rounds: Vec::new() }
}

fn game(players: [usize; 2], scores: [Score; 2]) -> Game {
    Game { players, results: Some(scores.map(|score| SeatResult { score, violated: false })), aborted: false }
}

/// Creates what is next and plays it. False at the end.
fn step(draw: &mut Draw, mut scores: impl FnMut([usize; 2]) -> [Score; 2]) -> bool {
    let games = match draw.next() {
        Next::Round { games, byes } => {
            draw.rounds.push(Round { games: Vec::new(), byes });
            games
        }
        Next::Legs(games) => games,
        Next::End => return false,
        Next::Wait => panic!("no game is running"),
    };
    draw.rounds.last_mut().unwrap().games.extend(games.into_iter().map(|pair| game(pair, scores(pair))));
    true
}

fn higher_seed_wins([one, other]: [usize; 2]) -> [Score; 2] {
    if one < other { [Win, Loss] } else { [Loss, Win] }
}

fn table(draw: &Draw) -> Vec<(usize, i64)> {
    draw.standings().iter().map(|row| (row.player, row.place)).collect()
}

fn after_wins(schedule: Schedule, players: usize, wins: &[[usize; 2]]) -> Draw {
    let games = wins.iter().map(|&pair| game(pair, [Win, Loss])).collect();
    Draw { rounds: vec![Round { games, byes: Vec::new() }], ..draw(schedule, players) }
}

fn sorted([one, other]: [usize; 2]) -> [usize; 2] {
    [one.min(other), one.max(other)]
}

fn sizes() -> impl Iterator<Item = usize> {
    (2..=12).cycle().take(330).chain(13..=66).chain([127, 128, 257, 511, 512])
}

#[test]
fn in_every_round_robin_each_pair_meets_as_often_as_set_and_nobody_twice_in_a_round() {
    for (players, games_per_pair) in (2..=64).flat_map(|players| [(players, 1), (players, 2), (players, 3)]) {
        let mut draw = draw(Schedule::RoundRobin { games_per_pair }, players);
        while step(&mut draw, higher_seed_wins) {}
        for round in &draw.rounds {
            let seated: BTreeSet<usize> = round.games.iter().flat_map(|game| game.players).collect();
            assert_eq!((seated.len(), round.games.len(), round.byes.len()), (players / 2 * 2, players / 2, 0));
        }
        let mut seatings: BTreeMap<[usize; 2], usize> = BTreeMap::new();
        draw.games().for_each(|game| *seatings.entry(game.players).or_default() += 1);
        for (one, other) in (0..players).flat_map(|one| (0..one).map(move |other| (one, other))) {
            let [home, away] = [[one, other], [other, one]].map(|pair| seatings.get(&pair).copied().unwrap_or(0));
            assert_eq!(home + away, games_per_pair, "{one} and {other} of {players}");
            assert!(home.abs_diff(away) <= 1, "{one} and {other} of {players} do not swap seats");
        }
    }
}

#[test]
fn in_a_round_robin_it_does_not_matter_whether_one_met_a_player_before_the_withdrawal() {
    let mut draw = draw(Schedule::RoundRobin { games_per_pair: 1 }, 4);
    step(&mut draw, higher_seed_wins);
    draw.withdraw(3, WithdrawnBy::Entrant);
    while step(&mut draw, higher_seed_wins) {}

    assert_eq!(draw.tallies().iter().map(|tally| tally.points).collect::<Vec<_>>(), [6, 4, 2, 0]);
    assert_eq!(draw.games().filter(|game| game.players.contains(&3)).count(), 1);
}

#[test]
fn a_round_robins_tie_goes_to_the_games_between_then_to_sonneborn_berger_and_is_then_shared() {
    let round_robin = Schedule::RoundRobin { games_per_pair: 1 };
    let between = after_wins(round_robin, 4, &[[1, 0], [0, 2], [0, 3], [1, 3], [2, 1], [3, 2]]);
    assert_eq!(table(&between), [(1, 1), (0, 2), (3, 3), (2, 4)]);
    // 0, 1 and 2 have two wins each, one of them among themselves. Only 2 has beaten a player with points.
    let circle = after_wins(round_robin, 5, &[[0, 1], [1, 2], [2, 0], [0, 4], [1, 4], [2, 3], [3, 4]]);
    assert_eq!(table(&circle), [(2, 1), (0, 2), (1, 2), (3, 4), (4, 5)]);
}

#[test]
fn a_swiss_tie_goes_to_buchholz_before_sonneborn_berger() {
    // 1, 2 and 3 have one win each. 3 has met the strongest players, and 1 has beaten the strongest.
    let draw = after_wins(SWISS, 6, &[[0, 3], [0, 5], [1, 2], [2, 4], [3, 5]]);
    let rows: Vec<_> = draw.standings().iter().map(|row| (row.player, row.tie_breaks.unwrap())).collect();
    assert_eq!(rows[1..4], [(3, [4, 0]), (1, [2, 4]), (2, [2, 0])]);
}

/// By trying every way: whether `players` can be paired with no repeat. `bye` lists who may still take the one bye.
fn can_avoid_repeats(players: &[usize], met: &BTreeSet<[usize; 2]>, bye: &[usize]) -> bool {
    let Some((&first, rest)) = players.split_first() else { return true };
    let with = |&other: &usize| {
        let rest: Vec<usize> = rest.iter().copied().filter(|&player| player != other).collect();
        !met.contains(&sorted([first, other])) && can_avoid_repeats(&rest, met, bye)
    };
    rest.iter().any(with) || (players.len() % 2 == 1 && bye.contains(&first) && can_avoid_repeats(rest, met, &[]))
}

#[test]
fn as_people_come_and_go_a_swiss_pairs_each_once_and_repeats_only_when_it_must() {
    let (mut rng, mut forced_repeats) = (StdRng::seed_from_u64(1), 0);
    for size in sizes() {
        let round_count = if size <= 12 { Some(size + 1) } else { (size > 100).then_some(3) };
        let mut draw = Draw { swaps_roles: rng.random(), ..draw(Schedule::Swiss { round_count }, size) };
        draw.fix_round_count();
        loop {
            let present: Vec<usize> =
                (0..draw.entries.len()).filter(|&p| draw.entries[p].withdrawal.is_none()).collect();
            let met: BTreeSet<[usize; 2]> = draw.games().map(|game| sorted(game.players)).collect();
            let byes = |player: &usize| draw.rounds.iter().filter(|round| round.byes.contains(player)).count();
            let fewest = present.iter().map(byes).min();
            let due_a_bye: Vec<usize> = present.iter().copied().filter(|player| Some(byes(player)) == fewest).collect();
            if !step(&mut draw, |_| OUTCOMES[rng.random_range(0..8)]) {
                assert!(draw.rounds.len() == draw.planned_rounds() || present.len() < 2);
                break;
            }
            let round = draw.rounds.last().unwrap();
            let pairs: BTreeSet<[usize; 2]> = round.games.iter().map(|game| sorted(game.players)).collect();
            let mut listed: Vec<usize> = pairs.iter().flatten().chain(&round.byes).copied().collect();
            listed.sort_unstable();
            assert_eq!(listed, present);
            let seatings: BTreeSet<[usize; 2]> = round.games.iter().map(|game| game.players).collect();
            assert_eq!([seatings.len(), round.games.len()], [pairs.len() * draw.games_a_pairing(); 2]);
            assert!(round.byes.len() <= 1 && round.byes.iter().all(|player| due_a_bye.contains(player)));
            if !pairs.is_disjoint(&met) {
                assert!(present.len() <= 16 && !can_avoid_repeats(&present, &met, &due_a_bye), "{draw:?}");
                forced_repeats += 1;
            }
            match rng.random_range(0..6) {
                0 => draw.enter(rng.random_range(0..=draw.entries.len()).min(511)),
                1 => draw.withdraw(rng.random_range(0..draw.entries.len()), WithdrawnBy::Owner),
                _ => {}
            }
        }
    }
    assert!(forced_repeats > 100, "{forced_repeats}");
}

#[test]
fn a_swiss_pairs_equal_scores_and_its_default_rounds_leave_one_winner() {
    let mut draw = draw(SWISS, 32);
    loop {
        let before = draw.tallies();
        if !step(&mut draw, higher_seed_wins) {
            break;
        }
        let games = &draw.rounds.last().unwrap().games;
        assert!(games.iter().all(|game| before[game.players[0]].points == before[game.players[1]].points));
    }
    let points: Vec<i64> = draw.standings().iter().take(2).map(|row| row.tally.points).collect();
    assert_eq!((draw.rounds.len(), points), (5, vec![10, 8]));
}

#[test]
fn a_bye_is_a_win_for_the_lowest_scorer_who_has_had_none() {
    let mut draw = draw(Schedule::Swiss { round_count: Some(4) }, 21);
    for _ in 0..4 {
        let (before, had): (_, Vec<usize>) =
            (draw.tallies(), draw.rounds.iter().flat_map(|r| r.byes.clone()).collect());
        step(&mut draw, higher_seed_wins);
        let bye = draw.rounds.last().unwrap().byes[0];
        let lowest = (0..21).filter(|player| !had.contains(player)).map(|player| before[player].points).min();
        assert_eq!((Some(before[bye].points), draw.tallies()[bye].points), (lowest, before[bye].points + 2));
    }
}

#[test]
fn only_forfeits_in_a_row_since_the_last_entry_withdraw_a_player() {
    let mut draw = draw(SWISS, 2);
    let is_out_after = |draw: &mut Draw, aborted| {
        draw.rounds.push(Round { games: vec![Game { aborted, ..game([0, 1], [Win, Loss]) }], byes: Vec::new() });
        draw.withdraw_after(2);
        assert_eq!(draw.entries[0].withdrawal, None);
        draw.entries[1].withdrawal.is_some()
    };
    assert_eq!([true, false, true, true].map(|aborted| is_out_after(&mut draw, aborted)), [false, false, false, true]);
    draw.enter(1);
    assert_eq!([true, true].map(|aborted| is_out_after(&mut draw, aborted)), [false, true]);
}

#[test]
fn a_knock_out_gives_byes_to_the_top_seeds_and_keeps_them_apart() {
    let mut draw = draw(Schedule::Knockout { best_of: 1 }, 6);
    while step(&mut draw, higher_seed_wins) {}

    let pairs = |round: &Round| round.games.iter().map(|game| game.players).collect::<Vec<_>>();
    let rounds: Vec<_> = draw.rounds.iter().map(pairs).collect();
    assert_eq!(rounds, [vec![[3, 4], [2, 5]], vec![[0, 3], [1, 2]], vec![[0, 1]]]);
    assert_eq!(draw.rounds[0].byes, [0, 1]);
    assert_eq!(table(&draw), [(0, 1), (1, 2), (2, 3), (3, 3), (4, 5), (5, 5)]);
}

#[test]
fn a_match_stops_once_decided_and_a_level_one_gets_three_more_legs() {
    let (up, down, level, void) = ([Win, Loss], [Loss, Win], [Drawn, Drawn], [Loss, Loss]);
    let cases: [(_, &[_], _); 7] = [
        (3, &[down, down], [2, 1]),
        (3, &[up, down, down], [2, 1]),
        (3, &[down, level, void], [2, 1]),
        (1, &[level, void, down], [2, 1]),
        (1, &[void, void, void, level], [1, 2]),
        (3, &[up, down, level, level, level, level], [1, 2]),
        (1, &[level, level, level, void], [2, 2]),
    ];
    for (best_of, legs, places) in cases {
        let (mut draw, mut unplayed) = (draw(Schedule::Knockout { best_of }, 2), legs.iter());
        while step(&mut draw, |pair| {
            let leg = unplayed.next().expect("a leg too many");
            pair.map(|player| leg[player])
        }) {}
        let place_of = |player| draw.standings().iter().find(|row| row.player == player).unwrap().place;
        assert_eq!((unplayed.len(), [0, 1].map(place_of)), (0, places), "{legs:?}");
    }
}

/// Who comes out of the part of the bracket that `seed` heads after so many rounds, counted from the games alone.
fn recount(draw: &Draw, best_of: usize, seed: usize, rounds: usize) -> Option<usize> {
    let Some(round) = rounds.checked_sub(1) else { return draw.starters().get(seed).copied() };
    let rival = (1 << (draw.planned_rounds() - round)) - 1 - seed;
    let left_by =
        |player: usize, rounds| draw.entries[player].withdrawal.is_some_and(|left| left.after_round <= rounds);
    let sides = [seed, rival].map(|seed| recount(draw, best_of, seed, round).filter(|&player| !left_by(player, round)));
    let [Some(one), Some(other)] = sides else { return sides[0].or(sides[1]) };
    let games: Vec<&Game> = draw.rounds[round].games.iter().filter(|game| game.players.contains(&one)).collect();
    assert!(games.iter().all(|game| game.players.contains(&other)));
    let (legs, mut lead, mut total) = (games.len() / draw.games_a_pairing(), 0_i64, 0);
    for (played, leg) in games.chunks(draw.games_a_pairing()).enumerate() {
        assert!(lead.unsigned_abs() as usize <= best_of.saturating_sub(played), "a decided match went on");
        let sides = || leg.iter().flat_map(|game| game.players.into_iter().zip(game.results.unwrap()));
        let points = |own| sides().filter(|side| side.0 == own).map(|side| side.1.score.points()).sum::<i64>();
        (lead, total) = (lead + (points(one) - points(other)).signum(), points(one) + points(other));
    }
    if lead.unsigned_abs() as usize > best_of.saturating_sub(legs) {
        return Some(if lead > 0 { one } else { other });
    }
    let staying: Vec<usize> = [one, other].into_iter().filter(|&player| !left_by(player, rounds)).collect();
    assert!(legs == best_of + 3 || staying.len() < 2, "an open match stopped");
    staying.into_iter().min().filter(|_| legs < best_of + 3 || total > 0)
}

#[test]
fn with_withdrawals_a_knock_out_ends_with_the_winner_whom_a_recount_gives() {
    let (mut rng, mut without_winner) = (StdRng::seed_from_u64(2), 0);
    for size in sizes() {
        let best_of = [1, 3, 5][rng.random_range(0..3)];
        let mut draw = Draw { swaps_roles: rng.random(), ..draw(Schedule::Knockout { best_of }, size) };
        while step(&mut draw, |_| OUTCOMES[rng.random_range(0..8)]) {
            if rng.random_ratio(1, 5) {
                draw.withdraw(rng.random_range(0..size), WithdrawnBy::Entrant);
            }
        }
        let first: Vec<usize> = table(&draw).into_iter().filter(|row| row.1 == 1).map(|row| row.0).collect();
        assert_eq!(first, Vec::from_iter(recount(&draw, best_of, 0, draw.planned_rounds())), "{draw:?}");
        assert!(draw.games().count() <= draw.most_games());
        without_winner += usize::from(first.is_empty());
    }
    assert!(without_winner > 0);
}
