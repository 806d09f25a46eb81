//! Large answers wait here and are handed to their connections a piece at a time, so that together they can be bounded.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::io;
use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll};
use std::time::Instant;

use actix_web::body::{BodySize, BoxBody, MessageBody};
use actix_web::web::Bytes;

use crate::service::common::{Party, lock};

const PIECE_BYTES: usize = 32 * 1024;
const MOST_BYTES: usize = 48 * 1024 * 1024;

#[derive(Default)]
pub struct Parking(Arc<Mutex<Answers>>);

#[derive(Default)]
struct Answers {
    last_id: u64,
    by_id: HashMap<u64, Answer>,
}

struct Answer {
    party: Party,
    bytes: Bytes,
    sent: usize,
    last_read: Instant,
}

impl Answers {
    /// While too much is held, gives up an answer of the party that holds most: the one that was read longest ago.
    fn make_room(&mut self, needed: usize) {
        loop {
            let mut held: HashMap<Party, usize> = HashMap::new();
            self.by_id.values().for_each(|answer| *held.entry(answer.party).or_default() += answer.bytes.len());
            if held.values().sum::<usize>() + needed <= MOST_BYTES {
                return;
            }
            let worst = self.by_id.iter().max_by_key(|(_, answer)| (held[&answer.party], Reverse(answer.last_read)));
            let Some((&id, _)) = worst else { return };
            self.by_id.remove(&id);
        }
    }
}

impl Parking {
    pub fn park(&self, party: Party, bytes: Bytes) -> BoxBody {
        let size = bytes.len();
        if size <= PIECE_BYTES {
            return bytes.boxed();
        }
        let mut answers = lock(&self.0);
        answers.make_room(size);
        answers.last_id += 1;
        let id = answers.last_id;
        answers.by_id.insert(id, Answer { party, bytes, sent: 0, last_read: Instant::now() });
        Parked { id, size, answers: self.0.clone() }.boxed()
    }
}

struct Parked {
    id: u64,
    size: usize,
    answers: Arc<Mutex<Answers>>,
}

impl MessageBody for Parked {
    type Error = io::Error;

    fn size(&self) -> BodySize {
        BodySize::Sized(self.size as u64)
    }

    fn poll_next(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<Option<io::Result<Bytes>>> {
        let mut answers = lock(&self.answers);
        let Some(answer) = answers.by_id.get_mut(&self.id) else {
            return Poll::Ready(Some(Err(io::Error::other("the reader was too slow, and its answer was given up"))));
        };
        let piece = answer.bytes.slice(answer.sent..self.size.min(answer.sent + PIECE_BYTES));
        (answer.sent, answer.last_read) = (answer.sent + piece.len(), Instant::now());
        Poll::Ready((!piece.is_empty()).then_some(Ok(piece)))
    }
}

impl Drop for Parked {
    fn drop(&mut self) {
        lock(&self.answers).by_id.remove(&self.id);
    }
}
