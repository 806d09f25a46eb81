//! Players that an account creates and acts for.

use super::accounts::PlayerChange;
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
    #[serde(skip_serializing_if = "Option::is_none")]
    display_name: Option<String>,
}
page!(ManagedPlayerPage of ManagedPlayer);

impl From<Account> for ManagedPlayer {
    fn from(Account { id, username, bot, external_id, display_name, .. }: Account) -> Self {
        Self {
            id: id.0,
            username: username.unwrap_or_default(),
            bot,
            external_id: external_id.unwrap_or_default(),
            display_name,
        }
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"external_id": "chat-user-1", "display_name": "Ян"})))]
struct NewManagedPlayer {
    #[schema(min_length = 1, max_length = 100)]
    external_id: String,
    /// If it is left out, the server makes one up.
    #[schema(min_length = 3, max_length = 32)]
    username: Option<String>,
    bot: Option<bool>,
    /// What others see beside the `username`. It need not be unique.
    #[schema(max_length = 64)]
    display_name: Option<String>,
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
    let (player, is_new) = accounts
        .create_managed_player(
            &caller,
            &new.external_id,
            new.username.as_deref(),
            new.display_name.as_deref(),
            new.bot.unwrap_or(false),
        )
        .await?;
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

policy!(change_managed_player, Policy::token());
/// Change a managed player's display name
#[utoipa::path(tag = "Leagues", request_body = PlayerChange, responses((status = 200, description = "The player", body = ManagedPlayer)))]
#[patch("/v1/me/players/{username}", wrap = "Self::POLICY")]
pub async fn change_managed_player(
    accounts: Data<Accounts>,
    Auth(caller): Auth,
    Name(name): Name,
    Body(change): Body<PlayerChange>,
) -> ApiResult<Json<ManagedPlayer>> {
    Ok(Json(accounts.set_display_name(&caller, Some(&name), change.display_name.as_deref()).await?.into()))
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
