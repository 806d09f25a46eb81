//! Challenges, invitations, lists, rematches and blocks.

use serde_json::{Value, json};

use crate::support::league::{WORD, battleship, column, gallows, list, pick, text, with};
use crate::support::{App, Match};

#[tokio::test]
async fn challenges_and_invitations_are_for_one_guest_and_stay_off_the_open_list() {
    let app = App::start().await;
    let (alice, bob, carol) = (app.player("alice").await, app.player("Богдан").await, app.player("carol").await);
    let create = async |more: Value| alice.post("/v1/games", with(battleship(), more)).await;
    let open = create(json!({})).await.created();
    let invited = create(json!({"invite": true})).await.created();
    let challenge = Match::of(&create(json!({"opponent": "БОГДАН"})).await.created()["id"], [&alice, &bob]);
    let declined = Match::of(&create(json!({"opponent": "Богдан"})).await.created()["id"], [&alice, &bob]);

    assert_eq!(column(&carol.items("/v1/games?status=open").await, "id"), json!([open["id"]]));
    assert_eq!(column(&bob.items("/v1/me/games?awaiting=true").await, "id"), json!([declined.id, challenge.id]));
    for route in ["join", "decline"] {
        carol.post(&challenge.path(route), json!({})).await.refused(403, "forbidden");
    }
    assert_eq!(challenge.post(1, "join", json!({})).await.ok()["status"], "setup");
    let ended = declined.post(1, "decline", json!({})).await.ok();
    assert_eq!((text(&ended["status"]), text(&ended["aborted"]["reason"])), ("aborted", "declined"));
    assert_eq!(declined.post(1, "decline", json!({})).await.ok(), ended);
    create(json!({"opponent": "nobody"})).await.refused(404, "not_found");
    create(json!({"opponent": "alice"})).await.refused(422, "invalid_request");

    let (game, code) = (Match::of(&invited["id"], [&alice, &carol]), text(&invited["invite_code"]));
    for seen in [game.view(1).await, game.read("log").await] {
        assert!(!seen.to_string().contains(code));
    }
    game.post(1, "join", json!({})).await.refused(403, "forbidden");
    game.post(1, "join", json!({"invite_code": "guess"})).await.refused(403, "forbidden");
    assert_eq!(game.post(1, "join", json!({"invite_code": code})).await.ok()["you"], 1);
    bob.post(&game.path("join"), json!({"invite_code": code})).await.refused(409, "game_full");
}

#[tokio::test]
async fn a_rematch_keeps_the_seats_and_a_guesser_who_won_sets_the_next_word() {
    let app = App::start().await;
    let other = app.another().await;
    let (alice, bob) = (app.player("alice").await, app.player("bob").await.at(&other.url));
    let first = Match::between([&alice, &bob], with(gallows(), json!({"move_seconds": 600}))).await;
    first.post(0, "rematch", json!({})).await.refused(409, "not_allowed_now");
    first.begin().await;
    first.post(1, "guesses", json!({"word": WORD})).await.ok();
    app.player("carol").await.post(&first.path("rematch"), json!({})).await.refused(403, "forbidden");
    let set_by = |seat: usize| json!([[{"seat": seat, "action": "word"}], 600]);

    let asked = first.post(1, "rematch", json!({})).await.ok();
    assert_eq!(pick(&asked, &["status", "you"]), json!(["open", 1]));
    assert_eq!(first.post(1, "rematch", json!({})).await.ok(), asked);
    let agreed = first.post(0, "rematch", json!({})).await.ok();
    assert_eq!(agreed["id"], asked["id"]);
    assert_eq!(column(&agreed["players"], "username"), json!(["alice", "bob"]));
    assert_eq!(pick(&agreed, &["awaiting", "move_seconds"]), set_by(1));

    let second = Match::of(&agreed["id"], [&alice, &bob]);
    second.give_to(1).await;
    let third = Match::of(&second.post(0, "rematch", json!({})).await.ok()["id"], [&alice, &bob]);
    assert_eq!(pick(&third.post(1, "join", json!({})).await.ok(), &["awaiting", "move_seconds"]), set_by(1));

    third.give_to(0).await;
    let (one, two) = tokio::join!(third.post(0, "rematch", json!({})), third.post(1, "rematch", json!({})));
    let fourth = Match::of(&one.ok()["id"], [&alice, &bob]);
    assert_eq!(two.ok()["id"], fourth.id);
    assert_eq!(pick(&fourth.view(0).await, &["awaiting", "move_seconds"]), set_by(0));
    fourth.give_to(0).await;
    for game in [second, fourth] {
        assert_eq!(game.read("audit").await["intact"], true);
    }

    let sea = Match::between([&alice, &bob], with(battleship(), json!({"first_move": "creator"}))).await;
    sea.give_to(0).await;
    assert_eq!(sea.post(0, "rematch", json!({})).await.ok()["first_move"], "lot");
}

