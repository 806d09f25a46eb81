//! Managed players: accounts with no password, for which their owner acts.

use super::caller::{Caller, Scope};
use super::messages::AccountRefusal;
use super::registration::{name_taken, new_account};
use super::username::Username;
use super::{Account, Accounts, username};
use crate::service::common::{DueGames, Page, Paging, Result, limits, text};

impl Accounts {
    /// Returns the player, and whether it was created now. A known `external_id` returns the existing player.
    pub async fn create_managed_player(
        &self,
        caller: &Caller,
        external_id: &str,
        name: &str,
        bot: bool,
    ) -> Result<(Account, bool)> {
        caller.require_own()?;
        let owner = caller.require(Scope::Manage)?;
        let external_id = text::name("external_id", external_id)?;
        if let Some(known) = self.store.managed_player(owner, &external_id).await? {
            return Ok((known, false));
        }
        let player = Account {
            owner_id: Some(owner),
            external_id: Some(external_id.clone()),
            ..new_account(Username::parse(name)?, bot)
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
        let owner = caller.require(Scope::Manage)?;
        let player = self.player_named(name).await?;
        if player.owner_id != Some(owner) {
            return Err(AccountRefusal::NoSuchManagedPlayer.into());
        }
        self.delete_account(player.id).await
    }
}
