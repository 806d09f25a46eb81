use crate::base::named;

named! {
    /// What a game counts as for one player. A void game is a loss for both.
    Score {
        Loss = "loss",
        Draw = "draw",
        Win = "win",
    }
}

/// What a game leaves on one player's record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    pub score: Score,
    pub violated: bool,
}

const VIOLATED: i16 = 4;

impl Score {
    pub(crate) const fn points(self) -> i64 {
        match self {
            Self::Loss => 0,
            Self::Draw => 1,
            Self::Win => 2,
        }
    }
}

impl Mark {
    /// As it is stored. A game that does not count is 0.
    pub fn code(mark: Option<Self>) -> i16 {
        mark.map_or(0, |mark| mark.score.points() as i16 + 1 + if mark.violated { VIOLATED } else { 0 })
    }

    pub fn from_code(code: i16) -> Option<Self> {
        let score = Score::ALL.iter().copied().find(|score| score.points() + 1 == i64::from(code % VIOLATED))?;
        Some(Self { score, violated: code & VIOLATED != 0 })
    }
}
