//! Passwords: Argon2id.

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use unicode_normalization::UnicodeNormalization;

use super::guessing::Guesser;
use super::messages::AccountRefusal;
use super::{Account, Accounts, username};
use crate::base::FieldPath;
use crate::service::common::Result;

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
    pub(super) async fn check_password(
        &self,
        guesser: Guesser,
        name: &str,
        password: &str,
    ) -> Result<Option<(Account, String)>> {
        let (key, permit) = (username::key(name), self.hashing.permit(guesser.party).await?);
        let found = self.store.account_named(&key).await?;
        self.count_guess(guesser, &key, found.as_ref().map(|(account, _)| account.id)).await?;
        let Some((account, Some(hash))) = found else { return Ok(None) };
        let password = normal(password);
        let verify = move || {
            let is_right = |parsed| Argon2::default().verify_password(password.as_bytes(), &parsed).is_ok();
            Ok(PasswordHash::new(&hash).is_ok_and(is_right).then_some(hash))
        };
        let Some(hash) = permit.run(verify).await? else { return Ok(None) };
        self.note_right_guess(guesser, &key, account.id).await?;
        Ok(Some((account, hash)))
    }
}
