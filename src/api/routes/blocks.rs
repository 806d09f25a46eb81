use super::prelude::*;
use crate::api::views::PlayerPage;

/// Block a player
///
/// That player can no longer challenge you, join your games or be paired with you by a seek.
#[utoipa::path(tag = "Finding a game", security(("token" = [])), responses((status = 204, description = "Blocked")))]
#[put("/v1/me/blocks/{username}")]
pub async fn block_player(
    service: Data<Service>,
    Auth(caller): Auth,
    Name(name): Name,
    _: Body<Nothing>,
) -> ApiResult<HttpResponse> {
    service.set_block(&caller, &name, true).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Unblock a player
///
/// Errors: `invalid_request`.
#[utoipa::path(tag = "Finding a game", security(("token" = [])), responses((status = 204, description = "Not blocked")))]
#[delete("/v1/me/blocks/{username}")]
pub async fn unblock_player(service: Data<Service>, Auth(caller): Auth, Name(name): Name) -> ApiResult<HttpResponse> {
    service.set_block(&caller, &name, false).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// List the players that you block
#[utoipa::path(tag = "Finding a game", params(PageParams), security(("token" = [])), responses((status = 200, description = "By id", body = PlayerPage)))]
#[get("/v1/me/blocks")]
pub async fn list_blocks(
    service: Data<Service>,
    Auth(caller): Auth,
    Params(page): Params<PageParams>,
) -> ApiResult<Json<PlayerPage>> {
    Ok(Json(service.blocks(&caller, &page.paging()?).await?.map(|account| Player::from(&account)).into()))
}
