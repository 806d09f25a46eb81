use serde_json::json;

use crate::support::{App, FLEET, SHIPS};

#[tokio::test]
async fn a_whole_game_is_played_logged_and_audited() {
    let app = App::start().await;
    let game = app.joined(json!({"kind": "battleship"})).await;
    game.put(0, "fleet", json!({"ships": SHIPS})).await.ok();
    game.put(1, "fleet", json!({"grid": FLEET})).await.ok();

    let last = game.sink_fleet(1).await;

    let result = json!({"outcome": "win", "winner": 1, "reason": "fleet_sunk"});
    assert_eq!((&last["answer"], &last["ship"]), (&json!("sunk"), &json!(["А6", "А7"])));
    assert_eq!((&last["game"]["status"], &last["game"]["result"]), (&json!("finished"), &result));
    assert_eq!(game.read("log").await["sheets"], json!([{"seat": 0, "sheet": FLEET}, {"seat": 1, "sheet": FLEET}]));
    let audit = game.read("audit").await;
    assert_eq!((&audit["intact"], &audit["signature"], &audit["result"]), (&json!(true), &json!("valid"), &result));
}
