use std::collections::HashSet;

use resvg::tiny_skia::Pixmap;
use resvg::usvg::roxmltree::Document;
use serde_json::{Value, json};

use crate::support::{App, Client, FLEET, Match};

/// Markup, both quotes, an entity, right-to-left marks, and a character that XML forbids.
pub const HOSTILE: &str =
    "</text></bdi></pre><script>alert(1)</script>\"'&amp; ]]> \u{2069}\u{202E}שלום\u{200F}\u{FFFF}";

async fn svg(client: &Client, game: &Match, query: &str) -> String {
    let reply = client.get(&game.path(&format!("picture.svg{query}"))).await;
    assert_eq!((reply.status, reply.header("content-type")), (200, Some("image/svg+xml")), "{}", reply.text());
    Document::parse(&reply.text()).unwrap();
    reply.text()
}

async fn png(client: &Client, game: &Match) -> Vec<u8> {
    let reply = client.get(&game.path("picture.png")).await;
    assert_eq!((reply.status, reply.header("content-type")), (200, Some("image/png")));
    reply.bytes
}

/// What is written in the picture, in order.
fn texts(svg: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    let written = document.descendants().filter(|node| node.has_tag_name("text"));
    written.map(|node| node.text().unwrap_or_default().to_owned()).collect()
}

fn classes(svg: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    document.descendants().filter_map(|node| node.attribute("class")).map(str::to_owned).collect()
}

async fn hangman(players: &[Client; 2], rules: Value, word: Value) -> Match {
    let game = Match::join(players.clone(), json!({"kind": "hangman", "hangman": rules})).await;
    game.put(0, "word", word).await.ok();
    game
}

#[tokio::test]
async fn a_field_is_drawn_as_the_caller_may_see_it_at_any_moment() {
    let app = App::start().await;
    let game = app.joined(json!({"kind": "battleship", "first_move": "creator"})).await;
    game.place_fleets().await;
    game.shoot(0, "А1").await.ok();
    let seq = game.shoot(0, "К10").await.ok()["game"]["seq"].as_u64().unwrap();
    let (onlooker, alice) = (app.anonymous(), &game.players[0]);

    let (public, own) = (svg(&onlooker, &game, "").await, svg(alice, &game, "").await);
    assert_eq!(texts(&public).iter().filter(|text| "АБВГДЕЖЗИК".contains(text.as_str())).count(), 20);
    assert!(public.contains("Hits: А1. Misses: К10. Last shot: К10."));
    assert_eq!(classes(&public), ["last"]);
    assert_eq!([&public, &own].map(|svg| svg.matches("Ships: А1-А4").count()), [0, 1]);

    let ticket = alice.post("/v1/me/tickets", json!({})).await.created()["ticket"].as_str().unwrap().to_owned();
    assert_eq!(svg(&onlooker, &game, &format!("?ticket={ticket}")).await, own);
    let token = alice.post("/v1/me/tokens", json!({"name": "reader", "scopes": ["read"]})).await.created();
    assert_eq!(svg(&alice.with_token(&token["token"]), &game, "").await, public);

    let last = game.post(1, "resign", json!({})).await.ok()["seq"].as_u64().unwrap();
    assert_eq!(svg(&onlooker, &game, "").await.matches("Ships: А1-А4").count(), 2);
    assert_eq!(svg(&onlooker, &game, &format!("?seq={seq}")).await, public);
    assert_eq!(svg(alice, &game, &format!("?seq={seq}")).await, own);
    for seq in 1..=last {
        svg(&onlooker, &game, &format!("?seq={seq}")).await;
    }
    for seq in ["0", "-1", "x", &(last + 1).to_string()] {
        let problem = onlooker.get(&game.path(&format!("picture.png?seq={seq}"))).await.refused(422, "invalid_request");
        assert!(problem["detail"].as_str().unwrap().contains("seq"));
    }
    let bytes = onlooker.with_header("accept", "application/octet-stream").get(&game.path("picture.svg")).await;
    assert_eq!(bytes.header("content-type"), Some("application/octet-stream"));
}

