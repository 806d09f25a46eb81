//! The same requests with 100,000 games stored and with 1,000,000, and the largest leaderboard and league.
//!
//! The stored games are copies of one short, finished game of Hangman, written by SQL.

use std::time::{Duration, Instant};

use serde_json::json;

use crate::http::{Connection, Duel};
use crate::rig::Rig;
use crate::{Outcome, percentile};

const SAMPLES: usize = 200;
const GROUP: &str = "00000000-0000-0000-0001-000000000000";

/// 100,000 rated players, the first 1,000 of them in one group.
const PLAYERS: &str = "
    CREATE FUNCTION player(number bigint) RETURNS uuid IMMUTABLE LANGUAGE sql AS $$ SELECT md5(number::text)::uuid $$;
    CREATE FUNCTION game(number bigint) RETURNS uuid IMMUTABLE LANGUAGE sql
        AS $$ SELECT (lpad(to_hex(1600000000000 + number), 12, '0') || '70008000000000000000')::uuid $$;
    INSERT INTO names SELECT sha256(('player' || n)::bytea) FROM generate_series(0, 99999) AS n;
    INSERT INTO accounts (id, username, name_key, bot)
        SELECT player(n), 'player' || n, sha256(('player' || n)::bytea), n % 5 = 0 FROM generate_series(0, 99999) AS n;
    INSERT INTO ratings (board, account_id, rating, deviation, volatility, games, wins, losses, bot, listed)
        SELECT 'battleship', player(n), CASE n WHEN 99999 THEN 0 ELSE 1000 + n * 7919 % 100003 / 100.0 END, 50 + n % 200,
            0.06, 20, 10, 10, n % 5 = 0, true FROM generate_series(0, 99999) AS n;
    INSERT INTO groups VALUES ('00000000-0000-0000-0001-000000000000', 'League', player(0), 'code', now());
    INSERT INTO members SELECT '00000000-0000-0000-0001-000000000000', player(n) FROM generate_series(0, 999) AS n";

/// The first 100,000 are the group's. Player 0 has one game in a hundred.
fn copies(original: &str, from: u32, to: u32) -> String {
    format!(
        "INSERT INTO games (id, kind, setup, lot_secret, group_id, seq, status, player0, player1, progress, mark0, mark1, created_at, ended_at, archived)
         SELECT game(n), kind, setup, lot_secret, CASE WHEN n <= 100000 THEN '{GROUP}'::uuid END, seq, status,
             player(CASE WHEN n % 100 = 0 THEN 0 ELSE 1 + n % 499 END), player(500 + n * 7 % 500), progress,
             1 + n % 2 * 2, 3 - n % 2 * 2, created_at, ended_at - n * interval '1 second', true
         FROM games, generate_series({from}, {to}) AS n WHERE id = '{original}';
         INSERT INTO events SELECT game(n), seq, body FROM generate_series({from}, {to}) AS n,
             LATERAL (SELECT * FROM events WHERE game_id = '{original}' AND n > 0 OFFSET 0) AS events;
         INSERT INTO sheets SELECT game(n), seat, sheet, salt, random
         FROM sheets, generate_series({from}, {to}) AS n WHERE game_id = '{original}'"
    )
}

pub async fn measure(rig: &Rig) -> Outcome {
    let (tokens, original) = play_original(rig).await?;
    rig.execute(PLAYERS).await?;
    for (from, to) in [(1, 100_000), (100_001, 1_000_000)] {
        rig.execute(&copies(&original, from, to)).await?;
        // As autovacuum would have done by the time that so many games were played.
        rig.execute("VACUUM ANALYZE").await?;
        rig.execute("CHECKPOINT").await?;
        println!("With {to} games stored (medians):");
        measure_games(rig, &tokens, to).await?;
    }
    let server = rig.serve()?;
    let connection = &mut Connection::open(&server.address).await?;
    println!("With 100,000 rated players, and a group of 1,000 members and 100,000 games (medians):");
    time_reads("the top page", connection, |_| "/v1/leaderboards/battleship".to_owned()).await?;
    time_reads("around any player", connection, |n| format!("/v1/leaderboards/battleship?around=player{}", n * 499))
        .await?;
    time_reads("around the last player", connection, |_| "/v1/leaderboards/battleship?around=player99999".to_owned())
        .await?;
    time_reads("the standings", connection, |_| format!("/v1/groups/{GROUP}/standings")).await
}

