//! Registering, changing the password, and deleting an account.

use uuid::Uuid;

use super::caller::Caller;
use super::guessing::Guesser;
use super::messages::AccountRefusal;
use super::passwords::NewPassword;
use super::sessions::Session;
use super::username::Username;
use super::{Account, Accounts, display_name, username};
use crate::base::Refusal;
use crate::base::{AccountId, FieldPath};
use crate::service::common::{DueGames, Party, Result};

pub fn name_taken(name: &str) -> Refusal {
    AccountRefusal::NameTaken { name: name.to_owned() }.into()
}

/// What a new account or managed player says about itself.
#[derive(Clone, Copy)]
pub struct Newcomer<'a> {
    pub username: &'a str,
    pub display_name: Option<&'a str>,
    pub bot: bool,
}

impl Newcomer<'_> {
    pub(super) fn account(self) -> Result<Account> {
        Ok(Account {
            id: AccountId(Uuid::new_v4()),
            username: Some(Username::parse(self.username)?.0),
            bot: self.bot,
            moderator: false,
            suspended: false,
            owner_id: None,
            external_id: None,
            display_name: display_name::parse(self.display_name)?,
            has_webhooks: false,
        })
    }
}

impl Accounts {
    pub async fn register(&self, party: Party, newcomer: Newcomer<'_>, password: &str) -> Result<Session> {
        let (account, hash) = self.create_account(party, newcomer, password).await?;
        self.start_session(account, &hash).await
    }

    /// Returns the account and the hash of its password.
    pub(super) async fn create_account(
        &self,
        party: Party,
        newcomer: Newcomer<'_>,
        password: &str,
    ) -> Result<(Account, String)> {
        let (account, key) = (newcomer.account()?, username::key(newcomer.username));
        let password = NewPassword::parse("password", password)?;
        let hash = self.hashing.run(party, || password.hash()).await?;
        if !self.store.insert_account(&account, &key, Some(&hash)).await? {
            return Err(name_taken(newcomer.username));
        }
        self.note_right_guess(Guesser { party, session: None }, &key, account.id).await?;
        Ok((account, hash))
    }

    pub async fn change_password(&self, caller: &Caller, current: &str, new: &str, revoke_tokens: bool) -> Result<()> {
        let session = caller.require_session()?;
        let password = NewPassword::parse("new_password", new)?;
        self.confirm_password(caller, "current_password", current).await?;
        let hash = self.hashing.run(caller.party(), || password.hash()).await?;
        self.store.set_password(caller.id(), &hash, Some(session), revoke_tokens).await?;
        self.account_changed(caller.id());
        Ok(())
    }

    pub async fn delete_own_account(&self, caller: &Caller, password: &str) -> Result<DueGames> {
        self.confirm_password(caller, "password", password).await?;
        self.delete_account(caller.id()).await
    }

    async fn confirm_password(&self, caller: &Caller, field: &str, password: &str) -> Result<()> {
        let guesser = Guesser { party: caller.party(), session: Some(caller.require_session()?) };
        match self.check_password(guesser, caller.account.username.as_deref().unwrap_or_default(), password).await? {
            Some(_) => Ok(()),
            None => Err(AccountRefusal::WrongConfirmation { field: FieldPath(field.to_owned()) }.into()),
        }
    }
}
