//! Signing in, refreshing and signing out.

use aws_lc_rs::hmac;
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use serde::Serialize;
use uuid::Uuid;

use super::caller::{Caller, Grant};
use super::guessing::Guesser;
use super::lookup::check_not_suspended;
use super::messages::AccountRefusal;
use super::{Account, Accounts};
use crate::base::{AccountId, CredentialId, Refusal};
use crate::referee::Time;
use crate::service::common::{Party, Result, secrets};
use crate::store::credentials::{Credential, RefreshToken};

const ACCESS_SECONDS: u32 = 60 * 60;
/// A session ends when it has not been refreshed for this long.
pub const SESSION_IDLE_SECONDS: u32 = 30 * 24 * 60 * 60;
/// A refresh token that is used again within this time counts as a retry. Any later use counts as theft, and ends the
/// session.
const RETRY_SECONDS: u32 = 30;

pub struct Session {
    pub access_token: String,
    pub refresh_token: String,
    pub expires_in: u32,
    pub account: Account,
}

#[derive(Serialize)]
struct AccessClaims {
    #[serde(flatten)]
    grant: Grant,
    iat: i64,
    /// Tells apart two tokens issued within a second.
    jti: String,
}

fn wrong_password() -> Refusal {
    AccountRefusal::WrongPassword.into()
}

fn ended() -> Refusal {
    AccountRefusal::BadRefreshToken.into()
}

fn stored(token: &str, session_id: CredentialId) -> RefreshToken {
    RefreshToken { hash: secrets::digest(token), session_id, salt: secrets::bytes::<32>().into(), used_at: None }
}

impl Accounts {
    pub async fn sign_in(&self, party: Party, username: &str, password: &str) -> Result<Session> {
        let guesser = Guesser { party, session: None };
        let (account, hash) = self.check_password(guesser, username, password).await?.ok_or_else(wrong_password)?;
        self.start_session(account, &hash).await
    }

    pub(super) async fn start_session(&self, account: Account, password_hash: &str) -> Result<Session> {
        check_not_suspended(&account)?;
        let (now, token) = (self.clock.now(), BASE64_URL_SAFE_NO_PAD.encode(secrets::bytes::<32>()));
        let session = Credential {
            id: CredentialId(Uuid::new_v4()),
            account_id: account.id,
            expires_at: Some(now.plus_seconds(SESSION_IDLE_SECONDS).into()),
            name: None,
            scopes: None,
            token_hash: None,
            created_at: now.into(),
        };
        if !self.store.start_session(&session, &stored(&token, session.id), password_hash).await? {
            return Err(wrong_password());
        }
        self.issue(account, session.id, token, now)
    }

    pub async fn refresh(&self, token: &str) -> Result<Session> {
        let (now, hash) = (self.clock.now(), secrets::digest(token));
        let (mut old, account) = self.store.refresh_token(&hash, now.into()).await?.ok_or_else(ended)?;
        let account = self.store.accounts(&[account]).await?.pop().ok_or_else(ended)?;
        check_not_suspended(&account)?;
        let next =
            BASE64_URL_SAFE_NO_PAD.encode(hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, &old.salt), token.as_bytes()));
        if old.used_at.is_none() {
            self.store
                .rotate(
                    &hash,
                    &stored(&next, old.session_id),
                    now.into(),
                    now.plus_seconds(SESSION_IDLE_SECONDS).into(),
                )
                .await?;
            // A concurrent retry may have rotated the token first. Read back the stored time of use, so that both
            // requests issue the same access token.
            (old, _) = self.store.refresh_token(&hash, now.into()).await?.ok_or_else(ended)?;
        }
        let used_at = old.used_at.map_or(now, Time::from);
        if now > used_at.plus_seconds(RETRY_SECONDS) {
            self.revoke(old.session_id, account.id, false).await?;
            return Err(AccountRefusal::RefreshTokenReused.into());
        }
        self.issue(account, old.session_id, next, used_at)
    }

    fn issue(&self, account: Account, session: CredentialId, refresh_token: String, at: Time) -> Result<Session> {
        let iat = chrono::DateTime::from(at).timestamp();
        let grant = Grant {
            sub: account.id,
            sid: session,
            exp: iat + i64::from(ACCESS_SECONDS),
            scopes: None,
            ticket_for: None,
        };
        let jti = hex::encode(&secrets::digest(&refresh_token)[..8]);
        let access_token = self.keyring.sign(&AccessClaims { grant, iat, jti })?;
        Ok(Session { access_token, refresh_token, expires_in: ACCESS_SECONDS, account })
    }

    pub async fn sign_out(&self, caller: &Caller) -> Result<()> {
        self.revoke(caller.require_session()?, caller.id(), false).await.map(drop)
    }

    pub(super) async fn revoke(&self, credential: CredentialId, account: AccountId, api_token: bool) -> Result<bool> {
        let revoked = self.store.revoke(credential, account, api_token).await?;
        self.account_changed(account);
        Ok(revoked)
    }
}
