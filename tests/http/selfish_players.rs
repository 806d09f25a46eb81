//! One caller makes a great many games, and the others play on as usual.

use std::collections::HashSet;

use futures_util::{StreamExt, stream};
use serde_json::{Value, json};

use crate::support::league::{Group, battleship, list, rated, text, with};
use crate::support::{App, Bystanders, Client, Match, PASSWORD, Stream, eventually};

fn challenge(name: &str) -> Value {
    with(battleship(), json!({"opponent": name}))
}

async fn managed(owner: &Client, count: usize) -> Vec<Client> {
    stream::iter(0..count).then(async |number| owner.manage(&format!("puppet{number}")).await).collect().await
}

/// The answers are not checked against the document, which would take most of the time.
async fn create_games(creators: &[Client], body: &Value, count: usize) {
    let create = async |creator: &Client| {
        assert_eq!(creator.request("POST", "/v1/games").json(body).send().await.unwrap().status(), 201);
    };
    stream::iter(creators.iter().cycle().take(count)).for_each_concurrent(8, create).await;
}

#[tokio::test]
async fn a_stream_sends_a_backlog_of_any_length_and_news_comes_first() {
    const CHALLENGES: usize = 2100;
    let scene = Bystanders::start("off").await;
    let (victim, pest) = (scene.server.player("victim").await, scene.server.player("pest").await);
    create_games(std::slice::from_ref(&pest), &challenge("victim"), CHALLENGES).await;

    let (mut games, mut seen) = (Stream::open(&victim, "/v1/me/events").await, HashSet::new());
    let read_all = async {
        while seen.len() <= CHALLENGES {
            seen.insert(text(&games.next().await.unwrap().1["id"]).to_owned());
        }
    };
    let (news, (), ()) = tokio::join!(pest.post("/v1/games", challenge("victim")), read_all, scene.play_as_usual());
    assert!(seen.contains(text(&news.created()["id"])));
}

#[tokio::test]
async fn challenges_are_capped_between_owners_and_a_block_ends_them_both_ways() {
    let scene = Bystanders::start("on").await;
    let (alice, pest) = (&scene.players[0], scene.server.player("pest").await);
    let puppets = managed(&pest, 3).await;
    create_games(&puppets, &challenge("alice"), 200).await;
    let refused = pest.post("/v1/games", challenge("alice")).await.refused(409, "not_allowed_now");
    assert!(text(&refused["detail"]).contains("200 waiting challenges"));
    pest.post("/v1/games", challenge("bob")).await.created();
    let own = Match::of(&alice.post("/v1/games", challenge("puppet0")).await.created()["id"], [alice, &puppets[0]]);
    scene.play_as_usual().await;

    alice.put("/v1/me/blocks/pest", json!({})).await.expect(204);

    let waiting = async || list(&alice.items("/v1/me/games?status=open").await).is_empty().then_some(());
    eventually("the challenges to end", waiting).await;
    assert_eq!(own.view(0).await["aborted"], json!({"seat": 0, "reason": "abort"}));
    puppets[1].post("/v1/games", challenge("alice")).await.refused(403, "forbidden");
    alice.post("/v1/games", challenge("puppet1")).await.refused(403, "forbidden");
    let open = puppets[2].post("/v1/games", battleship()).await.created();
    Match::of(&open["id"], [&puppets[2], alice]).post(1, "join", json!({})).await.refused(403, "forbidden");
    puppets[2].post("/v1/seeks", battleship()).await.created();
    assert_eq!(alice.post("/v1/seeks", battleship()).await.created().get("game_id"), None);
}

#[tokio::test]
async fn pairings_have_a_cap_of_their_own_and_lock_no_member_out() {
    let scene = Bystanders::start("on").await;
    let owner = scene.server.player("owner").await;
    let group = Group::found(&owner, &scene.players).await;
    let pairing = with(battleship(), json!({"group": group.id, "players": ["alice", "bob"]}));

    create_games(std::slice::from_ref(&owner), &pairing, 200).await;

    owner.post("/v1/games", pairing).await.refused(409, "not_allowed_now");
    scene.play_as_usual().await;
}

