use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::support::league::{attempts, battleship, column, gallows, list, operated, pick, rated, text, with};
use crate::support::{App, Client, Match, PASSWORD, eventually};

const BOARDS: [&str; 4] = ["battleship", "hangman_guesser", "hangman_setter", "hangman_attempts"];

async fn board(reader: &Client, name: &str) -> Value {
    reader.items(&format!("/v1/leaderboards/{name}")).await
}

fn tenths(figure: &Value) -> f64 {
    (figure.as_f64().unwrap() * 10.0).round() / 10.0
}

/// Each row as name, rating, deviation, games, wins and losses.
async fn figures(reader: &Client, name: &str) -> Value {
    let row = |row: &Value| {
        let (rating, deviation) = (tenths(&row["rating"]), tenths(&row["deviation"]));
        json!([row["username"], rating, deviation, row["games"], row["wins"], row["losses"]])
    };
    list(&board(reader, name).await).iter().map(row).collect()
}

fn winner(name: &str) -> Value {
    json!([name, 1662.3, 290.3, 1, 1, 0])
}

fn loser(name: &str) -> Value {
    json!([name, 1337.7, 290.3, 1, 0, 1])
}

#[tokio::test]
async fn each_board_gives_the_published_figures_and_a_void_game_moves_no_rating() {
    let app = App::start().await;
    let (alice, bob) = (app.player("alice").await, app.player("bob").await);
    let play = async |body| Match::between([&alice, &bob], body).await;
    play(battleship()).await.give_to(1).await;
    play(rated(battleship())).await.post(0, "abort", json!({})).await.ok();
    assert_eq!(board(&alice, "battleship").await, json!([]));

    let sea = play(rated(battleship())).await;
    sea.give_to(0).await;
    sea.post(1, "resign", json!({})).await.ok();
    play(rated(gallows())).await.give_to(1).await;
    play(rated(attempts())).await.draw().await;

    assert_eq!(figures(&alice, "battleship").await, json!([winner("alice"), loser("bob")]));
    assert_eq!(figures(&alice, "hangman_guesser").await, json!([winner("bob")]));
    assert_eq!(figures(&alice, "hangman_setter").await, json!([loser("alice")]));
    let drawn = board(&alice, "hangman_attempts").await;
    let mut ids = [alice.id(), bob.id()];
    ids.sort_unstable();
    assert_eq!(column(&drawn, "id"), json!(ids));
    assert_eq!(pick(&drawn[1], &["rank", "rating", "provisional", "games", "wins"]), json!([2, 1500.0, true, 1, 0]));

    play(rated(battleship())).await.void().await;
    let after_void = json!([["alice", 1662.3, 290.3, 2, 1, 1], ["bob", 1337.7, 290.3, 2, 0, 2]]);
    assert_eq!(figures(&alice, "battleship").await, after_void);

    let profile = app.anonymous().get("/v1/players/ALICE").await.ok();
    assert_eq!(pick(&profile, &["wins", "losses", "violations"]), json!([1, 3, 1]));
    assert_eq!(column(&profile["ratings"], "board"), json!(["battleship", "hangman_setter", "hangman_attempts"]));
    assert_eq!(profile["ratings"][0], with(board(&bob, "battleship").await[0].take(), json!({"board": "battleship"})));
    let history = alice.paged("/v1/players/alice/rating-history", 1).await;
    assert_eq!(column(&history, "board"), json!(["battleship", "hangman_attempts", "hangman_setter", "battleship"]));
    assert_eq!((text(&history[3]["game_id"]), tenths(&history[3]["rating"])), (&*sea.id, 1662.3));
    assert_eq!(list(&alice.items("/v1/players/bob/rating-history?board=hangman_guesser").await).len(), 1);
}

#[tokio::test]
async fn a_result_counts_only_when_final_and_the_sweep_counts_one_that_its_request_could_not() {
    let app = App::start().await;
    let game = app.joined(with(rated(gallows()), json!({"mode": "paper"}))).await;
    let alice = &game.players[0];
    game.put(0, "word", json!({"word": "cats"})).await.ok();
    assert_eq!(game.post(1, "resign", json!({})).await.ok()["result"]["winner"], 0);
    assert_eq!(board(alice, "hangman_setter").await, json!([]));

    app.database.execute("ALTER TABLE rating_ledger ADD CONSTRAINT shut CHECK (false)").await.unwrap();
    assert_eq!(game.post(1, "claims", json!({"type": "violation"})).await.ok()["status"], "finished");
    assert_eq!(board(alice, "hangman_setter").await, json!([]));
    let database = app.stop().await;
    database.execute("ALTER TABLE rating_ledger DROP CONSTRAINT shut").await.unwrap();
    let app = App::start_on(database, &[]).await;
    let _other = app.another().await;

    let reader = app.anonymous();
    eventually("the rating", async || board(&reader, "hangman_setter").await.get(0).cloned()).await;
    app.database.execute("UPDATE games SET due_at = now(), sweep_at = now()").await.unwrap();
    let settled = "SELECT id FROM games WHERE sweep_at IS NULL";
    eventually("a second sweep", async || app.database.rows(settled).await.pop()).await;
    assert_eq!(figures(&reader, "hangman_setter").await, json!([loser("alice")]));
    assert_eq!(figures(&reader, "hangman_guesser").await, json!([winner("bob")]));
    assert_eq!(reader.get("/v1/players/alice").await.ok()["violations"], 1);
    assert_eq!(reader.get("/v1/players/bob").await.ok()["violations"], 0);
}

