//! The moves benchmark while 100 other players play at a person's pace, in turns with and without a webhook each.

use std::cell::Cell;
use std::time::{Duration, Instant};

use futures_util::StreamExt;
use futures_util::future::try_join_all;
use serde_json::json;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};

use crate::http::{Connection, Duel};
use crate::moves::{CONNECTIONS, MEASURED, Table, WARM_UP, play, seat_pairs};
use crate::rig::Rig;
use crate::{Outcome, percentile};

const OTHER_PAIRS: usize = 50;
const PAUSE: Duration = Duration::from_secs(1);
const ROUNDS: usize = 7;

pub async fn measure(rig: &Rig) -> Outcome {
    let (server, listener) = (rig.serve()?, TcpListener::bind("127.0.0.1:0").await?);
    let mut tables = seat_pairs(&server, "pair", CONNECTIONS).await?;
    let mut others =
        [seat_pairs(&server, "plain", OTHER_PAIRS).await?, seat_pairs(&server, "hooked", OTHER_PAIRS).await?];
    let webhook = json!({"url": format!("http://{}/", listener.local_addr()?)});
    for (connection, tokens) in &mut others[1] {
        for token in tokens {
            connection.field("id", "/v1/me/webhooks", token, &webhook).await?;
        }
    }

    let delivered = Cell::new(0_u32);
    let sockets = futures_util::stream::poll_fn(|task| listener.poll_accept(task).map(Result::ok));
    let receiving = sockets.for_each_concurrent(None, async |(socket, _)| drop(receive(socket, &delivered).await));
    let mut ratios = Vec::new();
    let playing = async {
        println!("Moves of players with no webhook, while {} others play:", 2 * OTHER_PAIRS);
        for round in 1..=ROUNDS {
            let (plain, plain_tail) = turn(&mut tables, &mut others[0]).await?;
            let (hooked, hooked_tail) = turn(&mut tables, &mut others[1]).await?;
            println!(
                "  round {round}: {plain:.0}/s and p99 {plain_tail:.1} ms; with webhooks {hooked:.0}/s and p99 {hooked_tail:.1} ms"
            );
            ratios.push(hooked / plain);
        }
        Outcome::Ok(())
    };
    tokio::select! { played = playing => played?, () = receiving => {} }
    ratios.sort_by(f64::total_cmp);
    println!("  median ratio {:.2}; {} deliveries", ratios[ratios.len() / 2], delivered.get());
    if delivered.get() > 0 { Ok(()) } else { Err("nothing was delivered".into()) }
}

/// Returns the rate and the p99 of `tables`.
async fn turn(tables: &mut [Table], others: &mut [Table]) -> Outcome<(f64, f64)> {
    let start = Instant::now() + WARM_UP;
    let quick = try_join_all(tables.iter_mut().map(|(connection, tokens)| play(connection, tokens, start)));
    let slow = try_join_all(others.iter_mut().map(|(connection, tokens)| dawdle(connection, tokens, start + MEASURED)));
    let mut times: Vec<Duration> = tokio::try_join!(quick, slow)?.0.into_iter().flat_map(|(_, times)| times).collect();
    Ok((times.len() as f64 / MEASURED.as_secs_f64(), percentile(&mut times, 0.99)))
}

async fn dawdle(connection: &mut Connection, tokens: &[String; 2], until: Instant) -> Outcome {
    let mut duel = Duel::new(&connection.start_battleship(tokens, 3600).await?);
    while Instant::now() < until {
        duel.fire(connection, tokens).await?;
        tokio::time::sleep(PAUSE).await;
    }
    Ok(())
}

async fn receive(socket: TcpStream, delivered: &Cell<u32>) -> Outcome {
    let mut socket = BufReader::new(socket);
    loop {
        let mut head = String::new();
        while socket.read_line(&mut head).await? > "\r\n".len() {}
        let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")).ok_or("closed")?;
        socket.read_exact(&mut vec![0; length.parse()?]).await?;
        socket.write_all(b"HTTP/1.1 204 No Content\r\n\r\n").await?;
        delivered.set(delivered.get() + 1);
    }
}
