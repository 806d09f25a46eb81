//! Groups, their members and their standings.

use std::collections::BTreeMap;
use std::sync::Arc;

use uuid::Uuid;

use super::{Account, Answer, Caller, Page, Paging, Scope, Service, limits, now, secrets, text};
use crate::base::{Code, Refusal, typed};
use crate::rating::{SeatRecord, Tally, rank_by_points};
use crate::referee::Time;
use crate::referee::kinds::Kind;
use crate::store::groups::GroupRow;

pub struct Group {
    pub id: Uuid,
    pub name: String,
    pub owner: Arc<Account>,
    /// Only for the owner.
    pub invite_code: Option<String>,
    pub created_at: Time,
}

/// Which of a group's games count.
#[derive(Clone, Copy, Debug, Default)]
pub struct Season {
    pub kind: Option<Kind>,
    /// They ended at this time or later, and before `until`.
    pub since: Option<Time>,
    pub until: Option<Time>,
}

pub struct Standing {
    pub rank: i64,
    pub account: Arc<Account>,
    pub tally: Tally,
}

fn no_such_group() -> Refusal {
    Code::NotFound.because("There is no such group. Check its id.")
}

impl Service {
    pub(super) async fn group_row(&self, id: Uuid) -> Answer<GroupRow> {
        self.store.group(id).await?.ok_or_else(no_such_group)
    }

    pub(super) async fn own_group(&self, caller: &Caller, id: Uuid) -> Answer<GroupRow> {
        let (account, group) = (caller.require(Scope::Manage)?, self.group_row(id).await?);
        if group.owner_id == account {
            Ok(group)
        } else {
            Err(Code::Forbidden.because("Only the group's owner can do this. Ask the owner."))
        }
    }

    async fn show_group(&self, viewer: Option<&Caller>, row: GroupRow) -> Answer<Group> {
        let is_owner = viewer.is_some_and(|viewer| viewer.id() == row.owner_id && viewer.may(Scope::Manage));
        let owner = self.account(row.owner_id).await?.ok_or_else(no_such_group)?;
        Ok(Group {
            id: row.id,
            name: row.name,
            owner,
            invite_code: is_owner.then_some(row.invite_code),
            created_at: row.created_at.into(),
        })
    }

    pub async fn group(&self, viewer: Option<&Caller>, id: Uuid) -> Answer<Group> {
        self.show_group(viewer, self.group_row(id).await?).await
    }

    pub async fn create_group(&self, caller: &Caller, name: &str) -> Answer<Group> {
        let (owner_id, name) = (caller.require(Scope::Manage)?, text::name("name", name)?);
        self.check_quota(limits::GROUPS, self.store.count_owned_groups(owner_id)).await?;
        let row =
            GroupRow { id: Uuid::now_v7(), name, owner_id, invite_code: secrets::hex(), created_at: now().into() };
        self.store.insert_group(&row).await?;
        self.show_group(Some(caller), row).await
    }

    pub async fn replace_invite_code(&self, caller: &Caller, id: Uuid) -> Answer<Group> {
        let row = GroupRow { invite_code: secrets::hex(), ..self.own_group(caller, id).await? };
        self.store.set_invite_code(id, &row.invite_code).await?;
        self.show_group(Some(caller), row).await
    }

    pub async fn join_group(&self, caller: &Caller, id: Uuid, invite_code: &str) -> Answer<Group> {
        let (account, row) = (caller.require(Scope::Manage)?, self.group_row(id).await?);
        if !secrets::code_matches(invite_code, &row.invite_code) {
            return Err(
                Code::Forbidden.because("This is not the group's `invite_code`. Ask its owner for the present one.")
            );
        }
        if self.store.members_among(id, &[account]).await?.is_empty() {
            self.check_quota(limits::MEMBERS, self.store.count_members(id)).await?;
            self.store.add_member(id, account).await?;
        }
        self.show_group(Some(caller), row).await
    }

