//! What a run has found, for people and as JSON.

use std::fmt::{self, Display, Formatter};

use serde::{Deserialize, Serialize};

use crate::base::{GameId, typed};

/// Over all runs.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Counts {
    /// The entries that have been checked, which are the first of the archive.
    pub entries: u64,
    pub games: u64,
    pub rated_games: u64,
    /// The games in which a player did wrong other than by missing a turn.
    pub violations: u64,
    pub redactions: u64,
    /// What the server did wrong.
    pub faults: u64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ProblemCode {
    InconsistentCheckpoints,
    WrongEntry,
    EnteredTwice,
    FaultyLog,
    SheetRemoved,
    WrongRatings,
}

/// Something that the server dropped, rewrote or misjudged.
#[derive(Clone, Serialize, Deserialize)]
pub struct Problem {
    pub code: ProblemCode,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game_id: Option<GameId>,
    pub message: String,
    /// The files that show it, within the mirror's folder.
    pub evidence: Vec<String>,
}

#[derive(Clone, Copy, Default, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum RatingsVerdict {
    Agree,
    Disagree,
    #[default]
    Unchecked,
}

#[derive(Serialize)]
pub struct Summary {
    /// The run checked everything, and no run has found a fault.
    pub consistent: bool,
    pub origin: String,
    #[serde(flatten)]
    pub counts: Counts,
    pub new_entries: u64,
    /// How many older entries this run compared with what the server gives now.
    pub rechecked: u64,
    pub ratings: RatingsVerdict,
    /// The first of the faults.
    pub problems: Vec<Problem>,
}

impl Display for Summary {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let Counts { entries, games, rated_games, violations, redactions, faults } = self.counts;
        let ratings = match self.ratings {
            RatingsVerdict::Agree => "the leaderboards agree with the logs",
            RatingsVerdict::Disagree => "the leaderboards DISAGREE with the logs",
            RatingsVerdict::Unchecked => "not checked",
        };
        writeln!(out, "Archive:    {}", typed::printable(&self.origin))?;
        writeln!(out, "Entries:    {entries} ({} new, {} checked again)", self.new_entries, self.rechecked)?;
        writeln!(out, "Games:      {games} ({rated_games} rated)")?;
        writeln!(out, "Violations: {violations}\nRedactions: {redactions}\nFaults:     {faults}")?;
        writeln!(out, "Ratings:    {ratings}\n")?;
        for Problem { message, evidence, .. } in &self.problems {
            writeln!(out, "{}\n  Evidence: {}", typed::printable(message), evidence.join(", "))?;
        }
        out.write_str(if self.consistent { "The server is consistent." } else { "The server is NOT consistent." })
    }
}
