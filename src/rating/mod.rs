//! Ratings, points and places. There is no I/O here.

mod glicko;
mod seat_record;
mod standings;
#[cfg(test)]
mod tests;

pub use glicko::{Board, Rating};
pub use seat_record::{Conduct, FairPlay, Score, SeatRecord, SeatResult};
pub use standings::{Tally, places, rank_by_points};
