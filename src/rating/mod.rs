//! Ratings, standings, and the schedule of a round robin. There is no I/O here.

mod glicko;
pub mod round_robin;
mod seat_record;
mod standings;
#[cfg(test)]
mod tests;

pub use glicko::{Board, Rating};
pub use seat_record::{Conduct, FairPlay, Score, SeatRecord, SeatResult};
pub use standings::{Played, Tally, rank_by_points, rank_tournament};
