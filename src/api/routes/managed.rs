use super::prelude::*;
use crate::service::Account;

/// An account with no password, which its owner acts for with the header `Referee-As: <id>`.
#[derive(Serialize, ToSchema)]
pub struct ManagedPlayer {
    id: Uuid,
    username: String,
    bot: bool,
    /// The owner's own id for it, which nobody else sees.
    external_id: String,
}
page!(ManagedPlayerPage of ManagedPlayer);

impl From<Account> for ManagedPlayer {
    fn from(Account { id, username, bot, external_id, .. }: Account) -> Self {
        Self { id, username: username.unwrap_or_default(), bot, external_id: external_id.unwrap_or_default() }
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"external_id": "chat-user-1", "username": "cadet"})))]
struct NewManagedPlayer {
    #[schema(min_length = 1, max_length = 100)]
    external_id: String,
    #[schema(min_length = 3, max_length = 32)]
    username: String,
    bot: Option<bool>,
}

/// Create a managed player
///
/// Errors: `username_taken`, `not_allowed_now`.
#[utoipa::path(tag = "Leagues", request_body = NewManagedPlayer, security(("token" = [])),
    responses((status = 201, description = "The new player", body = ManagedPlayer),
        (status = 200, description = "The player that has this `external_id` already", body = ManagedPlayer)))]
#[post("/v1/me/players")]
pub async fn create_managed_player(
    service: Data<Service>,
    Auth(caller): Auth,
    Body(new): Body<NewManagedPlayer>,
) -> ApiResult<HttpResponse> {
    let (player, is_new) =
        service.create_managed_player(&caller, &new.external_id, &new.username, new.bot.unwrap_or(false)).await?;
    Ok(if is_new { HttpResponse::Created() } else { HttpResponse::Ok() }.json(ManagedPlayer::from(player)))
}

/// List your managed players
#[utoipa::path(tag = "Leagues", params(PageParams), security(("token" = [])), responses((status = 200, description = "By id", body = ManagedPlayerPage)))]
#[get("/v1/me/players")]
pub async fn list_managed_players(
    service: Data<Service>,
    Auth(caller): Auth,
    Params(page): Params<PageParams>,
) -> ApiResult<Json<ManagedPlayerPage>> {
    Ok(Json(service.managed_players(&caller, &page.paging()?).await?.map(ManagedPlayer::from).into()))
}

/// Delete a managed player
///
/// As when an account is deleted: its games are given up, and its name goes for good.
#[utoipa::path(tag = "Leagues", security(("token" = [])), responses((status = 204, description = "Deleted")))]
#[delete("/v1/me/players/{username}")]
pub async fn delete_managed_player(
    service: Data<Service>,
    Auth(caller): Auth,
    Name(name): Name,
) -> ApiResult<HttpResponse> {
    service.delete_managed_player(&caller, &name).await?;
    Ok(HttpResponse::NoContent().finish())
}
