use super::prelude::*;
use crate::referee::Time;
use crate::service::{ApiToken, Scope, TICKET_SECONDS};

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
        Self { id, name, scopes, created_at }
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

/// Create an API token
///
/// It does not expire, and cannot manage the account. Only its hash is kept.
///
/// Errors: `not_allowed_now`.
#[utoipa::path(tag = "Accounts", request_body = NewApiToken, security(("token" = [])),
    responses((status = 201, description = "The token", body = IssuedApiToken)))]
#[post("/v1/me/tokens")]
pub async fn create_token(
    service: Data<Service>,
    Auth(caller): Auth,
    Body(new): Body<NewApiToken>,
) -> ApiResult<HttpResponse> {
    let (facts, token) = service.create_api_token(&caller, &new.name, new.scopes).await?;
    Ok(HttpResponse::Created().json(IssuedApiToken { facts: facts.into(), token }))
}

/// List your API tokens
#[utoipa::path(tag = "Accounts", params(PageParams), security(("token" = [])),
    responses((status = 200, description = "Oldest first", body = ApiTokenPage)))]
#[get("/v1/me/tokens")]
pub async fn list_tokens(
    service: Data<Service>,
    Auth(caller): Auth,
    Params(page): Params<PageParams>,
) -> ApiResult<Json<ApiTokenPage>> {
    Ok(Json(service.api_tokens(&caller, &page.paging()?).await?.map(TokenView::from).into()))
}

/// Revoke an API token
#[utoipa::path(tag = "Accounts", security(("token" = [])), responses((status = 204, description = "Revoked")))]
#[delete("/v1/me/tokens/{id}")]
pub async fn delete_token(service: Data<Service>, Auth(caller): Auth, Id(id): Id) -> ApiResult<HttpResponse> {
    service.delete_api_token(&caller, id).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Stands for the caller where a browser can send no header.
#[derive(Serialize, ToSchema)]
struct Ticket {
    ticket: String,
    /// The seconds for which it works. A stream that it opened goes on.
    expires_in: u32,
}

/// Get a ticket for a browser
///
/// As `?ticket=` it stands for you, with the same scopes, on streams and pictures only.
#[utoipa::path(tag = "Live events", security(("token" = [])), responses((status = 201, description = "The ticket", body = Ticket)))]
#[post("/v1/me/tickets")]
pub async fn create_ticket(service: Data<Service>, Auth(caller): Auth, _: Body<Nothing>) -> ApiResult<HttpResponse> {
    Ok(HttpResponse::Created().json(Ticket { ticket: service.issue_ticket(&caller)?, expires_in: TICKET_SECONDS }))
}
