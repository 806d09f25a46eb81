//! Ukrainian and Russian, and the values of messages.

use serde_json::{Value, json};

use crate::pages::html;
use crate::support::archive::{Run, cheated_game, rated_game};
use crate::support::league::{Group, battleship, text};
use crate::support::setups::{assert_has, pair, sea_battle};
use crate::support::{App, FLEET, Reply};

/// The Latin words of a page or a picture, outside its tags and its `<code>`, other than names.
fn latin_words(markup: &str) -> Vec<String> {
    const NAMES: &str = "paper referee API OpenAPI JSON PNG SVG CSV UTC HTTP English alice bob A J";
    let outside_code = markup.split("<code>").map(|part| part.split_once("</code>").map_or(part, |(_, rest)| rest));
    let markup = outside_code.collect::<String>();
    let texts =
        markup.split('<').filter(|tag| !tag.starts_with("style")).filter_map(|tag| Some(tag.split_once('>')?.1));
    let words = texts.flat_map(|text| text.split(|character: char| !character.is_ascii_alphabetic()));
    words.filter(|word| !word.is_empty() && !NAMES.split(' ').any(|name| name == *word)).map(str::to_owned).collect()
}

#[track_caller]
fn in_language(reply: Reply, tag: &str) -> Reply {
    assert_eq!(reply.header("content-language"), Some(tag));
    assert!(reply.header("vary").unwrap().contains("Accept-Language"));
    reply
}

#[tokio::test]
async fn the_parameter_or_else_the_header_chooses_the_language_of_a_problem() {
    let app = App::start().await;
    let game = sea_battle(&pair(&app).await, json!({})).await;
    for (header, query, tag, start) in [
        ("", "", "en", "It is the other"),
        ("uk-UA", "", "uk", "Зараз хід"),
        ("de, en;q=0.2, RU;q=0.7", "", "ru", "Сейчас ход"),
        ("ru;q=0, *", "", "en", "It is the other"),
        ("ру́;;", "", "en", "It is the other"),
        ("ru", "?lang=uk", "uk", "Зараз хід"),
        ("ru", "?lang=de", "en", "It is the other"),
    ] {
        let bob = game.players[1].with_header("accept-language", header);
        let reply = bob.post(&format!("{}{query}", game.path("shots")), json!({"cell": "А1"})).await;
        let problem = in_language(reply, tag).refused(409, "not_your_turn");
        assert!(text(&problem["detail"]).starts_with(start), "{header} {query}: {problem}");
    }
    // These are refused before any handler, or by a parser.
    let anyone = app.anonymous().with_header("accept-language", "uk");
    for reply in [
        anyone.get("/v1/me").await,
        anyone.get("/v1/nothing").await,
        anyone.delete("/v1/games").await,
        anyone.get("/v1/games?since=x").await,
        anyone.send("POST", "/v1/accounts", "{,").await,
        anyone.post("/v1/audits", json!({"record": {"kind": "hangman", "hangman": {"moves": [{"seat": 2}]}}})).await,
    ] {
        let detail = text(&in_language(reply, "uk").body["detail"]).to_owned();
        assert!(detail.starts_with(|first| ('А'..='Я').contains(&first)) && !detail.contains(" is "), "{detail}");
    }
    in_language(app.anonymous().get("/v1/games?lang=ru&limit=1").await, "ru").ok();
}

#[tokio::test]
async fn numbers_take_their_plural_forms_and_ships_their_names() {
    let app = App::start().await;
    let register = async |length: usize, tag: &str| {
        let body = json!({"username": "x".repeat(length), "password": "a long secret"});
        app.anonymous().post(&format!("/v1/accounts?lang={tag}"), body).await.refused(422, "invalid_request")
    };
    for (length, forms) in [
        (1, "символ. символ. character."),
        (2, "символи. символа. characters."),
        (111, "символів. символов. characters."),
        (41, "символ. символ. characters."),
    ] {
        for (tag, form) in ["uk", "ru", "en"].into_iter().zip(forms.split(' ')) {
            let problem = register(length, tag).await;
            assert!(text(&problem["detail"]).contains(&format!("{length} {form}")), "{problem}");
            assert_eq!(problem["params"], json!({"length": length}));
        }
    }
    let check =
        app.anonymous().post("/v1/fleets/check?lang=ru", json!({"ships": ["А1-А4", "В1-В4", "Д1-Д3"]})).await.ok();
    let message = text(&check["violations"][0]["message"]);
    assert!(
        message.contains("2 линкора") && message.contains("1 крейсер ") && message.contains("0 катеров"),
        "{message}"
    );
    let word = app.anonymous().post("/v1/words/check?lang=uk", json!({"language": "uk", "word": "коти"})).await.ok();
    assert!(text(&word["message"]).contains("множина"), "{word}");
}

