//! A group's own ratings, and its seasons.

use std::collections::HashMap;

use serde_json::{Value, json};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

use crate::pages::{assert_has, page};
use crate::support::league::{Group, attempts, battleship, column, gallows, list, pick, text, with};
use crate::support::{App, Client, Match};

async fn club(app: &App) -> (Group, [Client; 3]) {
    let members = [app.player("alice").await, app.player("bob").await, app.player("carol").await];
    (Group::found(&app.player("owner").await, &members).await, members)
}

async fn beat(group: &Group, winner: &Client, loser: &Client) -> Match {
    let game = Match::between([winner, loser], with(battleship(), json!({"group": group.id}))).await;
    game.give_to(0).await;
    game
}

/// Compares the Battleship board with Glicko-2 over the stored games, which must all be wins.
async fn assert_recounted(app: &App, group: &Group, query: &str, condition: &str) {
    let select = format!(
        "SELECT player0, player1, mark0 FROM games
         WHERE group_id = '{}' AND status = 'finished' AND {condition} ORDER BY ended_at, id",
        group.id
    );
    let (games, mut expected) = (app.database.rows(&select).await, HashMap::<&str, (Glicko2Rating, i64)>::new());
    for game in &games {
        let players = [text(&game["player0"]), text(&game["player1"])];
        let [one, other] = players.map(|player| expected.get(player).copied().unwrap_or_default());
        let outcome = if game["mark0"].as_i64().unwrap() & 3 == 3 { Outcomes::WIN } else { Outcomes::LOSS };
        let after = glicko2(&one.0, &other.0, &outcome, &Glicko2Config::new());
        expected.extend([(players[0], (after.0, one.1 + 1)), (players[1], (after.1, other.1 + 1))]);
    }
    let rows = app.anonymous().items(&group.path(&format!("/ratings/battleship{query}"))).await;
    assert!(!expected.is_empty() && list(&rows).len() == expected.len(), "{rows}");
    let mut above = f64::INFINITY;
    for (rank, row) in (1..).zip(list(&rows)) {
        let (own, games) = expected[text(&row["id"])];
        let [rating, deviation] = ["rating", "deviation"].map(|field| row[field].as_f64().unwrap());
        assert!((rating - own.rating).abs() + (deviation - own.deviation).abs() < 1e-9, "{row} is not {own:?}");
        assert_eq!(pick(row, &["rank", "games", "provisional"]), json!([rank, games, deviation >= 110.0]));
        assert!(rating - 2.0 * deviation <= above);
        above = rating - 2.0 * deviation;
    }
}

async fn records(group: &Group, board: &str) -> Value {
    let rows = group.owner.items(&group.path(&format!("/ratings/{board}"))).await;
    list(&rows).iter().map(|row| pick(row, &["username", "games", "wins", "losses"])).collect()
}

#[tokio::test]
async fn unrated_games_and_managed_players_count_and_a_season_starts_afresh() {
    let app = App::start().await;
    let (group, [alice, bob, carol]) = club(&app).await;
    let pupils = [group.owner.manage("pupil").await, group.owner.manage("-cadet").await];
    for pupil in &pupils {
        pupil.post(&group.path("/join"), json!({"invite_code": group.invite_code})).await.ok();
    }
    for (winner, loser) in [(&alice, &bob), (&bob, &carol), (&alice, &carol)] {
        beat(&group, winner, loser).await;
    }
    app.pass(5).await;
    let turn = beat(&group, &carol, &alice).await.read("").await["ended_at"].take();
    let turn = text(&turn);
    group.pair([&pupils[0], &pupils[1]], battleship()).await.give_to(0).await;
    Match::between([&bob, &alice], battleship()).await.give_to(0).await;

    assert_recounted(&app, &group, "", "true").await;
    assert_recounted(&app, &group, &format!("?since={turn}"), &format!("ended_at >= '{turn}'")).await;
    assert_recounted(&app, &group, &format!("?until={turn}"), &format!("ended_at < '{turn}'")).await;
    assert_eq!(records(&group, &format!("battleship?since={turn}&until={turn}")).await, json!([]));
    assert_eq!(alice.items("/v1/leaderboards/battleship").await, json!([]));

    let csv = alice.get(&group.path(&format!("/ratings/battleship.csv?since={turn}"))).await;
    assert_eq!(csv.header("content-type"), Some("text/csv; charset=utf-8"));
    let csv = csv.text();
    assert!(csv.starts_with("\u{FEFF}rank,id,username,bot,rating,") && csv.lines().count() == 5, "{csv}");
    assert_has(&csv, &[",'-cadet,false,1337.6", ",carol,false,1662.3"]);
}

