//! Which games have a command under way on this instance.

use std::collections::BTreeSet;
use std::sync::Mutex;

use crate::base::GameId;
use crate::service::common::lock;

#[derive(Default)]
pub(super) struct Tickets(Mutex<Roll>);

#[derive(Default)]
struct Roll {
    next_number: u64,
    held: BTreeSet<(GameId, u64)>,
}

/// Stands for one command, until it is dropped.
pub(super) struct Ticket<'a> {
    tickets: &'a Tickets,
    key: (GameId, u64),
}

impl Tickets {
    pub fn take(&self, game: GameId) -> Ticket<'_> {
        let mut roll = lock(&self.0);
        let key = (game, roll.next_number);
        roll.next_number += 1;
        roll.held.insert(key);
        Ticket { tickets: self, key }
    }

    /// Returns a test of whether any of the game's present tickets is still held. Later tickets do not count, so that
    /// a flood of requests cannot keep it true.
    pub fn watch(&self, game: GameId) -> impl Fn() -> bool {
        let next_number = lock(&self.0).next_number;
        move || lock(&self.0).held.range((game, 0)..(game, next_number)).next().is_some()
    }
}

impl Drop for Ticket<'_> {
    fn drop(&mut self) {
        lock(&self.tickets.0).held.remove(&self.key);
    }
}

#[cfg(test)]
mod tests {
    use uuid::Uuid;

    use super::*;

    #[test]
    fn a_watch_sees_only_the_earlier_tickets_of_its_own_game() {
        let tickets = Tickets::default();
        let game = |number| GameId(Uuid::from_u128(number));
        let [_before, first, second, _after] = [1, 2, 2, 3].map(|number| tickets.take(game(number)));
        let is_any_held = tickets.watch(game(2));
        let _later = tickets.take(game(2));

        drop(second);
        assert!(is_any_held());
        drop(first);
        assert!(!is_any_held());
    }
}