async fn play_original(rig: &Rig) -> Outcome<([String; 2], String)> {
    let server = rig.serve()?;
    let mut connection = Connection::open(&server.address).await?;
    let tokens = connection.register_pair("pair").await?;
    let id = connection.field("id", "/v1/games", &tokens[0], &json!({"kind": "hangman"})).await?;
    let word = r#"{"word":"шибениця"}"#;
    for (method, route, seat, body) in [("POST", "join", 1, ""), ("PUT", "word", 0, word), ("POST", "guesses", 1, word)]
    {
        connection.call(method, &format!("/v1/games/{id}/{route}"), &tokens[seat], body).await?;
    }
    Ok((tokens, id))
}

async fn measure_games(rig: &Rig, tokens: &[String; 2], stored: u32) -> Outcome {
    let exporter = rig.serve()?;
    let mut export = Connection::open(&exporter.address).await?;
    export.start("GET", "/v1/players/player0/games.ndjson", "", "").await?;
    let mut logs = 0;
    while let chunk @ [_, ..] = export.read_chunk().await? {
        logs += chunk.iter().filter(|&&byte| byte == b'\n').count();
    }
    println!("  the export of {logs} logs: peak memory {:.0} MB", exporter.peak_memory());
    drop(exporter);

    let server = rig.serve()?;
    let connection = &mut Connection::open(&server.address).await?;
    let mut times = Vec::new();
    while times.len() < SAMPLES {
        let mut duel = Duel::new(&connection.start_battleship(tokens, 3600).await?);
        while !duel.finished {
            let sent = Instant::now();
            duel.fire(connection, tokens).await?;
            times.push(sent.elapsed());
        }
    }
    report("a move", &mut times);
    let id = |n: usize| format!("{:012x}70008000000000000000", 1_600_000_000_001 + n * stored as usize / SAMPLES);
    time_reads("a view of a game that is not in memory", connection, |n| format!("/v1/games/{}", id(n))).await?;
    time_reads("a page of all games", connection, |_| "/v1/games".to_owned()).await?;
    time_reads("a page of one player's games", connection, |_| "/v1/games?player=player0".to_owned()).await?;
    time_sweep(connection, tokens).await
}

async fn time_reads(what: &str, connection: &mut Connection, path: impl Fn(usize) -> String) -> Outcome {
    let mut times = Vec::new();
    for number in 0..SAMPLES {
        let (path, sent) = (path(number), Instant::now());
        connection.call("GET", &path, "", "").await?;
        times.push(sent.elapsed());
    }
    report(what, &mut times);
    Ok(())
}

/// By the server's own metric, over three seconds in which 20 games run out of time.
async fn time_sweep(connection: &mut Connection, tokens: &[String; 2]) -> Outcome {
    let read = async |connection: &mut Connection| -> Outcome<[f64; 2]> {
        let metrics = connection.call("GET", "/metrics", "", "").await?;
        let value = |name: &str| {
            metrics.lines().find_map(|line| line.strip_prefix(name)?.trim().parse().ok()).ok_or("no sweep metric")
        };
        Ok([value("referee_sweep_duration_seconds_sum")?, value("referee_sweep_duration_seconds_count")?])
    };
    for _ in 0..20 {
        connection.start_battleship(tokens, 1).await?;
    }
    let before = read(connection).await?;
    tokio::time::sleep(Duration::from_secs(3)).await;
    let after = read(connection).await?;
    println!("  a sweep for deadlines (mean): {:.2} ms", 1000.0 * (after[0] - before[0]) / (after[1] - before[1]));
    Ok(())
}

fn report(what: &str, times: &mut [Duration]) {
    println!("  {what}: {:.2} ms (p99 {:.2})", percentile(times, 0.5), percentile(times, 0.99));
}
