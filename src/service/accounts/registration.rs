//! Registering, changing the password, and deleting an account.

use uuid::Uuid;

use super::caller::Caller;
use super::guessing::Guesser;
use super::messages::AccountRefusal;
use super::passwords::NewPassword;
use super::sessions::Session;
use super::username::Username;
use super::{Account, Accounts, username};
use crate::base::Refusal;
use crate::base::{AccountId, FieldPath};
use crate::service::common::{DueGames, Party, Result};

pub fn name_taken(name: &str) -> Refusal {
    AccountRefusal::NameTaken { name: name.to_owned() }.into()
}

pub fn new_account(Username(name): Username, bot: bool) -> Account {
    Account {
        id: AccountId(Uuid::new_v4()),
        username: Some(name),
        bot,
        moderator: false,
        suspended: false,
        owner_id: None,
        external_id: None,
    }
}

impl Accounts {
    pub async fn register(&self, party: Party, name: &str, password: &str, bot: bool) -> Result<Session> {
        let account = new_account(Username::parse(name)?, bot);
        let password = NewPassword::parse("password", password)?;
        let hash = self.hashing.run(party, || password.hash()).await?;
        if !self.store.insert_account(&account, &username::key(name), Some(&hash)).await? {
            return Err(name_taken(name));
        }
        self.note_right_guess(Guesser { party, session: None }, &username::key(name), account.id).await?;
        self.start_session(account, &hash).await
    }

    pub async fn change_password(&self, caller: &Caller, current: &str, new: &str) -> Result<()> {
        let session = caller.require_session()?;
        let password = NewPassword::parse("new_password", new)?;
        self.confirm_password(caller, "current_password", current).await?;
        let hash = self.hashing.run(caller.party(), || password.hash()).await?;
        self.store.set_password(caller.id(), &hash, Some(session)).await?;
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
