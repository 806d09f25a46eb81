//! Claims that a player saw the other's sheet, and the moderators who decide them.

use serde_json::{Value, json};

use crate::support::paper::Sheet::Held;
use crate::support::paper::{Dispute, each, findings, outcome, pair, stage};
use crate::support::{App, Client, FLEET, Match, WAIT, program};

fn refereed() -> Value {
    json!({"mode": "refereed"})
}

fn rated() -> Value {
    json!({"mode": "refereed", "rated": true, "first_move": "lot"})
}

async fn set_role(app: &App, verb: &str, name: &str) -> bool {
    let mut command = program();
    command.env("DATABASE_URL", app.database.url()).args(["moderator", verb, name]);
    tokio::task::spawn_blocking(move || command.output().unwrap().status.success()).await.unwrap()
}

async fn decide(moderator: &Client, game: &Dispute, upheld: bool) -> crate::support::Reply {
    moderator.post(&game.path("decision"), json!({"seat": 1, "upheld": upheld, "reason": "See the luck."})).await
}

#[tokio::test]
async fn a_claim_does_not_stop_play_and_an_admission_ends_it() {
    let app = App::start().await;
    let players = pair(&app).await;
    let game = Dispute::start(&players, &[Held(FLEET); 2], refereed()).await;
    game.post(1, "admit", json!({})).await.refused(409, "not_allowed_now");
    let deadline = game.view(0).await["deadline"].clone();
    assert_eq!(game.accuse(0).await, "playing, 0 shot");
    assert_eq!(game.view(0).await["deadline"], deadline);
    game.post(0, "admit", json!({})).await.refused(409, "not_allowed_now");
    assert_eq!(game.say(1, "admit").await, "finished, win 0 violation");
    assert_eq!(findings(&game.close().await), ["1 peeking @8"]);
    assert!(!game.read("log").await.to_string().contains("Never a miss"));

    let paper = Dispute::start(&players, &[Held(FLEET); 2], json!({})).await;
    paper.accuse(0).await;
    assert_eq!(paper.say(1, "admit").await, "review, win 0 violation, 1 claim");
    assert_eq!(paper.inspect(1).await, "finished, win 0 violation");
    paper.close().await;
}

#[tokio::test]
async fn a_denial_ends_the_claim_in_an_unrated_game() {
    let app = App::start().await;
    let game = Dispute::start(&pair(&app).await, &[Held(FLEET); 2], refereed()).await;
    game.accuse(0).await;
    assert_eq!(game.say(0, "resign").await, "review, win 1 resignation, 1 decision");
    assert_eq!(game.read("log").await["sheets"], json!([]));
    assert_eq!(game.say(1, "deny").await, "finished, win 1 resignation");
    game.post(1, "admit", json!({})).await.refused(409, "game_over");
    assert_eq!(game.close().await["findings"], json!([]));
}

#[tokio::test]
async fn an_unanswered_claim_lapses() {
    let app = App::start().await;
    let terms = json!({"mode": "refereed", "dispute_seconds": WAIT});
    let game = Dispute::start(&pair(&app).await, &[Held("кіт")], terms).await;
    game.accuse(0).await;
    assert_eq!(game.act(1, "guesses", json!({"letter": "і"})).await, "review, win 1 word_guessed, 1 decision");
    assert_eq!(game.abandon(&app).await["peeking"][0]["status"], "lapsed");
    let decided = &game.read("log").await["events"][7];
    assert_eq!((&decided["type"], &decided["upheld"]), (&json!("peeking_decided"), &json!(false)));
    assert_eq!((decided.get("moderator"), outcome(&game.close().await).as_str()), (None, "win 1 word_guessed"));
}

#[tokio::test]
async fn an_admission_in_review_is_counted_in_the_procedure() {
    let app = App::start().await;
    let players = pair(&app).await;
    let game = Dispute::start(&players, &[Held(FLEET); 2], json!({})).await;
    game.say(0, "resign").await;
    assert_eq!(game.accuse(0).await, "review, win 1 resignation, 0 claim");
    assert_eq!(game.inspect(0).await, "review, win 1 resignation, 1 decision");
    assert_eq!(game.say(1, "admit").await, "review, win 0 violation, 1 claim");
    assert_eq!(game.inspect(1).await, "finished, win 0 violation");
    game.close().await;

    for (word, end) in [("кіт", "finished, win 0 violation"), ("коти", "finished, void violation")] {
        let game = Dispute::start(&players, &[Held(word)], json!({})).await;
        game.say(0, "resign").await;
        game.accuse(0).await;
        assert_eq!(game.say(1, "admit").await, "review, win 0 violation, 1 claim");
        assert_eq!(game.inspect(1).await, end);
        game.close().await;
    }
}

#[tokio::test]
async fn two_who_peeked_void_a_refereed_game_and_cross_check_a_paper_one() {
    let app = App::start().await;
    let players = pair(&app).await;
    for (terms, end) in [(refereed(), "finished, void violation"), (json!({}), "0 tracking, 1 tracking")] {
        let game = Dispute::start(&players, &[Held(FLEET); 2], terms).await;
        game.accuse(0).await;
        game.accuse(1).await;
        game.say(1, "admit").await;
        assert!(game.say(0, "admit").await.ends_with(end));
        assert_eq!(each(&game.audit().await["findings"], Some("code")), ["peeking"; 2]);
    }
}