#[tokio::test]
async fn a_large_tournament_is_wound_up_in_pieces_and_shown_in_pages() {
    let scene = Bystanders::start("on").await;
    let (owner, reader) = (scene.server.player("owner").await, scene.server.anonymous());
    let players = managed(&owner, 64).await;
    let group = Group::found(&owner, &players).await;
    let names: Vec<&str> = players.iter().map(Client::name).collect();
    let body = json!({"name": "Cup", "game": battleship(), "players": names, "games_per_pair": 2});
    let id = owner.post(&group.path("/tournaments"), body).await.created()["id"].clone();
    let status = async || scene.database.rows("SELECT status FROM tournaments").await[0]["status"].clone();

    owner.send("DELETE", "/v1/me", json!({"password": PASSWORD}).to_string()).await.expect(204);

    assert_eq!(status().await, "running");
    scene.play_as_usual().await;
    eventually("the last round", async || (status().await == "finished").then_some(())).await;
    let whole = reader.get(&format!("/v1/tournaments/{}", text(&id))).await.ok();
    assert_eq!(list(&whole["rounds"]).len(), 126);
    for (query, other_page) in [("", "?round=64"), ("?round=100", "?round=1")] {
        let page = reader.get(&format!("/tournaments/{}{query}", text(&id))).await.text();
        assert_eq!(page.matches("#audit").count(), 2 * 2016);
        assert!(page.contains(&format!(r#"href="{other_page}""#)));
    }
}

#[tokio::test]
async fn a_list_of_rated_challenges_needs_no_query_for_each() {
    let scene = Bystanders::start("on").await;
    let pest = scene.server.player("pest").await;
    create_games(std::slice::from_ref(&pest), &rated(challenge("bob")), 150).await;
    let scans = async || {
        // A backend reports its counts when it ends, at the latest.
        let others = "FROM pg_stat_activity WHERE datname = current_database() AND query LIKE '%rated_pairings%'
            AND pid <> pg_backend_pid()";
        scene.database.execute(&format!("SELECT pg_terminate_backend(pid) {others}")).await.unwrap();
        eventually("their end", async || {
            scene.database.rows(&format!("SELECT 1 {others}")).await.is_empty().then_some(())
        })
        .await;
        let count = "SELECT seq_scan + idx_scan AS scans FROM pg_stat_user_tables WHERE relname = 'rated_pairings'";
        scene.database.rows(count).await[0]["scans"].as_i64().unwrap()
    };
    let before = scans().await;

    let games = pest.get("/v1/me/games?limit=1000").await.ok();

    assert_eq!(list(&games["items"]).iter().filter(|game| game["rated"] == true).count(), 150);
    assert!(scans().await - before < 75);
    scene.play_as_usual().await;
}

#[tokio::test]
async fn an_account_deleted_through_one_instance_leaves_nothing_through_another() {
    let first = App::start().await;
    let second = first.another().await;
    for round in 0..6 {
        let leaver = first.player(&format!("leaver{round}")).await;
        let elsewhere = leaver.at(&second.url);
        elsewhere.get("/v1/me").await.ok();
        let keep_writing = async {
            for move_seconds in 600.. {
                let game = with(battleship(), json!({"move_seconds": move_seconds}));
                let seek = elsewhere.post("/v1/seeks", json!({"game": game})).await;
                if elsewhere.post("/v1/games", game).await.status == 401 && seek.status == 401 {
                    break;
                }
            }
        };
        let (deleted, ()) =
            tokio::join!(leaver.send("DELETE", "/v1/me", json!({"password": PASSWORD}).to_string()), keep_writing);
        deleted.expect(204);
    }

    assert_eq!(first.database.rows("SELECT id FROM seeks").await, Vec::<Value>::new());
    let unfinished = async || first.database.rows("SELECT id FROM games WHERE ended_at IS NULL").await;
    eventually("the games to end", async || unfinished().await.is_empty().then_some(())).await;
}
