//! The five steps of the dispute procedure, when nobody lets the time pass.

use serde_json::{Value, json};

use crate::support::paper::Sheet::{Held, Sealed, SealedWord};
use crate::support::paper::{Dispute, TOUCHING, each, findings, pair, verdicts};
use crate::support::{App, Client, FLEET, Match, decks, waters};

/// In reading order.
fn cells_beyond(side: usize) -> Vec<String> {
    let row = |row| (1..).zip("АБВГДЕЖЗИК".chars()).map(move |(column, letter)| (column, letter, row));
    let beyond = (1..=10).flat_map(row).filter(|&(column, _, row)| column > side || row > side);
    beyond.map(|(_, letter, row)| format!("{letter}{row}")).collect()
}

fn steps(audit: &Value) -> Vec<String> {
    each(&audit["steps"], Some("code"))
}

#[tokio::test]
async fn the_tenth_sunk_ends_play_and_only_the_loser_may_inspect() {
    let app = App::start().await;
    let game = Dispute::start(&pair(&app).await, &[Held(FLEET); 2], json!({})).await;
    let last_decks = ["Ж2", "И2", "В3", "Д3", "А4", "В6", "Д6", "Ж6", "И6", "А7"];
    let mut stage = String::new();
    for cell in decks(FLEET) {
        stage = game.fire_once(0, &cell, if last_decks.contains(&cell.as_str()) { "sunk" } else { "hit" }).await;
    }
    assert_eq!(stage, "review, win 0 fleet_sunk, 1 claim");
    assert_eq!(game.audit().await["final"], false);

    let violation = json!({"type": "violation"});
    game.post(0, "claims", violation.clone()).await.refused(409, "not_allowed_now");
    game.post(0, "accept", json!({})).await.refused(409, "not_allowed_now");
    game.put(1, "tracking", json!({"hits": [], "misses": []})).await.refused(409, "not_allowed_now");
    game.shoot(0, "К10").await.refused(409, "game_over");
    app.player("carol").await.post(&game.path("claims"), violation.clone()).await.refused(403, "forbidden");

    assert_eq!(game.inspect(1).await, "finished, win 0 fleet_sunk");
    let audit = game.close().await;
    assert_eq!((findings(&audit).len(), verdicts(&audit)), (0, vec!["clean".to_owned(); 2]));
    for (route, body) in [("claims", violation), ("claims", json!({"type": "peeking"})), ("accept", json!({}))] {
        game.post(0, route, body).await.refused(409, "game_over");
    }
}

#[tokio::test]
async fn a_loser_who_accepts_leaves_the_win_even_with_a_cheat() {
    let app = App::start().await;
    let players = pair(&app).await;
    for (sheet, verdict) in [(Held(TOUCHING), "violated"), (Sealed(TOUCHING), "unverified")] {
        let game = Dispute::start(&players, &[sheet, Held(FLEET)], json!({})).await;
        game.say(1, "resign").await;
        assert_eq!(game.say(1, "accept").await, "finished, win 0 resignation");
        let audit = game.close().await;
        assert_eq!(verdicts(&audit), [verdict, "clean"]);
        assert_eq!(steps(&audit), ["accepted", "result_stands"]);
    }
}

#[tokio::test]
async fn the_losers_own_violation_does_not_matter_if_the_winner_is_clean() {
    let app = App::start().await;
    let game = Dispute::start(&pair(&app).await, &[Held(FLEET), Held(TOUCHING)], json!({})).await;
    game.say(1, "resign").await;
    assert_eq!(game.inspect(1).await, "finished, win 0 resignation");
    assert_eq!(findings(&game.close().await), ["1 ships_touch А4 Б5"]);
}

#[tokio::test]
async fn the_win_passes_and_stands_if_the_first_winner_accepts_or_finds_nothing() {
    let app = App::start().await;
    let players = pair(&app).await;
    for (losers_sheet, inspects) in [(FLEET, true), (TOUCHING, false)] {
        let game = Dispute::start(&players, &[Held(TOUCHING), Sealed(losers_sheet)], json!({})).await;
        game.say(1, "resign").await;
        assert_eq!(game.inspect(1).await, "review, win 1 violation, 0 claim");
        game.post(1, "accept", json!({})).await.refused(409, "not_allowed_now");
        if inspects {
            assert_eq!(game.inspect(0).await, "review, win 1 violation, 1 reveal");
            assert_eq!(game.reveal(1).await, "finished, win 1 violation");
        } else {
            assert_eq!(game.say(0, "accept").await, "finished, win 1 violation");
        }
        let audit = game.close().await;
        assert_eq!(steps(&audit), ["win_passes", if inspects { "nothing_found" } else { "accepted" }, "result_stands"]);
        assert_eq!((&audit["steps"][0]["rule"], &audit["steps"][0]["seat"]), (&json!(2), &json!(1)));
    }
}

