//! What each deadline of a paper game brings about.

use chrono::DateTime;
use serde_json::{Value, json};

use crate::support::paper::Sheet::{Held, Sealed, SealedWord};
use crate::support::paper::{Dispute, SALT, TOUCHING, each, findings, outcome, pair, verdicts};
use crate::support::{App, FLEET, WAIT};

/// Lets the time run out to the end, and gives the result with the findings.
async fn ending(app: &App, game: &Dispute) -> String {
    game.abandon(app).await;
    let audit = game.close().await;
    format!("{}: {}", outcome(&audit), findings(&audit).join(", "))
}

#[tokio::test]
async fn silence_counts_as_inspecting_and_as_no_tracking_sheet() {
    let app = App::start().await;
    let players = pair(&app).await;
    let silent = async |sheets: &[_], loser| {
        let game = Dispute::start(&players, sheets, json!({"dispute_seconds": WAIT})).await;
        game.say(loser, "resign").await;
        (ending(&app, &game).await, game.events_from("timed_out").await)
    };
    let (clean, cheat, both, word, no_sheet) = (
        silent(&[Held(FLEET); 2], 1).await,
        silent(&[Held(TOUCHING), Held(FLEET)], 1).await,
        silent(&[Held(TOUCHING); 2], 1).await,
        silent(&[Held("коти")], 1).await,
        silent(&[Held("кіт")], 0).await,
    );
    assert_eq!((clean.0.as_str(), clean.1.as_str()), ("win 0 resignation: ", "timed_out opened opened finished"));
    assert_eq!(cheat.0, "win 1 violation: 0 ships_touch А4 Б5");
    assert_eq!(cheat.1, "timed_out opened violation_found ruled timed_out opened finished");
    assert_eq!(both.0, "void cross_check: 0 ships_touch А4 Б5, 1 ships_touch А4 Б5");
    assert_eq!(word.0, "win 1 violation: 0 illegal_word");
    assert_eq!((no_sheet.0.as_str(), no_sheet.1.as_str()), ("win 1 resignation: ", "timed_out opened finished"));
}

#[tokio::test]
async fn a_tracking_sheet_that_is_not_handed_in_gives_nobody_the_win() {
    let app = App::start().await;
    let players = pair(&app).await;
    let alone = async |hits: Value| {
        let game = Dispute::start(&players, &[Held(TOUCHING); 2], json!({"dispute_seconds": WAIT})).await;
        game.say(1, "resign").await;
        game.inspect(1).await;
        game.inspect(0).await;
        game.act(0, "tracking", json!({"hits": hits, "misses": []})).await;
        assert!(ending(&app, &game).await.starts_with("void cross_check"));
        each(&game.audit().await["steps"], Some("code")).join(" ")
    };
    let (right, wrong) = (alone(json!([])).await, alone(json!(["А1"])).await);
    assert!(right.ends_with("tracking_right tracking_missing void"), "{right}");
    assert!(wrong.ends_with("tracking_wrong tracking_missing void"), "{wrong}");
}

#[tokio::test]
async fn a_reveal_gets_the_longer_of_the_two_times() {
    let app = App::start().await;
    let players = pair(&app).await;
    for (for_move, for_dispute) in [(900, 600), (600, 900)] {
        let terms = json!({"move_seconds": for_move, "dispute_seconds": for_dispute});
        let game = Dispute::start(&players, &[Sealed(FLEET); 2], terms).await;
        game.fire(0, "А1", "hit").await;
        game.say(1, "resign").await;
        game.inspect(1).await;
        let wait = |event: &Value| {
            let time = |field: &str| DateTime::parse_from_rfc3339(event.get(field)?.as_str()?).ok();
            Some((time("deadline")? - time("at")?).num_seconds())
        };
        let waits: Vec<i64> = game.read("log").await["events"].as_array().unwrap().iter().filter_map(wait).collect();
        assert_eq!(waits, [86_400, for_move, for_move, for_move, for_move, for_dispute, 900]);
    }
}

