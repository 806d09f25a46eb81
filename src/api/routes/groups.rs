//! Groups and their members.

use crate::api::prelude::*;
use crate::api::views::PlayerPage;
use crate::referee::Time;
use crate::service::groups::{Group, Groups};
use crate::service::jobs::Sweeper;

/// Players whose games are counted together.
#[derive(Serialize, ToSchema)]
#[schema(as = Group)]
pub struct GroupView {
    pub id: Uuid,
    pub name: String,
    /// Need not be a member.
    pub owner: Player,
    /// Only for the owner.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub invite_code: Option<String>,
    pub created_at: Time,
}
page!(GroupPage of GroupView);

impl From<Group> for GroupView {
    fn from(Group { id, name, owner, invite_code, created_at }: Group) -> Self {
        Self { id: id.0, name, owner: Player::from(&*owner), invite_code, created_at }
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"name": "Class 7B"})))]
struct NewGroup {
    #[schema(min_length = 1, max_length = 100)]
    name: String,
}

policy!(create_group, Policy::token().errors(&[NotAllowedNow, IdempotencyMismatch]));
/// Create a group
#[utoipa::path(tag = "Leagues", params(IdempotencyKey), request_body = NewGroup,
    responses((status = 201, description = "The group", body = GroupView)))]
#[post("/v1/groups", wrap = "Self::POLICY")]
pub async fn create_group(
    groups: Data<Groups>,
    Auth(caller): Auth,
    key: IdempotencyKey,
    Body(new): Body<NewGroup>,
) -> ApiResult<HttpResponse> {
    Ok(HttpResponse::Created().json(GroupView::from(groups.create_group(&caller, &new.name, key.bytes()).await?)))
}

policy!(get_group, Policy::optional_token());
/// Get a group
#[utoipa::path(tag = "Leagues", responses((status = 200, description = "The group", body = GroupView)))]
#[get("/v1/groups/{id}", wrap = "Self::POLICY")]
pub async fn get_group(
    groups: Data<Groups>,
    Viewer(viewer): Viewer,
    Id(id): Id<GroupId>,
) -> ApiResult<Json<GroupView>> {
    Ok(Json(groups.group(viewer.as_ref(), id).await?.into()))
}

policy!(replace_invite_code, Policy::token());
/// Replace a group's invite code
///
/// For its owner. The old code stops working.
#[utoipa::path(tag = "Leagues", responses((status = 200, description = "The group, with its new code", body = GroupView)))]
#[post("/v1/groups/{id}/invite-code", wrap = "Self::POLICY")]
pub async fn replace_invite_code(
    groups: Data<Groups>,
    Auth(caller): Auth,
    Id(id): Id<GroupId>,
    _: Body<Nothing>,
) -> ApiResult<Json<GroupView>> {
    Ok(Json(groups.replace_invite_code(&caller, id).await?.into()))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"invite_code": "<the invite_code of the group>"})))]
struct GroupInvitation {
    invite_code: String,
}

policy!(join_group, Policy::token().errors(&[NotAllowedNow]));
/// Join a group
///
/// Joining lets the owner pair you.
#[utoipa::path(tag = "Leagues", request_body = GroupInvitation, responses((status = 200, description = "The group", body = GroupView)))]
#[post("/v1/groups/{id}/join", wrap = "Self::POLICY")]
pub async fn join_group(
    groups: Data<Groups>,
    Auth(caller): Auth,
    Id(id): Id<GroupId>,
    Body(given): Body<GroupInvitation>,
) -> ApiResult<Json<GroupView>> {
    Ok(Json(groups.join_group(&caller, id, &given.invite_code).await?.into()))
}

policy!(list_members, Policy::optional_token());
/// List a group's members
#[utoipa::path(tag = "Leagues", params(PageParams), responses((status = 200, description = "By id", body = PlayerPage)))]
#[get("/v1/groups/{id}/members", wrap = "Self::POLICY")]
pub async fn list_members(
    groups: Data<Groups>,
    Id(id): Id<GroupId>,
    Params(page): Params<PageParams>,
) -> ApiResult<Json<PlayerPage>> {
    Ok(Json(groups.members(id, &page.paging()?).await?.map(|account| Player::from(&account)).into()))
}

policy!(remove_member, Policy::token());
/// End a membership
///
/// By the owner, or the member. The member forfeits the rest of the group's running tournaments. A game that is in
/// play is resigned if the member leaves, and goes on if the owner removes the member.
#[utoipa::path(tag = "Leagues", responses((status = 204, description = "No longer a member")))]
#[delete("/v1/groups/{id}/members/{username}", wrap = "Self::POLICY")]
pub async fn remove_member(
    groups: Data<Groups>,
    sweeper: Data<Sweeper>,
    Auth(caller): Auth,
    Id(id): Id<GroupId>,
    Name(name): Name,
) -> ApiResult<HttpResponse> {
    let forfeited = groups.remove_member(&caller, id, &name).await?;
    sweeper.handle(forfeited).await;
    Ok(HttpResponse::NoContent().finish())
}

policy!(list_my_groups, Policy::token());
/// List the groups that you own or belong to
#[utoipa::path(tag = "Leagues", params(PageParams), responses((status = 200, description = "Oldest first", body = GroupPage)))]
#[get("/v1/me/groups", wrap = "Self::POLICY")]
pub async fn list_my_groups(
    groups: Data<Groups>,
    Auth(caller): Auth,
    Params(page): Params<PageParams>,
) -> ApiResult<Json<GroupPage>> {
    Ok(Json(groups.own_groups(&caller, &page.paging()?).await?.map(GroupView::from).into()))
}
