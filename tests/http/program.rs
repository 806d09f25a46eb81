//! The program as its user starts and stops it.
#![cfg(unix)]

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::time::Duration;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use serde_json::json;

use crate::support::setups::{assert_has, sea_battle};
use crate::support::{App, Client, Database, FLEET, Match, PASSWORD, Process, decks, eventually, program};

async fn players(server: &Process) -> [Client; 2] {
    let register = async |name| server.anonymous().register(json!({"username": name, "password": PASSWORD})).await;
    [register("alice").await, register("bob").await]
}

fn terminate(server: &Process) {
    kill(Pid::from_raw(server.child.id() as i32), Signal::SIGTERM).unwrap();
}

async fn ends_well(server: &mut Process) {
    assert!(eventually("the end of the process", async || server.child.try_wait().unwrap()).await.success());
}

#[tokio::test]
async fn a_restart_after_kill_9_loses_no_answered_move_and_keeps_each_token_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let data = folder.path().join("data");
    let flags = ["--data-dir", data.to_str().unwrap()];
    let mut server = Process::serve(&flags);
    let mut game = sea_battle(&players(&server).await, json!({})).await;
    let session =
        server.anonymous().post("/v1/sessions", json!({"username": "bob", "password": PASSWORD})).await.created();
    let signed_out = server.anonymous().with_token(&session["access_token"]);
    signed_out.delete("/v1/sessions/current").await.expect(204);
    let receipt = game.read("receipt").await["receipt"].clone();
    let mut answered = json!(null);
    for cell in &decks(FLEET)[..7] {
        answered = game.shoot(0, cell).await.ok();
    }

    server.kill();
    let mut server = Process::serve(&flags);

    game.players = game.players.map(|player| player.at(&server.url));
    assert_eq!(game.view(0).await["battleship"], answered["game"]["battleship"]);
    signed_out.at(&server.url).get("/v1/me").await.refused(401, "unauthenticated");
    let refresh = json!({"refresh_token": game.players[1].session["refresh_token"]});
    server.anonymous().post("/v1/sessions/refresh", refresh).await.ok();
    assert_eq!(game.sink_fleet(0).await["game"]["status"], "finished");
    let body = json!({"log": game.read("log").await, "earlier_receipts": [receipt]});
    assert_has(&server.anonymous().post("/v1/audits", body).await.ok(), json!({"intact": true, "signature": "valid"}));
    terminate(&server);
    ends_well(&mut server).await;
}

/// A request that the server has begun to handle, and whose body is still to come.
struct UnderWay(TcpStream);

impl UnderWay {
    const BODY: &str = r#"{"username": "latecomer", "password": "a long secret"}"#;

    fn start(server: &Process) -> Self {
        let mut stream = TcpStream::connect(server.url.trim_start_matches("http://")).unwrap();
        let head = "POST /v1/accounts HTTP/1.1\r\nHost: test\r\nConnection: close\r\nExpect: 100-continue";
        write!(stream, "{head}\r\nContent-Length: {}\r\n\r\n", Self::BODY.len()).unwrap();
        stream.read_exact(&mut [0; "HTTP/1.1 100 Continue\r\n\r\n".len()]).unwrap();
        Self(stream)
    }

    fn finish(mut self) -> String {
        self.0.write_all(Self::BODY.as_bytes()).unwrap();
        std::io::read_to_string(self.0).unwrap()
    }
}

async fn until_closed(server: &Process) {
    let address = server.url.trim_start_matches("http://");
    eventually("the port to close", async || TcpStream::connect(address).err()).await;
}

#[tokio::test]
async fn sigterm_lets_a_request_finish_and_then_stops_postgres_too() {
    let folder = tempfile::tempdir().unwrap();
    let data = folder.path().join("data");
    let mut server = Process::serve(&["--data-dir", data.to_str().unwrap()]);
    let pid_file = data.join("postgres/data/postmaster.pid");
    let postgres: i32 = std::fs::read_to_string(&pid_file).unwrap().lines().next().unwrap().parse().unwrap();
    let second = complaint(&["--listen", "127.0.0.1:0"], &data);
    assert!(second.contains("another paper-referee") && second.contains("REFEREE_DATA_DIR"), "{second}");
    let request = UnderWay::start(&server);

    terminate(&server);
    until_closed(&server).await;

    let answer = request.finish();
    assert!(answer.starts_with("HTTP/1.1 201"), "{answer}");
    ends_well(&mut server).await;
    assert!(!pid_file.exists() && kill(Pid::from_raw(postgres), None).is_err());
}

#[tokio::test]
async fn the_time_in_which_a_server_only_drains_costs_nobody_a_game() {
    let database = Database::create().await;
    let mut server = Process::serve(&["--database-url", &database.url()]);
    let body = json!({"kind": "battleship", "first_move": "creator", "move_seconds": 5});
    let mut game = Match::join(players(&server).await, body).await;
    game.place_fleets().await;
    let request = UnderWay::start(&server);
    terminate(&server);
    tokio::time::sleep(Duration::from_secs(6)).await;
    drop(request);
    ends_well(&mut server).await;

    let app = App::start_on(database, &[]).await;

    game.players = game.players.map(|player| player.at(&app.url));
    assert_eq!(game.shoot(0, "А1").await.ok()["answer"], "hit");
}

/// The one line with which the program refuses to start.
fn complaint(flags: &[&str], data: &Path) -> String {
    let output = program().args(flags).arg("--data-dir").arg(data).output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), said.lines().count(), output.stdout.len()), (Some(1), 1, 0), "{said}");
    said
}

#[test]
fn a_taken_port_and_an_unreachable_database_each_get_one_line() {
    let folder = tempfile::tempdir().unwrap();
    let holder = TcpListener::bind("127.0.0.1:0").unwrap();
    let taken = holder.local_addr().unwrap().to_string();
    let said = complaint(&["--listen", &taken], folder.path());
    assert!(said.contains(&taken) && said.contains("REFEREE_LISTEN"), "{said}");

    let nowhere = format!("postgres:///games?user=referee&password=hunter2&host={}", folder.path().display());
    let said = complaint(&["--listen", "127.0.0.1:0", "--database-url", &nowhere], folder.path());
    assert!(said.contains("DATABASE_URL") && said.contains("cannot reach") && !said.contains("hunter2"), "{said}");
}

#[tokio::test]
async fn the_docs_page_is_served_with_all_its_assets() {
    let app = App::start().await;
    assert_eq!(app.anonymous().get("/docs").await.header("location"), Some("/docs/"));
    let page = app.anonymous().get("/docs/").await.text();
    let links = ["src=\"", "href=\""].into_iter().flat_map(|attribute| page.split(attribute).skip(1));
    let assets: Vec<&str> = links.map(|rest| rest.split('"').next().unwrap().trim_start_matches("./")).collect();
    assert!(assets.contains(&"swagger-ui-bundle.js"), "{page}");
    for asset in assets {
        let reply = app.anonymous().get(&format!("/docs/{asset}")).await;
        assert!(reply.status == 200 && !reply.bytes.is_empty(), "{asset}");
    }
    assert!(app.anonymous().get("/docs/swagger-initializer.js").await.text().contains("\"/openapi.json\""));
}
