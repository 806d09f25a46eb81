//! The ratings of a group with 1,000 members and 100,000 games.
//!
//! The games are copies of the row of one finished game of Hangman, written by SQL.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::http::Connection;
use crate::rig::Rig;
use crate::{Outcome, percentile};

const GROUP: &str = "00000000-0000-0000-0001-000000000000";
const GAMES: i64 = 100_000;
const RESTARTS: usize = 5;
const SAMPLES: usize = 50;

/// With the two accounts that play over HTTP, the group has 1,000 members.
fn members() -> String {
    format!(
        "CREATE FUNCTION player(number bigint) RETURNS uuid IMMUTABLE LANGUAGE sql AS $$ SELECT md5(number::text)::uuid $$;
         INSERT INTO names SELECT sha256(('player' || n)::bytea) FROM generate_series(0, 997) AS n;
         INSERT INTO accounts (id, username, name_key, bot)
             SELECT player(n), 'player' || n, sha256(('player' || n)::bytea), false FROM generate_series(0, 997) AS n;
         INSERT INTO groups VALUES ('{GROUP}', 'Club', player(0), 'code', now());
         INSERT INTO members SELECT '{GROUP}', id FROM accounts WHERE username ~ '^(player[0-9]+|pair-[01])$'"
    )
}

/// A game ends each minute, and each round of 998 games has other pairs.
fn copies(original: &str) -> String {
    format!(
        "INSERT INTO games (id, kind, setup, lot_secret, group_id, seq, status, player0, player1, progress, mark0, mark1, created_at, ended_at, archived)
         SELECT (lpad(to_hex(1600000000000 + n), 12, '0') || '70008000000000000000')::uuid, kind, setup, lot_secret,
             group_id, seq, status, player(n % 998), player((n + 1 + n / 998 * 7) % 998), progress,
             1 + (hashint4(n) & 2), 3 - (hashint4(n) & 2), created_at, ended_at - ({GAMES} - n) * interval '1 minute', true
         FROM games, generate_series(1, {GAMES} - 1) AS n WHERE id = '{original}'"
    )
}

pub async fn measure(rig: &Rig) -> Outcome {
    let server = rig.serve()?;
    let mut connection = Connection::open(&server.address).await?;
    let tokens = connection.register_pair("pair").await?;
    rig.execute(&members()).await?;
    rig.execute(&copies(&play(&mut connection, &tokens).await?)).await?;
    drop(server);
    // As autovacuum would have done by the time that so many games were played.
    rig.execute("VACUUM ANALYZE").await?;
    rig.execute("CHECKPOINT").await?;

    println!("The ratings of a group with 1,000 members and {GAMES} games (medians):");
    let board = format!("/v1/groups/{GROUP}/ratings/hangman_guesser");
    let mut cold = Vec::new();
    for _ in 0..RESTARTS {
        let server = rig.serve()?;
        cold.push(time(&mut Connection::open(&server.address).await?, &board).await?);
    }
    report("the first answer of an instance (cold)", &mut cold);

    let server = rig.serve()?;
    let connection = &mut Connection::open(&server.address).await?;
    check_count(connection, &board, GAMES).await?;
    let (mut warm, mut around, mut after_a_game) = (Vec::new(), Vec::new(), Vec::new());
    for number in 0..SAMPLES {
        warm.push(time(connection, &board).await?);
        around.push(time(connection, &format!("{board}?around=player{}", number * 19)).await?);
    }
    for _ in 0..SAMPLES {
        play(connection, &tokens).await?;
        after_a_game.push(time(connection, &board).await?);
    }
    report("a later answer (warm)", &mut warm);
    report("around any player (warm)", &mut around);
    report("after a further game has ended", &mut after_a_game);
    check_count(connection, &board, GAMES + SAMPLES as i64).await
}

/// Plays a game in the group to its end, and returns its id.
async fn play(connection: &mut Connection, tokens: &[String; 2]) -> Outcome<String> {
    let id = connection.field("id", "/v1/games", &tokens[0], &json!({"kind": "hangman", "group": GROUP})).await?;
    let word = r#"{"word":"шибениця"}"#;
    for (method, route, seat, body) in [("POST", "join", 1, ""), ("PUT", "word", 0, word), ("POST", "guesses", 1, word)]
    {
        connection.call(method, &format!("/v1/games/{id}/{route}"), &tokens[seat], body).await?;
    }
    Ok(id)
}

/// A fast answer is worth nothing if it leaves games out.
async fn check_count(connection: &mut Connection, board: &str, played: i64) -> Outcome {
    let page: Value = serde_json::from_str(connection.call("GET", &format!("{board}?limit=1000"), "", "").await?)?;
    let counted: i64 = page["items"].as_array().into_iter().flatten().filter_map(|row| row["games"].as_i64()).sum();
    if counted == played { Ok(()) } else { Err(format!("the board counts {counted} of {played} games").into()) }
}

async fn time(connection: &mut Connection, path: &str) -> Outcome<Duration> {
    let sent = Instant::now();
    connection.call("GET", path, "", "").await?;
    Ok(sent.elapsed())
}

fn report(what: &str, times: &mut [Duration]) {
    println!("  {what}: {:.2} ms (slowest {:.2})", percentile(times, 0.5), percentile(times, 1.0));
}
