//! Live events: tells this instance's readers, and the other instances, that a game has changed.

mod hub;
mod mailbox;
mod relay;

use std::sync::Mutex;

use uuid::Uuid;

use crate::referee::Time;
use crate::service::common::{Clock, Context, lock};
use crate::store::Store;
use crate::store::game_lists::GameHead;
use hub::Hub;
pub(super) use hub::Latest;
pub(super) use mailbox::Mailbox;
use relay::RelayState;
pub(super) use relay::{COALESCE_FOR, LAG_MS};

/// Another instance is assumed to be running for this long after its last heartbeat or notice was seen.
const OTHER_INSTANCE_MS: i64 = 60_000;

pub struct Events {
    /// A random id that distinguishes this instance from the others that share the database.
    pub(super) instance: Uuid,
    pub(super) hub: Hub,
    store: Store,
    clock: Clock,
    relay: RelayState,
    other_instance_seen: Mutex<Option<Time>>,
}

impl Events {
    pub(super) fn new(Context { store, clock, .. }: Context) -> Self {
        Self {
            store,
            clock,
            instance: Uuid::new_v4(),
            hub: Hub::default(),
            relay: RelayState::default(),
            other_instance_seen: Mutex::default(),
        }
    }

    /// Call this after the change has been committed.
    pub(super) fn publish(&self, head: GameHead) {
        self.hub.publish(&head);
        if self.has_other_instances() {
            self.queue_notice(head);
        }
    }

    /// Makes every reader check what it has sent against the database, which may have lost it in a fail-over.
    pub(super) fn doubt_history(&self) {
        self.hub.doubt();
        self.suspect_loss();
    }

    pub(super) fn note_other_instance(&self) {
        *lock(&self.other_instance_seen) = Some(self.clock.now());
    }

    pub(super) fn has_other_instances(&self) -> bool {
        lock(&self.other_instance_seen).is_some_and(|seen| self.clock.now().millis_since(seen) < OTHER_INSTANCE_MS)
    }
}
