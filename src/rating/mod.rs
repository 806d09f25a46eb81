//! What results add up to: ratings, standings, and the order of a round robin. Pure.

mod glicko;
mod mark;
pub mod round_robin;
mod standings;
#[cfg(test)]
mod tests;

pub use glicko::{Board, Rating};
pub use mark::{Conduct, FairPlay, Mark, Score, SeatRecord};
pub use standings::{Played, Tally, rank_by_points, rank_tournament};
