//! Whole games over 64 connections, beside the database's own rate for one move a commit.

use std::process::Command;
use std::time::{Duration, Instant};

use futures_util::future::try_join_all;

use crate::http::{Connection, Duel};
use crate::rig::{Instance, Rig};
use crate::{Outcome, percentile};

pub const CONNECTIONS: usize = 64;
pub const WARM_UP: Duration = Duration::from_secs(2);
pub const MEASURED: Duration = Duration::from_secs(8);
/// The speed of a shared machine drifts, so the two take many turns.
const ROUNDS: usize = 9;

const BASELINE_TABLES: &str = "
    CREATE TABLE baseline_games (id int PRIMARY KEY, seq int NOT NULL, deadline timestamptz) WITH (fillfactor = 85);
    CREATE TABLE baseline_events (game_id int, seq int, body text NOT NULL, PRIMARY KEY (game_id, seq));
    INSERT INTO baseline_games SELECT id, 0 FROM generate_series(0, 63) AS id";
const BASELINE_MOVE: &str = "
    WITH moved AS (UPDATE baseline_games SET seq = seq + 1, deadline = now() WHERE id = :client_id RETURNING id, seq)
    INSERT INTO baseline_events SELECT id, seq, repeat('x', 200) FROM moved;";

/// A connection, and the tokens of the two players who use it.
pub type Table = (Connection, [String; 2]);

pub async fn seat_pairs(server: &Instance, name: &str, count: usize) -> Outcome<Vec<Table>> {
    let mut tables = Vec::new();
    for number in 0..count {
        let mut connection = Connection::open(&server.address).await?;
        let tokens = connection.register_pair(&format!("{name}{number}")).await?;
        tables.push((connection, tokens));
    }
    Ok(tables)
}

pub async fn measure(rig: &Rig) -> Outcome {
    let server = rig.serve()?;
    rig.execute(BASELINE_TABLES).await?;
    let mut tables = seat_pairs(&server, "pair", CONNECTIONS).await?;

    println!("Moves: {CONNECTIONS} connections, {} s a round", MEASURED.as_secs());
    let (mut answered, mut rounds) = (0, Vec::new());
    for round in 1..=ROUNDS {
        let baseline = baseline(rig)?;
        let (start, cpu_before) = (Instant::now() + WARM_UP, [server.cpu(), rig.postgres_cpu()?]);
        let played =
            try_join_all(tables.iter_mut().map(|(connection, tokens)| play(connection, tokens, start))).await?;
        let moves = played.iter().map(|(moves, _)| moves).sum::<i64>();
        let micros_a_move = |seconds: f64| seconds * 1e6 / moves as f64;
        let (own_cpu, postgres_cpu) =
            (micros_a_move(server.cpu() - cpu_before[0]), micros_a_move(rig.postgres_cpu()? - cpu_before[1]));
        answered += moves;
        let mut times: Vec<Duration> = played.into_iter().flat_map(|(_, times)| times).collect();
        let rate = times.len() as f64 / MEASURED.as_secs_f64();
        let (median, tail) = (percentile(&mut times, 0.5), percentile(&mut times, 0.99));
        println!(
            "  round {round}: {rate:.0} moves/s, pgbench {baseline:.0}/s, ratio {:.2}; p50 {median:.1} ms, p99 {tail:.1} ms",
            rate / baseline
        );
        rounds.push([rate, baseline, rate / baseline, median, tail, own_cpu, postgres_cpu]);
    }
    let [rate, baseline, ratio, median, tail, own_cpu, postgres_cpu] = std::array::from_fn(|figure| {
        rounds.sort_by(|one, other| one[figure].total_cmp(&other[figure]));
        rounds[ROUNDS / 2][figure]
    });
    println!(
        "  medians: {rate:.0} moves/s, pgbench {baseline:.0}/s, ratio {ratio:.2}; p50 {median:.1} ms, p99 {tail:.1} ms"
    );
    println!("  CPU time for a move: {own_cpu:.0} µs in the server, {postgres_cpu:.0} µs in Postgres");

    let stored = rig.number(r#"SELECT count(*) FROM events WHERE body LIKE '%"type":"shot"%'"#).await?;
    println!("  {answered} moves answered, {stored} stored; the server's peak memory {:.0} MB", server.peak_memory());
    if rig.given.is_none() {
        report_storage(rig, stored).await?;
    }
    if stored == answered { Ok(()) } else { Err("the moves stored are not the moves answered".into()) }
}

async fn report_storage(rig: &Rig, stored: i64) -> Outcome {
    let commits = rig.number("SELECT count(DISTINCT xmin::text) FROM events").await?;
    println!("  {} moves share a commit", stored / commits);
    let games = rig.number("SELECT count(*) FROM games").await?;
    let bytes = rig
        .number("SELECT sum(pg_total_relation_size(name)) FROM unnest('{games,events,sheets}'::regclass[]) AS name")
        .await?;
    println!("  a game has {} moves and takes {} bytes, indexes included", stored / games, bytes / games);
    Ok(())
}

/// Plays whole games until the round is over. Returns all moves answered, and the times of those within the round.
pub async fn play(connection: &mut Connection, tokens: &[String; 2], start: Instant) -> Outcome<(i64, Vec<Duration>)> {
    let (mut answered, mut times) = (0, Vec::new());
    while Instant::now() < start + MEASURED {
        let mut duel = Duel::new(&connection.start_battleship(tokens, 3600).await?);
        while !duel.finished {
            let sent = Instant::now();
            duel.fire(connection, tokens).await?;
            answered += 1;
            let done = Instant::now();
            times.extend((start..start + MEASURED).contains(&done).then(|| done - sent));
        }
    }
    Ok((answered, times))
}

/// Needs `pgbench` on the PATH.
fn baseline(rig: &Rig) -> Outcome<f64> {
    let script = rig.folder.path().join("move.sql");
    std::fs::write(&script, BASELINE_MOVE)?;
    let (clients, seconds) = (CONNECTIONS.to_string(), MEASURED.as_secs().to_string());
    let mut pgbench = Command::new("pgbench");
    pgbench.args([
        "--no-vacuum",
        "--protocol=prepared",
        "--jobs=2",
        "--client",
        &clients,
        "--time",
        &seconds,
        "--file",
    ]);
    let output = pgbench.arg(script).arg(rig.url()).output().map_err(|error| format!("cannot run pgbench: {error}"))?;
    let rate = String::from_utf8_lossy(&output.stdout)
        .lines()
        .find_map(|line| line.strip_prefix("tps = ")?.split(' ').next()?.parse().ok());
    rate.ok_or_else(|| format!("pgbench failed: {}", String::from_utf8_lossy(&output.stderr)).into())
}
