//! Streams and long polls. Each reader is woken by the hub, and then reads the log at its own pace.

mod account;
mod follower;
mod game;
mod listing;
mod messages;
mod reader;
mod tournament;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use crate::base::AccountId;
use crate::service::accounts::Accounts;
use crate::service::common::{Clock, Context, Limits, Metrics, Shutdown};
use crate::service::engine::Engine;
use crate::service::events::Events;
use crate::service::leagues::Leagues;
use crate::service::matchmaking::Matchmaking;
use crate::store::Store;
pub use account::AccountStream;
pub use game::StreamStart;

pub struct Streams {
    store: Store,
    clock: Clock,
    limits: Limits,
    metrics: Arc<Metrics>,
    shutdown: Shutdown,
    accounts: Arc<Accounts>,
    engine: Arc<Engine>,
    events: Arc<Events>,
    leagues: Arc<Leagues>,
    matchmaking: Arc<Matchmaking>,
    /// How many streams each account has open.
    readers: Mutex<HashMap<AccountId, i64>>,
}

impl Streams {
    pub(super) fn new(
        Context { store, clock, limits, metrics, shutdown }: Context,
        accounts: Arc<Accounts>,
        engine: Arc<Engine>,
        events: Arc<Events>,
        leagues: Arc<Leagues>,
        matchmaking: Arc<Matchmaking>,
    ) -> Self {
        Self {
            store,
            clock,
            limits,
            metrics,
            shutdown,
            accounts,
            engine,
            events,
            leagues,
            matchmaking,
            readers: Mutex::default(),
        }
    }
}
