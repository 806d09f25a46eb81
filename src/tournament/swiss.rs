//! A Swiss round, as the cheapest perfect matching of the players.

use mwmatching::{Matching, Weight};

use super::{Draw, Next};

/// A pair costs the square of its gap in points. A wider gap than this costs no more, which bounds a round's total.
const WIDEST_GAP: i64 = 60;
/// A bye costs this for each lower score that it passes over, which is more than all the gaps of 256 pairs.
const BYE_STEP: Weight = 1_000_000;
const MOST_BYE_STEPS: usize = 15;
/// Each earlier meeting of a pair costs more than any gaps and any bye.
const REPEAT: Weight = 20_000_000;
const MOST_REPEATS: u8 = 10;
/// The library seeks the greatest weight, so a weight is this less the cost.
const TOP: Weight = 250_000_000;

pub(super) fn next(draw: &Draw) -> Next {
    let points: Vec<i64> = draw.tallies().iter().map(|tally| tally.points).collect();
    let is_present = |&player: &usize| draw.entries[player].withdrawal.is_none();
    let mut players: Vec<usize> = (0..points.len()).filter(is_present).collect();
    if players.len() < 2 {
        return Next::End;
    }
    players.sort_by_key(|&player| -points[player]);
    let partners = Matching::new(edges(draw, &players, &points)).max_cardinality().solve();

    let mut first_seats = vec![0; points.len()];
    for game in draw.games() {
        first_seats[game.players[0]] += 1;
        first_seats[game.players[1]] -= 1;
    }
    let (mut games, mut byes) = (Vec::new(), Vec::new());
    for (place, &player) in players.iter().enumerate().filter(|&(place, _)| place < partners[place]) {
        match players.get(partners[place]) {
            Some(&other) if first_seats[other] < first_seats[player] => {
                games.extend(draw.games_between([other, player]))
            }
            Some(&other) => games.extend(draw.games_between([player, other])),
            None => byes.push(player),
        }
    }
    Next::Round { games, byes }
}

/// A vertex is a place in `players`. With an odd number of them, one more vertex stands for the bye.
fn edges(draw: &Draw, players: &[usize], points: &[i64]) -> Vec<(usize, usize, Weight)> {
    let mut games = vec![vec![0_u8; points.len()]; points.len()];
    for &[one, other] in draw.games().map(|game| &game.players) {
        games[one][other] += 1;
        games[other][one] += 1;
    }
    let mut edges = Vec::new();
    for (place, &one) in players.iter().enumerate() {
        for (other_place, &other) in players.iter().enumerate().skip(place + 1) {
            let gap = (points[one] - points[other]).abs().min(WIDEST_GAP) as Weight;
            let meetings = (games[one][other] / draw.games_a_pairing() as u8).min(MOST_REPEATS);
            edges.push((place, other_place, TOP - gap * gap - REPEAT * Weight::from(meetings)));
        }
    }
    if players.len() % 2 == 1 {
        edges.extend(bye_costs(draw, players, points).map(|(place, cost)| (place, players.len(), TOP - cost)));
    }
    edges
}

/// Only those with the fewest byes can get one, so nobody has a second until everybody has had one.
fn bye_costs(draw: &Draw, players: &[usize], points: &[i64]) -> impl Iterator<Item = (usize, Weight)> {
    let byes = |place: usize| draw.rounds.iter().filter(|round| round.byes.contains(&players[place])).count();
    let fewest = (0..players.len()).map(byes).min();
    let places: Vec<usize> = (0..players.len()).filter(|&place| Some(byes(place)) == fewest).collect();
    let mut scores: Vec<i64> = places.iter().rev().map(|&place| points[players[place]]).collect();
    scores.dedup();
    places.into_iter().map(move |place| {
        let lower_scores = scores.partition_point(|&score| score < points[players[place]]);
        (place, BYE_STEP * lower_scores.min(MOST_BYE_STEPS) as Weight)
    })
}
