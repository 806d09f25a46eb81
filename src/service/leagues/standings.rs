//! A group's table of points.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Leagues;
use crate::base::{AccountId, GroupId};
use crate::rating::{SeatRecord, Tally, places, rank_by_points};
use crate::referee::Time;
use crate::referee::kinds::Kind;
use crate::service::accounts::Account;
use crate::service::common::{Page, Paging, Result};

/// Which of a group's games count.
#[derive(Clone, Copy, Debug, Default)]
pub struct Season {
    pub kind: Option<Kind>,
    /// A game counts if it ended at this time or later, and before `until`.
    pub since: Option<Time>,
    pub until: Option<Time>,
}

pub struct Standing {
    pub rank: i64,
    /// Tied players share it.
    pub place: i64,
    pub account: Arc<Account>,
    pub tally: Tally,
    pub tie_breaks: Option<[i64; 2]>,
}

impl Leagues {
    /// Lists every member, and every former member with a game in the season. Without `paging`, it returns all rows.
    pub async fn standings(&self, id: GroupId, season: Season, paging: Option<&Paging>) -> Result<Page<Standing>> {
        self.groups.group_row(id).await?;
        let mut tallies: BTreeMap<AccountId, Tally> =
            self.store.member_ids(id).await?.into_iter().map(|id| (id, Tally::default())).collect();
        let Season { kind, since, until } = season;
        for count in self.store.marks_in_group(id, kind, since.map(Into::into), until.map(Into::into)).await? {
            if let SeatRecord { result: Some(result), off_standings: false, .. } = SeatRecord::from_code(count.mark) {
                tallies.entry(count.player).or_default().add(result, count.games);
            }
        }
        let ranked = rank_by_points(tallies);
        let places = places(ranked.iter().map(|(_, tally)| tally.points));
        let mut rows: Vec<_> = (1..).zip(ranked).collect();
        let key = |(_, (account, tally)): &(i64, (AccountId, Tally))| (-tally.points, *account);
        let page = match paging {
            Some(paging) => {
                let after = paging.key()?;
                rows.retain(|row| Some(key(row)) > after);
                paging.page(rows, key)
            }
            None => Page { items: rows, next_cursor: None },
        };
        let ids: Vec<AccountId> = page.items.iter().map(|&(_, (account, _))| account).collect();
        let mut accounts = self.accounts.get_all(ids).await?;
        let name = |(rank, (id, tally))| {
            Some(Standing {
                rank,
                place: places[rank as usize - 1],
                account: accounts.remove(&id)?,
                tally,
                tie_breaks: None,
            })
        };
        Ok(Page { items: page.items.into_iter().filter_map(name).collect(), next_cursor: page.next_cursor })
    }
}
