use serde_json::{Value, json};

use crate::support::league::{WORD, battleship, gallows, list, pick, text, with};
use crate::support::{App, Client, FLEET, Match, Stream, eventually};

async fn until(stream: &mut Stream, game: &Match, status: &str) -> (String, Value) {
    loop {
        let (id, seen) = stream.next().await.expect("the stream closed");
        if seen["id"] == game.id && seen["status"] == status {
            return (id, seen);
        }
    }
}

async fn until_closed(stream: &mut Stream) -> Vec<Value> {
    let mut messages = Vec::new();
    while let Some((_, message)) = stream.next().await {
        messages.push(message);
    }
    messages
}

async fn until_open_streams(app: &App, count: usize) {
    let (client, line) = (app.anonymous(), format!("referee_streams {count}"));
    eventually(&line, async || client.get("/metrics").await.text().lines().any(|own| own == line).then_some(())).await;
}

#[tokio::test]
async fn a_stream_cut_after_each_event_and_resumed_on_either_instance_has_no_gap_and_no_repeat() {
    let app = App::start().await;
    let other = app.another().await;
    let game = app.joined(battleship()).await;
    let (readers, path) = ([app.anonymous(), other.anonymous()], game.path("events"));
    let read = async {
        let (mut events, mut last) = (Vec::<Value>::new(), String::new());
        while events.last().is_none_or(|event| event["type"] != "finished") {
            let reader = readers[events.len() % 2].with_header("last-event-id", &last);
            let (id, event) = Stream::open(&reader, &path).await.next().await.unwrap();
            assert_eq!(id, event["seq"].to_string());
            events.push(event);
            last = id;
        }
        events
    };
    let play = async {
        game.place_fleets().await;
        game.sink_fleet(0).await
    };
    let mut uncut = Stream::open(&readers[1], &path).await;
    let mut from_the_future = Stream::open(&readers[0], &format!("{path}?after=4000000000")).await;

    let (events, _) = tokio::join!(read, play);

    assert_eq!(events, list(&game.read("log").await["events"]));
    assert_eq!(until_closed(&mut uncut).await, events);
    assert_eq!(from_the_future.next().await, None);
    let last = events.len();
    let mut tail = Stream::open(&readers[0], &format!("{path}?after={}", last - 2)).await;
    assert_eq!(until_closed(&mut tail).await, events[last - 2..]);
    readers[0].with_header("last-event-id", &last.to_string()).get(&format!("{path}?after=1")).await.expect(204);
    readers[1].get(&format!("{path}?after={}", last + 5)).await.expect(204);
    readers[0].with_header("last-event-id", "soon").get(&path).await.refused(422, "invalid_request");
}

#[tokio::test]
async fn the_account_stream_sends_open_business_then_changes_and_on_resuming_what_ended_meanwhile() {
    let app = App::start().await;
    let other = app.another().await;
    let (alice, bob) = (app.player("alice").await, app.player("bob").await);
    let old = Match::between([&alice, &bob], gallows()).await;
    let old_end = old.give_to(0).await["ended_at"].take();
    let running = Match::between([&alice, &bob], gallows()).await;
    let challenge = bob.post("/v1/games", with(battleship(), json!({"opponent": "alice"}))).await.created();
    let afar = alice.at(&other.url);

    let mut stream = Stream::open(&afar, "/v1/me/events").await;
    assert_eq!(stream.next().await.unwrap().1, running.view(0).await);
    let (_, seen) = stream.next().await.unwrap();
    assert_eq!(pick(&seen, &["id", "status", "you"]), json!([challenge["id"], "open", 1]));

    // With no notice of this change, it comes when the instance reads the rows, which name the old game too.
    let listeners = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity
                     WHERE datname = current_database() AND query LIKE 'LISTEN%'";
    let mut events = Stream::open(&afar, &format!("{}?after=2", running.path("events"))).await;
    eventually("a listener", async || app.database.rows(listeners).await.pop()).await;
    running.put(0, "word", json!({"word": WORD})).await.ok();
    let (id, seen) = stream.next().await.unwrap();
    assert_eq!(pick(&seen, &["id", "status"]), json!([running.id, "playing"]));
    assert_eq!(seen["hangman"]["puzzles"][0]["word"], WORD);
    assert_eq!(events.next().await.unwrap().1["type"], "sealed");
    drop(stream);
    running.post(1, "guesses", json!({"word": WORD})).await.ok();

    let mut resumed = Stream::open(&alice.with_header("last-event-id", &id), "/v1/me/events").await;
    assert_eq!(pick(&resumed.next().await.unwrap().1, &["id", "status"]), json!([running.id, "finished"]));
    let mut since = Stream::open(&afar, &format!("/v1/me/events?since={}", text(&old_end))).await;
    until(&mut since, &old, "finished").await;
    let fresh = bob.post("/v1/games", with(gallows(), json!({"opponent": "alice"}))).await.created();
    let fresh = Match::of(&fresh["id"], [&bob, &alice]);
    until(&mut since, &fresh, "open").await;
    fresh.post(0, "abort", json!({})).await.ok();
    until(&mut since, &fresh, "aborted").await;
    alice.get("/v1/me/events?since=yesterday").await.refused(422, "invalid_request");

    alice.delete("/v1/sessions/current").await.expect(204);
    until_closed(&mut resumed).await;
    until_closed(&mut since).await;
    afar.get("/v1/me/events").await.refused(401, "unauthenticated");
}