#[tokio::test]
async fn peeking_cannot_be_claimed_before_play_or_against_the_built_in_player() {
    let app = App::start().await;
    let game = app.joined(json!({"kind": "battleship"})).await;
    game.post(0, "claims", json!({"type": "peeking"})).await.refused(409, "not_allowed_now");

    let created = game.players[0].post("/v1/games", json!({"kind": "battleship", "house": "easy"})).await.created();
    let game = Match { id: created["id"].as_str().unwrap().to_owned(), ..game };
    game.put(0, "fleet", json!({"grid": FLEET})).await.ok();
    game.until_status("playing").await;
    game.post(0, "claims", json!({"type": "peeking"})).await.refused(409, "not_allowed_now");
}

#[tokio::test]
async fn a_moderator_decides_a_denied_claim_in_a_rated_game() {
    let app = App::start().await;
    let (players, moderator) = (pair(&app).await, app.player("carol").await);
    assert!(set_role(&app, "grant", "Carol").await);
    let waiting = async || moderator.get("/v1/claims").await.ok()["items"].clone();

    for (upheld, end) in [(true, "finished, win 0 violation"), (false, "finished, win 1 resignation")] {
        let game = Dispute::start(&players, &[Held(FLEET); 2], rated()).await;
        game.accuse(0).await;
        game.say(0, "resign").await;
        assert_eq!(waiting().await, json!([]));
        decide(&moderator, &game, upheld).await.refused(409, "not_allowed_now");

        let deadline = game.view(0).await["deadline"].clone();
        assert_eq!(game.say(1, "deny").await, "review, win 1 resignation");
        game.post(1, "admit", json!({})).await.refused(409, "not_allowed_now");
        let claims = waiting().await;
        assert_eq!(each(&claims, Some("game_id")), [game.id.as_str()]);
        assert_eq!((&claims[0]["seat"], &claims[0]["note"]), (&json!(1), &json!("Never a miss.")));
        // Only an outage moves a deadline.
        assert!(claims[0]["deadline"] == deadline || game.events_from("deadline_extended").await.len() > 1);

        let decided = decide(&moderator, &game, upheld).await.ok();
        assert_eq!((stage(&decided).as_str(), &decided["peeking"][0]["reason"]), (end, &json!("See the luck.")));
        assert_eq!(decide(&moderator, &game, upheld).await.ok(), decided);
        decide(&moderator, &game, !upheld).await.refused(409, "game_over");
        assert_eq!((waiting().await, findings(&game.close().await).len()), (json!([]), usize::from(upheld)));
        assert!(each(&game.read("log").await["events"], Some("moderator")).contains(&moderator.id().to_owned()));
    }

    let in_play = Dispute::start(&players, &[Held(FLEET); 2], rated()).await;
    in_play.accuse(0).await;
    in_play.say(1, "deny").await;
    assert_eq!(each(&waiting().await, Some("game_id")), [in_play.id.as_str()]);
    assert_eq!(stage(&decide(&moderator, &in_play, true).await.ok()), "finished, win 0 violation");
    in_play.close().await;
}

#[tokio::test]
async fn only_a_moderator_who_does_not_play_may_decide() {
    let app = App::start().await;
    let (players, carol) = (pair(&app).await, app.player("carol").await);
    let game = Dispute::start(&players, &[Held(FLEET); 2], rated()).await;
    game.accuse(0).await;
    game.say(1, "deny").await;
    app.anonymous().get("/v1/claims").await.refused(401, "unauthenticated");
    carol.get("/v1/claims").await.refused(403, "forbidden");
    decide(&carol, &game, true).await.refused(403, "forbidden");

    assert!(!set_role(&app, "grant", "nobody").await);
    assert!(set_role(&app, "grant", "alice").await && set_role(&app, "grant", "carol").await);
    decide(&players[0], &game, true).await.refused(403, "forbidden");
    let unexplained = json!({"seat": 1, "upheld": true, "reason": " "});
    carol.post(&game.path("decision"), unexplained).await.refused(422, "invalid_request");

    assert!(set_role(&app, "revoke", "carol").await);
    decide(&carol, &game, true).await.refused(403, "forbidden");
    assert_eq!(game.view(0).await["peeking"][0]["status"], "referred");
}

#[tokio::test]
async fn a_moderator_may_not_decide_for_a_managed_player_of_their_own() {
    let app = App::start().await;
    let carol = app.player("carol").await;
    let players = [carol.manage("cadet").await, app.player("bob").await];
    let game = Dispute::start(&players, &[Held(FLEET); 2], rated()).await;
    game.accuse(0).await;
    game.say(1, "deny").await;
    assert!(set_role(&app, "grant", "carol").await);

    decide(&carol, &game, true).await.refused(403, "forbidden");

    assert_eq!(game.view(0).await["peeking"][0]["status"], "referred");
}
