//! Glicko-2, game by game.

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

use super::Score;
use crate::base::named;

const TAU: f64 = 0.5;
const PROVISIONAL_DEVIATION: f64 = 110.0;

named! {
    /// A leaderboard. With a gallows, a guesser's rating plays against a setter's.
    Board {
        Battleship = "battleship",
        HangmanGuesser = "hangman_guesser",
        HangmanSetter = "hangman_setter",
        HangmanAttempts = "hangman_attempts",
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    pub rating: f64,
    pub deviation: f64,
    pub volatility: f64,
    pub games: i32,
    pub wins: i32,
    pub losses: i32,
}

impl Rating {
    pub const NEW: Self = Self { rating: 1500.0, deviation: 350.0, volatility: 0.06, games: 0, wins: 0, losses: 0 };

    pub fn is_provisional(deviation: f64) -> bool {
        deviation >= PROVISIONAL_DEVIATION
    }

    /// Both ratings after a game. If both players lost, only the counts of games and losses change.
    pub fn after(before: [Self; 2], scores: [Score; 2]) -> [Self; 2] {
        let [one, other] =
            before.map(|Self { rating, deviation, volatility, .. }| Glicko2Rating { rating, deviation, volatility });
        let outcome = match scores {
            [Score::Loss, Score::Loss] => None,
            [Score::Win, _] => Some(Outcomes::WIN),
            [Score::Draw, _] => Some(Outcomes::DRAW),
            [Score::Loss, _] => Some(Outcomes::LOSS),
        };
        let config = Glicko2Config { tau: TAU, ..Glicko2Config::default() };
        let moved: [Glicko2Rating; 2] =
            outcome.map_or((one, other), |outcome| glicko2(&one, &other, &outcome, &config)).into();
        [0, 1].map(|seat| Self {
            rating: moved[seat].rating,
            deviation: moved[seat].deviation,
            volatility: moved[seat].volatility,
            games: before[seat].games + 1,
            wins: before[seat].wins + i32::from(scores[seat] == Score::Win),
            losses: before[seat].losses + i32::from(scores[seat] == Score::Loss),
        })
    }
}
