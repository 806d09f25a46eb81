//! Entering a tournament late, and withdrawing from it.

use serde::{Deserialize, Serialize};

use super::Draw;
use crate::base::named;
use crate::rating::Score;

named! {
    /// Who withdrew an entrant: the entrant, the group's owner, the tournament's `withdraw_after`, or the server,
    /// because the entrant left the group.
    WithdrawnBy {
        Entrant = "entrant",
        Owner = "owner",
        Forfeits = "forfeits",
        Departure = "departure",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Withdrawal {
    pub by: WithdrawnBy,
    /// How many rounds had been created.
    pub after_round: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    /// How many rounds had been created when the player last entered.
    pub after_round: usize,
    pub withdrawal: Option<Withdrawal>,
    /// Only the owner can enter the player again.
    pub barred: bool,
}

impl Entry {
    /// Whether the player had not yet withdrawn when this round, counted from 0, was created.
    pub fn is_in(self, round: usize) -> bool {
        self.withdrawal.is_none_or(|withdrawal| withdrawal.after_round > round)
    }
}

impl Draw {
    /// The entrants who did not withdraw before the start, by seed.
    pub fn starters(&self) -> Vec<usize> {
        (0..self.entries.len()).filter(|&player| self.entries[player].is_in(0)).collect()
    }

    /// The player's place among the starters.
    pub fn seed(&self, player: usize) -> usize {
        self.entries[..player].iter().filter(|entry| entry.is_in(0)).count()
    }

    /// Enters a new player, whose index is the next one, or one who had withdrawn.
    pub fn enter(&mut self, player: usize) {
        self.entries.resize(self.entries.len().max(player + 1), Entry::default());
        self.entries[player] = Entry { after_round: self.rounds.len(), ..Entry::default() };
    }

    /// An earlier withdrawal stands.
    pub fn withdraw(&mut self, player: usize, by: WithdrawnBy) {
        self.entries[player].withdrawal.get_or_insert(Withdrawal { by, after_round: self.rounds.len() });
        self.entries[player].barred |= by == WithdrawnBy::Owner;
    }

    /// Withdraws everyone whose last `forfeits` games, since they last entered, were all forfeited.
    pub fn withdraw_after(&mut self, forfeits: usize) {
        let mut in_a_row = vec![0; self.entries.len()];
        for (number, round) in self.rounds.iter().enumerate() {
            for (game, seat) in round.games.iter().flat_map(|game| [(game, 0), (game, 1)]) {
                let player = game.players[seat];
                let forfeited = game.aborted && game.results.is_some_and(|results| results[seat].score == Score::Loss);
                let counts = forfeited && number >= self.entries[player].after_round;
                in_a_row[player] = if counts { in_a_row[player] + 1 } else { 0 };
            }
        }
        for player in (0..in_a_row.len()).filter(|&player| in_a_row[player] >= forfeits) {
            self.withdraw(player, WithdrawnBy::Forfeits);
        }
    }
}
