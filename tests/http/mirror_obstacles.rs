//! `paper-referee mirror`, when it cannot check: it says why in one line, and its folder stays usable.

use std::sync::{Arc, Mutex};

use futures_util::future::join_all;
use serde_json::json;
use tempfile::tempdir;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};

use crate::support::archive::{aborted_game, mirror, rated_game, until_size};
use crate::support::setups::{assert_has, pair};
use crate::support::{App, Client, eventually, program};

#[derive(Clone, Copy)]
enum Trouble {
    Answer(&'static str, &'static str),
    Endless(&'static str),
    Silence,
}

/// Stands before a real server, and spoils the requests whose address has a given text in it.
#[derive(Clone)]
struct Spoiler {
    url: String,
    plan: Arc<Mutex<Option<(&'static str, Trouble)>>>,
    asked: Arc<Mutex<Vec<String>>>,
}

impl Spoiler {
    async fn before(server: Client) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let spoiler = Self { url, plan: Arc::default(), asked: Arc::default() };
        let own = spoiler.clone();
        tokio::spawn(async move {
            while let Ok((socket, _)) = listener.accept().await {
                tokio::spawn(own.clone().answer(BufReader::new(socket), server.clone()));
            }
        });
        spoiler
    }

    async fn answer(self, mut socket: BufReader<TcpStream>, server: Client) -> std::io::Result<()> {
        let mut request = String::new();
        while socket.read_line(&mut request).await? > "\r\n".len() {}
        let path = request.split(' ').nth(1).unwrap_or_default();
        self.asked.lock().unwrap().push(path.to_owned());
        let trouble = self.plan.lock().unwrap().filter(|(part, _)| path.contains(part)).map(|(_, trouble)| trouble);
        let head = |status: &str| format!("HTTP/1.1 {status}\r\nconnection: close\r\n\r\n").into_bytes();
        match trouble {
            None => {
                let reply = server.get(path).await;
                socket.write_all(&[head(&format!("{} X", reply.status)), reply.bytes].concat()).await
            }
            Some(Trouble::Answer(status, body)) => socket.write_all(&[head(status), body.into()].concat()).await,
            Some(Trouble::Endless(text)) => {
                socket.write_all(&head("200 OK")).await?;
                loop {
                    socket.write_all(text.repeat(1000).as_bytes()).await?;
                }
            }
            Some(Trouble::Silence) => std::future::pending().await,
        }
    }

    fn spoil(&self, plan: Option<(&'static str, Trouble)>) {
        *self.plan.lock().unwrap() = plan;
    }
}

#[tokio::test]
async fn nonsense_and_answers_without_end_get_one_line() {
    use Trouble::{Answer, Endless};
    let (app, folder) = (App::start().await, tempdir().unwrap());
    let (players, spoiler) = (pair(&app).await, Spoiler::before(app.anonymous()).await);
    rated_game(&players, 0).await;
    until_size(&players[0], 1).await;
    let closed = format!("http://{}", std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap());
    mirror(&closed, &folder).await.gives_up("run again when the server answers");
    mirror("games.example", &folder).await.gives_up("not a server's address");

    for (part, trouble, cause) in [
        ("/", Answer("404 Not Found", ""), "answers 404"),
        ("/", Answer("502 Bad Gateway", ""), "answers 502"),
        ("/", Answer("200 OK", "<html>\u{1b}[2J"), "does not give a checkpoint"),
        ("/", Endless("x"), "without end"),
        ("/tile/", Answer("200 OK", "0123456789abcdef0123456789abcdef"), "tiles do not add up"),
        ("/tile/", Answer("200 OK", ""), "tiles do not add up"),
        ("logs.ndjson", Endless("x"), "without end"),
        ("logs.ndjson", Endless("{}\n"), "without end"),
        ("logs.ndjson", Answer("200 OK", "{\"index\":0"), "fewer entries"),
        ("logs.ndjson", Answer("200 OK", "[]\n"), "does not give entry 0"),
        ("leaderboards", Answer("200 OK", r#"{"items": [], "next_cursor": "on"}"#), "without end"),
        ("ledger", Answer("200 OK", "null"), "JSON"),
    ] {
        spoiler.spoil(Some((part, trouble)));
        mirror(&spoiler.url, &folder).await.gives_up(cause);
    }
    spoiler.spoil(None);
    assert_has(&mirror(&spoiler.url, &folder).await.exits(0), json!({"games": 1, "ratings": "agree"}));
}

#[tokio::test]
async fn a_run_that_is_killed_is_resumed_and_fetches_no_log_twice() {
    let (app, folder) = (App::start().await, tempdir().unwrap());
    let (alice, spoiler) = (app.player("alice").await, Spoiler::before(app.anonymous()).await);
    for _ in 0..30 {
        join_all((0..10).map(|_| aborted_game(&alice))).await;
    }
    until_size(&alice, 300).await;
    spoiler.spoil(Some(("logs.ndjson?from=256", Trouble::Answer("500 Oops", ""))));
    mirror(&spoiler.url, &folder).await.gives_up("answers 500");
    spoiler.asked.lock().unwrap().clear();

    spoiler.spoil(Some(("logs.ndjson", Trouble::Silence)));
    let mut waiting =
        program().env("no_proxy", "127.0.0.1").args(["mirror", &spoiler.url]).arg(folder.path()).spawn().unwrap();
    let exports =
        || spoiler.asked.lock().unwrap().iter().filter(|path| path.contains("logs.")).cloned().collect::<Vec<_>>();
    eventually("the request", async || exports().pop()).await;
    mirror(&spoiler.url, &folder).await.gives_up("another run");
    waiting.kill().unwrap();
    waiting.wait().unwrap();

    spoiler.spoil(None);
    assert_has(
        &mirror(&spoiler.url, &folder).await.exits(0),
        json!({"games": 300, "new_entries": 44, "rechecked": 256}),
    );
    assert_eq!(exports(), ["/v1/archive/logs.ndjson?from=256&limit=44"; 2]);
}
