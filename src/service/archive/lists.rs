//! Lists of games.

use uuid::Uuid;

use super::Archive;
use crate::base::{GameId, GroupId, TournamentId};
use crate::referee::kinds::Kind;
use crate::referee::{Status, Time};
use crate::service::accounts::{Caller, Scope};
use crate::service::common::{Page, Paging, Result};
use crate::service::engine::Summary;
use crate::service::events::LAG_MS;
use crate::store::game_lists::GameFilter;

#[derive(Clone, Debug, Default)]
pub struct GameQuery {
    pub player: Option<String>,
    pub kind: Option<Kind>,
    pub status: Option<Status>,
    pub rated: Option<bool>,
    pub group: Option<GroupId>,
    pub tournament: Option<TournamentId>,
    /// Created at this time or later.
    pub since: Option<Time>,
    pub ended_since: Option<Time>,
    pub violations: Option<bool>,
}

/// Which of a caller's own games are asked for.
#[derive(Clone, Copy)]
pub struct OwnGames {
    pub awaiting: bool,
    /// Those of the caller's managed players, in place of the caller's.
    pub managed: bool,
    pub changed_since: Option<Time>,
}

impl Archive {
    pub async fn list_games(&self, query: &GameQuery, paging: &Paging) -> Result<Page<Summary>> {
        let mut filter = self.filter(query).await?;
        if let Some(name) = &query.player {
            filter.player = Some(self.accounts.player_named(name).await?.id);
        }
        filter.public = query.status == Some(Status::Open) && filter.player.is_none();
        self.summaries(filter, paging).await
    }

    pub async fn list_games_outside_groups(&self, paging: &Paging) -> Result<Page<Summary>> {
        self.summaries(GameFilter { outside_groups: true, ..GameFilter::default() }, paging).await
    }

    /// The list includes open challenges to the caller. It comes with the `changed_since` from which a later poll misses
    /// nothing, which lies a little back, as a change is stored some time after it is made.
    pub async fn list_own_games(
        &self,
        caller: &Caller,
        query: &GameQuery,
        own: OwnGames,
        paging: &Paging,
    ) -> Result<(Page<Summary>, Time)> {
        let player = Some(if own.managed { caller.require(Scope::Manage)? } else { caller.id() });
        let (next_poll, changed_since) = (self.clock.now().plus_millis(-LAG_MS), own.changed_since.map(Into::into));
        let OwnGames { awaiting, managed, .. } = own;
        let filter =
            GameFilter { player, managed, challenges: true, awaiting, changed_since, ..self.filter(query).await? };
        Ok((self.summaries(filter, paging).await?, next_poll))
    }

    async fn filter(&self, query: &GameQuery) -> Result<GameFilter> {
        if let Some(group) = query.group {
            self.groups.group_row(group).await?;
        }
        if let Some(tournament) = query.tournament {
            self.groups.tournament_row(tournament).await?;
        }
        // A UUIDv7 starts with its time in milliseconds, so this is the lowest id that a game from then on can have.
        let first_id = |since: Time| {
            let millis = chrono::DateTime::from(since).timestamp_millis().clamp(0, (1 << 48) - 1);
            GameId(Uuid::from_u128((millis as u128) << 80))
        };
        Ok(GameFilter {
            kind: query.kind,
            status: query.status,
            rated: query.rated,
            group: query.group,
            tournament: query.tournament,
            from: query.since.map(first_id),
            ended_since: query.ended_since.map(Into::into),
            violations: query.violations,
            ..GameFilter::default()
        })
    }

    async fn summaries(&self, filter: GameFilter, paging: &Paging) -> Result<Page<Summary>> {
        let rows =
            self.store.list_games(&GameFilter { before: paging.key()?, ..filter }, paging.rows_to_fetch()).await?;
        Ok(paging.page(rows.into_iter().map(Summary::read).collect::<Result<_>>()?, |game| game.id))
    }
}
