//! Lists of games.

use std::sync::Arc;

use uuid::Uuid;

use super::index::{Progress, from_text, unreadable};
use super::{Answer, Caller, LiveGame, Page, Paging, Service, Setup};
use crate::games::{BySeat, GameResult};
use crate::referee::kinds::{AnyTable, Kind};
use crate::referee::{Aborted, Awaited, Status, Time, UnratedReason};
use crate::store::game_lists::{GameFilter, SummaryRow};

#[derive(Clone, Debug, Default)]
pub struct GameQuery {
    pub player: Option<String>,
    pub kind: Option<Kind>,
    pub status: Option<Status>,
    pub rated: Option<bool>,
    pub group: Option<Uuid>,
    /// Created at this time or later.
    pub since: Option<Time>,
}

/// A game without its boards.
#[derive(Clone, Debug)]
pub struct Summary {
    pub id: Uuid,
    pub setup: Setup,
    pub status: Status,
    pub rated: bool,
    pub unrated_reason: Option<UnratedReason>,
    pub off_standings: bool,
    pub players: BySeat<Option<Uuid>>,
    pub awaiting: Vec<Awaited>,
    pub deadline: Option<Time>,
    pub result: Option<GameResult>,
    pub aborted: Option<Aborted>,
    pub forfeited: bool,
    pub seq: u32,
    pub created_at: Time,
    pub ended_at: Option<Time>,
}

impl Summary {
    pub fn of(table: &AnyTable) -> Self {
        let lifecycle = table.lifecycle();
        Self {
            id: lifecycle.id,
            setup: Setup { terms: lifecycle.terms, rules: table.rules() },
            status: lifecycle.status,
            rated: lifecycle.is_rated(),
            unrated_reason: lifecycle.unrated_reason,
            off_standings: lifecycle.off_standings,
            players: lifecycle.players,
            awaiting: table.awaiting(),
            deadline: lifecycle.deadline,
            result: lifecycle.result,
            aborted: lifecycle.aborted,
            forfeited: lifecycle.forfeited,
            seq: lifecycle.seq,
            created_at: lifecycle.created_at,
            ended_at: lifecycle.is_over().then_some(lifecycle.at),
        }
    }

    fn read(row: SummaryRow) -> Answer<Self> {
        let progress: Progress = from_text(&row.progress)?;
        Ok(Self {
            id: row.id,
            setup: from_text(&row.setup)?,
            status: row.status.parse().map_err(unreadable)?,
            rated: row.rated,
            unrated_reason: progress.unrated_reason,
            off_standings: progress.off_standings,
            players: BySeat([row.player0, row.player1]),
            awaiting: progress.awaiting.into_iter().map(|(seat, action)| Awaited { seat, action }).collect(),
            deadline: progress.deadline,
            result: progress.result,
            aborted: progress.aborted.map(|(seat, reason)| Aborted { seat, reason }),
            forfeited: progress.forfeited,
            seq: row.seq as u32,
            created_at: row.created_at.into(),
            ended_at: row.ended_at.map(Time::from),
        })
    }

    /// The accounts that it names.
    pub fn accounts(&self) -> impl Iterator<Item = Uuid> + use<> {
        self.players.0.into_iter().chain([self.setup.terms.opponent]).flatten()
    }
}

impl Service {
    pub async fn list_games(&self, query: &GameQuery, paging: &Paging) -> Answer<Page<Summary>> {
        let mut filter = self.filter(query).await?;
        if let Some(name) = &query.player {
            filter.player = Some(self.player_named(name).await?.id);
        }
        filter.public = query.status == Some(Status::Open) && filter.player.is_none();
        self.summaries(filter, paging).await
    }

    /// Challenges to the caller are among them.
    pub async fn list_own_games(
        &self,
        caller: &Caller,
        query: &GameQuery,
        awaiting: bool,
        paging: &Paging,
    ) -> Answer<Page<Summary>> {
        let filter = GameFilter { player: Some(caller.id()), challenges: true, awaiting, ..self.filter(query).await? };
        self.summaries(filter, paging).await
    }

    /// The games with a peeking claim that waits for a moderator.
    pub async fn waiting_claims(&self, caller: &Caller, paging: &Paging) -> Answer<Page<Arc<LiveGame>>> {
        self.require_moderator(caller).await?;
        let page = self.summaries(GameFilter { awaits_moderator: true, ..GameFilter::default() }, paging).await?;
        let mut games = Vec::new();
        for summary in &page.items {
            games.push(self.game(summary.id).await?);
        }
        Ok(Page { items: games, next_cursor: page.next_cursor })
    }

    async fn filter(&self, query: &GameQuery) -> Answer<GameFilter> {
        if let Some(group) = query.group {
            self.group_row(group).await?;
        }
        let first_id = |since: Time| {
            let millis = chrono::DateTime::from(since).timestamp_millis().clamp(0, (1 << 48) - 1);
            Uuid::from_u128((millis as u128) << 80)
        };
        Ok(GameFilter {
            kind: query.kind.map(Kind::as_str),
            status: query.status.map(Status::as_str),
            rated: query.rated,
            group: query.group,
            from: query.since.map(first_id),
            ..GameFilter::default()
        })
    }

    async fn summaries(&self, filter: GameFilter, paging: &Paging) -> Answer<Page<Summary>> {
        let rows = self.store.list_games(&GameFilter { before: paging.key()?, ..filter }, paging.probe()).await?;
        Ok(paging.page(rows.into_iter().map(Summary::read).collect::<Answer<_>>()?, |game| game.id))
    }
}
