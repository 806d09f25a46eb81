//! Commands that arrive in time, and are still on their way to the database when their deadline passes.

use std::time::Duration;

use serde_json::json;
use tokio::task::JoinHandle;

use crate::support::setups::{pair, sea_battle};
use crate::support::{App, Database, FLEET, Match, Reply, WAIT, eventually};

const SLOW_SECONDS: f32 = 1.2;
/// The server gives up on a commit that takes this long.
const STALLED_SECONDS: f32 = 2.5;

async fn unsharded_app() -> App {
    App::start_on(Database::create_private().await, &["--rate-limits", "off"]).await
}

async fn game_in_setup(app: &App) -> Match {
    let terms = json!({"kind": "battleship", "first_move": "creator", "move_seconds": WAIT});
    Match::join(pair(app).await, terms).await
}

/// Sends `commands` while another game's commit is taking `commit_seconds`, and then lets `game`'s deadline pass.
async fn send_behind_a_slow_commit<T: Send + 'static>(
    app: &App,
    game: &Match,
    commit_seconds: f32,
    commands: impl Future<Output = T> + Send + 'static,
) -> JoinHandle<T> {
    let other = sea_battle(&game.players, json!({})).await;
    app.database.slow_down_shots(&other.id, commit_seconds).await;
    app.pass(WAIT / 2).await;
    // The jump empties the cache of accounts. These reads fill it, so that no command waits to be authenticated.
    for seat in [0, 1, 0] {
        game.view(seat).await;
    }

    let slow_shot = tokio::spawn(async move { other.shoot(0, "А1").await });
    let sleeping = "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'";
    let has_begun = async || (slow_shot.is_finished() || !app.database.rows(sleeping).await.is_empty()).then_some(());
    eventually("the slow commit", has_begun).await;
    let commands = tokio::spawn(commands);
    tokio::time::sleep(Duration::from_millis(200)).await;
    // The server has one HTTP thread, so by the time that it answers this it has taken the commands in.
    app.anonymous().get("/healthz").await.ok();
    app.pass(WAIT / 2 + 1).await;
    commands
}

async fn shoot_behind_a_slow_commit(app: &App, commit_seconds: f32) -> (Match, JoinHandle<Reply>) {
    let game = game_in_setup(app).await;
    game.place_fleets().await;
    let same = game.clone();
    let shot = send_behind_a_slow_commit(app, &game, commit_seconds, async move { same.shoot(0, "А1").await }).await;
    (game, shot)
}

/// Repeats a command as a client does, until the answer is not 503.
async fn insist(command: impl AsyncFn() -> Reply) -> Reply {
    eventually("the end of the stall", async || Some(command().await).filter(|reply| reply.status != 503)).await
}

async fn assert_play_goes_on(game: &Match) {
    let shot = insist(async || game.shoot(0, "А1").await).await.ok();
    assert_eq!((&shot["answer"], &shot["game"]["status"]), (&json!("hit"), &json!("playing")));
    assert_eq!(game.read("audit").await["intact"], true);
}

#[tokio::test]
async fn a_time_out_does_not_overtake_a_move_that_waits_for_its_commit() {
    let app = unsharded_app().await;
    let (game, shot) = shoot_behind_a_slow_commit(&app, SLOW_SECONDS).await;
    shot.await.unwrap();
    assert_play_goes_on(&game).await;
}

#[tokio::test]
async fn a_move_that_waits_in_vain_gets_its_time_back() {
    let app = unsharded_app().await;
    let (game, shot) = shoot_behind_a_slow_commit(&app, STALLED_SECONDS).await;
    shot.await.unwrap();
    assert_play_goes_on(&game).await;
}

#[tokio::test]
async fn a_waiting_move_counts_though_its_player_hangs_up() {
    let app = unsharded_app().await;
    let (game, shot) = shoot_behind_a_slow_commit(&app, SLOW_SECONDS).await;
    shot.abort();
    assert_play_goes_on(&game).await;
}

#[tokio::test]
async fn a_fleet_that_loses_the_race_to_the_other_is_still_in_time() {
    let app = unsharded_app().await;
    let game = game_in_setup(&app).await;
    let place = |game: Match, seat| async move { game.put(seat, "fleet", json!({"grid": FLEET})).await };
    let both = futures_util::future::join(place(game.clone(), 0), place(game.clone(), 1));
    let (first, second) = send_behind_a_slow_commit(&app, &game, SLOW_SECONDS, both).await.await.unwrap();

    // On a slow machine the slow commit can become a stall.
    for (seat, reply) in [(0, first), (1, second)] {
        let reply = if reply.status == 503 { insist(async || place(game.clone(), seat).await).await } else { reply };
        reply.ok();
    }
    assert_play_goes_on(&game).await;
}
