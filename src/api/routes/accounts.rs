//! Registering, and the caller's own account.

use super::sessions::SessionView;
use crate::api::prelude::*;
use crate::service::accounts::{Account, Accounts};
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
}

impl From<&Account> for AccountView {
    fn from(account: &Account) -> Self {
        let username = account.username.clone().unwrap_or_default();
        Self { id: account.id.0, username, bot: account.bot, moderator: account.moderator.then_some(true) }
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
    let session = accounts.register(party, &new.username, &new.password, new.bot.unwrap_or(false)).await?;
    Ok(HttpResponse::Created().json(SessionView::from(session)))
}

policy!(get_me, Policy::token());
/// Get your account
#[utoipa::path(tag = "Accounts", responses((status = 200, description = "The account", body = AccountView)))]
#[get("/v1/me", wrap = "Self::POLICY")]
pub async fn get_me(Auth(caller): Auth) -> Json<AccountView> {
    Json(AccountView::from(&*caller.account))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"current_password": "a long secret", "new_password": "a longer secret"})))]
struct PasswordChange {
    current_password: String,
    #[schema(min_length = 8, max_length = 256)]
    new_password: String,
}

policy!(change_password, Policy::token().rate(Password));
/// Change your password
///
/// Your other sessions end. API tokens stay.
#[utoipa::path(tag = "Accounts", request_body = PasswordChange, responses((status = 204, description = "Changed")))]
#[put("/v1/me/password", wrap = "Self::POLICY")]
pub async fn change_password(
    accounts: Data<Accounts>,
    Auth(caller): Auth,
    Body(change): Body<PasswordChange>,
) -> ApiResult<HttpResponse> {
    accounts.change_password(&caller, &change.current_password, &change.new_password).await?;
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
