//! Background jobs: every loop that runs beside the requests is started here.

mod bot_turns;
mod clean_up;
mod sweeper;

use std::sync::Arc;
use std::time::Duration;

use futures_util::{StreamExt, stream};
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::task::JoinSet;
use tokio::time::sleep;

use crate::service::common::{Workers, while_available};
use crate::service::engine::{EndedGame, Engine, FollowUps};
use crate::service::events::{COALESCE_FOR, Events};
use crate::service::heartbeat::{BEAT_EVERY, Heartbeat};
use crate::service::transparency::Transparency;
use crate::service::webhooks::Webhooks;
use crate::store::Store;
use bot_turns::play_bot_turns;
pub(super) use clean_up::CleanUp;
pub use sweeper::Sweeper;

const SWEEP_EVERY: Duration = Duration::from_millis(200);
const START_EVERY: Duration = Duration::from_millis(500);
const ARCHIVE_EVERY: Duration = Duration::from_millis(500);
const CLEAN_UP_EVERY: Duration = Duration::from_secs(60);

pub(super) struct Jobs {
    pub store: Store,
    pub clean_up: Arc<CleanUp>,
    pub engine: Arc<Engine>,
    pub events: Arc<Events>,
    pub heartbeat: Arc<Heartbeat>,
    pub sweeper: Arc<Sweeper>,
    pub transparency: Arc<Transparency>,
    pub webhooks: Arc<Webhooks>,
    /// The pool on which the built-in player chooses its moves.
    pub thinking: Workers,
}

impl Jobs {
    /// The jobs run until the returned set is dropped.
    pub fn start(self, follow_ups: FollowUps) -> JoinSet<()> {
        let Self { store, clean_up, engine, events, heartbeat, sweeper, transparency, webhooks, thinking } = self;
        let mut tasks = JoinSet::new();
        // Runs a job for ever, with a pause between runs. Errors are dropped: a failure is logged where it happens, and
        // the next run makes up for it.
        macro_rules! repeat {
            ($component:ident.$job:ident(), $pause:expr) => {
                let (store, component) = (store.clone(), $component.clone());
                tasks.spawn(async move {
                    loop {
                        while_available(&store, component.$job()).await.ok();
                        sleep($pause).await;
                    }
                });
            };
        }
        repeat!(heartbeat.beat(), BEAT_EVERY);
        repeat!(sweeper.sweep(), SWEEP_EVERY);
        repeat!(sweeper.work_off_backlog(), SWEEP_EVERY);
        repeat!(sweeper.start_tournaments(), START_EVERY);
        repeat!(transparency.enter_ended_games(), ARCHIVE_EVERY);
        repeat!(clean_up.run(), CLEAN_UP_EVERY);
        repeat!(clean_up.backfill_fair_play(), CLEAN_UP_EVERY);
        repeat!(events.send_notices(), COALESCE_FOR);
        repeat!(events.receive_notices(), BEAT_EVERY);
        let reconcile_every = events.reconcile_every();
        repeat!(events.reconcile(), reconcile_every);
        repeat!(engine.record_failures(), BEAT_EVERY);
        tasks.spawn(webhooks.run_deliveries());
        tasks.spawn(settle_ended_games(store.clone(), sweeper, follow_ups.ended_games));
        tasks.spawn(play_bot_turns(store, engine.clone(), thinking, follow_ups.bot_turns));
        engine.start_lanes(&mut tasks);
        tasks
    }
}

/// Rates each game that has just ended, and advances its tournament. No limit on concurrency is needed: a request waits
/// for each game, so the number of open requests is the bound.
async fn settle_ended_games(store: Store, sweeper: Arc<Sweeper>, mut ended: UnboundedReceiver<EndedGame>) {
    let (store, sweeper) = (&store, &sweeper);
    let settle = move |EndedGame { game, done }| async move {
        while_available(store, sweeper.settle(&game)).await.ok();
        done.send(()).ok();
    };
    stream::poll_fn(|task| ended.poll_recv(task)).for_each_concurrent(None, settle).await;
}
