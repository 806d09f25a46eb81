//! A round robin, by the circle method.

use super::{Draw, Next};

/// The number of rounds in which everyone meets once. With an odd number of players, one sits out each round.
pub(super) const fn circle(players: usize) -> usize {
    players + players % 2 - 1
}

/// The players' places in the circle, by seat. A pair swaps seats each time it meets again.
pub(super) fn pairs(players: usize, round: usize) -> Vec<[usize; 2]> {
    let circle = circle(players);
    let (meeting, turn) = (round / circle, round % circle);
    let pair = |table: usize| {
        let across = if table == 0 { circle } else { (turn + circle - table) % circle };
        let swapped = (meeting + if table == 0 { turn } else { table }) % 2 == 1;
        let near = (turn + table) % circle;
        if swapped { [across, near] } else { [near, across] }
    };
    (0..=circle / 2).map(pair).filter(|pair| pair.iter().all(|&player| player < players)).collect()
}

/// Whoever would have met a player who has withdrawn gets a bye, so that meeting that player early was no advantage.
pub(super) fn next(draw: &Draw) -> Next {
    let (starters, round) = (draw.starters(), draw.rounds.len());
    let (mut games, mut byes) = (Vec::new(), Vec::new());
    for pair in pairs(starters.len(), round) {
        let pair = pair.map(|place| starters[place]);
        match pair.map(|player| draw.entries[player].is_in(round)) {
            [true, true] => games.push(pair),
            [true, false] => byes.push(pair[0]),
            [false, true] => byes.push(pair[1]),
            [false, false] => {}
        }
    }
    Next::Round { games, byes }
}
