use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::pictures::HOSTILE;
use crate::support::{App, Client, FLEET, Match, Reply, eventually, program};

#[track_caller]
pub fn html(reply: Reply, status: u16) -> String {
    let page = reply.text();
    assert_eq!((reply.status, reply.header("content-type")), (status, Some("text/html; charset=utf-8")), "{page}");
    let policy = reply.header("content-security-policy").unwrap();
    assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe"));
    assert!(!page.contains("<script>") && !page.contains(" style=") && !page.contains("<style"), "{page}");
    page
}

pub async fn page(app: &App, path: &str) -> String {
    html(app.anonymous().get(path).await, 200)
}

#[track_caller]
pub fn assert_has(page: &str, parts: &[&str]) {
    for part in parts {
        assert!(page.contains(part), "no {part:?} in {page}");
    }
}

pub fn unescaped(text: &str) -> String {
    let entities = [("&#60;", "<"), ("&#62;", ">"), ("&#34;", "\""), ("&#39;", "'"), ("&#38;", "&")];
    entities.iter().fold(text.to_owned(), |text, (entity, character)| text.replace(entity, character))
}

/// How many `bdi` elements hold just this text.
fn isolated(page: &str, text: &str) -> usize {
    let inside = page.split("<bdi").skip(1).filter_map(|rest| rest.split_once('>')?.1.split("</bdi>").next());
    inside.filter(|inside| unescaped(inside) == text).count()
}

/// Bob calls a hit at В6 a miss, alice resigns, and her inspection wins her the game.
pub async fn overturned(app: &App) -> Match {
    let game = app.joined(json!({"kind": "battleship", "mode": "paper", "first_move": "creator"})).await;
    game.place_fleets().await;
    game.shoot(0, "В6").await.ok();
    game.post(1, "answers", json!({"cell": "В6", "answer": "miss"})).await.ok();
    assert!(!page(app, &format!("/games/{}", game.id)).await.contains("Ships:"));
    game.post(0, "resign", json!({})).await.ok();
    game.post(0, "claims", json!({"type": "violation", "note": HOSTILE})).await.ok();
    game.post(1, "accept", json!({})).await.ok();
    game
}