#[tokio::test]
async fn each_game_counts_on_its_own_board_with_its_final_result() {
    let app = App::start().await;
    let (group, [alice, bob, carol]) = club(&app).await;
    let start = async |body| Match::between([&alice, &bob], with(body, json!({"group": group.id}))).await;

    let mut set_by = HashMap::<&str, i64>::new();
    for setter in ["opponent", "creator", "lot", "lot", "lot", "lot", "lot", "lot"] {
        let game = start(with(gallows(), json!({"hangman": {"language": "en", "setter": setter}}))).await;
        let seat = usize::from(game.view(0).await["awaiting"][0]["seat"] == 1);
        game.give_to(seat).await;
        *set_by.entry(["alice", "bob"][seat]).or_default() += 1;
    }
    let (setters, guessers) = (records(&group, "hangman_setter").await, records(&group, "hangman_guesser").await);
    for (name, games) in set_by {
        assert!(list(&setters).contains(&json!([name, games, games, 0])), "{setters}");
        assert!(list(&guessers).contains(&json!([name, 8 - games, 0, 8 - games])), "{guessers}");
    }

    start(attempts()).await.void().await;
    let rows = alice.items(&group.path("/ratings/hangman_attempts")).await;
    assert_eq!([column(&rows, "rating"), column(&rows, "losses")], [json!([1500.0, 1500.0]), json!([1, 1])]);

    // Neither a forfeit counts, nor a game that is off the standings, nor one in review.
    group.pair([&alice, &carol], battleship()).await.post(0, "abort", json!({})).await.ok();
    let puppet = carol.manage("puppet").await;
    puppet.post(&group.path("/join"), json!({"invite_code": group.invite_code})).await.ok();
    beat(&group, &carol, &puppet).await;
    let game = start(with(battleship(), json!({"mode": "paper", "first_move": "creator"}))).await;
    game.place_fleets().await;
    game.shoot(0, "В6").await.ok();
    game.post(1, "answers", json!({"cell": "В6", "answer": "miss"})).await.ok();
    assert_eq!(game.post(0, "resign", json!({})).await.ok()["result"]["winner"], 1);
    assert_eq!(records(&group, "battleship").await, json!([]));

    game.post(0, "claims", json!({"type": "violation"})).await.ok();
    game.post(1, "accept", json!({})).await.ok();
    assert_eq!(records(&group, "battleship").await, json!([["alice", 1, 1, 0], ["bob", 1, 0, 1]]));
}

#[tokio::test]
async fn kept_ratings_follow_new_late_and_changed_games_on_every_instance() {
    let app = App::start().await;
    let (group, [alice, bob, carol]) = club(&app).await;
    let original = beat(&group, &alice, &bob).await.id;
    // Three games share each end, so that batches and checkpoints fall within a tie.
    let copy = async |numbers: &str| {
        let copies = format!(
            "INSERT INTO games (id, kind, setup, lot_secret, group_id, status, player0, player1, mark0, mark1, created_at, ended_at, archived)
             SELECT md5(n::text)::uuid, kind, setup, lot_secret, group_id, status, player0,
                 CASE n % 2 WHEN 0 THEN player1 ELSE '{}' END, 1 + (hashint4(n) & 2), 3 - (hashint4(n) & 2), created_at,
                 ended_at - abs(n) / 3 * interval '1 second', true
             FROM games, generate_series({numbers}) AS n WHERE id = '{original}'",
            carol.id()
        );
        app.database.execute(&copies).await.unwrap();
    };
    copy("1, 5200").await;
    let other = app.another().await;
    let check = async || {
        for instance in [&app, &other, &app] {
            assert_recounted(instance, &group, "", "true").await;
        }
    };
    check().await;

    beat(&group, &carol, &bob).await;
    check().await;
    for late in ["-10, -10", "-130, -130"] {
        copy(late).await;
        check().await;
    }
    let earlier =
        app.database.rows("SELECT ended_at - interval '20 seconds' AS at FROM games WHERE id = md5('120')::uuid").await;
    for change in ["mark0 = mark1, mark1 = mark0", &format!("ended_at = '{}'", text(&earlier[0]["at"]))] {
        app.database.execute(&format!("UPDATE games SET {change} WHERE id = md5('120')::uuid")).await.unwrap();
        check().await;
    }

    // The checksum leaves the setup out, so only a recount from the start would stumble on this.
    app.database.execute("UPDATE games SET setup = '' WHERE id = md5('4000')::uuid").await.unwrap();
    beat(&group, &bob, &alice).await;
    check().await;
}

