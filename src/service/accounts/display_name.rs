//! Display names: what a player likes to be called. They need not be unique, and are never in a log.

use super::caller::{Caller, Scope};
use super::messages::AccountRefusal;
use super::{Account, Accounts};
use crate::base::typed;
use crate::service::common::{Result, text};
use crate::store::accounts::AccountChange;

const LONGEST: usize = 64;

/// A blank one is none. The marks that set the direction of text are dropped, as they could turn what follows the name.
pub fn parse(typed: Option<&str>) -> Result<Option<String>> {
    let Some(typed) = typed.filter(|typed| !typed.trim().is_empty()) else { return Ok(None) };
    let name = typed.replace(typed::is_direction_mark, "").replace(['\u{2028}', '\u{2029}'], " ");
    if typed::visible(&name).trim().is_empty() {
        return Err(AccountRefusal::InvisibleDisplayName.into());
    }
    text::checked("display_name", name.trim(), LONGEST, &[]).map(Some)
}

impl Accounts {
    /// Sets the caller's own, or that of the managed player with this username. `None` leaves it as it is.
    pub async fn set_display_name(
        &self,
        caller: &Caller,
        managed: Option<&str>,
        typed: Option<&str>,
    ) -> Result<Account> {
        caller.require(Scope::Manage)?;
        let account = match managed {
            Some(username) => self.own_player(caller, username).await?,
            None => Account::clone(&caller.account),
        };
        if typed.is_none() {
            return Ok(account);
        }
        let display_name = parse(typed)?;
        let change = AccountChange { display_name: Some(display_name.clone()), ..AccountChange::default() };
        self.store.change_account(account.id, change).await?;
        self.account_changed(account.id);
        Ok(Account { display_name, ..account })
    }
}
