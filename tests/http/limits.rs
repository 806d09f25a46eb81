//! Rates, caps and sizes.

use std::time::Duration;

use futures_util::future::join_all;
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use crate::support::{App, Client, Database, FLEET, Match, PASSWORD, Process, Reply, Stream, decks, eventually};

const NO_GAME: &str = "/v1/games/00000000-0000-0000-0000-000000000000";

/// Sends one request until it is refused for its rate. Returns how many passed, and the refusal.
async fn exhaust(client: &Client, method: &str, path: &str) -> (usize, Reply) {
    for batch in 0..200 {
        let mut replies = join_all((0..20).map(|_| client.send(method, path, ""))).await;
        let passed = replies.iter().filter(|reply| reply.status != 429).count();
        if let Some(index) = replies.iter().position(|reply| reply.status == 429) {
            return (batch * 20 + passed, replies.swap_remove(index));
        }
    }
    panic!("{path} has no limit")
}

/// Whether an address that has not registered before is held to what others have used up.
async fn shares_a_limit(client: &Client) -> bool {
    join_all((0..40).map(|_| client.send("POST", "/v1/accounts", ""))).await.iter().any(|reply| reply.status == 429)
}

#[tokio::test]
async fn costly_routes_have_their_own_rates_with_a_true_retry_after() {
    let app = App::start_limited().await;
    let (stranger, alice) = (app.anonymous().with_header("origin", "https://example.org"), app.player("alice").await);
    let picture = format!("{NO_GAME}/picture.png");

    for (method, path, burst) in [("POST", "/v1/sessions", 99), ("POST", "/v1/audits", 100), ("GET", &picture, 200)] {
        let (passed, refusal) = exhaust(&stranger, method, path).await;

        assert!(passed >= burst, "{path}: {passed}");
        assert!(refusal.header("access-control-expose-headers").unwrap().contains("Retry-After"));
        let seconds = refusal.header("retry-after").unwrap().parse().unwrap();
        refusal.refused(429, "rate_limited");
        stranger.get("/v1/games").await.ok();
        alice.get("/v1/me").await.ok();
        tokio::time::sleep(Duration::from_secs(seconds)).await;
        assert_ne!(stranger.send(method, path, "").await.status, 429);
    }
}

#[tokio::test]
async fn wrong_passwords_for_one_name_are_counted_across_instances_and_spellings() {
    let first = App::start_limited().await;
    let second = App::start_on(first.database.clone(), &[]).await;
    tokio::join!(first.player("alice"), first.player("bob"));
    let sign_in = async |app: &App, name: &str, password: &str| {
        app.anonymous().post("/v1/sessions", json!({"username": name, "password": password})).await
    };

    for (app, name) in [(&first, "alice"), (&second, "ALICE")].repeat(5) {
        sign_in(app, name, "a wrong guess").await.refused(401, "unauthenticated");
    }

    let refusal = sign_in(&first, "alice", PASSWORD).await;
    let seconds: u32 = refusal.header("retry-after").unwrap().parse().unwrap();
    refusal.refused(429, "rate_limited");
    sign_in(&first, "bob", PASSWORD).await.created();
    let wait = format!("UPDATE sign_in_attempts SET until = until - interval '{seconds} seconds'");
    first.database.execute(&wait).await.unwrap();
    sign_in(&second, "alice", PASSWORD).await.created();
}

#[tokio::test]
async fn a_forwarded_address_counts_only_from_a_configured_proxy() {
    let direct = App::start_limited().await;
    let proxied = App::start_on(direct.database.clone(), &["--trusted-proxies", "127.0.0.1,10.0.0.0/8"]).await;
    let from = |app: &App, hops: &str| app.anonymous().with_header("x-forwarded-for", hops);

    exhaust(&from(&direct, "192.0.2.1"), "POST", "/v1/accounts").await;
    assert!(shares_a_limit(&from(&direct, "192.0.2.2")).await);

    exhaust(&from(&proxied, "192.0.2.1"), "POST", "/v1/accounts").await;
    for hops in ["192.0.2.9, 192.0.2.1", "192.0.2.1, 10.1.2.3", "підробка, 192.0.2.1", "::ffff:192.0.2.1"] {
        assert!(shares_a_limit(&from(&proxied, hops)).await, "{hops}");
    }
    assert!(!shares_a_limit(&from(&proxied, "192.0.2.1, 192.0.2.2")).await);
    exhaust(&from(&proxied, "2001:db8::1"), "POST", "/v1/accounts").await;
    assert!(shares_a_limit(&from(&proxied, "2001:db8::2")).await);
}

