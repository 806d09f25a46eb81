//! The response types that several routes share.

mod game;
mod tournament;

use std::sync::Arc;

use actix_web::HttpRequest;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa::openapi::{KnownFormat, ObjectBuilder, RefOr, Schema, SchemaFormat, Type};
use uuid::Uuid;

pub use game::{ClockView, GameFacts, SeatedPlayer, Viewpoint};
pub use tournament::{StandingRow, TournamentSummary, TournamentView};

use crate::api::ApiResult;
use crate::api::middleware::{check_audit_rate, party_of};
use crate::referee::audit::Audit;
use crate::referee::{Lifecycle, Status};
use crate::service::accounts::{Account, Accounts};
use crate::service::archive::Archive;
use crate::service::engine::{Engine, LiveGame};
use crate::service::ratings::Ratings;

/// Turns games into what their readers are shown, looking up the players' names.
pub struct Views {
    pub accounts: Arc<Accounts>,
    pub archive: Arc<Archive>,
    pub engine: Arc<Engine>,
    pub ratings: Arc<Ratings>,
}

impl Views {
    /// There is nothing to find until play ends, so there is no audit then, and spectators do not use up their rate limit
    /// for audits.
    pub async fn audit_after_play(&self, game: &LiveGame, request: &HttpRequest) -> ApiResult<Option<Audit>> {
        let Lifecycle { id, status: Status::Review | Status::Finished, .. } = *game.lifecycle() else {
            return Ok(None);
        };
        check_audit_rate(request)?;
        Ok(Some(self.archive.audit_game(party_of(request), id).await?))
    }
}

/// A player. A deleted account has no `username`.
#[derive(Clone, Serialize, ToSchema)]
pub struct Player {
    pub id: Uuid,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub username: Option<String>,
    /// Need not be unique, so show it with the `username`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub display_name: Option<String>,
    pub bot: bool,
}

impl From<&Account> for Player {
    fn from(account: &Account) -> Self {
        let (username, display_name) = (account.username.clone(), account.display_name.clone());
        Self { id: account.id.0, username, display_name, bot: account.bot }
    }
}

/// The bytes of a file, in the document.
pub struct Binary;

impl utoipa::PartialSchema for Binary {
    fn schema() -> RefOr<Schema> {
        let format = SchemaFormat::KnownFormat(KnownFormat::Binary);
        ObjectBuilder::new().schema_type(Type::String).format(Some(format)).into()
    }
}

impl ToSchema for Binary {}

/// Declares a page of a list. Each has its own name, as generators handle generic schemas badly.
macro_rules! page {
    ($name:ident of $item:ty) => {
        /// One page of a list.
        #[derive(serde::Serialize, utoipa::ToSchema)]
        pub struct $name {
            pub items: Vec<$item>,
            /// Send it as `cursor` for the next page. Absent on the last.
            #[serde(skip_serializing_if = "Option::is_none")]
            pub next_cursor: Option<String>,
        }

        impl From<$crate::service::common::Page<$item>> for $name {
            fn from(page: $crate::service::common::Page<$item>) -> Self {
                Self { items: page.items, next_cursor: page.next_cursor }
            }
        }
    };
}
pub(super) use page;

page!(PlayerPage of Player);