    pub async fn remove_member(&self, caller: &Caller, id: Uuid, name: &str) -> Answer<()> {
        let (account, group) = (caller.require(Scope::Manage)?, self.group_row(id).await?);
        let member = self.player_named(name).await?.id;
        if account != member && account != group.owner_id {
            return Err(Code::Forbidden.because("Only the group's owner, or the member, can end a membership."));
        }
        self.attend_all(self.store.remove_member(id, member, account == member).await?).await;
        Ok(())
    }

    pub async fn members(&self, id: Uuid, paging: &Paging) -> Answer<Page<Account>> {
        self.group_row(id).await?;
        Ok(paging
            .page(self.store.members(id, paging.key()?.unwrap_or_default(), paging.probe()).await?, |member| member.id))
    }

    pub async fn own_groups(&self, caller: &Caller, paging: &Paging) -> Answer<Page<Group>> {
        let rows = self.store.groups_of(caller.id(), paging.key()?.unwrap_or_default(), paging.probe()).await?;
        let (page, mut groups) = (paging.page(rows, |group| group.id), Vec::new());
        for row in page.items {
            groups.push(self.show_group(Some(caller), row).await?);
        }
        Ok(Page { items: groups, next_cursor: page.next_cursor })
    }

    pub(super) async fn require_members(&self, group: Uuid, accounts: &[Uuid]) -> Answer<()> {
        let members = self.store.members_among(group, accounts).await?;
        let Some(&stranger) = accounts.iter().find(|account| !members.contains(account)) else { return Ok(()) };
        self.group_row(group).await?;
        let name = self.account(stranger).await?.and_then(|account| account.username.clone()).unwrap_or_default();
        Err(Code::Forbidden.because(format!("{name} is not a member of this group. Joining takes its `invite_code`.")))
    }

    /// The accounts that the group's owner names for a game or a tournament.
    pub(super) async fn members_to_pair(&self, caller: &Caller, group: Uuid, names: &[String]) -> Answer<Vec<Uuid>> {
        self.own_group(caller, group).await?;
        let mut players = Vec::new();
        for name in names {
            let player = self.player_named(name).await?;
            if players.contains(&player.id) {
                return Err(Code::InvalidRequest
                    .because(format!("`players` names {} twice. List each once.", typed::quoted(name))));
            }
            self.require_able_to_play(&player).await?;
            players.push(player.id);
        }
        self.require_members(group, &players).await?;
        Ok(players)
    }

    /// Every member, and every former one with a game in the season. Without `paging`, all of them at once.
    pub async fn standings(&self, id: Uuid, season: Season, paging: Option<&Paging>) -> Answer<Page<Standing>> {
        self.group_row(id).await?;
        let mut tallies: BTreeMap<Uuid, Tally> =
            self.store.member_ids(id).await?.into_iter().map(|id| (id, Tally::default())).collect();
        let Season { kind, since, until } = season;
        for count in
            self.store.marks_in_group(id, kind.map(Kind::as_str), since.map(Into::into), until.map(Into::into)).await?
        {
            if let SeatRecord { result: Some(mark), off_standings: false, .. } = SeatRecord::from_code(count.mark) {
                tallies.entry(count.player).or_default().add(mark, count.games);
            }
        }
        let mut rows: Vec<_> = (1..).zip(rank_by_points(tallies)).collect();
        let key = |(_, (account, tally)): &(i64, (Uuid, Tally))| (-tally.points, *account);
        let page = match paging {
            Some(paging) => {
                let after = paging.key()?;
                rows.retain(|row| Some(key(row)) > after);
                paging.page(rows, key)
            }
            None => Page { items: rows, next_cursor: None },
        };
        Ok(Page { items: self.name_standings(page.items).await?, next_cursor: page.next_cursor })
    }

    pub(super) async fn name_standings(&self, rows: Vec<(i64, (Uuid, Tally))>) -> Answer<Vec<Standing>> {
        let mut accounts = self.accounts(rows.iter().map(|(_, (account, _))| *account).collect::<Vec<_>>()).await?;
        Ok(rows
            .into_iter()
            .filter_map(|(rank, (id, tally))| Some(Standing { rank, account: accounts.remove(&id)?, tally }))
            .collect())
    }
}
