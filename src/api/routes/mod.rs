//! The handlers, one file a resource. A handler's name is its operation id.
//!
//! The `policy!` above a handler says which credentials it takes, its rate class and its own error codes.

pub mod accounts;
pub mod audits;
mod battleship;
mod blocks;
mod checks;
mod disputes;
pub mod games;
pub mod groups;
mod hangman;
mod health;
pub mod leaderboards;
mod lifecycle;
pub mod lists;
pub mod logs;
mod managed;
mod new_game;
mod pictures;
pub mod players;
mod seeks;
mod sessions;
pub mod standings;
mod streams;
mod tokens;
pub mod tournaments;

use std::collections::BTreeMap;

use utoipa_actix_web::service_config::ServiceConfig;

use super::middleware::Policy;
use super::router::Router;

/// Registers every route of the API, and returns their policies. Moves come first, as routes are tried in order.
pub fn register(config: &mut ServiceConfig) -> BTreeMap<String, Policy> {
    let mut router = Router::new(config);
    macro_rules! services {
        ($($module:ident: $($handler:ident),+;)+) => {
            $($(router.add($module::$handler);)+)+
        };
    }
    services! {
        battleship: fire_shot, place_fleet;
        hangman: make_guess, set_word;
        games: get_game, create_game;
        disputes: answer_move, make_claim, accept_result, reveal_sheet, file_tracking, admit_peeking, deny_peeking;
        disputes: decide_peeking, list_claims;
        lifecycle: join_game, decline_game, abort_game, resign_game, ask_rematch;
        streams: stream_game, stream_account;
        lists: list_games, list_my_games;
        logs: get_log, get_receipt, export_logs, get_keys;
        audits: audit_game, create_audit, get_luck;
        pictures: get_picture_svg, get_picture_png;
        checks: check_fleet, get_random_fleet, check_word, list_categories;
        accounts: create_account, get_me, change_password, delete_account;
        sessions: create_session, refresh_session, delete_session;
        tokens: create_token, list_tokens, delete_token, create_ticket;
        seeks: create_seek, get_seek, delete_seek;
        leaderboards: get_leaderboard;
        players: get_player, list_rating_history;
        managed: create_managed_player, list_managed_players, delete_managed_player;
        blocks: block_player, unblock_player, list_blocks;
        groups: create_group, get_group, replace_invite_code, join_group, list_members, remove_member, list_my_groups;
        standings: get_standings, get_standings_csv;
        tournaments: create_tournament, list_tournaments, get_tournament, cancel_tournament;
        health: get_health, get_readiness, get_metrics;
    }
    router.policies
}

/// What nearly every handler uses.
mod prelude {
    pub use actix_web::web::{Data, Json};
    pub use actix_web::{HttpResponse, delete, get, post, put};
    pub use serde::{Deserialize, Serialize};
    pub use utoipa::{IntoParams, ToSchema};
    pub use uuid::Uuid;

    pub(in crate::api) use crate::api::ApiResult;
    pub use crate::api::extract::{Auth, Body, Id, Name, Nothing, PageParams, Params, Viewer};
    pub(in crate::api) use crate::api::middleware::{HasPolicy, Policy, policy};
    pub(in crate::api) use crate::api::views::{GameView, Player, Views, page};
    pub use crate::base::Code;
    pub use crate::service::common::Paging;
}
