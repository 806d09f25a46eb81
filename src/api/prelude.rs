//! What nearly every handler imports.

pub use actix_web::web::{Data, Json};
pub use actix_web::{HttpResponse, delete, get, post, put};
pub use serde::{Deserialize, Serialize};
pub use utoipa::{IntoParams, ToSchema};
pub use uuid::Uuid;

pub(super) use super::ApiResult;
pub use super::extract::{Asker, Auth, Body, Id, Name, Nothing, PageParams, Params, Viewer};
pub use super::games::GameView;
pub(super) use super::middleware::{HasPolicy, Policy, policy};
pub(super) use super::views::{Player, Views, page};
pub use crate::base::{CredentialId, GameId, GroupId, SeekId, TournamentId};
pub use crate::service::common::Paging;
