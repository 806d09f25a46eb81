//! Use cases: load, decide, commit, publish.

mod accounts;
mod attend;
mod background;
mod change;
mod committer;
mod create;
mod groups;
mod house;
mod hub;
mod identity;
mod index;
mod keyring;
mod leaderboards;
pub mod limits;
mod lists;
mod live;
mod logs;
mod managed;
mod metrics;
mod operator;
mod page;
mod passwords;
mod play;
mod rated_pairs;
mod ratings;
mod relay;
mod secrets;
mod seeks;
mod sessions;
mod streams;
mod text;
mod tokens;
mod tournaments;
mod uptime;
mod username;
mod workers;

use std::sync::Arc;

use quick_cache::sync::Cache;
use tokio::sync::{mpsc, watch};
use tokio::task::JoinSet;
use uuid::Uuid;

pub use crate::store::accounts::Account;
pub use create::GameRequest;
pub use groups::{Group, Season, Standing};
pub use identity::{Caller, Scope};
pub use index::Setup;
pub use leaderboards::{Players, RatedPlayer, RatingChange};
pub use lists::{GameQuery, Summary};
pub use live::{LiveGame, RemarkKind};
pub use logs::ExportedLog;
pub use operator::Operator;
pub use page::{Page, Paging};
pub use play::Handed;
pub use seeks::Seek;
pub use sessions::Session;
pub use streams::AccountStream;
pub use tokens::{ApiToken, TICKET_SECONDS};
pub use tournaments::{Tournament, TournamentStatus};
pub use uptime::now;

use crate::base::Refusal;
use crate::store::Store;

type Answer<T> = Result<T, Refusal>;

#[derive(Clone, Copy)]
pub struct Settings {
    /// Rate limits and per-account quotas apply.
    pub limited: bool,
    /// Unset, a key is generated once and kept in the database.
    pub signing_seed: Option<[u8; 32]>,
}

/// One instance. Everything in it but the store is a cache or a queue, and may be lost at any moment.
pub struct Service {
    pub metrics: metrics::Metrics,
    settings: Settings,
    store: Store,
    /// Connections for commits alone, so that slow reads do not hold up a move.
    commit_store: Store,
    keyring: keyring::Keyring,
    uptime: uptime::Uptime,
    identities: identity::Identities,
    games: Cache<Uuid, Arc<LiveGame>>,
    hub: hub::Hub,
    relay: relay::Relay,
    workers: workers::Pools,
    commits: committer::Queue,
    /// Games in which it is the built-in player's turn.
    house_turns: mpsc::UnboundedSender<Uuid>,
    stopping: watch::Sender<bool>,
}

impl Service {
    /// The background work runs until the returned set is dropped.
    pub async fn start(store: Store, settings: Settings) -> Answer<(Arc<Self>, JoinSet<()>)> {
        let (house_turns, turns) = mpsc::unbounded_channel();
        let service = Arc::new(Self {
            metrics: metrics::Metrics::new(),
            settings,
            keyring: keyring::Keyring::open(&store, settings.signing_seed).await?,
            commit_store: store.apart(committer::LANES)?,
            store,
            uptime: uptime::Uptime::new(),
            identities: identity::Identities::new(),
            games: Cache::new(limits::CACHED_GAMES),
            hub: hub::Hub::default(),
            relay: relay::Relay::default(),
            workers: workers::Pools::new(),
            commits: committer::Queue::default(),
            house_turns,
            stopping: watch::Sender::new(false),
        });
        service.beat().await?;
        let tasks = background::start(&service, turns);
        Ok((service, tasks))
    }

    /// Ends streams and long polls, so that the server can drain.
    pub fn begin_stopping(&self) {
        self.stopping.send_replace(true);
    }

    async fn stopped(&self) {
        self.stopping.subscribe().wait_for(|&stopping| stopping).await.ok();
    }

    pub async fn check_ready(&self) -> Answer<()> {
        Ok(self.store.ping().await?)
    }

    /// Refuses with `unavailable` if the database is lost while `work` runs.
    pub fn while_available<T>(&self, work: impl Future<Output = T>) -> impl Future<Output = Answer<T>> {
        // Each layer would hold its own copy of a large future, and unoptimised those overflow the stack.
        let work = Box::pin(work);
        async move { Ok(self.store.unless_lost(work).await?) }
    }
}