#[tokio::test]
async fn a_ticket_stands_for_its_holder_on_streams_only_and_with_the_same_scopes() {
    let app = App::start().await;
    let game = app.joined(gallows()).await;
    game.begin().await;
    let (alice, browser) = (&game.players[0], app.anonymous());
    let ticket = async |holder: &Client| holder.post("/v1/me/tickets", json!({})).await.created()["ticket"].take();
    let (full, read_only) = (ticket(alice).await, ticket(&alice.with_scopes(&["read"]).await).await);
    let stream_of = |ticket: &Value| format!("/v1/me/events?ticket={}", text(ticket));

    for (ticket, word) in [(&full, json!(WORD)), (&read_only, Value::Null)] {
        let (_, seen) = Stream::open(&browser, &stream_of(ticket)).await.next().await.unwrap();
        assert_eq!((&seen["you"], &seen["hangman"]["puzzles"][0]["word"]), (&json!(0), &word));
    }
    let mut events = Stream::open(&browser, &format!("{}?ticket={}", game.path("events"), text(&full))).await;
    assert_eq!(events.next().await.unwrap().1["type"], "created");

    browser.get(&format!("{}&managed=true", stream_of(&read_only))).await.refused(403, "forbidden");
    browser.get(&format!("/v1/me?ticket={}", text(&full))).await.refused(401, "unauthenticated");
    browser.with_token(&full).get("/v1/me").await.refused(401, "unauthenticated");
    browser.get(&stream_of(&alice.session["access_token"])).await.refused(401, "unauthenticated");
    alice.delete("/v1/sessions/current").await.expect(204);
    browser.get(&stream_of(&full)).await.refused(401, "unauthenticated");
}

#[tokio::test]
async fn a_long_poll_holds_until_the_game_moves_on_any_instance_or_the_time_is_up() {
    let app = App::start().await;
    let other = app.another().await;
    let game = app.joined(battleship()).await;
    let poll = async |at: &App, query: &str| {
        game.players[1].at(&at.url).get(&format!("{}?{query}", game.path(""))).await.ok()["seq"].take()
    };
    assert_eq!(poll(&app, "after=1&wait=60").await, 2);
    assert_eq!(poll(&other, "after=2&wait=1").await, 2);

    let moving = async {
        until_open_streams(&app, 1).await;
        until_open_streams(&other, 1).await;
        game.put(0, "fleet", json!({"grid": FLEET})).await.ok()
    };
    let (near, far, _) = tokio::join!(poll(&app, "after=2&wait=60"), poll(&other, "after=2&wait=60"), moving);

    assert_eq!((near, far), (json!(3), json!(3)));
}

#[tokio::test]
async fn readers_that_never_read_delay_nobody_and_are_released_and_stopping_ends_the_rest() {
    let app = App::start().await;
    let game = app.joined(battleship()).await;
    let mut idle = Vec::new();
    for _ in 0..10 {
        idle.push(Stream::open(&game.players[0], "/v1/me/events").await);
    }
    let mut attentive = Stream::open(&game.players[1], "/v1/me/events").await;
    game.place_fleets().await;
    game.sink_fleet(1).await;
    until(&mut attentive, &game, "finished").await;

    let next = Match::join(game.players.clone(), gallows()).await;
    let mut events = Stream::open(&app.anonymous(), &next.path("events")).await;
    idle.push(Stream::open(&app.anonymous(), &next.path("events")).await);
    until_open_streams(&app, 13).await;
    drop(idle);
    until_open_streams(&app, 2).await;

    app.stop().await;
    assert_eq!(until_closed(&mut events).await.len(), 2);
    until_closed(&mut attentive).await;
}
