//! Kinds of fault that players have reported of other game servers.

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::support::setups::{assert_has, each, gallows, guess, open_game, pair, puzzle, sea_battle};
use crate::support::{App, FLEET, Match, Reply, SHIPS, decks, waters};

#[tokio::test]
async fn the_winning_shot_sent_many_times_gets_one_answer_and_one_event() {
    let app = App::start().await;
    let game = sea_battle(&pair(&app).await, json!({})).await;
    let mut cells = decks(FLEET);
    let last = cells.pop().unwrap();
    for cell in &cells {
        game.shoot(0, cell).await.ok();
    }

    let mut answers: Vec<Value> =
        join_all((0..10).map(|_| game.shoot(0, &last))).await.into_iter().map(Reply::ok).collect();
    answers.push(game.shoot(0, &last).await.ok());

    for answer in &answers {
        assert_has(answer, json!({"answer": "sunk", "ship": ["А6", "А7"], "game": answers[0]["game"]}));
    }
    assert_eq!(answers.iter().filter(|answer| answer["repeated"] == false).count(), 1);
    assert_eq!(game.event_types().await.iter().filter(|kind| *kind == "shot").count(), 20);
}

#[tokio::test]
async fn a_second_shot_at_one_deck_does_not_sink_the_ship() {
    let app = App::start().await;
    let game = sea_battle(&pair(&app).await, json!({})).await;
    game.shoot(0, "Ж1").await.ok();

    let again = game.shoot(0, "Ж1").await.ok();

    assert_has(&again, json!({"answer": "hit", "repeated": true}));
    assert_eq!(again["game"]["battleship"]["boards"][1]["afloat"], 10);
    game.shoot(0, "К10").await.ok();
    assert_has(&game.shoot(0, "К10").await.ok(), json!({"answer": "miss", "repeated": true}));
}

#[tokio::test]
async fn nobody_fires_before_both_have_placed_or_after_the_end() {
    let app = App::start().await;
    let game = app.joined(json!({"kind": "battleship", "first_move": "creator"})).await;
    game.put(0, "fleet", json!({"grid": FLEET})).await.ok();
    game.shoot(0, "А1").await.refused(409, "not_started");
    game.place_fleets().await;
    game.post(1, "resign", json!({})).await.ok();
    game.shoot(0, "А1").await.refused(409, "game_over");
}

#[tokio::test]
async fn ships_along_the_edge_are_legal_and_do_not_touch_around_it() {
    let app = App::start().await;
    let game = app.joined(json!({"kind": "battleship"})).await;
    let ships = ["Ж1-К1", "А2-А4", "А10-В10", "К9-К10", "В1-Г1", "Д10-Е10", "К3", "К5", "А6", "А8"];
    game.put(0, "fleet", json!({"ships": ships})).await.ok();
}

#[tokio::test]
async fn placing_at_random_after_placing_by_hand_keeps_the_first_fleet() {
    let app = App::start().await;
    let game = app.joined(json!({"kind": "battleship"})).await;
    let placed = game.put(0, "fleet", json!({"ships": SHIPS})).await.ok();

    game.put(0, "fleet", json!({"random": true})).await.refused(409, "already_sealed");

    assert_eq!(game.view(0).await, placed);
}

#[tokio::test]
async fn two_fleets_handed_in_at_once_are_both_stored() {
    let app = App::start().await;
    let other = app.another().await;
    let [alice, bob] = pair(&app).await;
    for url in [&app.url, &other.url].repeat(4) {
        let game = Match::join([alice.clone(), bob.at(url)], json!({"kind": "battleship"})).await;

        for reply in join_all([0, 1].map(|seat| game.put(seat, "fleet", json!({"grid": FLEET})))).await {
            reply.ok();
        }

        assert_eq!(game.event_types().await, ["created", "joined", "sealed", "sealed", "lot_drawn", "started"]);
    }
}

