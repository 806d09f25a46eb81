//! Creating, joining, leaving and listing games of either kind.

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::support::setups::{assert_has, each, open_game, pair, sea_battle};
use crate::support::{App, Client, FLEET, Match, Reply};

#[tokio::test]
async fn a_game_has_the_stated_defaults() {
    let app = App::start().await;
    let alice = app.player("alice").await;

    let ships = alice.post("/v1/games", json!({"kind": "battleship"})).await.created();
    let words = alice.post("/v1/games", json!({"kind": "hangman"})).await.created();
    let rated = alice.post("/v1/games", json!({"kind": "hangman", "rated": true, "move_seconds": 10})).await.created();

    let usual = json!({"mode": "refereed", "rated": false, "first_move": "lot", "move_seconds": 86400,
        "dispute_seconds": 86400, "status": "open", "awaiting": [{"seat": 1, "action": "join"}], "you": 0, "seq": 1});
    assert_has(&ships, usual);
    let rules = json!({"alphabet": "cyrillic", "corner_touch": false, "square_ships": false, "bent_ships": false});
    assert_eq!(ships["battleship"]["rules"], rules);
    let rules = json!({"language": "uk", "show_ends": true, "parts": 6, "scoring": "gallows", "setter": "creator",
        "dictionary": true});
    assert_eq!(words["hangman"]["rules"], rules);
    assert_has(&rated, json!({"rated": true, "dispute_seconds": 60}));
}

#[tokio::test]
async fn the_create_body_is_held_to_every_rule() {
    let app = App::start().await;
    let [alice, _] = pair(&app).await;
    let create = |kind: &str, mut body: Value| {
        body["kind"] = kind.into();
        alice.post("/v1/games", body)
    };
    let refused = [
        ("chess", json!({}), "kind"),
        ("battleship", json!({"mode": "postal"}), "mode"),
        ("battleship", json!({"first_move": "me"}), "first_move"),
        ("battleship", json!({"move_seconds": 0}), "move_seconds"),
        ("battleship", json!({"move_seconds": 1_209_601}), "move_seconds"),
        ("battleship", json!({"dispute_seconds": 0}), "dispute_seconds"),
        ("battleship", json!({"dispute_seconds": 1_209_601}), "dispute_seconds"),
        ("battleship", json!({"hangman": {}}), "battleship"),
        ("battleship", json!({"battleship": {"alphabet": "greek"}}), "alphabet"),
        ("battleship", json!({"house": "easy", "mode": "paper"}), "refereed"),
        ("battleship", json!({"house": "easy", "opponent": "bob"}), "opponent"),
        ("battleship", json!({"invite": true, "opponent": "bob"}), "invite"),
        ("battleship", json!({"opponent": "Alice"}), "opponent"),
        ("battleship", json!({"rated": true, "house": "easy"}), "rated"),
        ("battleship", json!({"rated": true, "first_move": "creator"}), "first_move"),
        ("battleship", json!({"rated": true, "move_seconds": 9}), "move_seconds"),
        ("battleship", json!({"rated": true, "move_seconds": 10, "dispute_seconds": 59}), "dispute_seconds"),
        ("battleship", json!({"rated": true, "move_seconds": 90, "dispute_seconds": 89}), "dispute_seconds"),
        ("battleship", json!({"rated": true, "battleship": {"corner_touch": true}}), "rated"),
        ("battleship", json!({"rated": true, "battleship": {"square_ships": true}}), "rated"),
        ("battleship", json!({"rated": true, "battleship": {"bent_ships": true}}), "rated"),
        ("hangman", json!({"hangman": {"parts": 7}}), "parts"),
        ("hangman", json!({"hangman": {"language": "de"}}), "language"),
        ("hangman", json!({"hangman": {"category": "no such"}}), "category"),
        ("hangman", json!({"mode": "paper", "hangman": {"scoring": "attempts"}}), "refereed"),
        ("hangman", json!({"rated": true, "hangman": {"parts": 8}}), "rated"),
        ("hangman", json!({"rated": true, "hangman": {"show_ends": false}}), "rated"),
        ("hangman", json!({"rated": true, "hangman": {"dictionary": false}}), "rated"),
        ("hangman", json!({"rated": true, "first_move": "creator", "hangman": {"scoring": "attempts"}}), "first_move"),
    ];
    for (kind, body, named) in refused {
        let problem = create(kind, body).await.refused(422, "invalid_request");
        assert!(problem["detail"].as_str().unwrap().contains(named), "{named}: {problem}");
    }
    create("battleship", json!({"opponent": "nobody"})).await.refused(404, "not_found");
    assert_eq!(alice.get("/v1/games").await.ok(), json!({"items": []}));

    for (kind, body) in [
        ("battleship", json!({"move_seconds": 1, "dispute_seconds": 1_209_600})),
        ("battleship", json!({"rated": true, "mode": "paper", "opponent": "bob", "battleship": {"alphabet": "latin"}})),
        ("hangman", json!({"rated": true, "hangman": {"language": "en", "setter": "opponent"}})),
        ("hangman", json!({"rated": true, "hangman": {"scoring": "attempts"}})),
    ] {
        create(kind, body).await.created();
    }
}

