//! The players whom the caller has blocked.

use crate::api::prelude::*;
use crate::api::views::PlayerPage;
use crate::service::jobs::Sweeper;
use crate::service::matchmaking::Matchmaking;

policy!(block_player, Policy::token());
/// Block a player
///
/// Neither of you can then challenge the other, join the other's games or be paired with the other by a seek, and the
/// challenges that wait between you end. The block holds for the managed players of both.
#[utoipa::path(tag = "Finding a game", responses((status = 204, description = "Blocked")))]
#[put("/v1/me/blocks/{username}", wrap = "Self::POLICY")]
pub async fn block_player(
    matchmaking: Data<Matchmaking>,
    sweeper: Data<Sweeper>,
    Auth(caller): Auth,
    Name(name): Name,
    _: Body<Nothing>,
) -> ApiResult<HttpResponse> {
    sweeper.handle(matchmaking.block(&caller, &name).await?).await;
    Ok(HttpResponse::NoContent().finish())
}

policy!(unblock_player, Policy::token().errors(&[InvalidRequest]));
/// Unblock a player
#[utoipa::path(tag = "Finding a game", responses((status = 204, description = "Not blocked")))]
#[delete("/v1/me/blocks/{username}", wrap = "Self::POLICY")]
pub async fn unblock_player(
    matchmaking: Data<Matchmaking>,
    Auth(caller): Auth,
    Name(name): Name,
) -> ApiResult<HttpResponse> {
    matchmaking.unblock(&caller, &name).await?;
    Ok(HttpResponse::NoContent().finish())
}

policy!(list_blocks, Policy::token());
/// List the players that you block
#[utoipa::path(tag = "Finding a game", params(PageParams), responses((status = 200, description = "By id", body = PlayerPage)))]
#[get("/v1/me/blocks", wrap = "Self::POLICY")]
pub async fn list_blocks(
    matchmaking: Data<Matchmaking>,
    Auth(caller): Auth,
    Params(page): Params<PageParams>,
) -> ApiResult<Json<PlayerPage>> {
    Ok(Json(matchmaking.blocks(&caller, &page.paging()?).await?.map(|account| Player::from(&account)).into()))
}
