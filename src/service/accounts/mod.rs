//! Accounts and sign-in: passwords, sessions, tokens, managed players and the signing keys.

mod authentication;
mod caller;
mod deletion;
mod display_name;
mod guessing;
mod keyring;
mod lookup;
mod managed;
mod messages;
pub mod oauth;
mod passwords;
mod registration;
mod sessions;
mod tokens;
pub(super) mod username;

use std::sync::Arc;

use quick_cache::sync::Cache;

use crate::base::AccountId;
use crate::service::common::{Clock, Context, Limits, Workers, limits};
use crate::service::events::Events;
use crate::store::Store;
use caller::Grant;
pub use caller::{Caller, Scope};
pub use keyring::Keyring;
pub(super) use keyring::successor_key;
use lookup::CachedAccount;
pub(super) use lookup::player_named;
pub(super) use passwords::NewPassword;
pub use registration::Newcomer;
pub(super) use registration::name_taken;
pub(super) use sessions::SESSION_IDLE_SECONDS;
pub use sessions::Session;
pub use tokens::{ApiToken, TICKET_SECONDS};
pub(super) use username::Username;

pub use crate::store::accounts::Account;

pub struct Accounts {
    store: Store,
    clock: Clock,
    limits: Limits,
    events: Arc<Events>,
    keyring: Arc<Keyring>,
    hashing: Workers,
    /// What each recently used token stands for, so that its signature is checked once.
    grants: Cache<String, Arc<Grant>>,
    cache: Cache<AccountId, CachedAccount>,
}

impl Accounts {
    pub(super) fn new(
        Context { store, clock, limits, .. }: Context,
        events: Arc<Events>,
        keyring: Arc<Keyring>,
        hashing: Workers,
    ) -> Self {
        Self {
            store,
            clock,
            limits,
            events,
            keyring,
            hashing,
            grants: Cache::new(limits::CACHED_ACCOUNTS),
            cache: Cache::new(limits::CACHED_ACCOUNTS),
        }
    }
}