#[tokio::test]
async fn a_restarted_bot_finds_its_fifty_games_with_one_request_within_the_default_limits() {
    let app = App::start_limited().await;
    let (alice, bot) = (app.player("alice").await, app.player("robot").await.with_scopes(&["read", "play"]).await);
    let mut waiting = Vec::new();
    for _ in 0..50 {
        let game = Match::between([&alice, &bot], gallows()).await;
        game.put(0, "word", json!({"word": WORD})).await.ok();
        waiting.insert(0, game.id);
    }
    let in_setup = Match::between([&alice, &bot], gallows()).await;

    assert_eq!(column(&bot.items("/v1/me/games?awaiting=true").await, "id"), json!(waiting));
    assert_eq!(column(&bot.paged("/v1/me/games?awaiting=true", 20).await, "id"), json!(waiting));
    assert_eq!(list(&bot.items("/v1/me/games").await).len(), 51);
    assert_eq!(column(&alice.items("/v1/me/games?awaiting=true").await, "id"), json!([in_setup.id]));
}

#[tokio::test]
async fn a_blocked_player_cannot_challenge_join_ask_for_a_rematch_or_be_paired_by_a_seek() {
    let app = App::start().await;
    let past = app.joined(gallows()).await;
    past.give_to(0).await;
    let [alice, bob] = &past.players;
    let open = Match::of(&alice.post("/v1/games", battleship()).await.created()["id"], [alice, bob]);
    for _ in 0..2 {
        alice.put("/v1/me/blocks/BOB", json!({})).await.expect(204);
    }
    assert_eq!(column(&alice.items("/v1/me/blocks").await, "username"), json!(["bob"]));

    bob.post("/v1/games", with(battleship(), json!({"opponent": "alice"}))).await.refused(403, "forbidden");
    open.post(1, "join", json!({})).await.refused(403, "forbidden");
    past.post(1, "rematch", json!({})).await.refused(403, "forbidden");
    for seeker in [alice, bob, alice] {
        assert_eq!(seeker.post("/v1/seeks", battleship()).await.created().get("game_id"), None);
    }
    alice.put("/v1/me/blocks/alice", json!({})).await.refused(422, "invalid_request");
    alice.put("/v1/me/blocks/nobody", json!({})).await.refused(404, "not_found");

    alice.delete("/v1/me/blocks/bob").await.expect(204);
    assert_eq!(alice.items("/v1/me/blocks").await, json!([]));
    open.post(1, "join", json!({})).await.ok();
    assert!(bob.post("/v1/seeks", battleship()).await.created()["game_id"].is_string());
}

#[tokio::test]
async fn whoever_declined_a_rematch_can_offer_the_next() {
    let app = App::start().await;
    let game = app.joined(battleship()).await;
    game.give_to(0).await;
    let ask = async |seat| game.post(seat, "rematch", json!({})).await.ok();
    let first = Match::of(&ask(0).await["id"], game.players.each_ref());
    first.post(1, "decline", json!({})).await.ok();
    assert_eq!(pick(&ask(0).await, &["id", "status"]), json!([first.id, "aborted"]));

    let second = ask(1).await;

    assert_eq!((&second["status"], &ask(1).await["id"]), (&json!("open"), &second["id"]));
    assert_eq!(pick(&ask(0).await, &["id", "status"]), json!([second["id"], "setup"]));
}

#[tokio::test]
async fn the_challenger_sees_why_a_challenge_was_declined() {
    let app = App::start().await;
    let players = [app.player("alice").await, app.player("bob").await];
    let game = crate::support::setups::open_game(&players, json!({"kind": "hangman", "opponent": "bob"})).await;
    game.post(1, "decline", json!({"reason": "bored"})).await.refused(422, "invalid_request");
    for reason in ["no_bots", "later"] {
        assert_eq!(game.post(1, "decline", json!({"reason": reason})).await.ok()["declined_reason"], "no_bots");
    }
    assert_eq!(players[0].at(&app.another().await.url).get(&game.path("")).await.ok()["declined_reason"], "no_bots");
    assert_eq!(players[0].items("/v1/me/games").await[0]["declined_reason"], "no_bots");
    assert_eq!(game.read("audit").await["intact"], true);
}

#[tokio::test]
async fn an_open_game_can_be_for_humans_or_for_bots_alone() {
    let app = App::start().await;
    let (alice, human) = (app.player("alice").await, app.player("human").await);
    let bot =
        app.anonymous().register(json!({"username": "robot", "password": crate::support::PASSWORD, "bot": true})).await;
    for (opponents, refused, welcome) in [("humans", &bot, &human), ("bots", &human, &bot)] {
        let game = alice.post("/v1/games", json!({"kind": "hangman", "opponents": opponents})).await.created();
        assert_eq!(alice.items("/v1/games?status=open").await[0]["opponents"], opponents);
        let path = format!("/v1/games/{}", game["id"].as_str().unwrap());
        refused.post(&format!("{path}/join"), json!({})).await.refused(403, "forbidden");
        welcome.post(&format!("{path}/join"), json!({})).await.ok();
        assert_eq!(alice.get(&format!("{path}/audit")).await.ok()["intact"], true);
    }
    for chosen in [json!({"house": "easy"}), json!({"opponent": "human"})] {
        let body = crate::support::league::with(json!({"kind": "hangman", "opponents": "humans"}), chosen);
        alice.post("/v1/games", body).await.refused(422, "invalid_request");
    }
}