#[tokio::test]
async fn each_cap_refuses_the_next_one_unless_limits_are_off() {
    let app = App::start_limited().await;
    let (unlimited, alice, bob) = (app.another().await, app.player("alice").await, app.player("bob").await);
    let refuses = async |client: &Client, path: &str, body: Value, cap: usize| {
        let problem = client.post(path, body.clone()).await.refused(409, "not_allowed_now");
        assert!(problem["detail"].as_str().unwrap().contains(&format!(" {cap} ")), "{problem}");
        let reply = client.at(&unlimited.url).post(path, body).await;
        assert!(reply.status < 300, "{path}: {}", reply.text());
    };
    let fill = async |path: &str, cap: usize, body: &dyn Fn(usize) -> Value| {
        for number in 0..cap {
            alice.post(path, body(number)).await.created();
        }
        refuses(&alice, path, body(cap), cap).await;
    };

    fill("/v1/me/tokens", 20, &|number| json!({"name": format!("bot {number}"), "scopes": ["read"]})).await;
    fill("/v1/seeks", 20, &|number| json!({"kind": "battleship", "move_seconds": 1000 + number})).await;
    fill("/v1/games", 200, &|_| json!({"kind": "battleship"})).await;
    let group = alice.post("/v1/groups", json!({"name": "league"})).await.created();
    let (id, code) = (group["id"].as_str().unwrap(), json!({"invite_code": group["invite_code"]}));
    let [carol, dave] = [app.player("carol").await, app.player("dave").await];
    for member in [&carol, &dave] {
        assert!(member.post(&format!("/v1/groups/{id}/join"), code.clone()).await.status < 300);
    }
    let cup = json!({"name": "cup", "game": {"kind": "battleship"}, "players": ["carol", "dave"]});
    fill(&format!("/v1/groups/{id}/tournaments"), 20, &|_| cup.clone()).await;

    // These are too many to make one request at a time.
    let (owner, other_owner) = (alice.id(), bob.id());
    let crowd = format!(
        "INSERT INTO accounts (id, username, bot, owner_id, external_id)
         SELECT gen_random_uuid(), 'extra' || number, false, owner::uuid, number::text
         FROM generate_series(1, 4999) AS number, unnest(ARRAY['{owner}', '{other_owner}']) AS owner;
         INSERT INTO members SELECT '{id}', id FROM accounts WHERE owner_id IS NOT NULL;
         INSERT INTO groups (id, name, owner_id, invite_code, created_at)
         SELECT gen_random_uuid(), 'extra', '{owner}', 'code', now() FROM generate_series(1, 98)"
    );
    app.database.execute(&crowd).await.unwrap();
    refuses(&bob, &format!("/v1/groups/{id}/join"), code, 10_000).await;
    alice.post("/v1/groups", json!({"name": "last"})).await.created();
    refuses(&alice, "/v1/groups", json!({"name": "more"}), 100).await;
    alice.post("/v1/me/players", json!({"external_id": "last", "username": "last"})).await.created();
    refuses(&alice, "/v1/me/players", json!({"external_id": "more", "username": "more"}), 5000).await;
}

fn allow_many_files() {
    let (soft, hard) = getrlimit(Resource::RLIMIT_NOFILE).unwrap();
    setrlimit(Resource::RLIMIT_NOFILE, soft.max(hard.min(10_000)), hard).unwrap();
}

#[tokio::test]
async fn streams_are_capped_by_account_and_by_address_and_a_closed_one_makes_room() {
    allow_many_files();
    let app = App::start_limited().await;
    let game = app.joined(json!({"kind": "battleship"})).await;
    let (events, poll) = (game.path("events?after=99"), game.path("") + "?after=99&wait=0");

    for (reader, cap) in [(game.players[0].clone(), 250), (app.anonymous(), 1000)] {
        let mut streams = Vec::new();
        while streams.len() < cap {
            streams.extend(join_all((0..50).map(|_| Stream::open(&reader, &events))).await);
        }
        // A thousand streams have also used up the address's burst.
        let answer = async |path: &str| {
            eventually("the rate", async || Some(reader.get(path).await).filter(|reply| reply.status != 429)).await
        };

        answer(&events).await.refused(409, "not_allowed_now");
        answer(&poll).await.refused(409, "not_allowed_now");
        answer(&game.path("")).await.ok();
        game.players[1].get(&poll).await.ok();
        streams.pop();
        eventually("room", async || (reader.get(&poll).await.status == 200).then_some(())).await;
    }
}

