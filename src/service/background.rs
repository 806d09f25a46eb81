//! The loops that run beside the requests.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::task::JoinSet;
use tokio::time::sleep;
use uuid::Uuid;

use super::{Answer, Service, index, live, now, sessions, uptime};

const SWEEP_EVERY: Duration = Duration::from_millis(200);
const HOUSEKEEPING_EVERY: Duration = Duration::from_secs(60);
const HOUSE_TURNS_AT_ONCE: usize = 64;
const STALE_MARKS_AT_ONCE: i64 = 100;

pub fn start(service: &Arc<Service>, turns: UnboundedReceiver<Uuid>) -> JoinSet<()> {
    let mut tasks = JoinSet::new();
    macro_rules! spawn {
        ($own:ident => $work:expr) => {
            let $own = service.clone();
            tasks.spawn(async move { $work.await });
        };
    }
    spawn!(own => own.run_commits());
    spawn!(own => own.run_house(turns));
    spawn!(own => own.repeat(uptime::BEAT_EVERY, || own.beat()));
    spawn!(own => own.repeat(SWEEP_EVERY, || own.sweep()));
    spawn!(own => own.repeat(HOUSEKEEPING_EVERY, || own.keep_house()));
    spawn!(own => own.repeat(HOUSEKEEPING_EVERY, || own.renew_stale_marks()));
    spawn!(own => own.repeat(super::relay::COALESCE_FOR, || own.send_notices()));
    spawn!(own => own.repeat(uptime::BEAT_EVERY, || own.receive_notices()));
    spawn!(own => own.repeat(super::relay::RECONCILE_EVERY, || own.reconcile()));
    tasks
}

impl Service {
    /// A failure has been logged where it happened, and the next round makes up for it.
    async fn repeat<Work: Future<Output = Answer<()>>>(&self, pause: Duration, work: impl Fn() -> Work) {
        loop {
            self.while_available(work()).await.ok();
            sleep(pause).await;
        }
    }

    async fn run_house(&self, mut turns: UnboundedReceiver<Uuid>) {
        let play = |game| async move {
            if let Err(refusal) = self.while_available(self.play_house_turn(game)).await.flatten() {
                tracing::warn!(%game, code = %refusal.code, "the built-in player has to wait for the sweep");
            }
        };
        // The sweep offers a waiting game again and again, and it must not lengthen the queue by that.
        let (mut queue, mut queued, mut playing) = (VecDeque::new(), HashSet::new(), FuturesUnordered::new());
        loop {
            tokio::select! {
                offered = turns.recv() => match offered {
                    Some(game) => queue.extend(queued.insert(game).then_some(game)),
                    None => return,
                },
                Some(()) = playing.next() => {}
            }
            while playing.len() < HOUSE_TURNS_AT_ONCE
                && let Some(game) = queue.pop_front()
            {
                queued.remove(&game);
                playing.push(play(game));
            }
        }
    }

    /// After an upgrade, works out from their logs what the earlier games add to each player's `fair_play`.
    async fn renew_stale_marks(&self) -> Answer<()> {
        loop {
            let mut marks = Vec::new();
            for id in self.store.games_with_stale_marks(STALE_MARKS_AT_ONCE).await? {
                marks.push((id, index::marks(&live::read(&self.store, id, None).await?.table)));
            }
            if marks.is_empty() {
                return Ok(());
            }
            self.store.replace_stale_marks(&marks).await?;
        }
    }

    async fn keep_house(&self) -> Answer<()> {
        self.keep_seeks_alive(&self.hub.watched_accounts()).await?;
        self.store.merge_rating_bands().await?;
        Ok(self.store.remove_expired(now().into(), chrono::TimeDelta::seconds(sessions::IDLE_SECONDS.into())).await?)
    }
}
