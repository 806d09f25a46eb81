//! API tokens, and tickets that stand in for a token in an address.

use crate::api::prelude::*;
use crate::referee::Time;
use crate::service::accounts::{Accounts, ApiToken, Scope, TICKET_SECONDS};

/// A long-lived token for a bot.
#[derive(Serialize, ToSchema)]
#[schema(as = ApiToken)]
pub struct TokenView {
    id: Uuid,
    name: String,
    scopes: Vec<Scope>,
    created_at: Time,
}
page!(ApiTokenPage of TokenView);

impl From<ApiToken> for TokenView {
    fn from(ApiToken { id, name, scopes, created_at }: ApiToken) -> Self {
        Self { id: id.0, name, scopes, created_at }
    }
}

/// A new API token, with its secret.
#[derive(Serialize, ToSchema)]
struct IssuedApiToken {
    #[serde(flatten)]
    facts: TokenView,
    /// Shown only this once.
    token: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"name": "my bot", "scopes": ["read", "play"]})))]
struct NewApiToken {
    #[schema(min_length = 1, max_length = 100)]
    name: String,
    #[schema(min_items = 1)]
    scopes: Vec<Scope>,
}

policy!(create_token, Policy::token().errors(&[NotAllowedNow]));
/// Create an API token
///
/// It does not expire, and cannot manage the account. Only its hash is kept.
#[utoipa::path(tag = "Accounts", request_body = NewApiToken,
    responses((status = 201, description = "The token", body = IssuedApiToken)))]
#[post("/v1/me/tokens", wrap = "Self::POLICY")]
pub async fn create_token(
    accounts: Data<Accounts>,
    Auth(caller): Auth,
    Body(new): Body<NewApiToken>,
) -> ApiResult<HttpResponse> {
    let (facts, token) = accounts.create_api_token(&caller, &new.name, new.scopes).await?;
    Ok(HttpResponse::Created().json(IssuedApiToken { facts: facts.into(), token }))
}

policy!(list_tokens, Policy::token());
/// List your API tokens
#[utoipa::path(tag = "Accounts", params(PageParams),
    responses((status = 200, description = "Oldest first", body = ApiTokenPage)))]
#[get("/v1/me/tokens", wrap = "Self::POLICY")]
pub async fn list_tokens(
    accounts: Data<Accounts>,
    Auth(caller): Auth,
    Params(page): Params<PageParams>,
) -> ApiResult<Json<ApiTokenPage>> {
    Ok(Json(accounts.api_tokens(&caller, &page.paging()?).await?.map(TokenView::from).into()))
}

policy!(delete_token, Policy::token());
/// Revoke an API token
#[utoipa::path(tag = "Accounts", responses((status = 204, description = "Revoked")))]
#[delete("/v1/me/tokens/{id}", wrap = "Self::POLICY")]
pub async fn delete_token(
    accounts: Data<Accounts>,
    Auth(caller): Auth,
    Id(id): Id<CredentialId>,
) -> ApiResult<HttpResponse> {
    accounts.delete_api_token(&caller, id).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Stands for the caller where a browser can send no header.
#[derive(Serialize, ToSchema)]
struct Ticket {
    ticket: String,
    /// The seconds for which it works. A stream that it opened goes on.
    expires_in: u32,
}

policy!(create_ticket, Policy::token());
/// Get a ticket for a browser
///
/// As `?ticket=` it stands for you, with the same scopes, on streams and pictures only.
#[utoipa::path(tag = "Live events", responses((status = 201, description = "The ticket", body = Ticket)))]
#[post("/v1/me/tickets", wrap = "Self::POLICY")]
pub async fn create_ticket(accounts: Data<Accounts>, Auth(caller): Auth, _: Body<Nothing>) -> ApiResult<HttpResponse> {
    Ok(HttpResponse::Created().json(Ticket { ticket: accounts.issue_ticket(&caller)?, expires_in: TICKET_SECONDS }))
}
