//! Creating the rounds of a tournament.

use std::sync::Arc;

use super::Leagues;
use super::tournaments::{Tournament, TournamentStatus, outline, schedule};
use crate::base::{AccountId, TournamentId};
use crate::service::common::Result;
use crate::service::engine::{LiveGame, Setup, forfeit};
use crate::store::games::GameInsert;
use crate::store::idempotency::IdempotencyKey;
use crate::store::tournaments::TournamentRow;

/// How many games one call drafts before it leaves the further rounds to the backlog.
const GAMES_AT_ONCE: usize = 32;

impl Leagues {
    /// False if another request has claimed the key.
    pub(super) async fn insert_with_first_round(
        &self,
        row: &TournamentRow,
        setup: &Setup,
        key: Option<&IdempotencyKey>,
    ) -> Result<bool> {
        let (inserts, games) = self.draft_round(row, setup, 0).await?;
        let inserts: Vec<&GameInsert> = inserts.iter().collect();
        self.matchmaking.store_games(&games, self.store.insert_tournament(row, &inserts, key)).await
    }

    /// If no game of the tournament is running, creates its next round or ends it.
    pub(in crate::service) async fn advance_tournament(&self, id: TournamentId) -> Result<()> {
        // A round can be over as soon as it is created, if all its games are forfeited.
        let mut drafted = 0;
        while drafted < GAMES_AT_ONCE {
            let row = self.tournament_row(id).await?;
            let Tournament { status, setup, planned_rounds, .. } = outline(&row)?;
            if status != TournamentStatus::Running || self.store.has_running_games(id).await? {
                return Ok(());
            }
            if row.rounds as usize >= planned_rounds {
                let finished = TournamentStatus::Finished;
                return Ok(self.store.set_tournament_status(id, status, finished).await?);
            }
            let (mut inserts, games) = self.draft_round(&row, &setup, row.rounds).await?;
            drafted += games.len();
            // A game that is forfeited from the start has nothing to settle. One of them carries the tournament on.
            let indexes = inserts.iter_mut().map(|insert| &mut insert.first.index);
            indexes.filter(|index| index.ended_at.is_some()).for_each(|index| index.due_at = None);
            let carries_on = drafted >= GAMES_AT_ONCE && games.iter().all(|game| game.lifecycle().is_over());
            let to_queue = inserts.first().filter(|_| carries_on).map(|insert| insert.row.id);
            let inserts: Vec<&GameInsert> = inserts.iter().collect();
            self.matchmaking.store_games(&games, self.store.add_round(&row, &inserts, to_queue)).await?;
        }
        Ok(())
    }

    /// Drafts the games of one round. A player who has left still gets a game, which is forfeited at once, so that the
    /// standings follow from the logs alone.
    async fn draft_round(
        &self,
        row: &TournamentRow,
        setup: &Setup,
        round: i32,
    ) -> Result<(Vec<GameInsert>, Vec<Arc<LiveGame>>)> {
        let (mut games, members) = (Vec::new(), self.store.members_among(row.group_id, &row.players).await?);
        for pair in schedule(row, setup).pairs(round as usize) {
            let players = pair.map(|index| row.players[index]);
            let mut draft = self.matchmaking.draft_between(*setup, players).await?;
            let absent: Vec<AccountId> = players.into_iter().filter(|player| !members.contains(player)).collect();
            forfeit(&mut draft.game, &absent, self.clock.now())?;
            games.push(self.matchmaking.finish_draft(draft, Some(round)).await?);
        }
        Ok(games.into_iter().unzip())
    }
}
