//! Signing in, refreshing a session and signing out.

use super::accounts::AccountView;
use crate::api::prelude::*;
use crate::service::accounts::{Accounts, Session};

/// A signed-in session.
#[derive(Serialize, ToSchema)]
#[schema(as = Session)]
pub struct SessionView {
    /// An EdDSA JWT. Send it as `Authorization: Bearer …`.
    access_token: String,
    /// Good for one refresh, within 30 days.
    refresh_token: String,
    #[schema(examples("Bearer"))]
    token_type: String,
    /// The seconds for which the access token works.
    expires_in: u32,
    account: AccountView,
}

impl From<Session> for SessionView {
    fn from(Session { access_token, refresh_token, expires_in, account }: Session) -> Self {
        Self {
            access_token,
            refresh_token,
            token_type: "Bearer".to_owned(),
            expires_in,
            account: AccountView::from(&account),
        }
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"username": "captain", "password": "a long secret"})))]
struct Credentials {
    username: String,
    password: String,
}

policy!(create_session, Policy::no_token().rate(Password).errors(&[Unauthenticated, Forbidden]));
/// Sign in
///
/// After ten wrong passwords for one name within a minute, the rest of that minute is refused.
#[utoipa::path(tag = "Accounts", request_body = Credentials,
    responses((status = 201, description = "A new session", body = SessionView)))]
#[post("/v1/sessions", wrap = "Self::POLICY")]
pub async fn create_session(
    accounts: Data<Accounts>,
    Asker(party): Asker,
    Body(given): Body<Credentials>,
) -> ApiResult<HttpResponse> {
    Ok(HttpResponse::Created()
        .json(SessionView::from(accounts.sign_in(party, &given.username, &given.password).await?)))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"refresh_token": "<the refresh_token of your session>"})))]
struct Refresh {
    refresh_token: String,
}

policy!(refresh_session, Policy::no_token().errors(&[Unauthenticated, Forbidden]));
/// Refresh a session
///
/// The refresh token rotates. A repeat within 30 s is a retry and gets the same tokens; later reuse ends the session.
#[utoipa::path(tag = "Accounts", request_body = Refresh,
    responses((status = 200, description = "New tokens", body = SessionView)))]
#[post("/v1/sessions/refresh", wrap = "Self::POLICY")]
pub async fn refresh_session(accounts: Data<Accounts>, Body(given): Body<Refresh>) -> ApiResult<Json<SessionView>> {
    Ok(Json(accounts.refresh(&given.refresh_token).await?.into()))
}

policy!(delete_session, Policy::token());
/// Sign out
///
/// The session's tokens stop working, on every instance within 5 s.
#[utoipa::path(tag = "Accounts", responses((status = 204, description = "Signed out")))]
#[delete("/v1/sessions/current", wrap = "Self::POLICY")]
pub async fn delete_session(accounts: Data<Accounts>, Auth(caller): Auth) -> ApiResult<HttpResponse> {
    accounts.sign_out(&caller).await?;
    Ok(HttpResponse::NoContent().finish())
}