#[tokio::test]
async fn two_violators_cross_check_their_tracking_sheets() {
    let app = App::start().await;
    let players = pair(&app).await;
    let right = json!({"hits": ["А1"], "misses": ["К10"]});
    let dotted = json!({"hits": ["а 1"], "misses": ["К10", "Б1", "Б2"]});
    let lacks_a_miss = json!({"hits": ["А1"], "misses": []});
    let extra_hit = json!({"hits": ["А1", "А2"], "misses": ["К10"]});
    let cases = [
        (&right, &lacks_a_miss, "finished, win 0 cross_check"),
        (&extra_hit, &dotted, "finished, win 1 cross_check"),
        (&right, &dotted, "finished, void cross_check"),
        (&extra_hit, &lacks_a_miss, "finished, void cross_check"),
    ];
    for (first, second, end) in cases {
        let game = Dispute::start(&players, &[Held(TOUCHING); 2], json!({})).await;
        for seat in [0, 1] {
            game.fire_once(seat, "А1", "hit").await;
            game.fire_once(seat, "К10", "miss").await;
        }
        game.say(1, "resign").await;
        game.inspect(1).await;
        assert!(game.inspect(0).await.ends_with("0 tracking, 1 tracking"));
        game.put(0, "tracking", json!({"hits": ["Й1"], "misses": []})).await.refused(422, "invalid_cell");
        game.act(0, "tracking", first.clone()).await;
        game.put(0, "tracking", json!({"hits": [], "misses": []})).await.refused(409, "not_allowed_now");
        assert_eq!(game.act(1, "tracking", second.clone()).await, end);
        assert_eq!(verdicts(&game.close().await), ["violated"; 2]);
    }
}

/// Seat 1 answers `miss` to each of `cells`, and fires at water in between.
async fn deny_all(game: &Dispute, cells: &[String], water: &mut impl Iterator<Item = String>) {
    for cell in cells {
        game.fire_once(0, cell, "miss").await;
        game.fire_once(1, &water.next().unwrap(), "miss").await;
    }
}

#[tokio::test]
async fn a_claim_in_play_is_proven_once_no_fleet_fits_and_opens_no_sheet() {
    let app = App::start().await;
    let game = Dispute::start(&pair(&app).await, &[Held(FLEET); 2], json!({})).await;
    let (beyond_seven, mut water) = (cells_beyond(7), waters(FLEET).into_iter());
    deny_all(&game, &beyond_seven, &mut water).await;
    let before = game.view(0).await;
    game.post(0, "claims", json!({"type": "violation", "note": "No room."})).await.refused(422, "claim_unfounded");
    assert_eq!(game.view(0).await, before);

    let rest: Vec<String> = cells_beyond(6).into_iter().filter(|cell| !beyond_seven.contains(cell)).collect();
    deny_all(&game, &rest, &mut water).await;
    game.post(1, "claims", json!({"type": "violation"})).await.refused(422, "claim_unfounded");
    assert_eq!(game.inspect(0).await, "review, win 0 violation, 1 claim");
    assert_eq!(game.events_from("violation_found").await, "violation_found ruled");
    assert_eq!(game.read("log").await["sheets"], json!([]));
    assert_eq!(findings(&game.audit().await), ["1 impossible_answers @262"]);

    assert_eq!(game.inspect(1).await, "finished, win 0 violation");
    assert_eq!(verdicts(&game.close().await), ["clean", "violated"]);
}

