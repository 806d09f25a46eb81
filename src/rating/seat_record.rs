//! One player's result and conduct in one game, and how they are packed into a small integer for the database.

use serde::Serialize;
use utoipa::ToSchema;

use crate::base::named;

named! {
    /// What a game counts as for one player. A void game is a loss for both.
    Score {
        Loss = "loss",
        Draw = "draw",
        Win = "win",
    }
}

/// A player's result in a game that counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SeatResult {
    pub score: Score,
    /// The dispute procedure established a violation, a missed turn included.
    pub violated: bool,
}

/// How a player behaved in one game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Conduct {
    pub proven: bool,
    pub timed_out: bool,
    pub aborted: bool,
}

/// How a player has behaved, with lateness kept apart from cheating.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, ToSchema)]
pub struct FairPlay {
    /// The games whose audit finds a violation other than a missed turn, whether or not anyone inspected.
    pub proven: i64,
    /// The games with a missed turn that was not withdrawn.
    pub timeouts: i64,
    /// The games that the player aborted, or let lapse before play, after both were seated.
    pub aborts: i64,
}

/// Everything that a game's row says about one seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SeatRecord {
    /// Absent while the game runs, and if it was aborted and counts for nobody.
    pub result: Option<SeatResult>,
    pub conduct: Conduct,
    /// The game does not count in its group's standings.
    pub off_standings: bool,
}

// The two lowest bits of the stored number hold the score: 1 a loss, 2 a draw, 3 a win.
const SCORE: i16 = 3;
const VIOLATED: i16 = 4;
const PROVEN: i16 = 8;
const TIMED_OUT: i16 = 16;
const ABORTED: i16 = 32;
const OFF_STANDINGS: i16 = 64;

impl Score {
    pub(crate) const fn points(self) -> i64 {
        match self {
            Self::Loss => 0,
            Self::Draw => 1,
            Self::Win => 2,
        }
    }
}

impl FairPlay {
    pub fn add(&mut self, conduct: Conduct, games: i64) {
        self.proven += games * i64::from(conduct.proven);
        self.timeouts += games * i64::from(conduct.timed_out);
        self.aborts += games * i64::from(conduct.aborted);
    }
}

impl SeatRecord {
    pub fn code(self) -> i16 {
        let flags = [
            (VIOLATED, self.result.is_some_and(|result| result.violated)),
            (PROVEN, self.conduct.proven),
            (TIMED_OUT, self.conduct.timed_out),
            (ABORTED, self.conduct.aborted),
            (OFF_STANDINGS, self.off_standings),
        ];
        let score = self.result.map_or(0, |result| result.score.points() as i16 + 1);
        score + flags.into_iter().map(|(bit, is_set)| if is_set { bit } else { 0 }).sum::<i16>()
    }

    pub fn from_code(code: i16) -> Self {
        let has = |bit: i16| code & bit != 0;
        let score = Score::ALL.iter().copied().find(|score| score.points() + 1 == i64::from(code & SCORE));
        Self {
            result: score.map(|score| SeatResult { score, violated: has(VIOLATED) }),
            conduct: Conduct { proven: has(PROVEN), timed_out: has(TIMED_OUT), aborted: has(ABORTED) },
            off_standings: has(OFF_STANDINGS),
        }
    }
}
