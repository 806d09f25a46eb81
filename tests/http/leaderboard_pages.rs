//! Active players, searching and paging a leaderboard, and the chart on a profile.

use serde_json::json;

use crate::pages::{assert_has, html, page, unescaped};
use crate::support::league::{battleship, column, operated, rated, text};
use crate::support::{App, Match};

const BOARD: &str = "/leaderboards/battleship";

#[tokio::test]
async fn those_who_have_been_away_are_left_out_unless_asked_for() {
    let app = App::start().await;
    let (alice, bob) = (app.player("alice").await, app.player("bob").await);
    Match::between([&alice, &bob], rated(battleship())).await.give_to(0).await;
    app.pass(29 * 86_400).await;
    assert_has(&page(&app, BOARD).await, &["/players/alice"]);
    app.pass(2 * 86_400).await;
    let (carol, dave) = (app.player("carol").await, app.player("dave").await);
    let game = Match::between([&carol, &dave], rated(battleship())).await.give_to(0).await;
    let active = format!("/v1{BOARD}?active_since={}", text(&game["ended_at"]));

    let check = async |app: &App| {
        let rows = app.anonymous().paged(&active, 1).await;
        assert_eq!([column(&rows, "username"), column(&rows, "rank")], [json!(["carol", "dave"]), json!([1, 2])]);
    };
    check(&app).await;
    operated(&app.database, &["ratings", "rebuild"]).await;
    check(&app).await;
    let down = include_str!("../../migrations/2026-12-29-000012_club_ratings/down.sql");
    let up = include_str!("../../migrations/2026-12-29-000012_club_ratings/up.sql");
    let database = app.stop().await;
    database.execute(&format!("{down}{up}")).await.unwrap();
    let app = App::start_on(database, &[]).await;
    check(&app).await;
    app.anonymous().get(&format!("{active}&around=alice")).await.refused(404, "not_found");

    let recent = page(&app, BOARD).await;
    assert!(recent.contains("/players/carol") && !recent.contains("/players/alice"));
    for all in ["active=all", "around=alice", "active_since=2020-01-01"] {
        assert_has(&page(&app, &format!("{BOARD}?{all}")).await, &["/players/alice", "/players/carol"]);
    }
}

fn link(page: &str, relation: &str) -> Option<String> {
    let query = page.split_once(&format!(r#"rel="{relation}" href=""#))?.1.split('"').next()?;
    Some(format!("{BOARD}{}", unescaped(query)))
}

#[tokio::test]
async fn a_page_is_searched_by_name_and_leads_both_ways() {
    let app = App::start().await;
    let players = "
        INSERT INTO names SELECT sha256(('player' || n)::bytea) FROM generate_series(1, 250) AS n;
        INSERT INTO accounts (id, username, name_key, bot, display_name)
            SELECT md5(n::text)::uuid, 'player' || n, sha256(('player' || n)::bytea), false,
                CASE n WHEN 177 THEN 'Оля (7Б)' END FROM generate_series(1, 250) AS n;
        INSERT INTO ratings (board, account_id, rating, deviation, volatility, games, wins, losses, bot, listed)
            SELECT 'battleship', md5(n::text)::uuid, 2000 - n, 50, 0.06, 1, 1, 0, false, true FROM generate_series(1, 250) AS n";
    app.database.execute(players).await.unwrap();

    let first = page(&app, &format!("{BOARD}?active=all&players=humans&lang=ru")).await;
    let second = page(&app, &link(&first, "next").unwrap()).await;
    let third = page(&app, &link(&second, "next").unwrap()).await;
    assert_has(&third, &["<td>201</td>", "/players/player250?lang=ru"]);
    assert_eq!((link(&first, "prev"), link(&third, "next")), (None, None));
    assert_eq!(page(&app, &link(&third, "prev").unwrap()).await, second);
    assert_eq!(page(&app, &link(&second, "prev").unwrap()).await, first);

    let around = page(&app, &format!("{BOARD}?around=+@PLAYER150")).await;
    assert!(around.split_once(r#"id="player""#).unwrap().1.split("</tr>").next().unwrap().contains("<td>150</td>"));
    assert!(link(&around, "prev").is_some());
    for (text, matches) in [("оЛЯ+(7б", 1), ("yer24", 11), ("play", 20)] {
        let found = page(&app, &format!("{BOARD}?around={text}")).await;
        assert_eq!(found.matches(r#"href="/players/"#).count(), matches, "{text}");
    }
    assert_has(&page(&app, &format!("{BOARD}?around=оля")).await, &[">177</a>"]);
    for nobody in [".*", "%5C", "%00", "%22%3E%3Cscript%3E", "ß[{"] {
        let none = html(app.anonymous().get(&format!("{BOARD}?around={nobody}")).await, 404);
        assert_has(&none, &["Nobody on this leaderboard", r#"name="around""#]);
    }
}

#[tokio::test]
async fn a_profile_draws_a_point_for_each_rated_game() {
    let app = App::start().await;
    let (alice, bob) = (app.player("alice").await, app.player("bob").await);
    assert!(!page(&app, "/players/alice").await.contains("<svg"));
    for winner in [0, 1] {
        Match::between([&alice, &bob], rated(battleship())).await.give_to(winner).await;
    }

    let profile = page(&app, "/players/alice").await;

    let points = profile.split_once(r#"<polyline points=""#).unwrap().1.split('"').next().unwrap();
    let heights: Vec<f64> = points.split(' ').map(|point| point.split_once(',').unwrap().1.parse().unwrap()).collect();
    // From 1500 up to 1662, and then down to below the start.
    assert!(matches!(heights[..], [start, won, lost] if won < start && start < lost), "{points}");
    assert_has(&profile, &["Rating from 1500 to 14"]);
}
