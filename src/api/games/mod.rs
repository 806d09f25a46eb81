//! What the API and the pages need from each game: one folder for each, behind the trait [`ApiGame`].
//!
//! The wire types that have a field for each game are in `requests`, `responses` and `log_schema`. Each matches on the
//! kind with no catch-all arm, so a new game does not compile until it has its fields.

mod battleship;
mod hangman;
mod log_schema;
mod requests;
mod responses;
mod scene;

use askama::DynTemplate;
use serde_json::Value;

pub use log_schema::{LogSchema, SubmissionSchema};
pub use requests::{NewAnswer, NewGame};
pub use responses::{GameSummary, GameView, PeekingClaim};
pub use scene::scene;

use super::forms::{Form, PossibleSlip, TypedGame};
use super::pictures::Panel;
use super::router::Router;
use super::wording::Names;
use crate::base::{Message, Refusal};
use crate::games::{Seat, Sketch};
use crate::rating::Board;
use crate::referee::kinds::{HostedGame, Kind, with_kind};
use crate::referee::{Finding, Pattern, Table};
use crate::service::engine::LiveGame;

/// A game's routes, title, narration, pictures and form. Call it through `with_kind!` or `with_table!`.
pub trait ApiGame: HostedGame {
    /// The tag of the game's routes in the OpenAPI document.
    const TAG: &'static str;
    /// The description of that tag.
    const ROUTES_SUMMARY: &'static str;

    /// The game's name on the pages.
    fn title() -> Message;
    /// The game's leaderboards, each with its title.
    fn boards() -> Vec<(Board, Message)>;
    /// A sentence that explains the marks of the game's pictures, if they need one.
    fn legend() -> Option<Message> {
        None
    }

    /// Adds the route that makes a move. It is the busiest, so it goes before all others in the router.
    fn add_move_route(router: &mut Router<'_, '_>);
    fn add_other_routes(router: &mut Router<'_, '_>);

    /// The rule variants that this game is played with, as short phrases for the line under a page's heading.
    fn rule_phrases(table: &Table<Self>) -> Vec<Message>;
    /// Puts a logged move or answer into words. `patterns` are what the players announced at the start.
    fn narrate(event: &Value, patterns: &[Pattern]) -> MoveWords;
    /// The hints that anyone may read, each with the seat that gave it.
    fn hints(_table: &Table<Self>, _game: &LiveGame) -> Vec<(Seat, String)> {
        Vec::new()
    }

    /// The sheets with their highlights, as the player in the seat `insider` may see them, or else as anyone may.
    /// `table` may be an earlier state of `game`.
    fn panels(table: &Table<Self>, game: &LiveGame, insider: Option<Seat>, names: &Names) -> Vec<Panel>;

    /// The game's boxes on `/check`, filled with what `form` holds.
    fn form_boxes(form: &Form) -> Box<dyn DynTemplate + '_>;
    fn read_form(form: &Form) -> Result<TypedGame, Refusal>;
    /// Replaces a message that names a record's fields, which someone who fills in the form has never seen.
    fn in_form_words(_message: &Message) -> Option<Message> {
        None
    }
    /// The typing mistake that could explain a finding, if the finding is one of this game's.
    fn possible_slip(finding: &Finding, sketch: Option<&Sketch>) -> Option<PossibleSlip>;
}

/// The parts from which the caption of a move or of an answer is made.
pub struct MoveWords {
    /// What the player does, like "fires at А1".
    pub action: Message,
    /// The move alone, like "А1".
    pub played: String,
    /// The answer, if the event holds one.
    pub answer: Option<Message>,
}

pub fn title(kind: Kind) -> Message {
    with_kind!(kind, G => G::title())
}

/// The leaderboards of all games, each with its title.
pub fn boards() -> Vec<(Board, Message)> {
    Kind::ALL.iter().flat_map(|&kind| with_kind!(kind, G => G::boards())).collect()
}

pub fn board_title(board: Board) -> Message {
    boards()
        .into_iter()
        .find(|&(known, _)| known == board)
        .map_or_else(|| Message::verbatim(board.as_str()), |(_, title)| title)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_leaderboard_belongs_to_one_game() {
        assert_eq!(boards().into_iter().map(|(board, _)| board).collect::<Vec<_>>(), Board::ALL);
    }
}
