//! What results add up to: ratings, standings, and the order of a round robin. Pure.

mod glicko;
pub mod round_robin;
mod seat_record;
mod standings;
#[cfg(test)]
mod tests;

pub use glicko::{Board, Rating};
pub use seat_record::{Conduct, FairPlay, Score, SeatRecord, SeatResult};
pub use standings::{Played, Tally, rank_by_points, rank_tournament};
