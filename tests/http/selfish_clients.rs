//! One caller floods the server or holds its connections, and the others play on as usual.

use std::cell::Cell;

use futures_util::future::join_all;
use serde_json::json;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpSocket, TcpStream};

use crate::support::league::{battleship, text};
use crate::support::{Bystanders, Client, PASSWORD, Stream, eventually};

/// Sends the head of a request, and takes in as little of the answer as it can.
async fn begin(server: &Client, head: &str) -> TcpStream {
    let socket = TcpSocket::new_v4().unwrap();
    socket.set_recv_buffer_size(4096).unwrap();
    let mut connection = socket.connect(server.url.trim_start_matches("http://").parse().unwrap()).await.unwrap();
    connection.write_all(format!("{head}\r\nHost: a\r\n\r\n").as_bytes()).await.unwrap();
    connection
}

#[tokio::test]
async fn readers_that_never_read_hold_bounded_memory() {
    const SCRIPT: &str = "/docs/swagger-ui-bundle.js";
    let scene = Bystanders::start("on").await;
    let reader = scene.server.anonymous();
    let whole = reader.get(SCRIPT).await.bytes;
    let mut slow = begin(&reader, &format!("GET {SCRIPT} HTTP/1.1\r\nConnection: close")).await;
    slow.readable().await.unwrap();

    let mut idle = Vec::new();
    for _ in 0..150 {
        idle.push(begin(&reader, &format!("GET {SCRIPT} HTTP/1.1\r\nX-Forwarded-For: 192.0.2.1")).await);
        idle.last().unwrap().readable().await.unwrap();
    }

    let mut answer = Vec::new();
    slow.read_to_end(&mut answer).await.unwrap();
    assert!(answer.ends_with(&whole));
    scene.play_as_usual().await;
}

#[tokio::test]
async fn an_owners_audits_and_uploads_leave_room_for_others() {
    let scene = Bystanders::start("on").await;
    let pest = scene.server.player("pest").await;
    let puppets = join_all((0..12).map(async |number| pest.manage(&format!("puppet{number}")).await)).await;
    let record = json!({"record": {"kind": "battleship", "battleship": {"players": [{}, {}],
        "moves": [{"seat": 0, "cell": "А1", "answer": "hit"}, {"seat": 0, "cell": "В6", "answer": "miss"}]}}});
    let mut uploads = Vec::new();
    for puppet in puppets.iter().take(4).cycle().take(64) {
        let token = text(&pest.session["access_token"]);
        let caller = format!("Authorization: Bearer {token}\r\nReferee-As: {}", puppet.id());
        uploads.push(begin(&pest, &format!("POST /v1/audits HTTP/1.1\r\n{caller}\r\nContent-Length: 900000")).await);
    }
    let large = record.to_string() + &" ".repeat(100_000);
    let is_refused = async || (pest.send("POST", "/v1/audits", large.clone()).await.status == 429).then_some(());
    eventually("the owner's slots to fill", is_refused).await;

    let done = Cell::new(false);
    let flood = async |puppet: &Client| {
        while !done.get() {
            let answer = puppet.request("POST", "/v1/audits").json(&record).send().await.unwrap();
            if answer.status() == 429 {
                tokio::time::sleep(std::time::Duration::from_millis(500)).await;
            }
        }
    };
    let others = async {
        scene.play_as_usual().await;
        scene.players[0].send("POST", "/v1/audits", large.clone()).await.ok();
        done.set(true);
    };
    tokio::join!(join_all(puppets.iter().cycle().take(300).map(flood)), others);
}

#[tokio::test]
async fn strangers_wrong_passwords_do_not_lock_the_owner_out() {
    let scene = Bystanders::start("on").await;
    let sign_in = async |address: &str, password: &str| {
        let client = scene.server.anonymous().with_header("x-forwarded-for", address);
        client.post("/v1/sessions", json!({"username": "alice", "password": password})).await.status
    };

    for _ in 0..10 {
        assert_eq!(sign_in("192.0.2.1", "a wrong guess").await, 401);
    }
    assert_eq!(sign_in("192.0.2.1", PASSWORD).await, 429);
    assert_eq!(sign_in("198.51.100.1", PASSWORD).await, 201);

    // As if ninety more guesses had come from other addresses.
    let many = "UPDATE sign_in_attempts SET attempts = attempts + 90, until = until + interval '1 hour'";
    scene.database.execute(many).await.unwrap();
    assert_eq!(sign_in("203.0.113.1", "a wrong guess").await, 429);
    assert_eq!([sign_in("198.51.100.1", PASSWORD).await, sign_in("127.0.0.1", PASSWORD).await], [201, 201]);
    let change = json!({"current_password": PASSWORD, "new_password": "another secret"});
    scene.players[0].with_header("x-forwarded-for", "192.0.2.1").put("/v1/me/password", change).await.expect(204);
    scene.play_as_usual().await;
}

#[tokio::test]
async fn a_new_managed_player_is_followed_without_reading_the_others_again() {
    let scene = Bystanders::start("on").await;
    let owner = scene.server.player("owner").await;
    let first = owner.manage("first").await;
    let mut games = Stream::open(&owner, "/v1/me/events?managed=true").await;
    // A stream that read the old players again would find this one.
    let unseen = format!(
        "INSERT INTO accounts (id, username, bot, owner_id, external_id, created_at)
         VALUES ('00000000-0000-4000-8000-000000000099', 'unseen', false, '{}', 'unseen', now() - interval '1 day')",
        owner.id()
    );
    scene.database.execute(&unseen).await.unwrap();
    owner
        .with_header("referee-as", "00000000-0000-4000-8000-000000000099")
        .post("/v1/games", battleship())
        .await
        .created();

    for player in [owner.manage("second").await, first] {
        let made = player.post("/v1/games", battleship()).await.created();
        assert_eq!(games.next().await.unwrap().1["id"], made["id"]);
    }
    scene.play_as_usual().await;
}