#[tokio::test]
async fn a_false_answer_has_what_was_given_and_the_truth_in_every_language() {
    let app = App::start().await;
    let sea = json!({"kind": "battleship", "battleship": {
        "players": [{}, {"sheet": FLEET}], "moves": [{"seat": 0, "cell": "В6", "answer": "miss"}]}});
    let word = |moves: Value| json!({"kind": "hangman", "hangman": {"rules": {"language": "en"}, "sheet": "gallows", "moves": moves}});
    for (record, params, words) in [
        (&sea, json!({"cell": "В6", "given": "miss", "truth": "sunk", "fact": "last_cell"}), "«мимо»"),
        (
            &word(json!([{"letter": "l", "positions": []}])),
            json!({"letter": "l", "given": [], "truth": [3, 4]}),
            "на местах 3, 4",
        ),
        (
            &word(json!([{"word": "gallows", "correct": false}])),
            json!({"word": "gallows", "given": false, "truth": true}),
            "неверной",
        ),
    ] {
        let audit =
            async |tag| app.anonymous().post(&format!("/v1/audits?lang={tag}"), json!({"record": record})).await.ok();
        let (english, russian) = (audit("en").await, audit("ru").await);
        assert_eq!([&english["findings"][0]["params"], &russian["findings"][0]["params"]], [&params, &params]);
        assert!(text(&russian["findings"][0]["message"]).contains(words), "{russian}");
        assert_eq!(russian["steps"][0]["params"], english["steps"][0]["params"]);
        assert_ne!(russian["steps"][0]["message"], english["steps"][0]["message"]);
    }

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("record.json");
    std::fs::write(&file, sea.to_string()).unwrap();
    let run = Run::of(&["audit", "--lang", "uk", file.to_str().unwrap()]).await;
    assert!(run.code == 1 && run.out.contains("хибна відповідь") && run.out.contains("# палуба"), "{run:?}");
}

#[tokio::test]
async fn every_page_and_picture_is_wholly_in_the_language_and_its_links_keep_it() {
    let app = App::start().await;
    let players = pair(&app).await;
    let (cheated, _) = (cheated_game(&players).await, rated_game(&players, 0).await);
    let word = crate::support::setups::gallows(&players, json!({}), "шибениця").await;
    let group = Group::found(&players[0], &players).await;
    let cup = json!({"name": "Кубок", "game": battleship(), "players": ["alice", "bob"]});
    let cup = players[0].post(&group.path("/tournaments"), cup).await.created();
    let [game, other, group, cup] =
        [("games", &*cheated.id), ("games", &word.id), ("groups", &group.id), ("tournaments", text(&cup["id"]))]
            .map(|(section, id)| format!("/{section}/{id}"));

    for tag in ["uk", "ru"] {
        for path in [
            "/",
            "/check",
            "/leaderboards/battleship",
            "/players/alice",
            "/errors/game_full",
            "/players/alice/x",
            &game,
            &other,
            &group,
            &cup,
        ] {
            let reply = app.anonymous().with_header("accept", "text/html").get(&format!("{path}?lang={tag}")).await;
            let status = reply.status;
            let page = html(in_language(reply, tag), status);
            assert!(page.contains(&format!("<html lang=\"{tag}\">")));
            assert_eq!(latin_words(&page.replace("/docs/", "")), [""; 0], "{path}");
            let links =
                page.split("<a ").filter_map(|rest| rest.split('>').next()?.split("href=\"").nth(1)?.split('"').next());
            let leaves = |link: &&str| {
                link.starts_with('#') || link.starts_with("/docs") || link.ends_with(".json") || link.starts_with("/v1")
            };
            assert_eq!(
                links.filter(|link| !leaves(link) && !link.contains("lang=")).collect::<Vec<_>>(),
                [""; 0],
                "{path}"
            );
        }
        for game in [&cheated, &word] {
            let picture = app.anonymous().with_header("accept-language", tag).get(&game.path("picture.svg")).await;
            assert_eq!(latin_words(&in_language(picture, tag).text()), [""; 0]);
        }
        for (shots, status) in [("0+В6+мимо", 200), ("0+Я6+мимо", 422)] {
            let form = format!("part=battleship&field1={}&shots={shots}", FLEET.replace('#', "%23"));
            let page = html(app.anonymous().send("POST", &format!("/check?lang={tag}"), form).await, status);
            assert_eq!(latin_words(&page), [""; 0]);
        }
    }
}

#[tokio::test]
async fn a_picture_rings_the_findings_only_when_asked() {
    let app = App::start().await;
    let game = cheated_game(&pair(&app).await).await;
    let picture = async |query: &str| app.anonymous().get(&game.path(query)).await;
    let finding = game.read("audit").await["findings"][0].clone();
    assert_has(&finding, json!({"cells": ["А1"]}));
    let before = format!("picture.svg?findings=true&seq={}", finding["seq"].as_u64().unwrap() - 1);
    for (query, is_ringed) in [("picture.svg", false), ("picture.svg?findings=true", true), (&before, false)] {
        assert_eq!(picture(query).await.text().contains("data-ring=\"А1\""), is_ringed, "{query}");
    }
    assert_ne!(picture("picture.png").await.bytes, picture("picture.png?findings=true").await.bytes);
}