#[tokio::test]
async fn a_pair_gets_ten_rated_games_a_day_on_a_board_even_if_it_joins_them_all_at_once() {
    let app = App::start().await;
    let other = app.another().await;
    let (alice, bob) = (app.player("alice").await, app.player("bob").await);
    let mut games = Vec::new();
    for url in [&app.url, &other.url].into_iter().cycle().take(13) {
        let id = alice.post("/v1/games", rated(battleship())).await.created()["id"].take();
        games.push(Match::of(&id, [&alice, &bob.at(url)]));
    }

    let joined = join_all(games.iter().map(async |game| game.post(1, "join", json!({})).await.ok())).await;

    let count = |facts: Value| joined.iter().filter(|game| pick(game, &["rated", "unrated_reason"]) == facts).count();
    assert_eq!((count(json!([true, null])), count(json!([false, "pair_limit"]))), (10, 3));
    join_all(games.iter().map(|game| game.give_to(0))).await;
    let rows = board(&alice, "battleship").await;
    assert_eq!((column(&rows, "wins"), column(&rows, "losses")), (json!([10, 0]), json!([0, 10])));
    let is_rated = async |players, body| Match::between(players, rated(body)).await.view(0).await["rated"] == true;
    assert!(!is_rated([&bob, &alice], battleship()).await);
    for (kind, facts) in [(battleship(), json!([false, "pair_limit"])), (gallows(), json!([true, null]))] {
        let challenge = alice.post("/v1/games", with(rated(kind), json!({"opponent": "bob"}))).await.created();
        let listed = bob.items("/v1/me/games?status=open").await;
        assert_eq!(
            [&challenge, &listed[0]].map(|game| pick(game, &["rated", "unrated_reason"])),
            [facts.clone(), facts]
        );
    }
    assert!(is_rated([&alice, &bob], gallows()).await);
    app.database.execute("UPDATE rated_pairings SET taken_at = taken_at - interval '24 hours'").await.unwrap();
    assert!(is_rated([&alice, &bob], battleship()).await);
}

#[tokio::test]
async fn pages_and_around_me_are_slices_of_the_full_ranking() {
    let app = App::start().await;
    let mut players = Vec::new();
    for number in 0..8 {
        let account = json!({"username": format!("player{number}"), "password": PASSWORD, "bot": number % 3 == 0});
        players.push(app.anonymous().register(account).await);
    }
    for [won, lost] in [[0, 1], [2, 3], [4, 5], [6, 7], [0, 2], [3, 1]] {
        Match::between([&players[won], &players[lost]], rated(battleship())).await.give_to(0).await;
    }
    let reader = app.anonymous();

    let full = board(&reader, "battleship").await;
    let rows = list(&full);
    assert_eq!(column(&full, "rank"), json!([1, 2, 3, 4, 5, 6, 7, 8]));
    let key = |row: &Value| {
        (2.0 * row["deviation"].as_f64().unwrap() - row["rating"].as_f64().unwrap(), text(&row["id"]).to_owned())
    };
    assert!(rows.is_sorted_by_key(key), "{full}");
    for limit in [1, 3] {
        assert_eq!(reader.paged("/v1/leaderboards/battleship", limit).await, full);
    }
    for (place, row) in rows.iter().enumerate() {
        for limit in [1, 5, 21] {
            let around = board(&reader, &format!("battleship?around={}&limit={limit}", text(&row["username"]))).await;
            let first = place.saturating_sub(limit / 2).min(rows.len().saturating_sub(limit));
            assert_eq!(list(&around), &rows[first..rows.len().min(first + limit)], "{limit} around {place}");
        }
    }
    for (filter, bot) in [("bots", true), ("humans", false)] {
        let kept = rows.iter().filter(|row| row["bot"] == bot);
        let expected: Value = (1..).zip(kept).map(|(rank, row)| with(row.clone(), json!({"rank": rank}))).collect();
        assert_eq!(reader.paged(&format!("/v1/leaderboards/battleship?players={filter}"), 2).await, expected);
    }

    for unknown in ["leaderboards/chess", "leaderboards/battleship?around=nobody", "players/nobody/rating-history"] {
        reader.get(&format!("/v1/{unknown}")).await.refused(404, "not_found");
    }
    for query in ["cursor=nonsense", "players=cats", "limit=0"] {
        reader.get(&format!("/v1/leaderboards/battleship?{query}")).await.refused(422, "invalid_request");
    }
}

#[tokio::test]
async fn the_rebuild_gives_the_same_numbers_after_damage_and_beside_games_that_end() {
    let app = App::start().await;
    let (alice, bob, carol) = (app.player("alice").await, app.player("bob").await, app.player("carol").await);
    let mut games = Vec::new();
    for body in [battleship(), gallows(), attempts()] {
        for pair in [[&alice, &bob], [&bob, &carol], [&carol, &alice]] {
            games.push(Match::between(pair, rated(body.clone())).await);
        }
    }
    let rebuild = async || operated(&app.database, &["ratings", "rebuild"]).await;
    games[0].void().await;
    games[8].draw().await;
    tokio::join!(rebuild(), join_all(games[1..8].iter().map(|game| game.give_to(0))));
    Match::between([&alice, &carol], rated(battleship())).await.begin().await;
    carol.send("DELETE", "/v1/me", json!({"password": PASSWORD}).to_string()).await.expect(204);
    let boards = async || join_all(BOARDS.map(|name| board(&alice, name))).await;
    let before = boards().await;
    assert!(before.iter().all(|rows| list(rows).len() == 2), "a deleted player is on no board");

    let damage = "UPDATE ratings SET rating = 9, volatility = 1, wins = 77, listed = true;
                  DELETE FROM ratings WHERE board = 'hangman_setter'";
    app.database.execute(damage).await.unwrap();
    assert_ne!(boards().await, before);

    assert_eq!(rebuild().await, "Ratings rebuilt from 10 games.");
    assert_eq!(boards().await, before);
}
