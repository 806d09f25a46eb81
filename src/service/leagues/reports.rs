//! Reading tournaments, with their players' names and their standings.

use std::sync::Arc;
use std::time::{Duration, Instant};

use uuid::Uuid;

use super::Leagues;
use super::standings::Standing;
use super::tournament::Tournament;
use crate::base::{GroupId, TournamentId};
use crate::service::accounts::Account;
use crate::service::common::{Page, Paging, Result};
use crate::tournament::{Row, TournamentFormat};

/// How long the streams of a tournament share one look at the database.
pub const FRESH_FOR: Duration = Duration::from_millis(200);

pub struct TournamentReport {
    pub tournament: Tournament,
    /// By seed.
    pub entrants: Vec<Arc<Account>>,
    pub standings: Vec<Standing>,
}

/// The report that streams were given last, and when it was last known to be current.
pub(super) type Shared = Arc<tokio::sync::Mutex<Option<(Instant, Arc<TournamentReport>)>>>;

impl Leagues {
    pub(super) async fn tournament(&self, id: TournamentId) -> Result<Tournament> {
        loop {
            let row = self.groups.tournament_row(id).await?;
            let games = self.store.tournament_games(id).await?;
            if games.len() >= row.game_count as usize {
                return Tournament::read(&row, &games);
            }
            // A sharded database shows a commit on one shard after another.
            tokio::time::sleep(FRESH_FOR).await;
        }
    }

    pub async fn report(&self, id: TournamentId) -> Result<TournamentReport> {
        let tournament = self.tournament(id).await?;
        let mut accounts = self.accounts.get_all(tournament.players.clone()).await?;
        // An account keeps its row when it is deleted, so none is missing.
        let entrants: Vec<_> = tournament.players.iter().filter_map(|player| accounts.remove(player)).collect();
        let mut rows = tournament.draw.standings();
        if tournament.draw.schedule.format() == TournamentFormat::RoundRobin {
            rows.sort_by_key(|row| (row.place, tournament.players[row.player]));
        }
        let name = |(rank, Row { player, place, tally, tie_breaks })| {
            let account: &Arc<Account> = &entrants[player];
            Standing { rank, place, account: account.clone(), tally, tie_breaks }
        };
        Ok(TournamentReport { standings: (1..).zip(rows).map(name).collect(), tournament, entrants })
    }

    /// Like `report`, but up to `FRESH_FOR` old, so that many streams cost the database no more than one.
    pub(in crate::service) async fn shared_report(&self, id: TournamentId) -> Result<Arc<TournamentReport>> {
        let slot: Shared = self.shared_reports.get_or_insert_with(&id, || Result::<Shared>::Ok(Shared::default()))?;
        let mut slot = slot.lock().await;
        let report = match slot.as_ref() {
            Some((checked, report)) if checked.elapsed() < FRESH_FOR => return Ok(report.clone()),
            Some((_, report)) if self.store.tournament_version(id).await? == report.tournament.version() => {
                report.clone()
            }
            _ => Arc::new(self.report(id).await?),
        };
        *slot = Some((Instant::now(), report.clone()));
        Ok(report)
    }

    /// Newest first, and without their games.
    pub async fn tournaments_of(&self, group: GroupId, paging: &Paging) -> Result<Page<Tournament>> {
        self.groups.group_row(group).await?;
        let before = paging.key()?.unwrap_or(TournamentId(Uuid::max()));
        let rows = self.store.tournaments_of(group, before, paging.rows_to_fetch()).await?;
        let tournaments = rows.iter().map(|row| Tournament::read(row, &[])).collect::<Result<_>>()?;
        Ok(paging.page(tournaments, |tournament| tournament.id))
    }
}
