//! Webhooks, and the body that they are sent.

use crate::api::prelude::*;
use crate::api::views::Viewpoint;
use crate::base::{AccountId, Refusal};
use crate::referee::Time;
use crate::service::engine::LiveGame;
use crate::service::webhooks::{DeliveryOutcome, Herald, Webhook, Webhooks};

/// An address that is told when your games change.
#[derive(Serialize, ToSchema)]
#[schema(as = Webhook)]
pub struct WebhookView {
    id: Uuid,
    url: String,
    managed: bool,
    /// False once it is switched off: its receiver has failed for a day, or has answered 410.
    active: bool,
    created_at: Time,
    /// Absent until the first attempt.
    #[serde(skip_serializing_if = "Option::is_none")]
    last_delivery: Option<LastDelivery>,
}
page!(WebhookPage of WebhookView);

/// The last attempt to deliver.
#[derive(Serialize, ToSchema)]
struct LastDelivery {
    at: Time,
    outcome: DeliveryOutcome,
    /// The HTTP status, if the receiver answered.
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<i16>,
}

impl From<Webhook> for WebhookView {
    fn from(Webhook { id, url, managed, created_at, health, .. }: Webhook) -> Self {
        let last = health.last_attempt_at.zip(health.last_outcome);
        let last_delivery =
            last.map(|(at, outcome)| LastDelivery { at: at.into(), outcome, status: health.last_status });
        Self { id: id.0, url, managed, active: health.active, created_at: created_at.into(), last_delivery }
    }
}

/// A new webhook, with its secret.
#[derive(Serialize, ToSchema)]
struct IssuedWebhook {
    #[serde(flatten)]
    facts: WebhookView,
    /// Give it to your library for Standard Webhooks. No list shows it.
    secret: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"url": "https://bot.example/referee"})))]
struct NewWebhook {
    /// An `https` address on the public internet.
    #[schema(max_length = 2000)]
    url: String,
    /// Hear of the games of all your managed players in place of your own.
    managed: Option<bool>,
}

policy!(create_webhook, Policy::token().errors(&[NotAllowedNow, IdempotencyMismatch, NotFound]));
/// Add a webhook
///
/// It is sent `{"type": "game.changed", "timestamp", "data": {"player", "game"}}` when a game comes to wait for you, or
/// its status or result changes. `game` is the `Game`, with `you` and no unopened sheet. Deliveries are signed as
/// Standard Webhooks specifies, and retried for a day until one is answered with 2xx. An API token needs `manage`.
#[utoipa::path(tag = "Live events", params(IdempotencyKey), request_body = NewWebhook,
    responses((status = 201, description = "The webhook", body = IssuedWebhook)))]
#[post("/v1/me/webhooks", wrap = "Self::POLICY")]
pub async fn create_webhook(
    webhooks: Data<Webhooks>,
    Auth(caller): Auth,
    key: IdempotencyKey,
    Body(new): Body<NewWebhook>,
) -> ApiResult<HttpResponse> {
    let webhook = webhooks.create(&caller, &new.url, new.managed.unwrap_or(false), key.bytes()).await?;
    Ok(HttpResponse::Created().json(IssuedWebhook { secret: webhook.shown_secret(), facts: webhook.into() }))
}

policy!(list_webhooks, Policy::token());
/// List your webhooks
#[utoipa::path(tag = "Live events", responses((status = 200, description = "All of them, oldest first", body = WebhookPage)))]
#[get("/v1/me/webhooks", wrap = "Self::POLICY")]
pub async fn list_webhooks(webhooks: Data<Webhooks>, Auth(caller): Auth) -> ApiResult<Json<WebhookPage>> {
    let items = webhooks.list(&caller).await?.into_iter().map(WebhookView::from).collect();
    Ok(Json(WebhookPage { items, next_cursor: None }))
}

policy!(delete_webhook, Policy::token());
/// Remove a webhook
#[utoipa::path(tag = "Live events", responses((status = 204, description = "Removed, with what was still to be delivered")))]
#[delete("/v1/me/webhooks/{id}", wrap = "Self::POLICY")]
pub async fn delete_webhook(
    webhooks: Data<Webhooks>,
    Auth(caller): Auth,
    Id(id): Id<WebhookId>,
) -> ApiResult<HttpResponse> {
    webhooks.delete(&caller, id).await?;
    Ok(HttpResponse::NoContent().finish())
}

impl Herald for Views {
    async fn body(&self, game: &LiveGame, player: AccountId) -> Result<String, Refusal> {
        let view = self.game_from(game, Viewpoint::Player(player), None).await.map_err(|problem| problem.0)?;
        let data = serde_json::json!({"player": player, "game": view});
        Ok(serde_json::json!({"type": "game.changed", "timestamp": game.lifecycle().at, "data": data}).to_string())
    }
}
