//! Reading games: lists, logs, receipts and audits.

mod lists;
mod logs;

use std::sync::Arc;

use crate::service::accounts::{Accounts, Keyring};
use crate::service::common::{Clock, Context, Workers};
use crate::service::engine::Engine;
use crate::service::groups::Groups;
use crate::store::Store;
pub use lists::{GameQuery, OwnGames};
pub use logs::ExportedLog;

pub struct Archive {
    store: Store,
    clock: Clock,
    accounts: Arc<Accounts>,
    engine: Arc<Engine>,
    groups: Arc<Groups>,
    keyring: Arc<Keyring>,
    auditing: Workers,
}

impl Archive {
    pub(super) fn new(
        Context { store, clock, .. }: Context,
        accounts: Arc<Accounts>,
        engine: Arc<Engine>,
        groups: Arc<Groups>,
        keyring: Arc<Keyring>,
        auditing: Workers,
    ) -> Self {
        Self { store, clock, accounts, engine, groups, keyring, auditing }
    }
}
