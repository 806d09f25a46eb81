//! The limits on guessing a password. A stranger's wrong guesses must not lock the true owner out.

use super::Accounts;
use super::messages::AccountRefusal;
use crate::base::{AccountId, CredentialId, Refusal};
use crate::referee::Time;
use crate::service::common::{Party, Result, secrets};

const GUESSES_OF_ONE: i32 = 10;
/// This bounds an attack from many addresses. It does not apply at an address from which the account has signed in.
const GUESSES_OF_ALL: i32 = 100;
const WINDOW_SECONDS: u32 = 60;
const ADDRESS_KNOWN_SECONDS: u32 = 90 * 24 * 60 * 60;

/// Who offers a password: an address that signs in, or a session that confirms an action.
#[derive(Clone, Copy)]
pub(super) struct Guesser {
    pub party: Party,
    pub session: Option<CredentialId>,
}

impl Guesser {
    /// The guesser at one name or account, in a form that does not show the address.
    fn key(self, subject: &[u8]) -> Vec<u8> {
        let who = match (self.session, self.party) {
            (Some(session), _) => session.to_string(),
            (None, Party::Address(address)) => address.to_string(),
            (None, Party::Owner(_) | Party::Server) => String::new(),
        };
        secrets::digest(format!("{} {who}", hex::encode(subject)))
    }
}

impl Accounts {
    /// A guess is counted before it is checked, so that parallel ones cannot pass the limit.
    pub(super) async fn count_guess(
        &self,
        guesser: Guesser,
        name_key: &[u8],
        account: Option<AccountId>,
    ) -> Result<()> {
        if !self.limits.enforced {
            return Ok(());
        }
        self.count_against(&guesser.key(name_key), GUESSES_OF_ONE).await?;
        let is_familiar = match account {
            _ if guesser.session.is_some() => true,
            Some(account) => self.store.is_known_address(account, &guesser.key(account.0.as_bytes())).await?,
            None => false,
        };
        if is_familiar { Ok(()) } else { self.count_against(name_key, GUESSES_OF_ALL).await }
    }

    async fn count_against(&self, key: &[u8], most: i32) -> Result<()> {
        let now = self.clock.now();
        let counted = self.store.count_attempt(key, now.into(), now.plus_seconds(WINDOW_SECONDS).into()).await?;
        if counted.attempts <= most {
            return Ok(());
        }
        let seconds = (Time::from(counted.until).millis_since(now) / 1000 + 1) as u32;
        Err(Refusal::from(AccountRefusal::TooManyWrongPasswords { seconds }).retry_after(seconds))
    }

    pub(super) async fn note_right_guess(&self, guesser: Guesser, name_key: &[u8], account: AccountId) -> Result<()> {
        if !self.limits.enforced {
            return Ok(());
        }
        self.store.forget_attempts(&guesser.key(name_key)).await?;
        if guesser.session.is_none() {
            let until = self.clock.now().plus_seconds(ADDRESS_KNOWN_SECONDS);
            self.store.remember_address(account, &guesser.key(account.0.as_bytes()), until.into()).await?;
        }
        Ok(())
    }
}