#[tokio::test]
async fn games_that_differ_only_in_an_unopened_sheet_have_the_same_picture() {
    let app = App::start().await;
    let players = [app.player("alice").await, app.player("bob").await];
    let mut pairs = [Vec::new(), Vec::new()];
    for (grid, word) in [(FLEET.to_owned(), "шибениця"), (FLEET.chars().rev().collect(), "шовковая")] {
        let game = Match::join(players.clone(), json!({"kind": "battleship", "first_move": "creator"})).await;
        game.put(0, "fleet", json!({"grid": grid})).await.ok();
        game.put(1, "fleet", json!({"grid": FLEET})).await.ok();
        pairs[0].push(game);
        pairs[1].push(hangman(&players, json!({"dictionary": false}), json!({"word": word})).await);
    }
    for pair in pairs {
        for reader in [&players[1], &app.anonymous()] {
            for seq in 1..=pair[0].view(0).await["seq"].as_u64().unwrap() {
                let query = format!("?seq={seq}");
                assert_eq!(svg(reader, &pair[0], &query).await, svg(reader, &pair[1], &query).await);
            }
        }
        assert!(png(&players[1], &pair[0]).await == png(&players[1], &pair[1]).await);
        assert_ne!(svg(&players[0], &pair[0], "").await, svg(&players[0], &pair[1], "").await);
    }
}

#[tokio::test]
async fn the_gallows_is_drawn_part_by_part() {
    let app = App::start().await;
    let players = [app.player("alice").await, app.player("bob").await];
    let all = "base post beam rope head body left_arm right_arm left_leg right_leg left_foot right_foot";
    let all: Vec<&str> = all.split(' ').collect();
    for (parts, standing) in [(6, 4), (8, 4), (10, 0)] {
        let game = hangman(&players, json!({"parts": parts}), json!({"word": "шибениця"})).await;
        assert_eq!(classes(&svg(&players[1], &game, "").await), all[..standing]);
        for (misses, letter) in (1..=parts).zip("аорзтлґєїк".chars()) {
            game.post(1, "guesses", json!({"letter": letter})).await.ok();
            let picture = svg(&players[1], &game, "").await;
            assert_eq!(classes(&picture), all[..standing + misses]);
            assert!(texts(&picture).iter().any(|text| text.starts_with("Misses: а") && text.ends_with(letter)));
            assert_eq!(picture.contains("шибениця"), misses == parts);
        }
    }
}

#[tokio::test]
async fn the_longest_words_and_hostile_hints_stay_text_inside_the_picture() {
    let app = App::start().await;
    let players = [app.player("alice").await, app.player("bob").await];
    let (word, hint) = (["щ"; 32].join("-"), format!("{HOSTILE}\n{}", "W".repeat(400)));
    let rules = json!({"scoring": "attempts", "dictionary": false});
    let game = hangman(&players, rules, json!({"word": word, "hint": hint})).await;
    game.put(1, "word", json!({"word": "ґава", "hint": "птах"})).await.ok();

    let picture = svg(&players[0], &game, "").await;

    let written = texts(&picture).concat();
    assert!(written.contains(&word) && written.contains("птах") && !written.contains("ґава"));
    assert!(written.contains("<script>alert(1)</script>") && written.matches('W').count() >= 400);
    assert!(!picture.contains("<script") && !picture.contains('\u{202E}'));
    // Only paper and its pale rules touch the right and bottom edges.
    let pixels = Pixmap::decode_png(&png(&players[0], &game).await).unwrap();
    let (width, height) = (pixels.width(), pixels.height());
    let edges = (0..width).flat_map(|x| (1..20).map(move |up| (x, height - up)));
    let mut edges = edges.chain((0..height).flat_map(|y| (1..20).map(move |back| (width - back, y))));
    assert!(edges.all(|(x, y)| pixels.pixel(x, y).unwrap().red() > 190));
}

#[tokio::test]
async fn a_png_has_a_glyph_of_its_own_for_each_ukrainian_letter() {
    let app = App::start().await;
    let players = [app.player("alice").await, app.player("bob").await];
    let mut pictures = HashSet::new();
    // The font lacks the last, so another that it lacked would look the same, and one not drawn like no hint.
    let hints = ["\u{200B}", "ґ", "є", "і", "ї", "字"];
    for hint in hints {
        let game = hangman(&players, json!({}), json!({"word": "шибениця", "hint": hint})).await;
        pictures.insert(png(&app.anonymous(), &game).await);
    }
    assert_eq!(pictures.len(), hints.len());
}