#[tokio::test]
async fn it_pages_both_ways_centres_on_a_player_and_drops_deleted_accounts() {
    let app = App::start().await;
    let (group, [alice, bob, carol]) = club(&app).await;
    let pupil = group.owner.manage("pupil").await;
    pupil.post(&group.path("/join"), json!({"invite_code": group.invite_code})).await.ok();
    for (winner, loser) in [(&alice, &bob), (&carol, &pupil), (&alice, &carol), (&bob, &pupil)] {
        beat(&group, winner, loser).await;
    }
    let path = group.path("/ratings/battleship");
    let all = alice.items(&path).await;
    assert_eq!((list(&all).len(), alice.paged(&path, 1).await), (4, all.clone()));

    let last = alice.get(&format!("{path}?around=PUPIL&limit=2")).await.ok();
    assert_eq!((list(&last["items"]), last.get("next_cursor")), (&list(&all)[2..], None));
    let first = alice.get(&format!("{path}?limit=2&cursor={}", text(&last["previous_cursor"]))).await.ok();
    assert_eq!(first, alice.get(&format!("{path}?limit=2")).await.ok());
    assert_eq!((list(&first["items"]), first.get("previous_cursor")), (&list(&all)[..2], None));
    assert_eq!(alice.items(&format!("{path}?players=bots")).await, json!([]));

    let no_group = "/v1/groups/00000000-0000-0000-0000-000000000001/ratings/battleship".to_owned();
    for unknown in [format!("{path}?around=owner"), format!("{path}s"), format!("{path}s.csv"), no_group] {
        alice.get(&unknown).await.refused(404, "not_found");
    }
    for unfit in ["since=yesterday", "cursor=x", "limit=0"] {
        alice.get(&format!("{path}?{unfit}")).await.refused(422, "invalid_request");
    }

    group.owner.delete("/v1/me/players/pupil").await.expect(204);
    assert_eq!(list(&alice.items(&path).await), &list(&all)[..3]);
}

#[tokio::test]
async fn the_page_keeps_its_season_and_the_front_page_lists_no_game_of_a_group() {
    let app = App::start().await;
    let (group, [alice, bob, _]) = club(&app).await;
    alice.patch("/v1/me", json!({"display_name": "<i>Оля"})).await.ok();
    let (inside, outside) = (beat(&group, &alice, &bob).await, Match::between([&alice, &bob], battleship()).await);
    let path = format!("/groups/{}/ratings/battleship", group.id);

    assert_has(&page(&app, &format!("/groups/{}", group.id)).await, &[&path, &inside.id]);
    let front = page(&app, "/").await;
    assert!(front.contains(&outside.id) && !front.contains(&inside.id));

    let season = page(&app, &format!("{path}?since=2020-01-31&until=&lang=uk")).await;
    let csv = format!("/v1{path}.csv?since=2020-01-31T00%3A00%3A00.000Z\"");
    assert_has(&season, &["Клас 7Б", "1662?", "1338?", &csv, r#"value="2020-01-31""#, r#"name="lang" value="uk""#]);
    assert!(!season.contains("<i>"));
    assert!(!page(&app, &format!("{path}?until=2020-01-31")).await.contains("/players/bob"));
    let found = page(&app, &format!("{path}?around=оЛ")).await;
    assert!(found.contains("/players/alice") && !found.contains("/players/bob"));
}

#[tokio::test]
async fn a_profile_with_its_forfeits_adds_up_to_the_standings() {
    let app = App::start().await;
    let (group, [alice, bob, _]) = club(&app).await;
    beat(&group, &alice, &bob).await;
    for _ in 0..2 {
        group.pair([&alice, &bob], battleship()).await.post(0, "abort", json!({})).await.ok();
    }
    Match::between([&alice, &bob], battleship()).await.post(1, "abort", json!({})).await.ok();

    let fields = ["games", "wins", "losses", "forfeits"];
    let profile = async |name: &str| pick(&alice.get(&format!("/v1/players/{name}")).await.ok(), &fields);
    assert_eq!(profile("alice").await, json!([1, 1, 0, {"wins": 0, "losses": 2}]));
    assert_eq!(profile("bob").await, json!([1, 0, 1, {"wins": 2, "losses": 0}]));
    let best = &alice.items(&group.path("/standings")).await[0];
    assert_eq!(pick(best, &["username", "games", "wins", "losses"]), json!(["bob", 3, 2, 1]));
    assert_has(&page(&app, "/players/bob").await, &["Wins by forfeit</dt><dd>2<", "Losses by forfeit</dt><dd>0<"]);
}
