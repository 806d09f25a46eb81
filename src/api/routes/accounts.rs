//! Registering, and the caller's own account.

use super::sessions::SessionView;
use crate::api::prelude::*;
use crate::service::accounts::{Account, Accounts, Newcomer};
use crate::service::jobs::Sweeper;

/// The caller's account.
#[derive(Serialize, ToSchema)]
#[schema(as = Account)]
pub struct AccountView {
    id: Uuid,
    username: String,
    bot: bool,
    /// Present, and true, for a moderator.
    #[serde(skip_serializing_if = "Option::is_none")]
    moderator: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    display_name: Option<String>,
}

impl From<&Account> for AccountView {
    fn from(account: &Account) -> Self {
        let username = account.username.clone().unwrap_or_default();
        Self {
            id: account.id.0,
            username,
            bot: account.bot,
            moderator: account.moderator.then_some(true),
            display_name: account.display_name.clone(),
        }
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"username": "captain", "password": "a long secret"})))]
struct NewAccount {
    /// Latin or Cyrillic letters (one script), digits, `_` or `-`. Unique whatever its case.
    #[schema(min_length = 3, max_length = 32)]
    username: String,
    #[schema(min_length = 8, max_length = 256)]
    password: String,
    /// A program plays under this name. Leaderboards can list bots apart.
    bot: Option<bool>,
    /// What others see beside the `username`. It need not be unique.
    #[schema(max_length = 64)]
    display_name: Option<String>,
}

policy!(create_account, Policy::no_token().rate(Password).errors(&[UsernameTaken]));
/// Register
///
/// Creates an account and signs it in. On the docs page, paste the `access_token` into **Authorize**.
#[utoipa::path(tag = "Accounts", request_body = NewAccount,
    responses((status = 201, description = "The first session", body = SessionView)))]
#[post("/v1/accounts", wrap = "Self::POLICY")]
pub async fn create_account(
    accounts: Data<Accounts>,
    Asker(party): Asker,
    Body(new): Body<NewAccount>,
) -> ApiResult<HttpResponse> {
    let newcomer =
        Newcomer { username: &new.username, display_name: new.display_name.as_deref(), bot: new.bot.unwrap_or(false) };
    let session = accounts.register(party, newcomer, &new.password).await?;
    Ok(HttpResponse::Created().json(SessionView::from(session)))
}

policy!(get_me, Policy::token());
/// Get your account
#[utoipa::path(tag = "Accounts", responses((status = 200, description = "The account", body = AccountView)))]
#[get("/v1/me", wrap = "Self::POLICY")]
pub async fn get_me(Auth(caller): Auth) -> Json<AccountView> {
    Json(AccountView::from(&*caller.account))
}

/// A field that is left out stays as it is.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"display_name": "Олена К."})))]
pub struct PlayerChange {
    /// What others see beside the `username`. It need not be unique, and an empty one removes it.
    #[serde(default, deserialize_with = "null_as_empty")]
    #[schema(max_length = 64)]
    pub display_name: Option<String>,
}

/// In a JSON merge patch, null removes a field.
fn null_as_empty<'de, D: serde::Deserializer<'de>>(value: D) -> Result<Option<String>, D::Error> {
    Option::deserialize(value).map(|text: Option<String>| Some(text.unwrap_or_default()))
}

policy!(change_me, Policy::token());
/// Change your display name
///
/// An API token needs the scope `manage`.
#[utoipa::path(tag = "Accounts", request_body = PlayerChange, responses((status = 200, description = "The account", body = AccountView)))]
#[patch("/v1/me", wrap = "Self::POLICY")]
pub async fn change_me(
    accounts: Data<Accounts>,
    Auth(caller): Auth,
    Body(change): Body<PlayerChange>,
) -> ApiResult<Json<AccountView>> {
    Ok(Json(AccountView::from(&accounts.set_display_name(&caller, None, change.display_name.as_deref()).await?)))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"current_password": "a long secret", "new_password": "a longer secret"})))]
struct PasswordChange {
    current_password: String,
    #[schema(min_length = 8, max_length = 256)]
    new_password: String,
    /// Also revoke every API token, those of apps included.
    revoke_tokens: Option<bool>,
}

policy!(change_password, Policy::token().rate(Password));
/// Change your password
///
/// Your other sessions end. API tokens stay, unless you send `revoke_tokens`.
#[utoipa::path(tag = "Accounts", request_body = PasswordChange, responses((status = 204, description = "Changed")))]
#[put("/v1/me/password", wrap = "Self::POLICY")]
pub async fn change_password(
    accounts: Data<Accounts>,
    Auth(caller): Auth,
    Body(change): Body<PasswordChange>,
) -> ApiResult<HttpResponse> {
    accounts
        .change_password(&caller, &change.current_password, &change.new_password, change.revoke_tokens.unwrap_or(false))
        .await?;
    Ok(HttpResponse::NoContent().finish())
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"password": "a long secret"})))]
struct Confirmation {
    password: String,
}

policy!(delete_account, Policy::token().rate(Password));
/// Delete your account
///
/// Aborts your unstarted games, resigns the running ones and counts as silence in `review`. Your name, hints, notes
/// and managed players go. Logs still verify, and the name is never given out again.
#[utoipa::path(tag = "Accounts", request_body = Confirmation, responses((status = 204, description = "Deleted")))]
#[delete("/v1/me", wrap = "Self::POLICY")]
pub async fn delete_account(
    accounts: Data<Accounts>,
    sweeper: Data<Sweeper>,
    Auth(caller): Auth,
    Body(confirmed): Body<Confirmation>,
) -> ApiResult<HttpResponse> {
    let forfeited = accounts.delete_own_account(&caller, &confirmed.password).await?;
    sweeper.handle(forfeited).await;
    Ok(HttpResponse::NoContent().finish())
}
