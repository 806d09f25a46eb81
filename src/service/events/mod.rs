//! Live events: tells this instance's readers, and the other instances, that a game has changed.

mod hub;
mod relay;

use std::sync::Mutex;

use uuid::Uuid;

use crate::referee::Time;
use crate::service::common::{Clock, Context, lock};
use crate::store::Store;
use crate::store::game_lists::GameHead;
use hub::Hub;
pub(super) use hub::Mailbox;
use relay::RelayState;
pub(super) use relay::{COALESCE_FOR, LAG_MS, RECONCILE_EVERY};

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

    pub(super) fn note_other_instance(&self) {
        *lock(&self.other_instance_seen) = Some(self.clock.now());
    }

    fn has_other_instances(&self) -> bool {
        lock(&self.other_instance_seen).is_some_and(|seen| self.clock.now().millis_since(seen) < OTHER_INSTANCE_MS)
    }
}