#[tokio::test]
async fn a_game_page_marks_the_finding_explains_the_ruling_and_steps_by_links() {
    let app = App::start().await;
    let game = overturned(&app).await;
    let (path, lie) = (format!("/games/{}", game.id), game.read("audit").await["findings"][0]["seq"].as_u64().unwrap());

    let end = page(&app, &path).await;

    assert_has(&end, &["alice wins on a violation.", "bob: false answer", "Named in a finding: В6", "passes to alice"]);
    assert_has(&end, &[FLEET, &format!("?seq={lie}#board")]);
    assert_eq!(isolated(&end, HOSTILE), 1);
    for seq in 1..game.view(0).await["seq"].as_u64().unwrap() {
        let step = page(&app, &format!("{path}?seq={seq}&from=chat")).await;
        assert_has(&step, &[&format!(r#"rel="next" href="?seq={}#board""#, seq + 1)]);
        assert_eq!(step.contains(r#"class="finding""#), seq >= lie);
    }
    for list in ["/", "/players/ALICE"] {
        assert_has(&page(&app, list).await, &[&path, "/docs/", "/check", "/leaderboards/battleship"]);
    }
}

#[tokio::test]
async fn hints_notes_reasons_and_a_revealed_sheet_stay_text_and_an_unopened_word_stays_hidden() {
    let app = App::start().await;
    let game = app.joined(json!({"kind": "hangman", "mode": "paper", "rated": true})).await;
    let seal = hex::encode(Sha256::digest(format!("{}:0:00:{HOSTILE}", game.id)));
    game.put(0, "word", json!({"seal": seal, "pattern": "ш______я", "hint": HOSTILE})).await.ok();
    game.post(0, "claims", json!({"type": "peeking", "note": HOSTILE})).await.ok();
    game.post(1, "deny", json!({})).await.ok();
    let moderator = app.player("judge").await;
    let mut grant = program();
    assert!(
        grant.args(["moderator", "grant", "judge"]).env("DATABASE_URL", app.database.url()).status().unwrap().success()
    );
    let decision = json!({"seat": 1, "upheld": false, "reason": HOSTILE});
    let decide = async || (moderator.post(&game.path("decision"), decision.clone()).await.status == 200).then_some(());
    eventually("the role", decide).await;
    game.post(1, "resign", json!({})).await.ok();
    game.post(1, "claims", json!({"type": "violation", "note": HOSTILE})).await.ok();
    game.post(0, "reveal", json!({"sheet": HOSTILE, "salt": "00"})).await.ok();

    assert_eq!(isolated(&page(&app, &format!("/games/{}", game.id)).await, HOSTILE), 5);
    assert_has(&page(&app, "/leaderboards/hangman_guesser?players=humans").await, &["/players/bob", "1662?"]);
    assert_has(&page(&app, "/players/alice").await, &["Hangman setters", "1338?"]);

    let running = Match::join(game.players.clone(), json!({"kind": "hangman"})).await;
    let last = running.put(0, "word", json!({"word": "шибениця"})).await.ok()["seq"].as_u64().unwrap();
    for seq in 1..=last {
        // Not even for its owner's token: a page is the same for every reader.
        let step = html(running.players[0].get(&format!("/games/{}?seq={seq}", running.id)).await, 200);
        assert!(!step.contains("шибениця"));
        assert_eq!(step.contains("ш______я"), seq == last);
    }
}

#[tokio::test]
async fn a_cross_table_leads_to_each_game_and_names_stay_text() {
    let app = App::start().await;
    let owner = app.player("teacher").await;
    let group = owner.post("/v1/groups", json!({"name": HOSTILE})).await.created();
    let (path, code) = (format!("/groups/{}", group["id"].as_str().unwrap()), group["invite_code"].as_str().unwrap());
    let mut members: Vec<Client> = Vec::new();
    for name in ["Оля", "bob"] {
        members.push(app.player(name).await);
        members.last().unwrap().post(&format!("/v1{path}/join"), json!({"invite_code": code})).await.ok();
    }
    let new = json!({"name": HOSTILE, "game": {"kind": "battleship"}, "players": ["Оля", "bob"]});
    let tournament = owner.post(&format!("/v1{path}/tournaments"), new).await.created();
    let table = format!("/tournaments/{}", tournament["id"].as_str().unwrap());
    let game = format!("/games/{}", tournament["rounds"][0]["games"][0].as_str().unwrap());
    assert_eq!(page(&app, &table).await.matches(">…</a>").count(), 2);
    members[1].post(&format!("/v1{game}/abort"), json!({})).await.ok();

    let (cross, standings) = (page(&app, &table).await, page(&app, &path).await);

    assert_eq!(cross.matches(&format!("{game}#audit")).count(), 2);
    let places = ["<bdi>Оля", ">2</a>", "<bdi>bob", ">0</a>"].map(|part| cross.rfind(part).unwrap());
    assert!(places.is_sorted(), "{cross}");
    assert_has(&standings, &[&table, &game, "/players/%D0%9E%D0%BB%D1%8F"]);
    assert!(!standings.contains(code));
    assert_eq!([isolated(&cross, HOSTILE), isolated(&standings, HOSTILE)], [2, 2]);
    assert_has(&page(&app, "/players/%D0%9E%D0%BB%D1%8F").await, &[&game]);
}

#[tokio::test]
async fn a_finding_leads_to_its_ring_on_the_opened_sheet_and_uses_names() {
    let app = App::start().await;
    let game = overturned(&app).await;
    let (path, lie) = (format!("/games/{}", game.id), game.read("audit").await["findings"][0]["seq"].as_u64().unwrap());

    assert_has(&page(&app, &path).await, &[&format!(r#"href="?seq={lie}#sheet-1" data-ring="В6""#)]);
    let at_the_lie = page(&app, &format!("{path}?seq={lie}")).await;
    let (honest, accused) = at_the_lie.split_once(r#"id="sheet-1""#).unwrap();
    assert_has(accused, &["Ships: А1-А4", r#"<g class="finding" data-ring="В6">"#]);
    assert!(!honest.contains("Ships:") && !at_the_lie.to_lowercase().contains("seat "), "{at_the_lie}");

    let peeked = Match::join(game.players.clone(), json!({"kind": "battleship", "mode": "paper"})).await;
    peeked.place_fleets().await;
    peeked.post(0, "claims", json!({"type": "peeking"})).await.ok();
    let last = peeked.post(1, "admit", json!({})).await.ok()["seq"].as_u64().unwrap();
    for seq in 1..=last {
        let step = page(&app, &format!("/games/{}?seq={seq}", peeked.id)).await;
        assert!(step.contains("bob saw the other") && !step.contains("Ships:"), "{step}");
    }
}

#[tokio::test]
async fn a_caption_reports_only_the_places_that_the_setter_named() {
    let app = App::start().await;
    let game = app.joined(json!({"kind": "hangman", "mode": "paper"})).await;
    game.put(0, "word", json!({"word": "абетка"})).await.ok();
    let rematch = Match::join(game.players.clone(), json!({"kind": "hangman", "mode": "paper"})).await;
    rematch.put(0, "word", json!({"word": "акація"})).await.ok();

    for (game, positions, caption) in [(game, json!([]), "in no hidden place."), (rematch, json!([3]), "at 3.")] {
        game.post(1, "guesses", json!({"letter": "а"})).await.ok();
        game.post(0, "answers", json!({"letter": "а", "positions": positions})).await.ok();
        assert_has(&page(&app, &format!("/games/{}", game.id)).await, &[&format!("alice answers “а”: {caption}")]);
    }
}

#[tokio::test]
async fn a_problem_leads_to_its_explanation_and_the_errors_of_pages_are_pages() {
    let app = App::start().await;
    let reader = app.anonymous();
    let problem = reader.get("/v1/me").await.refused(401, "unauthenticated");
    assert_has(&page(&app, problem["type"].as_str().unwrap()).await, &["401", "unauthenticated"]);
    let (document, list): (Value, _) = (reader.get("/openapi.json").await.ok(), page(&app, "/errors").await);
    for code in document["components"]["schemas"]["Code"]["x-extensible-enum"].as_array().unwrap() {
        let path = format!("/errors/{}", code.as_str().unwrap());
        assert_has(&list, &[&path]);
        page(&app, &path).await;
    }
    assert!(document["paths"].get("/check").is_none());

    let nobody = "00000000-0000-0000-0000-000000000001";
    for section in ["games", "players", "leaderboards", "groups", "tournaments", "errors"] {
        for name in [nobody, "%3Cscript%3E", "a/b"] {
            assert_has(&html(reader.get(&format!("/{section}/{name}")).await, 404), &["not_found"]);
        }
    }
    html(reader.get("/leaderboards/battleship?players=%3Cscript%3E").await, 422);
    html(reader.delete("/check").await, 405);
    let browser = reader.with_header("accept", "text/html");
    html(browser.get("/nowhere").await, 404);
    browser.get("/v1/nowhere").await.refused(404, "not_found");
    reader.get("/nowhere").await.refused(404, "not_found");
}

#[tokio::test]
async fn a_game_page_spends_the_rate_of_audits_only_once_it_shows_one() {
    let app = App::start_limited().await;
    let game = app.joined(json!({"kind": "hangman"})).await;
    game.put(0, "word", json!({"word": "шибениця"})).await.ok();
    let (reader, path) = (app.anonymous(), format!("/games/{}", game.id));
    let refusal_among = async |path: &str, requests: usize| {
        let replies = futures_util::future::join_all((0..requests).map(|_| reader.get(path))).await;
        replies.into_iter().find(|reply| reply.status != 200)
    };
    assert!(refusal_among(&path, 200).await.is_none());
    game.post(1, "resign", json!({})).await.ok();

    let refusal = eventually("the rate", async || refusal_among(&path, 120).await).await;

    assert!(refusal.header("retry-after").is_some());
    assert_has(&html(refusal, 429), &["Too many audits"]);
}
