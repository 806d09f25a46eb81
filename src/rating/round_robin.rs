//! Who meets whom in which round, by the circle method.

/// A round robin in which every pair meets `meetings` times.
#[derive(Clone, Copy, Debug)]
pub struct RoundRobin {
    pub players: usize,
    pub meetings: usize,
}

impl RoundRobin {
    /// The number of rounds in which everyone meets once. With an odd number of players, one sits out each round.
    const fn circle(self) -> usize {
        self.players + self.players % 2 - 1
    }

    pub const fn rounds(self) -> usize {
        self.circle() * self.meetings
    }

    /// The players' indexes by seat. A pair swaps seats each time it meets again.
    pub fn pairs(self, round: usize) -> Vec<[usize; 2]> {
        let circle = self.circle();
        let (meeting, turn) = (round / circle, round % circle);
        let pair = |table: usize| {
            let across = if table == 0 { circle } else { (turn + circle - table) % circle };
            let swapped = (meeting + if table == 0 { turn } else { table }) % 2 == 1;
            let near = (turn + table) % circle;
            if swapped { [across, near] } else { [near, across] }
        };
        (0..=circle / 2).map(pair).filter(|pair| pair.iter().all(|&player| player < self.players)).collect()
    }
}