#[tokio::test]
async fn of_twenty_who_join_at_once_over_two_instances_one_gets_the_seat() {
    let app = App::start().await;
    let other = app.another().await;
    let game = open_game(&pair(&app).await, json!({"kind": "battleship"})).await;
    let mut rivals = Vec::new();
    for number in 0..20 {
        rivals.push([&app, &other][number % 2].player(&format!("rival{number}")).await);
    }
    let path = game.path("join");

    let replies = join_all(rivals.iter().map(|rival| rival.post(&path, json!({})))).await;

    let (won, lost): (Vec<_>, Vec<_>) = rivals.iter().zip(replies).partition(|(_, reply)| reply.status == 200);
    assert_eq!(won.len(), 1);
    for (_, reply) in lost {
        reply.refused(409, "game_full");
    }
    assert_eq!(each(&game.view(0).await["players"], "id"), json!([game.players[0].id(), won[0].0.id()]));
}

#[tokio::test]
async fn a_game_played_in_turn_through_two_instances_comes_out_right() {
    let app = App::start().await;
    let other = app.another().await;
    let here = sea_battle(&pair(&app).await, json!({})).await;
    let there = Match { id: here.id.clone(), players: here.players.clone().map(|player| player.at(&other.url)) };
    assert_eq!(there.view(0).await, here.view(0).await);
    let water = waters(FLEET);

    // Each request goes to the instance that did not see the move before it.
    here.shoot(0, &water[0]).await.ok();
    there.shoot(0, &water[1]).await.refused(409, "not_your_turn");
    there.shoot(1, &water[0]).await.ok();
    here.shoot(0, &water[1]).await.ok();
    assert_eq!(there.shoot(0, &water[1]).await.ok()["repeated"], true);
    let moved = there.shoot(1, &water[1]).await.ok();
    assert_eq!(here.view(1).await, moved["game"]);
    for (number, cell) in decks(FLEET).iter().enumerate() {
        assert_eq!([&here, &there][number % 2].shoot(0, cell).await.ok()["repeated"], false);
    }
    here.post(1, "resign", json!({})).await.refused(409, "game_over");

    assert_eq!(here.read("log").await, there.read("log").await);
    let result = json!({"outcome": "win", "winner": 0, "reason": "fleet_sunk"});
    assert_has(&here.read("audit").await, json!({"intact": true, "signature": "valid", "result": result}));
}

#[tokio::test]
async fn a_repeated_wrong_letter_costs_once_and_a_foreign_one_never() {
    let app = App::start().await;
    let game = gallows(&pair(&app).await, json!({}), "шибениця").await;
    for time in 0..6 {
        assert_has(&guess(&game, "а").await, json!({"correct": false, "repeated": time > 0}));
    }
    for letter in ["1", "ß", "ы"] {
        game.post(1, "guesses", json!({"letter": letter})).await.refused(422, "invalid_letter");
    }
    assert_has(puzzle(&game.view(1).await), json!({"misses": ["а"], "parts": ["head"], "guesses": 1}));
}

#[tokio::test]
async fn no_spelling_makes_a_word_impossible_to_guess() {
    let app = App::start().await;
    let players = pair(&app).await;
    for (language, word, opening, letter, after) in [
        ("uk", "Оборона", "_______", "о", "о_о_о__"),
        ("uk", "плащ-намет", "____-_____", "а", "__а_-_а___"),
        ("uk", "м’яч", "_'__", "я", "_'я_"),
        ("uk", "чай", "___", "и\u{306}", "__й"),
        ("uk", "чаи\u{306}", "___", "и", "___"),
        ("ru", "самолёт", "_______", "е", "_____ё_"),
    ] {
        let game = gallows(&players, json!({"language": language, "show_ends": false}), word).await;
        assert_eq!(puzzle(&game.view(1).await)["mask"], opening);
        let answer = guess(&game, letter).await;
        assert_eq!(answer["correct"], opening != after, "{word}");
        assert_has(puzzle(&answer["game"]), json!({"mask": after, "guesses": 1}));
    }
}

#[tokio::test]
async fn a_restarted_bot_finds_fifty_running_games_with_one_request() {
    let app = App::start().await;
    let players = pair(&app).await;
    let mut running = Vec::new();
    for _ in 0..50 {
        running.insert(0, gallows(&players, json!({"language": "en"}), "cat").await.id);
    }
    let limited = App::start_on(app.stop().await, &[]).await;

    let found = players[1].at(&limited.url).get("/v1/me/games?awaiting=true").await.ok();

    assert_eq!(each(&found["items"], "id"), json!(running));
}
