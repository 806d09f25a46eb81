//! What nearly every handler imports.

pub use actix_web::web::{Data, Json};
pub use actix_web::{HttpResponse, delete, get, patch, post, put};
pub use serde::{Deserialize, Serialize};
pub use utoipa::{IntoParams, ToSchema};
pub use uuid::Uuid;

pub(super) use super::ApiResult;
pub use super::extract::{Asker, Auth, Body, Id, IdempotencyKey, Name, Nothing, PageParams, Params, Viewer};
pub use super::games::GameView;
pub use super::language::Lang;
pub(super) use super::middleware::{HasPolicy, Policy, policy};
pub(super) use super::views::{Player, Views, page};
pub use crate::base::{CredentialId, GameId, GroupId, SeekId, TournamentId, Translate, WebhookId};
pub use crate::service::common::Paging;
