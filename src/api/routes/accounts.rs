use super::prelude::*;
use super::sessions::SessionView;
use crate::service::Account;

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
        Self { id: account.id, username, bot: account.bot, moderator: account.moderator.then_some(true) }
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

/// Register
///
/// Creates an account and signs it in. On the docs page, paste the `access_token` into **Authorize**.
///
/// Errors: `username_taken`.
#[utoipa::path(tag = "Accounts", request_body = NewAccount, security(()),
    responses((status = 201, description = "The first session", body = SessionView)))]
#[post("/v1/accounts")]
pub async fn create_account(service: Data<Service>, Body(new): Body<NewAccount>) -> ApiResult<HttpResponse> {
    let session = service.register(&new.username, &new.password, new.bot.unwrap_or(false)).await?;
    Ok(HttpResponse::Created().json(SessionView::from(session)))
}

/// Get your account
#[utoipa::path(tag = "Accounts", security(("token" = [])), responses((status = 200, description = "The account", body = AccountView)))]
#[get("/v1/me")]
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

/// Change your password
///
/// Your other sessions end. API tokens stay.
#[utoipa::path(tag = "Accounts", request_body = PasswordChange, security(("token" = [])), responses((status = 204, description = "Changed")))]
#[put("/v1/me/password")]
pub async fn change_password(
    service: Data<Service>,
    Auth(caller): Auth,
    Body(change): Body<PasswordChange>,
) -> ApiResult<HttpResponse> {
    service.change_password(&caller, &change.current_password, &change.new_password).await?;
    Ok(HttpResponse::NoContent().finish())
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"password": "a long secret"})))]
struct Confirmation {
    password: String,
}

/// Delete your account
///
/// Aborts your unstarted games, resigns the running ones and counts as silence in `review`. Your name, hints, notes
/// and managed players go. Logs still verify, and the name is never given out again.
#[utoipa::path(tag = "Accounts", request_body = Confirmation, security(("token" = [])), responses((status = 204, description = "Deleted")))]
#[delete("/v1/me")]
pub async fn delete_account(
    service: Data<Service>,
    Auth(caller): Auth,
    Body(confirmed): Body<Confirmation>,
) -> ApiResult<HttpResponse> {
    service.delete_own_account(&caller, &confirmed.password).await?;
    Ok(HttpResponse::NoContent().finish())
}
