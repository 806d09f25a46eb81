//! A game without its boards, as a list shows it.

use super::row::{Progress, Setup};
use crate::base::{AccountId, GameId};
use crate::games::{BySeat, GameResult};
use crate::referee::kinds::AnyTable;
use crate::referee::{Aborted, Awaited, Clocks, DeclineReason, Status, Time, UnratedReason};
use crate::service::common::{Result, from_text};
use crate::store::game_lists::SummaryRow;

#[derive(Clone, Debug)]
pub struct Summary {
    pub id: GameId,
    pub setup: Setup,
    pub status: Status,
    pub rated: bool,
    pub unrated_reason: Option<UnratedReason>,
    pub off_standings: bool,
    pub players: BySeat<Option<AccountId>>,
    pub awaiting: Vec<Awaited>,
    pub deadline: Option<Time>,
    pub clocks: Option<Clocks>,
    pub result: Option<GameResult>,
    pub aborted: Option<Aborted>,
    pub declined_reason: Option<DeclineReason>,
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
            clocks: lifecycle.clocks,
            result: lifecycle.result,
            aborted: lifecycle.aborted,
            declined_reason: lifecycle.declined_reason,
            forfeited: lifecycle.forfeited,
            seq: lifecycle.seq,
            created_at: lifecycle.created_at,
            ended_at: lifecycle.is_over().then_some(lifecycle.at),
        }
    }

    pub(in crate::service) fn read(row: SummaryRow) -> Result<Self> {
        let progress: Progress = from_text(&row.progress)?;
        Ok(Self {
            id: row.id,
            setup: from_text(&row.setup)?,
            status: row.status,
            rated: row.rated,
            unrated_reason: progress.unrated_reason,
            off_standings: progress.off_standings,
            players: BySeat([row.player0, row.player1]),
            awaiting: progress.awaiting.into_iter().map(|(seat, action)| Awaited { seat, action }).collect(),
            deadline: progress.deadline,
            clocks: progress.clocks,
            result: progress.result,
            aborted: progress.aborted.map(|(seat, reason)| Aborted { seat, reason }),
            declined_reason: progress.declined_reason,
            forfeited: progress.forfeited,
            seq: row.seq as u32,
            created_at: row.created_at.into(),
            ended_at: row.ended_at.map(Time::from),
        })
    }

    /// The seated players and the challenged opponent.
    pub fn accounts(&self) -> impl Iterator<Item = AccountId> + use<> {
        self.players.0.into_iter().chain([self.setup.terms.opponent]).flatten()
    }
}
