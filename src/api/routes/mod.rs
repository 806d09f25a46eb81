//! The handlers, one file for each resource. Those that belong to one kind of game are in `api/games`.
//!
//! A handler's name is its operation id.
//!
//! The `policy!` above a handler says which credentials it takes, its rate class and its own error codes.

pub mod accounts;
mod archive;
pub mod audits;
mod blocks;
mod club_ratings;
mod disputes;
pub mod games;
pub mod groups;
mod health;
pub mod leaderboards;
mod lifecycle;
pub mod lists;
pub mod logs;
mod managed;
mod pictures;
pub mod players;
mod seeks;
mod sessions;
pub mod standings;
mod streams;
mod tokens;
pub mod tournaments;
mod webhooks;

use std::collections::BTreeMap;

use utoipa_actix_web::service_config::ServiceConfig;

use super::games::ApiGame;
use super::middleware::Policy;
use super::router::Router;
use crate::referee::kinds::{Kind, with_kind};

/// Registers every route of the API, and returns their policies. Moves come first, as routes are tried in order.
pub fn register(config: &mut ServiceConfig) -> BTreeMap<String, Policy> {
    let mut router = Router::new(config);
    macro_rules! services {
        ($($module:ident: $($handler:ident),+;)+) => {
            $($(router.add($module::$handler);)+)+
        };
    }
    for &kind in Kind::ALL {
        with_kind!(kind, G => G::add_move_route(&mut router));
    }
    services! {
        games: get_game, create_game;
    }
    for &kind in Kind::ALL {
        with_kind!(kind, G => G::add_other_routes(&mut router));
    }
    services! {
        disputes: answer_move, make_claim, accept_result, reveal_sheet, admit_peeking, deny_peeking;
        disputes: decide_peeking, list_claims;
        lifecycle: join_game, decline_game, abort_game, resign_game, extend_game, ask_rematch;
        streams: stream_game, stream_account, stream_tournament;
        lists: list_games, list_my_games;
        logs: get_log, get_receipt, export_logs, get_keys;
        audits: audit_game, create_audit;
        archive: get_archive, get_checkpoint, get_entry_bundle, get_tile, export_archive, list_archive_digests, get_proof;
        pictures: get_picture_svg, get_picture_png;
        accounts: create_account, get_me, change_me, change_password, delete_account;
        sessions: create_session, refresh_session, delete_session;
        tokens: create_token, list_tokens, delete_token, create_ticket;
        webhooks: create_webhook, list_webhooks, delete_webhook;
        seeks: create_seek, get_seek, delete_seek;
        leaderboards: get_leaderboard, list_ledger;
        // The CSV comes first, as `{board}` would match its ending too.
        club_ratings: get_group_ratings_csv, get_group_ratings;
        players: get_player, list_rating_history;
        managed: create_managed_player, list_managed_players, change_managed_player, delete_managed_player;
        blocks: block_player, unblock_player, list_blocks;
        groups: create_group, get_group, replace_invite_code, join_group, list_members, remove_member, list_my_groups;
        standings: get_standings, get_standings_csv, get_tournament_csv;
        tournaments: create_tournament, list_tournaments, get_tournament, cancel_tournament, enter_tournament,
            withdraw_from_tournament;
        health: get_health, get_readiness, get_metrics;
    }
    router.policies
}
