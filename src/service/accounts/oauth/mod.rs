//! OAuth 2 with PKCE, for apps that are not registered and have no secret. It ends in an ordinary API token.

mod request;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};

use super::guessing::Guesser;
use super::lookup::check_not_suspended;
use super::messages::AccountRefusal;
use super::{Account, Accounts, Newcomer, Scope};
use crate::base::AccountId;
use crate::referee::Time;
use crate::service::common::{Party, Result, from_text, limits, secrets, to_text};
use crate::store::authorizations::Authorization;
pub use request::{App, AppRequest, OauthRefusal, Parameters};

const CONSENT_SECONDS: u32 = 10 * 60;
const CODE_SECONDS: u32 = 60;
const VERIFIER_LENGTHS: std::ops::RangeInclusive<usize> = 43..=128;

/// What a person types into the sign-in page.
pub struct SignIn<'a> {
    pub username: &'a str,
    pub password: &'a str,
    pub registers: bool,
}

/// What an app presents for a token.
pub struct Redemption<'a> {
    pub code: &'a str,
    pub code_verifier: &'a str,
    pub client_id: &'a str,
    pub redirect_uri: &'a str,
}

impl Redemption<'_> {
    fn fits(&self, AppRequest { app, code_challenge, .. }: &AppRequest) -> bool {
        VERIFIER_LENGTHS.contains(&self.code_verifier.len())
            && BASE64_URL_SAFE_NO_PAD.encode(secrets::digest(self.code_verifier)) == *code_challenge
            && (self.client_id, self.redirect_uri) == (&app.client_id, &app.redirect_uri)
    }
}

fn new_secret() -> String {
    BASE64_URL_SAFE_NO_PAD.encode(secrets::bytes::<32>())
}

impl Accounts {
    /// Returns the account, and the secret with which its consent form is sent back. No session is started, so the
    /// browser holds nothing that another site could make it send.
    pub async fn sign_in_for_app(
        &self,
        party: Party,
        sign_in: SignIn<'_>,
        request: &AppRequest,
    ) -> Result<(Account, String)> {
        let SignIn { username, password, registers } = sign_in;
        let (account, hash) = if registers {
            self.create_account(party, Newcomer { username, display_name: None, bot: false }, password).await?
        } else {
            let checked = self.check_password(Guesser { party, session: None }, username, password).await?;
            checked.ok_or(AccountRefusal::WrongPassword)?
        };
        check_not_suspended(&account)?;
        let secret = new_secret();
        let row = Authorization {
            secret_hash: secrets::digest(&secret),
            account_id: account.id,
            request: to_text(request),
            consented: false,
            expires_at: self.clock.now().plus_seconds(CONSENT_SECONDS).into(),
            token_id: None,
        };
        match self.store.insert_authorization(&row, &hash).await? {
            true => Ok((account, secret)),
            false => Err(AccountRefusal::WrongPassword.into()),
        }
    }

    /// Returns the app, and its code if the person allows it.
    pub async fn decide_on_app(&self, form_secret: &str, allows: bool) -> Result<(App, Option<String>)> {
        let (code, now) = (new_secret(), self.clock.now());
        let (form_hash, code_hash) = (secrets::digest(form_secret), secrets::digest(&code));
        let row = self.store.consent(&form_hash, &code_hash, now.into(), now.plus_seconds(CODE_SECONDS).into()).await?;
        let row = row.ok_or(OauthRefusal::ConsentExpired)?;
        let AppRequest { app, .. } = from_text(&row.request)?;
        if allows {
            self.make_room_for_token(row.account_id, &app.origin).await?;
        }
        Ok((app, allows.then_some(code)))
    }

    /// Each sign-in makes a token, so at the cap an app's oldest one gives way to its new one.
    async fn make_room_for_token(&self, account: AccountId, name: &str) -> Result<()> {
        let held = self.all_api_tokens(account).await?;
        let Err(refusal) = self.limits.check(limits::API_TOKENS, async { Ok(held.len() as i64) }).await else {
            return Ok(());
        };
        let oldest = held.iter().find(|token| token.name.as_deref() == Some(name)).ok_or(refusal)?;
        self.revoke(oldest.id, account, true).await.map(drop)
    }

    /// Returns the token and its scopes. The first attempt uses the code up, whether or not it succeeds.
    pub async fn redeem_code(&self, redemption: &Redemption<'_>) -> Result<(String, Vec<Scope>)> {
        let hash = secrets::digest(redemption.code);
        let row = self.store.authorization_code(&hash).await?.ok_or(OauthRefusal::BadCode)?;
        let request: AppRequest = from_text(&row.request)?;
        if !redemption.fits(&request) {
            self.store.spend_code(&hash, None).await?;
            return Err(OauthRefusal::CodeMismatch.into());
        }
        let (token_row, token) = self.new_api_token(row.account_id, request.app.origin, &request.scopes);
        if self.clock.now() < Time::from(row.expires_at) && self.store.spend_code(&hash, Some(&token_row)).await? {
            return Ok((token, request.scopes));
        }
        // Two parties hold the code and its verifier, so the one that came first may be the thief.
        if let Some(first) = self.store.authorization_code(&hash).await?.and_then(|row| row.token_id) {
            self.revoke(first, row.account_id, true).await?;
        }
        Err(OauthRefusal::BadCode.into())
    }

    /// Whoever holds an API token may revoke it. An unknown one is no error, as RFC 7009 says.
    pub async fn revoke_by_token(&self, token: &str) -> Result<()> {
        let Some(row) = self.store.api_token(&secrets::digest(token)).await? else { return Ok(()) };
        self.revoke(row.id, row.account_id, true).await.map(drop)
    }
}
