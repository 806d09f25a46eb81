//! A move that is made in time, and is still on its way to the database when its deadline passes.

use std::time::Duration;

use serde_json::json;

use crate::support::setups::{pair, sea_battle};
use crate::support::{App, Match, WAIT, eventually};

/// Lets the deadline pass while a shot queues behind another game's commit, which takes `commit_seconds`.
async fn shoot_behind_a_slow_commit(commit_seconds: f32) {
    let app = App::start().await;
    let players = pair(&app).await;
    let slow = sea_battle(&players, json!({})).await;
    let terms = json!({"kind": "battleship", "first_move": "creator", "move_seconds": WAIT});
    let game = Match::join(players.clone(), terms).await;
    game.place_fleets().await;
    let dawdle = format!(
        r#"CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql
        AS $$ BEGIN PERFORM pg_sleep({commit_seconds}); RETURN NULL; END $$;
        CREATE CONSTRAINT TRIGGER dawdle AFTER INSERT ON events INITIALLY DEFERRED FOR EACH ROW
        WHEN (NEW.game_id = '{}' AND NEW.body LIKE '%"type":"shot"%') EXECUTE FUNCTION dawdle()"#,
        slow.id
    );
    app.database.execute(&dawdle).await.unwrap();
    app.pass(WAIT / 2).await;

    let in_time = async {
        tokio::time::sleep(Duration::from_millis(150)).await;
        game.shoot(0, "А1").await
    };
    let too_late = async {
        tokio::time::sleep(Duration::from_millis(400)).await;
        // The server has one HTTP thread, so by the time that it answers this it has taken the shot in.
        players[0].get(&game.path("")).await;
        app.pass(WAIT / 2 + 1).await;
    };
    let (_, shot, ()) = tokio::join!(slow.shoot(0, "А1"), in_time, too_late);

    assert!([200, 503].contains(&shot.status), "{}", shot.text());
    let shoot_again = async || Some(game.shoot(0, "А1").await).filter(|reply| reply.status != 503);
    let again = eventually("the end of the stall", shoot_again).await.ok();
    assert_eq!((&again["answer"], &again["game"]["status"]), (&json!("hit"), &json!("playing")));
    assert_eq!(game.read("audit").await["intact"], true);
}

#[tokio::test]
async fn a_time_out_does_not_overtake_a_move_that_waits_for_its_commit() {
    shoot_behind_a_slow_commit(1.3).await;
}

#[tokio::test]
async fn a_move_that_waits_in_vain_gets_its_time_back() {
    shoot_behind_a_slow_commit(2.5).await;
}