#[tokio::test]
async fn a_missed_turn_and_a_withheld_sheet_are_violations() {
    let app = App::start().await;
    let players = pair(&app).await;
    let start = async |sheets: &[_]| Dispute::start(&players, sheets, json!({"move_seconds": WAIT})).await;

    let no_shot = async {
        let game = start(&[Held(FLEET); 2]).await;
        assert_eq!(game.wait_out(&app, "playing, 0 shot").await, "review, win 1 missed_turn, 0 claim");
        game.shoot(0, "А1").await.refused(409, "game_over");
        game.inspect(0).await;
        assert_eq!(ending(&app, &game).await, "win 1 missed_turn: 0 missed_turn @6");
    };
    let late_against_a_cheat = async {
        let game = start(&[Held(FLEET), Held(TOUCHING)]).await;
        game.wait_out(&app, "playing, 0 shot").await;
        assert_eq!(game.inspect(0).await, "review, win 0 violation, 1 claim");
        game.inspect(1).await;
        assert_eq!(ending(&app, &game).await, "win 0 violation: 1 ships_touch А4 Б5");
    };
    let no_answer = async {
        let game = start(&[Held("кіт")]).await;
        game.act(1, "guesses", json!({"letter": "і"})).await;
        assert_eq!(ending(&app, &game).await, "win 1 missed_turn: 0 missed_turn @6");
        assert_eq!(game.read("log").await["events"][5]["action"], "answer");
    };
    let late_against_a_plural = async {
        let game = start(&[Held("коти")]).await;
        game.wait_out(&app, "playing, 1 guess").await;
        game.inspect(1).await;
        assert_eq!(ending(&app, &game).await, "win 1 violation: 0 illegal_word");
    };
    let withheld = async {
        let game = start(&[Sealed(FLEET), Held(FLEET)]).await;
        game.say(1, "resign").await;
        let asked = game.inspect(1).await;
        assert_eq!(game.wait_out(&app, &asked).await, "review, win 1 violation, 0 claim");
        game.post(0, "reveal", json!({"sheet": FLEET, "salt": SALT})).await.refused(409, "not_allowed_now");
        game.say(0, "accept").await;
        assert_eq!(ending(&app, &game).await, "win 1 violation: 0 sheet_withheld @9");
    };
    no_shot.await;
    late_against_a_cheat.await;
    no_answer.await;
    late_against_a_plural.await;
    withheld.await;
}

#[tokio::test]
async fn a_missed_turn_is_withdrawn_if_the_game_was_won_already_or_the_sheet_is_withheld() {
    let app = App::start().await;
    let players = pair(&app).await;
    let start = async |sheets: &[_]| Dispute::start(&players, sheets, json!({"move_seconds": WAIT})).await;

    let last_sunk_denied = async {
        let lone_submarine = format!("#{}", &FLEET.replace('#', ".")[1..]);
        let sheets = [Held(FLEET), Held(&lone_submarine)];
        let game = Dispute::start(&players, &sheets, json!({"move_seconds": WAIT})).await;
        let waiting = game.fire(0, "А1", "hit").await;
        game.wait_out(&app, &waiting).await;
        assert_eq!(game.inspect(0).await, "review, win 0 violation, 1 claim");
        game.inspect(1).await;
        assert_eq!(verdicts(&game.close().await), ["clean", "violated"]);
        game
    };
    let last_letter_denied = async {
        let game = start(&[Held("кіт")]).await;
        let waiting = game.guess("і", &[]).await;
        game.wait_out(&app, &waiting).await;
        game.inspect(1).await;
        assert_eq!(ending(&app, &game).await, "win 1 violation: 0 false_answer @6");
        game
    };
    let withheld = async {
        let game = start(&[SealedWord("кіт", "к_т")]).await;
        game.wait_out(&app, "playing, 1 guess").await;
        game.inspect(1).await;
        assert_eq!(ending(&app, &game).await, "win 1 violation: 0 sheet_withheld @9");
        game
    };
    for game in [last_sunk_denied.await, last_letter_denied.await, withheld.await] {
        assert!(game.event_types().await.contains(&"violation_withdrawn".to_owned()));
    }
}
