//! Hangman in the API and on the pages.

mod checks;
mod form;
mod messages;
mod narration;
mod picture;
mod routes;
mod view;

use askama::DynTemplate;
use serde_json::Value;

pub use routes::read_answer;
pub use view::{HangmanSummary, HangmanView};

use super::{ApiGame, MoveWords};
use crate::api::forms::{Form, PossibleSlip, TypedGame};
use crate::api::pictures::Panel;
use crate::api::router::Router;
use crate::api::wording::Names;
use crate::base::{Message, Refusal, text};
use crate::games::hangman::Hangman;
use crate::games::{Seat, Sketch};
use crate::rating::Board;
use crate::referee::{Finding, Pattern, Table};
use crate::service::engine::LiveGame;

impl ApiGame for Hangman {
    const TAG: &'static str = "Hangman";
    const ROUTES_SUMMARY: &'static str = "Words and guesses";

    fn title() -> Message {
        text!("hangman-title")
    }

    fn boards() -> Vec<(Board, Message)> {
        vec![
            (Board::HangmanGuesser, text!("board-guessers")),
            (Board::HangmanSetter, text!("board-setters")),
            (Board::HangmanAttempts, text!("board-attempts")),
        ]
    }

    fn add_move_route(router: &mut Router<'_, '_>) {
        router.add(routes::make_guess);
    }

    fn add_other_routes(router: &mut Router<'_, '_>) {
        router.add(routes::set_word).add(checks::check_word).add(checks::list_categories);
    }

    fn rule_phrases(table: &Table<Self>) -> Vec<Message> {
        narration::rule_phrases(table.state.ruleset.rules)
    }

    fn narrate(event: &Value, patterns: &[Pattern]) -> MoveWords {
        narration::narrate(event, patterns)
    }

    fn hints(table: &Table<Self>, game: &LiveGame) -> Vec<(Seat, String)> {
        let puzzles = HangmanView::new(table, game, None).puzzles;
        puzzles.into_iter().filter_map(|puzzle| Some((puzzle.setter, puzzle.hint?))).collect()
    }

    fn panels(table: &Table<Self>, game: &LiveGame, insider: Option<Seat>, names: &Names) -> Vec<Panel> {
        picture::panels(table, game, insider, names)
    }

    fn form_boxes(form: &Form) -> Box<dyn DynTemplate + '_> {
        Box::new(form::HangmanBoxes { form })
    }

    fn read_form(form: &Form) -> Result<TypedGame, Refusal> {
        form::read(form)
    }

    fn in_form_words(message: &Message) -> Option<Message> {
        form::in_form_words(message)
    }

    fn possible_slip(finding: &Finding, sketch: Option<&Sketch>) -> Option<PossibleSlip> {
        form::possible_slip(finding, sketch?)
    }
}
