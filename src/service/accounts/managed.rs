//! Managed players: accounts with no password, for which their owner acts.

use super::caller::{Caller, Scope};
use super::messages::AccountRefusal;
use super::registration::{Newcomer, name_taken};
use super::{Account, Accounts, username};
use crate::service::common::{DueGames, Page, Paging, Result, limits, text};

impl Accounts {
    /// Returns the player, and whether it was created now. A known `external_id` returns the existing player.
    /// With no `name`, one is made up.
    pub async fn create_managed_player(
        &self,
        caller: &Caller,
        external_id: &str,
        name: Option<&str>,
        display_name: Option<&str>,
        bot: bool,
    ) -> Result<(Account, bool)> {
        caller.require_own()?;
        let owner = caller.require(Scope::Manage)?;
        let external_id = text::name("external_id", external_id)?;
        if let Some(known) = self.store.managed_player(owner, &external_id).await? {
            return Ok((known, false));
        }
        let name = &name.map_or_else(username::made_up, str::to_owned);
        let player = Account {
            owner_id: Some(owner),
            external_id: Some(external_id.clone()),
            ..Newcomer { username: name, display_name, bot }.account()?
        };
        self.limits.check(limits::MANAGED_PLAYERS, self.store.count_managed_players(owner)).await?;
        if self.store.insert_account(&player, &username::key(name), None).await? {
            self.account_changed(owner);
            return Ok((player, true));
        }
        // The insert conflicted. Either the same request was sent twice at once, or the name is taken.
        self.store
            .managed_player(owner, &external_id)
            .await?
            .map(|known| (known, false))
            .ok_or_else(|| name_taken(name))
    }

    pub async fn managed_players(&self, caller: &Caller, paging: &Paging) -> Result<Page<Account>> {
        let rows = self.store.managed_players(
            caller.require(Scope::Manage)?,
            paging.key()?.unwrap_or_default(),
            paging.rows_to_fetch(),
        );
        Ok(paging.page(rows.await?, |player| player.id))
    }

    pub async fn delete_managed_player(&self, caller: &Caller, name: &str) -> Result<DueGames> {
        self.delete_account(self.own_player(caller, name).await?.id).await
    }

    pub(super) async fn own_player(&self, caller: &Caller, name: &str) -> Result<Account> {
        let (owner, player) = (caller.require(Scope::Manage)?, self.player_named(name).await?);
        if player.owner_id == Some(owner) { Ok(player) } else { Err(AccountRefusal::NoSuchManagedPlayer.into()) }
    }
}
