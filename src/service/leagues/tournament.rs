//! A tournament as it is read from its row and its games.

use std::collections::HashMap;

use crate::base::{AccountId, GameId, GroupId, TournamentId};
use crate::rating::SeatRecord;
use crate::referee::{Status, Time};
use crate::service::common::{Result, from_text, to_text};
use crate::service::engine::Setup;
use crate::store::tournaments::{TournamentGameRow, TournamentRow, TournamentStatus};
use crate::tournament::{Draw, Entry, Game, Round, Schedule, TournamentFormat};

/// A tournament is returned in one response, so its size is capped. The cap allows a double round robin of 64 players
/// in Hangman, where each pairing is two games.
pub(super) const MOST_GAMES: usize = 20_000;

pub(super) const fn most_players(format: TournamentFormat) -> usize {
    match format {
        TournamentFormat::RoundRobin => 64,
        TournamentFormat::Swiss | TournamentFormat::Knockout => 512,
    }
}

#[derive(Clone)]
pub struct Tournament {
    pub id: TournamentId,
    pub group: GroupId,
    pub name: String,
    pub status: TournamentStatus,
    pub setup: Setup,
    pub withdraw_after: Option<usize>,
    pub starts_at: Option<Time>,
    pub created_at: Time,
    /// The accounts of the draw's players.
    pub players: Vec<AccountId>,
    pub draw: Draw,
    /// The ids of the draw's games, round by round.
    pub game_ids: Vec<Vec<GameId>>,
    /// The revision of its row.
    pub(super) revision: i32,
}

impl Tournament {
    /// The games must have been read after the row. Without them, its rounds are empty.
    pub(super) fn read(row: &TournamentRow, games: &[TournamentGameRow]) -> Result<Self> {
        let setup: Setup = from_text(&row.setup)?;
        let (mut entries, mut byes): (Vec<Entry>, Vec<Vec<usize>>) = (from_text(&row.entries)?, from_text(&row.byes)?);
        entries.resize(row.players.len(), Entry::default());
        byes.resize(row.rounds as usize, Vec::new());
        let mut rounds: Vec<Round> = byes.into_iter().map(|byes| Round { games: Vec::new(), byes }).collect();
        let mut game_ids = vec![Vec::new(); rounds.len()];
        let seeds: HashMap<AccountId, usize> = row.players.iter().copied().zip(0..).collect();
        for (id, round, game) in games.iter().filter_map(|game| read_game(game, &seeds)) {
            if round < rounds.len() {
                rounds[round].games.push(game);
                game_ids[round].push(id);
            }
        }
        let schedule = match row.format {
            TournamentFormat::RoundRobin => Schedule::RoundRobin { games_per_pair: row.games_per_pair as usize },
            TournamentFormat::Swiss => Schedule::Swiss { round_count: row.round_count.map(|count| count as usize) },
            TournamentFormat::Knockout => Schedule::Knockout { best_of: row.best_of.unwrap_or(1) as usize },
        };
        Ok(Self {
            id: row.id,
            group: row.group_id,
            name: row.name.clone(),
            status: row.status,
            setup,
            withdraw_after: row.withdraw_after.map(|forfeits| forfeits as usize),
            starts_at: row.starts_at.map(Into::into),
            created_at: row.created_at.into(),
            players: row.players.clone(),
            draw: Draw { schedule, swaps_roles: setup.rules.lone_owner().is_some(), entries, rounds },
            game_ids,
            revision: row.revision,
        })
    }

    /// The row that is to replace the one that it was read from.
    pub(super) fn next_row(&self) -> TournamentRow {
        let number = |count: Option<usize>| count.map(|count| count as i32);
        TournamentRow {
            id: self.id,
            group_id: self.group,
            name: self.name.clone(),
            setup: to_text(&self.setup),
            players: self.players.clone(),
            games_per_pair: self.draw.schedule.games_per_pair() as i32,
            status: self.status,
            rounds: self.draw.rounds.len() as i32,
            created_at: self.created_at.into(),
            format: self.draw.schedule.format(),
            round_count: number(self.draw.schedule.round_count()),
            best_of: number(self.draw.schedule.best_of()),
            withdraw_after: number(self.withdraw_after),
            starts_at: self.starts_at.map(Into::into),
            entries: to_text(&self.draw.entries),
            byes: to_text(&self.draw.rounds.iter().map(|round| &round.byes).collect::<Vec<_>>()),
            game_count: self.draw.games().count() as i32,
            revision: self.revision + 1,
        }
    }

    /// Rises whenever the tournament changes or one of its games ends.
    pub fn version(&self) -> i64 {
        i64::from(self.revision) + self.draw.games().filter(|game| game.results.is_some()).count() as i64
    }

    /// Whether it can get further rounds.
    pub fn is_open(&self) -> bool {
        matches!(self.status, TournamentStatus::Scheduled | TournamentStatus::Running)
    }
}

fn read_game(row: &TournamentGameRow, seeds: &HashMap<AccountId, usize>) -> Option<(GameId, usize, Game)> {
    let players = [*seeds.get(&row.player0?)?, *seeds.get(&row.player1?)?];
    let results = SeatRecord::from_code(row.mark0).result.zip(SeatRecord::from_code(row.mark1).result).map(Into::into);
    Some((row.id, row.round? as usize, Game { players, results, aborted: row.status == Status::Aborted }))
}
