//! Who plays whom in a tournament, and who stands where. There is no I/O here.
//!
//! A player is an index into the entrants, which is also the seed: 0 is the highest.

mod entry;
pub mod knockout;
mod ranking;
mod round_robin;
mod swiss;
#[cfg(test)]
mod tests;

use crate::base::named;
use crate::rating::SeatResult;
pub use entry::{Entry, WithdrawnBy};
pub use ranking::Row;

named! {
    /// How a tournament pairs its players.
    TournamentFormat {
        RoundRobin = "round_robin",
        Swiss = "swiss",
        Knockout = "knockout",
    }
}

/// A format with its option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Schedule {
    RoundRobin {
        games_per_pair: usize,
    },
    /// Without a count, it has enough rounds to find a winner.
    Swiss {
        round_count: Option<usize>,
    },
    Knockout {
        best_of: usize,
    },
}

impl Schedule {
    pub const fn format(self) -> TournamentFormat {
        match self {
            Self::RoundRobin { .. } => TournamentFormat::RoundRobin,
            Self::Swiss { .. } => TournamentFormat::Swiss,
            Self::Knockout { .. } => TournamentFormat::Knockout,
        }
    }

    pub const fn games_per_pair(self) -> usize {
        if let Self::RoundRobin { games_per_pair } = self { games_per_pair } else { 1 }
    }

    pub const fn round_count(self) -> Option<usize> {
        if let Self::Swiss { round_count } = self { round_count } else { None }
    }

    pub const fn best_of(self) -> Option<usize> {
        if let Self::Knockout { best_of } = self { Some(best_of) } else { None }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Game {
    /// By seat.
    pub players: [usize; 2],
    /// Present once the game has ended.
    pub results: Option<[SeatResult; 2]>,
    /// It ended before play, so whoever lost it has forfeited it.
    pub aborted: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Round {
    /// In the order of their creation.
    pub games: Vec<Game>,
    pub byes: Vec<usize>,
}

/// What a tournament needs next. Each game is given as its players by seat.
#[derive(Debug, PartialEq, Eq)]
pub enum Next {
    Wait,
    Round {
        games: Vec<[usize; 2]>,
        byes: Vec<usize>,
    },
    /// Further games of the present round.
    Legs(Vec<[usize; 2]>),
    End,
}

/// A tournament as far as it has been played.
#[derive(Clone, Debug)]
pub struct Draw {
    pub schedule: Schedule,
    /// Only one seat holds a sheet, so each pairing is two games with the seats swapped.
    pub swaps_roles: bool,
    pub entries: Vec<Entry>,
    pub rounds: Vec<Round>,
}

impl Draw {
    pub fn next(&self) -> Next {
        match self.schedule {
            Schedule::Knockout { best_of } => knockout::next(self, best_of),
            _ if self.has_running_games() => Next::Wait,
            _ if self.rounds.len() >= self.planned_rounds() => Next::End,
            Schedule::RoundRobin { .. } => round_robin::next(self),
            Schedule::Swiss { .. } => swiss::next(self),
        }
    }

    /// Adds the round or the legs, and returns their games.
    pub fn begin(&mut self, next: Next) -> Vec<[usize; 2]> {
        let games = match next {
            Next::Wait | Next::End => Vec::new(),
            Next::Legs(games) => games,
            Next::Round { games, byes } => {
                self.rounds.push(Round { games: Vec::new(), byes });
                games
            }
        };
        if let Some(round) = self.rounds.last_mut() {
            round.games.extend(games.iter().map(|&players| Game { players, results: None, aborted: false }));
        }
        games
    }

    /// Called at the start, so that late entries do not lengthen a Swiss.
    pub fn fix_round_count(&mut self) {
        if self.schedule == (Schedule::Swiss { round_count: None }) {
            self.schedule = Schedule::Swiss { round_count: Some(self.planned_rounds()) };
        }
    }

    /// How many rounds it has when it is played out.
    pub fn planned_rounds(&self) -> usize {
        let starters = self.starters().len().max(2);
        match self.schedule {
            Schedule::RoundRobin { games_per_pair } => {
                round_robin::circle(starters) * games_per_pair * self.games_a_pairing()
            }
            Schedule::Swiss { round_count: Some(rounds) } => rounds,
            Schedule::Swiss { round_count: None } | Schedule::Knockout { .. } => {
                starters.next_power_of_two().ilog2() as usize
            }
        }
    }

    /// It can never have more games than this, unless more players enter.
    pub fn most_games(&self) -> usize {
        let players = self.starters().len();
        match self.schedule {
            Schedule::RoundRobin { .. } => self.planned_rounds() * (players / 2),
            Schedule::Swiss { .. } => self.planned_rounds() * (players / 2) * self.games_a_pairing(),
            Schedule::Knockout { best_of } => {
                players.saturating_sub(1) * (best_of + knockout::EXTRA_LEGS) * self.games_a_pairing()
            }
        }
    }

    pub fn has_running_games(&self) -> bool {
        self.rounds.last().is_some_and(|round| round.games.iter().any(|game| game.results.is_none()))
    }

    pub const fn games_a_pairing(&self) -> usize {
        if self.swaps_roles { 2 } else { 1 }
    }

    /// The games of one pairing, where they are played at the same time.
    fn games_between(&self, [first, second]: [usize; 2]) -> impl Iterator<Item = [usize; 2]> + use<> {
        [[first, second], [second, first]].into_iter().take(self.games_a_pairing())
    }

    pub fn games(&self) -> impl Iterator<Item = &Game> {
        self.rounds.iter().flat_map(|round| &round.games)
    }
}
