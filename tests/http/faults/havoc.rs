//! The servers, and what is done to them.

use std::time::Duration;

use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use tokio::time::sleep;

use super::arena::{Arena, MOVE_SECONDS};
use crate::support::outage::{FILL_DISK, FREE_DISK, Line, OwnPostgres, Relay};
use crate::support::{Process, eventually};

const MOVES_BETWEEN_FAULTS: usize = 30;
const LONGER_THAN_A_MOVE: Duration = Duration::from_secs(MOVE_SECONDS + 1);

#[derive(Clone, Copy, Debug)]
pub enum Fault {
    KillInstance,
    CrashPostgres,
    Break(Line),
    KillEverything,
    FailWrites,
    StallCommits,
    PromoteSynchronous,
    PromoteLagging,
}

pub const FAULTS: [Fault; 10] = {
    use Fault::*;
    [
        KillInstance,
        KillInstance,
        CrashPostgres,
        Break(Line::Cut),
        Break(Line::Silent),
        KillEverything,
        FailWrites,
        StallCommits,
        PromoteSynchronous,
        PromoteLagging,
    ]
};

pub struct Servers {
    pub instances: Vec<Process>,
    pub relay: Relay,
    pub postgres: OwnPostgres,
}

async fn more_moves(arena: &Arena) {
    let enough = arena.moves.get() + MOVES_BETWEEN_FAULTS;
    eventually("more moves", async || (arena.moves.get() >= enough).then_some(())).await;
}

impl Servers {
    pub async fn fill_up(&mut self, arena: &Arena) {
        while self.instances.len() < 2 {
            let url = self.relay.url.clone();
            let start = move || Process::serve(&["--database-url", &url, "--log", "off"]);
            self.instances.push(tokio::task::spawn_blocking(start).await.unwrap());
        }
        arena.urls.replace(self.instances.iter().map(|instance| instance.url.clone()).collect());
    }

    async fn suffer(&mut self, fault: Fault, arena: &Arena, rng: &mut StdRng) {
        match fault {
            Fault::KillInstance => self.instances.remove(rng.random_range(0..2)).kill(),
            Fault::CrashPostgres => self.postgres.crash().await,
            Fault::Break(line) => {
                self.relay.set(line);
                sleep(Duration::from_millis(rng.random_range(20..500))).await;
                self.relay.set(Line::Open);
            }
            Fault::KillEverything => {
                self.instances.clear();
                self.postgres.crash().await;
            }
            Fault::FailWrites => {
                self.postgres.query(FILL_DISK).await;
                sleep(LONGER_THAN_A_MOVE).await;
                self.postgres.query(FREE_DISK).await;
            }
            Fault::StallCommits => {
                self.postgres.configure("synchronous_standby_names", "absent").await;
                sleep(LONGER_THAN_A_MOVE).await;
                self.postgres.configure("synchronous_standby_names", "").await;
            }
            Fault::PromoteSynchronous => {
                let standby = self.postgres.standby().await;
                self.postgres.configure("synchronous_standby_names", "*").await;
                more_moves(arena).await;
                self.postgres.fail_over(standby, &self.relay).await;
            }
            Fault::PromoteLagging => {
                let standby = self.postgres.standby().await;
                arena.lags.update(|lags| lags + 1);
                standby.fall_behind(&self.postgres).await;
                more_moves(arena).await;
                self.postgres.fail_over(standby, &self.relay).await;
                arena.lags.update(|lags| lags + 1);
            }
        }
    }

    /// Each kind of fault comes once before any comes again.
    pub async fn wreak_havoc(&mut self, arena: &Arena, count: u64, seed: u64) {
        let (mut rng, mut coming) = (StdRng::seed_from_u64(seed), Vec::new());
        for _ in 0..count {
            if coming.is_empty() {
                coming = FAULTS.to_vec();
                coming.shuffle(&mut rng);
            }
            more_moves(arena).await;
            let fault = coming.pop().unwrap();
            println!("{fault:?} after {} moves", arena.moves.get());
            self.suffer(fault, arena, &mut rng).await;
            self.fill_up(arena).await;
        }
        arena.closing.set(true);
    }
}
