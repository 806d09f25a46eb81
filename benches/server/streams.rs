//! 10,000 open streams, and how soon a move reaches its readers.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::{Duration, Instant};

use futures_util::future::try_join_all;
use tokio::task::{LocalSet, spawn_local};

use crate::http::{Connection, Duel};
use crate::rig::{Instance, Rig};
use crate::{Outcome, percentile};

const MOVERS: usize = 10;
const GAMES_A_MOVER: usize = 500;
const READERS_A_GAME: usize = 2;
/// With ten movers, 1,000 moves a second.
const PACE: Duration = Duration::from_millis(10);

struct Mover {
    connection: Connection,
    tokens: [String; 2],
    games: Vec<Watched>,
}

struct Watched {
    path: String,
    duel: Duel,
    /// When its last move was sent.
    moved_at: Rc<Cell<Option<Instant>>>,
}

pub async fn measure(rig: &Rig) -> Outcome {
    paper_referee::internal::raise_file_limit();
    let server = rig.serve()?;
    let mut movers = try_join_all((0..MOVERS).map(|number| prepare(&server, number))).await?;
    println!(
        "Streams: {} readers of {} games, 1,000 moves a second",
        MOVERS * GAMES_A_MOVER * READERS_A_GAME,
        MOVERS * GAMES_A_MOVER
    );
    LocalSet::new().run_until(watch("on the instance that takes the moves", &server, &mut movers)).await?;
    LocalSet::new().run_until(watch("on a second instance", &rig.serve()?, &mut movers)).await
}

async fn prepare(server: &Instance, number: usize) -> Outcome<Mover> {
    let mut connection = Connection::open(&server.address).await?;
    let tokens = connection.register_pair(&format!("pair{number}")).await?;
    let mut games = Vec::new();
    for _ in 0..GAMES_A_MOVER {
        let path = connection.start_battleship(&tokens, 3600).await?;
        games.push(Watched { duel: Duel::new(&path), path, moved_at: Rc::default() });
    }
    Ok(Mover { connection, tokens, games })
}

async fn watch(place: &str, server: &Instance, movers: &mut [Mover]) -> Outcome {
    let delays = Rc::new(RefCell::new(Vec::new()));
    for game in movers.iter().flat_map(|mover| &mover.games) {
        game.moved_at.set(None);
        for _ in 0..READERS_A_GAME {
            let mut stream = Connection::open(&server.address).await?;
            stream.start("GET", &format!("{}/events", game.path), "", "").await?;
            spawn_local(read(stream, game.moved_at.clone(), delays.clone()));
        }
    }
    // The readers first get what happened before they came.
    tokio::time::sleep(Duration::from_secs(2)).await;
    let moves: usize = try_join_all(movers.iter_mut().map(make_moves)).await?.into_iter().sum();
    tokio::time::sleep(Duration::from_secs(3)).await;

    let mut delays = delays.take();
    let (median, tail) = (percentile(&mut delays, 0.5), percentile(&mut delays, 0.99));
    let memory = server.peak_memory();
    println!(
        "  {place}: from sending a move to reading it p50 {median:.1} ms, p99 {tail:.1} ms; peak memory {memory:.0} MB"
    );
    if delays.len() == moves * READERS_A_GAME {
        Ok(())
    } else {
        Err(format!("{moves} moves gave {} messages", delays.len()).into())
    }
}

/// Two moves in each game, far apart.
async fn make_moves(mover: &mut Mover) -> Outcome<usize> {
    let mut pace = tokio::time::interval(PACE);
    for _ in 0..2 {
        for game in &mut mover.games {
            pace.tick().await;
            game.moved_at.set(Some(Instant::now()));
            game.duel.fire(&mut mover.connection, &mover.tokens).await?;
        }
    }
    Ok(2 * mover.games.len())
}

async fn read(
    mut stream: Connection,
    moved_at: Rc<Cell<Option<Instant>>>,
    delays: Rc<RefCell<Vec<Duration>>>,
) -> Outcome {
    loop {
        if stream.read_line().await?.starts_with("data: ") {
            delays.borrow_mut().extend(moved_at.get().map(|sent| sent.elapsed()));
        }
    }
}
