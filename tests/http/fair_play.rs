//! Lateness is kept apart from cheating, and nobody loses a game that they never saw.

use serde_json::{Value, json};

use crate::support::league::{Group, WORD, battleship, column, gallows, pick, rated, with};
use crate::support::paper::{Dispute, Sheet, findings, pair, stage};
use crate::support::{App, Client, Match, WAIT};

/// `proven`, `timeouts`, `aborts`, and the released `violations`.
async fn record(player: &Client) -> Value {
    let profile = player.get(&format!("/v1/players/{}", player.name())).await.ok();
    let fair = &profile["fair_play"];
    json!([fair["proven"], fair["timeouts"], fair["aborts"], profile["violations"]])
}

#[tokio::test]
async fn a_violation_is_proven_whether_or_not_anyone_inspected() {
    let app = App::start().await;
    let players = pair(&app).await;
    for (sheet, step) in [("коти", "accept"), ("коти", "claims"), ("кіт", "claims")] {
        let game = Dispute::start(&players, &[Sheet::Held(sheet)], json!({})).await;
        game.say(1, "resign").await;
        let body = if step == "claims" { json!({"type": "violation"}) } else { json!({}) };
        game.act(1, step, body).await;
        game.close().await;
    }
    assert_eq!([record(&players[0]).await, record(&players[1]).await], [json!([2, 0, 0, 1]), json!([0, 0, 0, 0])]);
}

#[tokio::test]
async fn a_missed_turn_counts_unless_the_opponent_cheated() {
    let app = App::start().await;
    let players = pair(&app).await;
    let quick = json!({"move_seconds": WAIT});
    let mut games = Vec::new();

    for (word, end) in [("123", "finished, win 1 violation"), ("кіт", "finished, win 0 missed_turn")] {
        let game = Dispute::start(&players, &[Sheet::SealedWord(word, "к_т")], quick.clone()).await;
        assert_eq!(game.wait_out(&app, "playing, 1 guess").await, "review, win 0 missed_turn, 1 claim");
        game.inspect(1).await;
        assert_eq!(game.reveal(0).await, end);
        games.push(game);
    }

    let page = players[1].get("/players/bob").await.text();
    assert!(page.contains("<dt>Timeouts</dt><dd>1</dd>") && page.contains("<dt>Proven violations</dt><dd>0</dd>"));
    assert_eq!(findings(&games[0].close().await), ["0 unreadable_sheet"]);
    assert_eq!([record(&players[0]).await, record(&players[1]).await], [json!([1, 0, 0, 1]), json!([0, 1, 0, 1])]);
}

#[tokio::test]
async fn an_abort_counts_only_once_both_are_seated() {
    let app = App::start().await;
    let [alice, bob] = pair(&app).await;
    let alone = Match::of(&alice.post("/v1/games", battleship()).await.created()["id"], [&alice, &bob]);
    alone.post(0, "abort", json!({})).await.ok();
    let challenge = alice.post("/v1/games", with(battleship(), json!({"opponent": "bob"}))).await.created();
    Match::of(&challenge["id"], [&alice, &bob]).post(1, "decline", json!({})).await.ok();
    Match::between([&alice, &bob], battleship()).await.post(1, "abort", json!({})).await.ok();
    for kind in [battleship(), gallows()] {
        Match::between([&alice, &bob], with(kind, json!({"move_seconds": WAIT}))).await.abandon(&app).await;
    }
    assert_eq!([record(&alice).await, record(&bob).await], [json!([0, 0, 2, 0]), json!([0, 0, 2, 0])]);
}

#[tokio::test]
async fn an_offer_that_is_taken_up_late_does_not_cost_its_maker_the_game() {
    let app = App::start().await;
    let offer = json!({"kind": "hangman", "move_seconds": WAIT, "hangman": {"language": "en", "setter": "opponent"}});
    let game = app.joined(offer).await;
    game.put(1, "word", json!({"word": WORD})).await.ok();
    game.post(1, "abort", json!({})).await.refused(409, "not_allowed_now");

    app.pass(WAIT + 1).await;
    let aborted = game.post(1, "abort", json!({})).await.ok();

    assert_eq!((stage(&aborted).as_str(), &aborted["aborted"]), ("aborted", &json!({"seat": 1, "reason": "abort"})));
    assert_eq!(pick(&game.read("audit").await, &["intact", "findings", "final"]), json!([true, [], true]));
    assert_eq!(game.read("").await["hangman"]["puzzles"][0].get("word"), None);
    for player in &game.players {
        assert_eq!(record(player).await, json!([0, 0, 0, 0]));
    }
}

#[tokio::test]
async fn a_paired_guesser_who_never_comes_forfeits_and_keeps_rating_and_name() {
    let app = App::start().await;
    let players = pair(&app).await;
    let group = Group::found(&app.player("owner").await, &players).await;
    let game = group.pair([&players[0], &players[1]], with(rated(gallows()), json!({"move_seconds": WAIT}))).await;
    game.begin().await;

    let aborted = game.abandon(&app).await;

    assert_eq!(aborted["aborted"], json!({"seat": 1, "reason": "forfeit"}));
    assert_eq!(pick(&game.read("audit").await, &["intact", "findings"]), json!([true, []]));
    let table = group.owner.items(&group.path("/standings")).await;
    assert_eq!([column(&table, "username"), column(&table, "points")], [json!(["alice", "bob"]), json!([2, 0])]);
    assert_eq!(group.owner.items("/v1/leaderboards/hangman_guesser").await, json!([]));
    assert_eq!(record(&players[1]).await, json!([0, 0, 1, 0]));
}
