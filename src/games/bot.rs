//! The built-in player.

use rand::Rng;

use super::{Game, Level, Seat};
use crate::base::Refusal;

/// A sheet that the built-in player hands in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BotSheet {
    /// Canonical, and legal.
    pub text: String,
    /// The id of a word's category.
    pub hint: Option<&'static str>,
}

/// A game that the server can play. It is given only the public board, so it cannot see a sheet.
pub trait Bot: Game {
    /// Refuses rules that the built-in player cannot play.
    fn check_playable(_rules: &Self::Rules) -> Result<(), Refusal> {
        Ok(())
    }
    fn choose_sheet(rules: &Self::Rules, level: Level, rng: &mut impl Rng) -> BotSheet;
    /// A legal move that `seat` has not made before, unless none is left.
    fn choose_move(board: &Self::Board, seat: Seat, level: Level, rng: &mut impl Rng) -> Option<Self::Move>;
}