#[tokio::test]
async fn a_violator_caught_in_play_may_still_inspect_and_force_a_cross_check() {
    let app = App::start().await;
    let game = Dispute::start(&pair(&app).await, &[Held(TOUCHING), Sealed(FLEET)], json!({})).await;
    game.fire(0, "А1", "sunk").await;
    game.fire(0, "Б2", "sunk").await;
    assert_eq!(game.inspect(0).await, "review, win 0 violation, 1 claim");
    assert!(game.inspect(1).await.ends_with("0 tracking, 1 tracking"));
    game.act(0, "tracking", json!({"hits": ["А1"], "misses": []})).await;
    assert_eq!(game.act(1, "tracking", json!({"hits": [], "misses": []})).await, "finished, win 1 cross_check");
    assert_eq!(findings(&game.close().await), ["0 ships_touch А4 Б5", "1 impossible_answers @10"]);
}

#[tokio::test]
async fn the_server_itself_convicts_an_owner_whose_hundred_cells_held_no_ten_ships() {
    let app = App::start().await;
    let game = Dispute::start(&pair(&app).await, &[Held(FLEET), Sealed(FLEET)], json!({})).await;
    let mut stage = String::new();
    for cell in cells_beyond(0) {
        stage = game.fire_once(0, &cell, "hit").await;
    }
    assert_eq!(stage, "review, win 0 violation, 1 claim");
    game.say(1, "accept").await;
    assert_eq!(findings(&game.close().await), ["1 impossible_answers @206"]);
}

#[tokio::test]
async fn a_hangman_claim_in_play_is_proven_once_no_word_fits() {
    let app = App::start().await;
    let game = Dispute::start(&pair(&app).await, &[SealedWord("шибениця", "ш______я")], json!({})).await;
    game.guess("а", &[]).await;
    game.post(1, "claims", json!({"type": "violation"})).await.refused(422, "claim_unfounded");
    game.post(0, "claims", json!({"type": "violation"})).await.refused(422, "claim_unfounded");
    game.guess("щ", &[2, 3, 4]).await;
    assert_eq!(game.inspect(1).await, "finished, win 1 violation");
    assert_eq!(findings(&game.close().await), ["0 impossible_answers @9"]);
}

#[tokio::test]
async fn a_hanged_guesser_wins_only_if_the_setter_lied() {
    let app = App::start().await;
    let players = pair(&app).await;
    for (last, end) in [("л", "finished, win 0 hanged"), ("б", "finished, win 1 violation")] {
        let game = Dispute::start(&players, &[Held("шибениця")], json!({})).await;
        for letter in ["а", "о", "р", "з", "т"] {
            game.guess(letter, &[]).await;
        }
        assert_eq!(game.guess(last, &[]).await, "review, win 0 hanged, 1 claim");
        assert_eq!(game.inspect(1).await, end);
        assert_eq!(findings(&game.close().await).len(), usize::from(last == "б"));
    }
}

#[tokio::test]
async fn a_refereed_game_has_no_answers_claims_or_review() {
    let app = App::start().await;
    let game = Dispute::start(&pair(&app).await, &[Held(FLEET); 2], json!({"mode": "refereed"})).await;
    game.shoot(0, "А1").await.ok();
    game.post(1, "answers", json!({"cell": "А1", "answer": "miss"})).await.refused(409, "not_allowed_now");
    game.post(0, "claims", json!({"type": "violation"})).await.refused(422, "claim_unfounded");
    assert_eq!(game.say(1, "resign").await, "finished, win 0 resignation");
    assert_eq!(verdicts(&game.close().await), ["clean"; 2]);
}

#[tokio::test]
async fn a_rematch_that_seat_one_asked_for_audits_intact() {
    let app = App::start().await;
    let first = Dispute::start(&pair(&app).await, &[Held(FLEET); 2], json!({"mode": "refereed"})).await;
    first.say(1, "resign").await;
    let id = first.post(1, "rematch", json!({})).await.ok()["id"].as_str().unwrap().to_owned();
    let game = Match { id, players: first.players.clone() };
    game.post(0, "join", json!({"nonce": "c0ffee"})).await.ok();
    game.place_fleets().await;
    game.sink_fleet(1).await;

    let log = game.read("log").await;
    assert_eq!((&log["events"][0]["seat"], &log["events"][1]["seat"]), (&json!(1), &json!(0)));
    let audit = Client::new(&app.url).post("/v1/audits", json!({"log": log})).await.ok();
    assert_eq!((&audit["faults"], &audit["result"]["winner"]), (&json!([]), &json!(1)));
}
