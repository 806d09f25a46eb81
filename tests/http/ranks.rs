//! A rank is summed from bands of ratings, and must be the place in the full list all the same.

use crate::support::league::{column, list, text};
use crate::support::{App, eventually};

/// Several to a band, some tied, on both sides of zero.
const PLAYERS: &str = "
    INSERT INTO names SELECT sha256(('player' || n)::bytea) FROM generate_series(1, 24) AS n;
    INSERT INTO accounts (id, username, name_key, bot)
        SELECT md5(n::text)::uuid, 'player' || n, sha256(('player' || n)::bytea), n % 3 = 0 FROM generate_series(1, 24) AS n;
    INSERT INTO ratings (board, account_id, rating, deviation, volatility, games, wins, losses, bot, listed)
        SELECT 'battleship', md5(n::text)::uuid, 97 + n % 11 / 2.0, 50, 0.06, n, 0, 0, n % 3 = 0, true
        FROM generate_series(1, 24) AS n;
    UPDATE ratings SET rating = rating + 1.25 WHERE games % 4 = 0;
    UPDATE ratings SET listed = false WHERE games = 5;
    DELETE FROM ratings WHERE games = 7";

async fn assert_ranks_are_places(app: &App) {
    let reader = app.anonymous();
    for (players, count) in [("all", 22), ("bots", 8)] {
        let board = format!("/v1/leaderboards/battleship?players={players}");
        let names = column(&reader.items(&board).await, "username");
        assert_eq!(list(&names).len(), count);
        for (place, name) in (1..).zip(list(&names)) {
            let own = reader.get(&format!("{board}&limit=1&around={}", text(name))).await.ok();
            assert_eq!(own["items"][0]["rank"], place, "{name} among {players}");
        }
    }
}

#[tokio::test]
async fn a_rank_is_the_place_in_the_full_list_before_and_after_the_bands_are_merged() {
    let app = App::start().await;
    app.database.execute(PLAYERS).await.unwrap();
    assert_ranks_are_places(&app).await;

    // An instance does its housekeeping when it starts.
    let second = app.another().await;
    let unmerged = "SELECT 1 FROM rating_bands GROUP BY board, band, bot HAVING count(*) > 1";
    eventually("the merge", async || app.database.rows(unmerged).await.is_empty().then_some(())).await;
    assert_ranks_are_places(&second).await;
}
