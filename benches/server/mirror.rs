//! How fast the archive takes in stored games, and how fast and in how much memory `mirror` verifies them.

use std::fmt::Write;
use std::ops::Range;
use std::time::{Duration, Instant};

use paper_referee::internal::GameId;
use paper_referee::internal::referee::Mode;
use uuid::Uuid;

use crate::rig::Rig;
use crate::{Outcome, played};

const GAMES_IN_A_STATEMENT: usize = 200;

pub async fn measure() -> Outcome {
    let rig = Rig::start()?;
    println!("Games of 199 moves:");
    add_and_mirror(&rig, 0..10_000, 199).await?;
    // Memory depends on the length of a game, as a page of them is held at a time. Short ones spare the disk.
    let rig = Rig::start()?;
    println!("Games of 10 moves:");
    add_and_mirror(&rig, 0..10_000, 10).await?;
    add_and_mirror(&rig, 10_000..100_000, 10).await
}

async fn add_and_mirror(rig: &Rig, numbers: Range<u32>, shots: usize) -> Outcome {
    drop(rig.serve()?);
    for numbers in numbers.clone().collect::<Vec<_>>().chunks(GAMES_IN_A_STATEMENT) {
        rig.execute(&insert(numbers, shots)?).await?;
    }
    rig.execute("VACUUM ANALYZE").await?;
    rig.execute("CHECKPOINT").await?;

    let (server, started, games) = (rig.serve()?, Instant::now(), f64::from(numbers.end));
    while rig.number("SELECT size FROM archive").await? < numbers.end.into() {
        tokio::time::sleep(Duration::from_millis(200)).await;
    }
    println!("  {} entered, {:.0} a second", numbers.len(), numbers.len() as f64 / started.elapsed().as_secs_f64());

    let (folder, before) = (tempfile::tempdir()?, [server.cpu(), rig.postgres_cpu()?]);
    let (mut mirror, started) = (server.mirror(folder.path())?, Instant::now());
    let (memory, own_cpu) = mirror.finish().await?;
    let rate = games / started.elapsed().as_secs_f64();
    println!(
        "  {games} verified, {rate:.0} a second; peak memory {memory:.0} MB, the server's {:.0} MB",
        server.peak_memory()
    );
    let [own, serving, postgres] =
        [own_cpu, server.cpu() - before[0], rig.postgres_cpu()? - before[1]].map(|seconds| seconds * 1000.0 / games);
    println!(
        "  CPU time for a game: {own:.2} ms in the mirror, {serving:.2} ms in the server, {postgres:.2} ms in Postgres"
    );
    Ok(())
}

/// The games' rows, as a release without an archive would have left them.
fn insert(numbers: &[u32], shots: usize) -> Outcome<String> {
    let mut sql = String::new();
    for &number in numbers {
        let id = GameId(Uuid::from_u128(number.into()));
        let table = played::game(id, Mode::Refereed, shots)?;
        let (seq, events) = (table.state.lifecycle.seq, table.changes.events.join("\n"));
        write!(
            sql,
            "INSERT INTO games (id, kind, setup, lot_secret, seq, status, created_at, ended_at)
             VALUES ('{id}', 'battleship', '', '', {seq}, 'finished', '2020-01-01', '2020-01-01');
             INSERT INTO events SELECT '{id}', seq, body
             FROM unnest(string_to_array('{events}', chr(10))) WITH ORDINALITY AS log (body, seq);"
        )?;
        for (seat, sheet) in table.open_sheets() {
            write!(sql, "INSERT INTO sheets VALUES ('{id}', {}, '{sheet}', '', false);", u8::from(seat))?;
        }
    }
    Ok(sql)
}
