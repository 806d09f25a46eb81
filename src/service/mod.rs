//! The use cases, as components. Each is a folder with one struct that owns its state and is given the few others
//! that it needs. This file only wires them together; a handler asks for the ones that it uses.

pub mod accounts;
pub mod archive;
pub mod common;
pub mod engine;
mod events;
pub mod groups;
pub mod heartbeat;
pub mod jobs;
pub mod leagues;
pub mod matchmaking;
pub mod moderation;
pub mod operator;
pub mod ratings;
pub mod streams;
pub mod transparency;
pub mod webhooks;

use std::sync::Arc;

use tokio::task::JoinSet;

use crate::store::Store;
use accounts::{Accounts, Keyring};
use archive::Archive;
use common::{Clock, Context, Limits, Metrics, Result, Shutdown, WorkerPools};
use engine::Engine;
use events::Events;
use groups::Groups;
use heartbeat::Heartbeat;
use jobs::{CleanUp, Jobs, Sweeper};
use leagues::Leagues;
use matchmaking::Matchmaking;
use moderation::Moderation;
use ratings::Ratings;
use streams::Streams;
use transparency::Transparency;
use webhooks::Webhooks;

pub struct Settings {
    pub clock: Clock,
    pub limits: Limits,
    /// If it is absent, a key is generated once and kept in the database.
    pub signing_seed: Option<[u8; 32]>,
    /// The public archive's name, if it has none yet.
    pub origin: Option<String>,
    /// Where webhooks may be sent besides public addresses, also in plain `http`.
    pub webhook_networks: Vec<ipnet::IpNet>,
}

/// The components of one instance. All that they hold is a cache or a queue, and may be lost at any moment.
#[derive(Clone)]
pub struct Components {
    pub accounts: Arc<Accounts>,
    pub archive: Arc<Archive>,
    pub engine: Arc<Engine>,
    pub groups: Arc<Groups>,
    pub heartbeat: Arc<Heartbeat>,
    pub keyring: Arc<Keyring>,
    pub leagues: Arc<Leagues>,
    pub matchmaking: Arc<Matchmaking>,
    pub metrics: Arc<Metrics>,
    pub moderation: Arc<Moderation>,
    pub ratings: Arc<Ratings>,
    pub shutdown: Shutdown,
    pub streams: Arc<Streams>,
    pub sweeper: Arc<Sweeper>,
    pub transparency: Arc<Transparency>,
    pub webhooks: Arc<Webhooks>,
    pub workers: Arc<WorkerPools>,
}

/// Builds the components, each after those that it uses. The background jobs run until the returned set is dropped.
pub async fn start(
    store: Store,
    Settings { clock, limits, signing_seed, origin, webhook_networks }: Settings,
) -> Result<(Components, JoinSet<()>)> {
    let (store, commit_stores) = store.into_lanes()?;
    let (metrics, shutdown, workers) =
        (Arc::new(Metrics::new()), Shutdown::default(), Arc::new(WorkerPools::default()));
    let context = Context { store: store.clone(), clock, limits, metrics: metrics.clone(), shutdown: shutdown.clone() };
    macro_rules! component {
        ($component:ident::new($($needed:expr),*)) => {
            Arc::new($component::new(context.clone(), $($needed.clone()),*))
        };
    }

    let keyring = Arc::new(Keyring::open(&store, signing_seed).await?);
    let events = component!(Events::new());
    let accounts = component!(Accounts::new(events, keyring, workers.hashing));
    let heartbeat = component!(Heartbeat::new(accounts, events, keyring));
    let (engine, follow_ups) = Engine::new(
        context.clone(),
        accounts.clone(),
        events.clone(),
        heartbeat.clone(),
        workers.judging.clone(),
        commit_stores,
    );
    let engine = Arc::new(engine);
    let moderation = component!(Moderation::new(accounts, engine));
    let groups = component!(Groups::new(accounts));
    let ratings = component!(Ratings::new(accounts, groups, workers.reading));
    let archive = component!(Archive::new(accounts, engine, groups, keyring, workers.auditing));
    let matchmaking = component!(Matchmaking::new(accounts, engine, groups, ratings, workers.thinking));
    let leagues = component!(Leagues::new(accounts, groups, matchmaking));
    let streams = component!(Streams::new(accounts, engine, events, leagues, matchmaking));
    let sweeper = component!(Sweeper::new(engine, leagues, ratings));
    let transparency = component!(Transparency::new(keyring));
    transparency.name(origin.as_deref()).await?;
    let webhooks = component!(Webhooks::new(accounts, engine, events, webhook_networks));
    let clean_up = component!(CleanUp::new(events, matchmaking));

    // The first beat records the time since the last instance stopped as an outage, before any deadline is judged.
    heartbeat.beat().await?;
    let jobs = Jobs {
        store,
        clean_up,
        engine: engine.clone(),
        events,
        heartbeat: heartbeat.clone(),
        sweeper: sweeper.clone(),
        transparency: transparency.clone(),
        webhooks: webhooks.clone(),
        thinking: workers.thinking.clone(),
    };
    let components = Components {
        accounts,
        archive,
        engine,
        groups,
        heartbeat,
        keyring,
        leagues,
        matchmaking,
        metrics,
        moderation,
        ratings,
        shutdown,
        streams,
        sweeper,
        transparency,
        webhooks,
        workers,
    };
    Ok((components, jobs.start(follow_ups)))
}