async fn connect(url: &str) -> TcpStream {
    TcpStream::connect(url.trim_start_matches("http://")).await.unwrap()
}

/// On a connection that stays open.
async fn is_served(connection: &mut TcpStream) -> bool {
    connection.write_all(b"GET /healthz HTTP/1.1\r\nHost: test\r\n\r\n").await.ok();
    connection.read(&mut [0; 1024]).await.is_ok_and(|length| length > 0)
}

#[tokio::test]
async fn one_address_cannot_take_every_connection() {
    allow_many_files();
    let database = Database::create().await;
    let server = Process::serve(&["--database-url", &database.url(), "--rate-limits", "on"]);
    let mut connections = Vec::new();

    while connections.len() < 5000 {
        let open = async |_| {
            let mut connection = connect(&server.url).await;
            assert!(is_served(&mut connection).await);
            connection
        };
        connections.extend(join_all((0..100).map(open)).await);
    }

    assert!(!is_served(&mut connect(&server.url).await).await);
    connections.pop();
    eventually("room", async || is_served(&mut connect(&server.url).await).await.then_some(())).await;
}

#[tokio::test]
async fn slow_uploads_are_capped_and_do_not_hold_up_small_ones() {
    let limited = App::start_limited().await;
    let unlimited = limited.another().await;
    let record = json!({"record": {"kind": "hangman", "hangman": {"sheet": "шибениця"}}}).to_string();
    let large = record.clone() + &" ".repeat(70_000);

    for (app, cap) in [(&limited, 16), (&unlimited, 64)] {
        let (client, mut stalled) = (app.anonymous(), Vec::new());
        let status = async || {
            client.request("POST", "/v1/audits").body(large.clone()).send().await.ok().map(|reply| reply.status())
        };
        for _ in 0..cap {
            let mut upload = connect(&app.url).await;
            let head =
                "POST /v1/audits HTTP/1.1\r\nHost: test\r\nExpect: 100-continue\r\nContent-Length: 900000\r\n\r\n";
            upload.write_all(head.as_bytes()).await.unwrap();
            // The server has read the head once it says to go on.
            upload.read_exact(&mut [0; 12]).await.unwrap();
            stalled.push(upload);
        }

        eventually("a refusal", async || status().await.filter(|&status| status == 429)).await;
        client.send("POST", "/v1/audits", record.clone()).await.ok();
        stalled.pop();
        eventually("room", async || status().await.filter(|&status| status == 200)).await;
    }
}

#[tokio::test]
async fn with_limits_off_rates_are_lifted_and_sizes_are_not() {
    let app = App::start().await;
    let client = app.anonymous();

    for _ in 0..5 {
        assert!(!shares_a_limit(&client).await);
    }
    for _ in 0..12 {
        let guess = json!({"username": "nobody", "password": "a wrong guess"});
        client.post("/v1/sessions", guess).await.refused(401, "unauthenticated");
    }
    let padded = |bytes: usize| format!("{:<bytes$}", r#"{"language": "en", "word": "lantern"}"#) + " ";
    client.send("POST", "/v1/words/check", padded(65_535)).await.ok();
    client.send("POST", "/v1/words/check", padded(65_535) + " ").await.refused(413, "too_large");
    let nested = format!(r#"{{"record": {}{}}}"#, "[".repeat(20_000), "]".repeat(20_000));
    assert!(matches!(client.send("POST", "/v1/audits", nested).await.status, 400 | 422));
}

#[tokio::test]
async fn a_bot_with_fifty_running_games_fits_the_defaults() {
    let app = App::start_limited().await;
    let (bot, rival) = (app.player("bot").await, app.player("rival").await);

    let play = async |_| {
        let body = json!({"kind": "battleship", "first_move": "creator"});
        let game = Match::join([bot.clone(), rival.clone()], body).await;
        let stream = Stream::open(&bot, &game.path("events")).await;
        game.place_fleets().await;
        for cell in &decks(FLEET)[..5] {
            game.shoot(0, cell).await.ok();
        }
        stream
    };
    let streams = join_all((0..50).map(play)).await;

    assert_eq!(bot.get("/v1/me/games?awaiting=true").await.ok()["items"].as_array().unwrap().len(), streams.len());
}