#[tokio::test]
async fn an_idempotency_key_gives_one_game_even_when_sent_at_once() {
    let app = App::start().await;
    let other = app.another().await;
    let [alice, bob] = pair(&app).await.map(|player| player.with_header("idempotency-key", &"k".repeat(255)));
    let body = json!({"kind": "battleship", "invite": true});
    let callers = [alice.clone(), alice.at(&other.url)];

    let replies = join_all((0..10).map(|number| callers[number % 2].post("/v1/games", body.clone()))).await;

    let games: Vec<Value> = replies.into_iter().map(Reply::created).collect();
    assert!(games.iter().all(|game| game == &games[0]));
    assert_eq!(app.database.rows("SELECT id FROM games").await, [json!({"id": games[0]["id"]})]);
    alice.post("/v1/games", json!({"kind": "hangman"})).await.refused(422, "idempotency_mismatch");
    assert_ne!(bob.post("/v1/games", body.clone()).await.created()["id"], games[0]["id"]);
    alice
        .with_header("idempotency-key", &"k".repeat(256))
        .post("/v1/games", body.clone())
        .await
        .refused(422, "invalid_request");

    app.database.execute("UPDATE idempotency_keys SET expires_at = expires_at - interval '1 day'").await.unwrap();
    assert_ne!(alice.post("/v1/games", body).await.created()["id"], games[0]["id"]);
}

#[tokio::test]
async fn abort_works_before_play_resign_during_it_and_both_can_be_repeated() {
    let app = App::start().await;
    let (players, carol) = (pair(&app).await, app.player("carol").await);
    let game = open_game(&players, json!({"kind": "battleship"})).await;
    game.post(0, "join", json!({})).await.refused(409, "not_allowed_now");
    game.put(0, "fleet", json!({"grid": FLEET})).await.refused(409, "not_started");
    let joined = game.post(1, "join", json!({})).await.ok();
    assert_eq!(joined["awaiting"], json!([{"seat": 0, "action": "fleet"}, {"seat": 1, "action": "fleet"}]));
    assert_eq!(game.post(1, "join", json!({})).await.ok(), joined);
    game.put(0, "fleet", json!({"grid": FLEET})).await.ok();
    game.post(1, "resign", json!({})).await.refused(409, "not_started");
    carol.post(&game.path("abort"), json!({})).await.refused(403, "forbidden");

    let aborted = game.post(1, "abort", json!({})).await.ok();
    assert_has(
        &aborted,
        json!({"status": "aborted", "aborted": {"seat": 1, "reason": "abort"}, "result": null, "awaiting": []}),
    );
    assert_eq!(game.post(1, "abort", json!({})).await.ok(), aborted);
    game.put(1, "fleet", json!({"grid": FLEET})).await.refused(409, "game_over");
    assert_eq!(game.read("log").await["sheets"], json!([]));

    let game = sea_battle(&players, json!({})).await;
    game.post(0, "abort", json!({})).await.refused(409, "not_allowed_now");
    let resigned = game.post(1, "resign", json!({})).await.ok();
    assert_eq!(resigned["result"], json!({"outcome": "win", "winner": 0, "reason": "resignation"}));
    for route in ["resign", "join"] {
        assert_eq!(game.post(1, route, json!({})).await.ok(), resigned);
    }
    assert_eq!(game.put(1, "fleet", json!({"grid": FLEET})).await.ok(), resigned);
    game.post(0, "resign", json!({})).await.refused(409, "game_over");
}

