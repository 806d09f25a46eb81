//! Passwords: Argon2id, and a limit on guessing.

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use unicode_normalization::UnicodeNormalization;

use super::messages::AccountRefusal;
use super::{Account, Accounts, username};
use crate::base::FieldPath;
use crate::base::Refusal;
use crate::service::common::Result;

const WRONG_PASSWORDS: i32 = 10;
const WRONG_PASSWORD_WINDOW_SECONDS: u32 = 60;

/// A password that has passed the length check, in normalised form.
pub struct NewPassword(String);

impl NewPassword {
    pub fn parse(field: &str, text: &str) -> Result<Self> {
        match text.chars().count() {
            8..=256 => Ok(Self(normal(text))),
            length => Err(AccountRefusal::PasswordLength { field: FieldPath(field.to_owned()), length }.into()),
        }
    }

    pub fn hash(self) -> Result<String> {
        let hash = Argon2::default().hash_password(self.0.as_bytes());
        hash.map(|hash| hash.to_string())
            .map_err(|error| AccountRefusal::HashingFailed { error: error.to_string() }.into())
    }
}

/// Keyboards send a letter like й as one character or as two, and both must be the same password.
fn normal(password: &str) -> String {
    password.nfkc().collect()
}

impl Accounts {
    /// The account and its password hash, if the name and the password are right.
    pub(super) async fn check_password(&self, name: &str, password: &str) -> Result<Option<(Account, String)>> {
        let key = username::key(name);
        let permit = self.hashing.permit().await?;
        if self.limits.enforced {
            let now = self.clock.now();
            let counted = self
                .store
                .count_attempt(&key, now.into(), now.plus_seconds(WRONG_PASSWORD_WINDOW_SECONDS).into())
                .await?;
            if counted.attempts > WRONG_PASSWORDS {
                let seconds = (crate::referee::Time::from(counted.until).millis_since(now) / 1000 + 1) as u32;
                return Err(Refusal::from(AccountRefusal::TooManyWrongPasswords { seconds }).retry_after(seconds));
            }
        }
        let Some((account, Some(hash))) = self.store.account_named(&key).await? else { return Ok(None) };
        let password = normal(password);
        let verify = move || {
            let is_right = |parsed| Argon2::default().verify_password(password.as_bytes(), &parsed).is_ok();
            Ok(PasswordHash::new(&hash).is_ok_and(is_right).then_some(hash))
        };
        let Some(hash) = permit.run(verify).await? else { return Ok(None) };
        self.store.forget_attempts(&key).await?;
        Ok(Some((account, hash)))
    }
}
