//! The operator's commands. They are safe to run while servers are up. They write no heartbeat, because that would hide
//! an outage when no server is.

mod messages;

use crate::base::GameId;
use crate::games::Seat;
use crate::service::accounts::{Account, NewPassword, Username, name_taken, player_named, successor_key, username};
use crate::service::common::{Result, secrets};
use crate::service::engine::{bot, load_game};
use crate::service::ratings::rebuild_ratings;
use crate::store::Store;
use crate::store::accounts::AccountChange;
use messages::OperatorRefusal;

pub struct Operator(pub Store);

impl Operator {
    async fn player(&self, name: &str) -> Result<Account> {
        let account = player_named(&self.0, name).await?;
        if bot::is_built_in(account.id) { Err(OperatorRefusal::BuiltInPlayer.into()) } else { Ok(account) }
    }

    pub async fn set_moderator(&self, name: &str, moderator: bool) -> Result<()> {
        let change = AccountChange { moderator: Some(moderator), ..AccountChange::default() };
        Ok(self.0.change_account(self.player(name).await?.id, change).await?)
    }

    pub async fn set_suspended(&self, name: &str, suspended: bool) -> Result<()> {
        let change = AccountChange { suspended: Some(suspended), ..AccountChange::default() };
        Ok(self.0.change_account(self.player(name).await?.id, change).await?)
    }

    pub async fn clear_display_name(&self, name: &str) -> Result<()> {
        let change = AccountChange { display_name: Some(None), ..AccountChange::default() };
        Ok(self.0.change_account(self.player(name).await?.id, change).await?)
    }

    /// Ends the account's sessions, and returns its new password.
    pub async fn reset_password(&self, name: &str) -> Result<String> {
        let account = self.player(name).await?;
        if account.owner_id.is_some() {
            return Err(OperatorRefusal::NoPassword.into());
        }
        let password = secrets::hex();
        self.0.set_password(account.id, &NewPassword::parse("password", &password)?.hash()?, None, false).await?;
        self.0.forget_attempts(&username::key(name)).await?;
        Ok(password)
    }

    /// With no new name, a neutral one is made up. Returns the name given.
    pub async fn rename(&self, name: &str, new_name: Option<&str>) -> Result<String> {
        let made_up = username::made_up();
        let (account, Username(new_name)) = (self.player(name).await?, Username::parse(new_name.unwrap_or(&made_up))?);
        match self.0.rename_account(account.id, &new_name, &username::key(&new_name)).await? {
            true => Ok(new_name),
            false => Err(name_taken(&new_name)),
        }
    }

    pub async fn redact(&self, game: GameId, sheets: &[Seat]) -> Result<()> {
        if !load_game(&self.0, game, None).await?.lifecycle().is_over() && !sheets.is_empty() {
            return Err(OperatorRefusal::SheetsInUse.into());
        }
        Ok(self.0.redact(game, &sheets.iter().map(|&seat| u8::from(seat).into()).collect::<Vec<_>>()).await?)
    }

    /// Returns how many games were counted.
    pub async fn rebuild_ratings(&self) -> Result<i64> {
        rebuild_ratings(&self.0).await
    }

    /// Returns the new key's id.
    pub async fn rotate_signing_key(&self) -> Result<String> {
        let key = successor_key(&self.0, &secrets::bytes::<32>()).await?;
        self.0.rotate_signing_key(&key).await?;
        Ok(key.kid)
    }
}