#[tokio::test]
async fn a_refused_join_does_not_count_towards_the_limit_of_rated_games() {
    let app = App::start().await;
    let (players, carol) = (pair(&app).await, app.player("carol").await);
    for _ in 0..10 {
        let challenge = open_game(&players, json!({"kind": "battleship", "rated": true, "opponent": "bob"})).await;
        carol.post(&challenge.path("join"), json!({})).await.refused(403, "forbidden");
        let open = open_game(&players, json!({"kind": "battleship", "rated": true})).await;
        carol.post(&open.path("join"), json!({"nonce": "no hex"})).await.refused(422, "invalid_request");
    }

    let game = Match::join([players[0].clone(), carol], json!({"kind": "battleship", "rated": true})).await;

    assert_has(&game.view(0).await, json!({"rated": true, "unrated_reason": null}));
}

async fn listed(client: &Client, path: &str) -> Value {
    each(&client.get(path).await.ok()["items"], "id")
}

#[tokio::test]
async fn games_are_listed_newest_first_by_each_filter() {
    let app = App::start().await;
    let (players, carol) = (pair(&app).await, app.player("carol").await);
    let finished = sea_battle(&players, json!({})).await;
    finished.post(0, "resign", json!({})).await.ok();
    let playing = sea_battle(&players, json!({})).await.id;
    let rated = Match::join([carol.clone(), players[1].clone()], json!({"kind": "hangman", "rated": true})).await;
    let since = rated.view(0).await["created_at"].as_str().unwrap().to_owned();
    let open = open_game(&players, json!({"kind": "hangman"})).await.id;
    let (finished, rated) = (finished.id, rated.id);

    for (query, expected) in [
        ("", json!([open, rated, playing, finished])),
        ("player=BOB", json!([rated, playing, finished])),
        ("kind=hangman", json!([open, rated])),
        ("status=finished", json!([finished])),
        ("status=open", json!([open])),
        ("rated=true", json!([rated])),
        ("rated=false&kind=hangman&player=alice", json!([open])),
        (&format!("since={since}"), json!([open, rated])),
        ("since=9999-01-01T00:00:00Z", json!([])),
    ] {
        assert_eq!(listed(&app.anonymous(), &format!("/v1/games?{query}")).await, expected, "{query}");
    }
    assert_eq!(listed(&players[0], "/v1/me/games").await, json!([open, playing, finished]));
    assert_eq!(listed(&players[0], "/v1/me/games?awaiting=true").await, json!([playing]));
    assert_eq!(listed(&players[1], "/v1/me/games?awaiting=true").await, json!([]));
    assert_eq!(listed(&carol, "/v1/me/games?awaiting=true").await, json!([rated]));
}

#[tokio::test]
async fn pages_neither_skip_nor_repeat_while_games_are_added() {
    let app = App::start().await;
    let players = pair(&app).await;
    let mut created = Vec::new();
    for seat in [0, 1, 1, 0, 1, 0] {
        let seated = [players[seat].clone(), players[1 - seat].clone()];
        created.insert(0, json!(Match::join(seated, json!({"kind": "hangman"})).await.id));
    }

    let (mut seen, mut cursor) = (Vec::new(), String::new());
    for pages_left in (0..3).rev() {
        let page = players[0].get(&format!("/v1/games?player=alice&limit=2{cursor}")).await.ok();
        seen.extend(each(&page["items"], "id").as_array().unwrap().clone());
        assert_eq!(page["next_cursor"].is_string(), pages_left > 0);
        cursor = format!("&cursor={}", page["next_cursor"].as_str().unwrap_or_default());
        open_game(&players, json!({"kind": "hangman"})).await;
    }

    assert_eq!(seen, created);
    for query in ["limit=0", "limit=-1", "limit=1001", "cursor=nonsense", "status=won", "since=yesterday"] {
        let problem = players[0].get(&format!("/v1/games?{query}")).await.refused(422, "invalid_request");
        assert!(problem["detail"].as_str().unwrap().contains(query.split('=').next().unwrap()), "{problem}");
    }
}
