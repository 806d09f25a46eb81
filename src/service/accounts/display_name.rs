//! Display names: what a player likes to be called. They need not be unique, and are never in a log.

use unicode_normalization::char::is_combining_mark;

use super::caller::{Caller, Scope};
use super::messages::AccountRefusal;
use super::{Account, Accounts};
use crate::base::typed;
use crate::service::common::{Result, text};
use crate::store::accounts::AccountChange;

const LONGEST: usize = 64;
/// No script stacks more marks on one letter, and a taller stack would be drawn over the lines above.
const MOST_MARKS: usize = 4;
/// The empty Braille pattern is a letter to Unicode, and a space to the eye.
const BLANK: char = '\u{2800}';

/// A blank one is none. The marks that set the direction of text are dropped, as they could turn what follows the name.
pub fn parse(typed: Option<&str>) -> Result<Option<String>> {
    let Some(typed) = typed.filter(|typed| !typed.trim().is_empty()) else { return Ok(None) };
    let name = typed.replace(typed::is_direction_mark, "").replace(['\u{2028}', '\u{2029}'], " ");
    let mut marks = 0;
    let is_kept = |&character: &char| {
        marks = if is_combining_mark(character) { marks + 1 } else { 0 };
        marks <= MOST_MARKS
    };
    let name: String = name.chars().filter(is_kept).collect();
    if typed::visible(&name).replace(BLANK, "").trim().is_empty() {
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
