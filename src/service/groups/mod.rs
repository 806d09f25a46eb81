//! Groups and their members.

mod messages;

use std::sync::Arc;

use crate::base::{AccountId, GroupId, Refusal, TournamentId};
use crate::referee::Time;
use crate::service::accounts::{Account, Accounts, Caller, Scope};
use crate::service::common::{Clock, Context, Creation, DueGames, Limits, Page, Paging, Result, limits, secrets, text};
use crate::store::Store;
use crate::store::groups::GroupRow;
use crate::store::tournaments::TournamentRow;
use messages::GroupRefusal;

pub struct Group {
    pub id: GroupId,
    pub name: String,
    pub owner: Arc<Account>,
    /// Present only when the viewer is the group's owner.
    pub invite_code: Option<String>,
    pub created_at: Time,
}

fn no_such_group() -> Refusal {
    GroupRefusal::NoSuchGroup.into()
}

pub struct Groups {
    store: Store,
    clock: Clock,
    limits: Limits,
    accounts: Arc<Accounts>,
}

impl Groups {
    pub(super) fn new(Context { store, clock, limits, .. }: Context, accounts: Arc<Accounts>) -> Self {
        Self { store, clock, limits, accounts }
    }

    pub(super) async fn group_row(&self, id: GroupId) -> Result<GroupRow> {
        self.store.group(id).await?.ok_or_else(no_such_group)
    }

    pub(super) async fn tournament_row(&self, id: TournamentId) -> Result<TournamentRow> {
        self.store.tournament(id).await?.ok_or_else(|| GroupRefusal::NoSuchTournament.into())
    }

    pub(super) async fn own_group(&self, caller: &Caller, id: GroupId) -> Result<GroupRow> {
        let (account, group) = (caller.require(Scope::Manage)?, self.group_row(id).await?);
        if group.owner_id == account { Ok(group) } else { Err(GroupRefusal::NotOwner.into()) }
    }

    async fn show_group(&self, viewer: Option<&Caller>, row: GroupRow) -> Result<Group> {
        let is_owner = viewer.is_some_and(|viewer| viewer.id() == row.owner_id && viewer.may(Scope::Manage));
        let owner = self.accounts.get(row.owner_id).await?.ok_or_else(no_such_group)?;
        Ok(Group {
            id: row.id,
            name: row.name,
            owner,
            invite_code: is_owner.then_some(row.invite_code),
            created_at: row.created_at.into(),
        })
    }

    pub async fn group(&self, viewer: Option<&Caller>, id: GroupId) -> Result<Group> {
        self.show_group(viewer, self.group_row(id).await?).await
    }

    pub async fn create_group(&self, caller: &Caller, name: &str, idempotency_key: Option<&[u8]>) -> Result<Group> {
        let (owner_id, name) = (caller.require(Scope::Manage)?, text::name("name", name)?);
        let creation = Creation::new(owner_id, idempotency_key, &("group", &name));
        loop {
            if let Some(id) = creation.earlier(&self.store, &self.clock).await? {
                return self.group(Some(caller), GroupId(id)).await;
            }
            self.limits.check(limits::GROUPS, self.store.count_owned_groups(owner_id)).await?;
            let row = GroupRow {
                id: GroupId(self.clock.new_id()),
                name: name.clone(),
                owner_id,
                invite_code: secrets::hex(),
                created_at: self.clock.now().into(),
            };
            if self.store.insert_group(&row, creation.claim(row.id.0, &self.clock).as_ref()).await? {
                return self.show_group(Some(caller), row).await;
            }
        }
    }

    pub async fn replace_invite_code(&self, caller: &Caller, id: GroupId) -> Result<Group> {
        let row = GroupRow { invite_code: secrets::hex(), ..self.own_group(caller, id).await? };
        self.store.set_invite_code(id, &row.invite_code).await?;
        self.show_group(Some(caller), row).await
    }

    pub async fn join_group(&self, caller: &Caller, id: GroupId, invite_code: &str) -> Result<Group> {
        let (account, row) = (caller.require(Scope::Manage)?, self.group_row(id).await?);
        if !secrets::code_matches(invite_code, &row.invite_code) {
            return Err(GroupRefusal::WrongInviteCode.into());
        }
        if self.store.members_among(id, &[account]).await?.is_empty() {
            self.limits.check(limits::MEMBERS, self.store.count_members(id)).await?;
            self.store.add_member(id, account).await?;
        }
        self.show_group(Some(caller), row).await
    }

    /// Returns the member's unfinished tournament games, which may now be forfeited.
    pub async fn remove_member(&self, caller: &Caller, id: GroupId, name: &str) -> Result<DueGames> {
        let (account, group) = (caller.require(Scope::Manage)?, self.group_row(id).await?);
        let member = self.accounts.player_named(name).await?.id;
        if account != member && account != group.owner_id {
            return Err(GroupRefusal::CannotRemove.into());
        }
        Ok(DueGames(self.store.remove_member(id, member, account == member).await?))
    }

    pub async fn members(&self, id: GroupId, paging: &Paging) -> Result<Page<Account>> {
        self.group_row(id).await?;
        Ok(paging
            .page(self.store.members(id, paging.key()?.unwrap_or_default(), paging.rows_to_fetch()).await?, |member| {
                member.id
            }))
    }

    pub async fn own_groups(&self, caller: &Caller, paging: &Paging) -> Result<Page<Group>> {
        let rows = self.store.groups_of(caller.id(), paging.key()?.unwrap_or_default(), paging.rows_to_fetch()).await?;
        let (page, mut groups) = (paging.page(rows, |group| group.id), Vec::new());
        for row in page.items {
            groups.push(self.show_group(Some(caller), row).await?);
        }
        Ok(Page { items: groups, next_cursor: page.next_cursor })
    }

    pub(super) async fn require_members(&self, group: GroupId, accounts: &[AccountId]) -> Result<()> {
        let members = self.store.members_among(group, accounts).await?;
        let Some(&stranger) = accounts.iter().find(|account| !members.contains(account)) else { return Ok(()) };
        self.group_row(group).await?;
        let name = self.accounts.get(stranger).await?.and_then(|account| account.username.clone()).unwrap_or_default();
        Err(GroupRefusal::NotMember { name }.into())
    }

    /// The accounts that the group's owner names for a game or a tournament.
    pub(super) async fn members_to_pair(
        &self,
        caller: &Caller,
        group: GroupId,
        names: &[String],
    ) -> Result<Vec<AccountId>> {
        self.own_group(caller, group).await?;
        let mut players = Vec::new();
        for name in names {
            let player = self.accounts.player_named(name).await?;
            if players.contains(&player.id) {
                return Err(GroupRefusal::NamedTwice { name: name.into() }.into());
            }
            self.accounts.require_able_to_play(&player).await?;
            players.push(player.id);
        }
        self.require_members(group, &players).await?;
        Ok(players)
    }
}
