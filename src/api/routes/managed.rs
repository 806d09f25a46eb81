//! Players that an account creates and acts for.

use crate::api::prelude::*;
use crate::service::accounts::{Account, Accounts};
use crate::service::jobs::Sweeper;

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
        Self { id: id.0, username: username.unwrap_or_default(), bot, external_id: external_id.unwrap_or_default() }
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

policy!(create_managed_player, Policy::token().errors(&[UsernameTaken, NotAllowedNow]));
/// Create a managed player
#[utoipa::path(tag = "Leagues", request_body = NewManagedPlayer,
    responses((status = 201, description = "The new player", body = ManagedPlayer),
        (status = 200, description = "The player that has this `external_id` already", body = ManagedPlayer)))]
#[post("/v1/me/players", wrap = "Self::POLICY")]
pub async fn create_managed_player(
    accounts: Data<Accounts>,
    Auth(caller): Auth,
    Body(new): Body<NewManagedPlayer>,
) -> ApiResult<HttpResponse> {
    let (player, is_new) =
        accounts.create_managed_player(&caller, &new.external_id, &new.username, new.bot.unwrap_or(false)).await?;
    Ok(if is_new { HttpResponse::Created() } else { HttpResponse::Ok() }.json(ManagedPlayer::from(player)))
}

policy!(list_managed_players, Policy::token());
/// List your managed players
#[utoipa::path(tag = "Leagues", params(PageParams), responses((status = 200, description = "By id", body = ManagedPlayerPage)))]
#[get("/v1/me/players", wrap = "Self::POLICY")]
pub async fn list_managed_players(
    accounts: Data<Accounts>,
    Auth(caller): Auth,
    Params(page): Params<PageParams>,
) -> ApiResult<Json<ManagedPlayerPage>> {
    Ok(Json(accounts.managed_players(&caller, &page.paging()?).await?.map(ManagedPlayer::from).into()))
}

policy!(delete_managed_player, Policy::token());
/// Delete a managed player
///
/// As when an account is deleted: its games are given up, and its name goes for good.
#[utoipa::path(tag = "Leagues", responses((status = 204, description = "Deleted")))]
#[delete("/v1/me/players/{username}", wrap = "Self::POLICY")]
pub async fn delete_managed_player(
    accounts: Data<Accounts>,
    sweeper: Data<Sweeper>,
    Auth(caller): Auth,
    Name(name): Name,
) -> ApiResult<HttpResponse> {
    let forfeited = accounts.delete_managed_player(&caller, &name).await?;
    sweeper.handle(forfeited).await;
    Ok(HttpResponse::NoContent().finish())
}
