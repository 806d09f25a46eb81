//! Caps on what is open at once: connections, streams, uploads and exports.

use std::collections::HashMap;
use std::hash::Hash;
use std::pin::Pin;
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{Context, Poll};

use actix_web::body::{BodySize, BoxBody, MessageBody};
use actix_web::web::Bytes;

/// Allows `most` open things for each key.
pub struct Slots<Key> {
    pub most: usize,
    taken: Arc<Mutex<HashMap<Key, usize>>>,
}

/// One open thing. Its slot is given back when it is dropped.
pub struct Slot<Key: Copy + Eq + Hash> {
    key: Key,
    taken: Arc<Mutex<HashMap<Key, usize>>>,
}

impl<Key: Copy + Eq + Hash> Slots<Key> {
    pub fn new(most: usize) -> Self {
        Self { most, taken: Arc::default() }
    }

    pub fn free(&self, key: Key) -> usize {
        self.most - self.taken.lock().unwrap_or_else(PoisonError::into_inner).get(&key).unwrap_or(&0)
    }

    pub fn take(&self, key: Key) -> Option<Slot<Key>> {
        self.take_up_to(key, self.most)
    }

    /// Like `take`, with a cap that may be lower.
    pub fn take_up_to(&self, key: Key, most: usize) -> Option<Slot<Key>> {
        let mut taken = self.taken.lock().unwrap_or_else(PoisonError::into_inner);
        let count = taken.entry(key).or_default();
        (*count < most.min(self.most)).then(|| {
            *count += 1;
            Slot { key, taken: self.taken.clone() }
        })
    }
}

impl<Key: Copy + Eq + Hash> Drop for Slot<Key> {
    fn drop(&mut self) {
        let mut taken = self.taken.lock().unwrap_or_else(PoisonError::into_inner);
        match taken.get_mut(&self.key) {
            Some(count @ 2..) => *count -= 1,
            _ => drop(taken.remove(&self.key)),
        }
    }
}

/// A response body that keeps `_held`, such as a request's slots, until it has been sent or the client has gone.
pub struct Holding<Held> {
    pub body: BoxBody,
    pub _held: Held,
}

impl<Held: Unpin> MessageBody for Holding<Held> {
    type Error = <BoxBody as MessageBody>::Error;

    fn size(&self) -> BodySize {
        self.body.size()
    }

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Result<Bytes, Self::Error>>> {
        Pin::new(&mut self.body).poll_next(context)
    }
}
