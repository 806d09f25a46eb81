//! Battleship in the API and on the pages.

mod cell_list;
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
pub use view::{BattleshipSummary, BattleshipView};

use super::{ApiGame, MoveWords};
use crate::api::forms::{Form, PossibleSlip, TypedGame};
use crate::api::pictures::Panel;
use crate::api::router::Router;
use crate::api::wording::Names;
use crate::base::{Message, Refusal, text};
use crate::games::battleship::Battleship;
use crate::games::{Seat, Sketch};
use crate::rating::Board;
use crate::referee::{Finding, Pattern, Table};
use crate::service::engine::LiveGame;

impl ApiGame for Battleship {
    const TAG: &'static str = "Battleship";
    const ROUTES_SUMMARY: &'static str = "Fleets and shots";

    fn title() -> Message {
        text!("battleship-title")
    }

    fn boards() -> Vec<(Board, Message)> {
        vec![(Board::Battleship, Self::title())]
    }

    fn legend() -> Option<Message> {
        Some(text!("battleship-legend"))
    }

    fn add_move_route(router: &mut Router<'_, '_>) {
        router.add(routes::fire_shot);
    }

    fn add_other_routes(router: &mut Router<'_, '_>) {
        router.add(routes::place_fleet).add(routes::file_tracking).add(routes::get_luck);
        router.add(checks::check_fleet).add(checks::get_random_fleet);
    }

    fn rule_phrases(table: &Table<Self>) -> Vec<Message> {
        narration::rule_phrases(table.state.ruleset.rules)
    }

    fn narrate(event: &Value, _: &[Pattern]) -> MoveWords {
        narration::narrate(event)
    }

    fn panels(table: &Table<Self>, _: &LiveGame, insider: Option<Seat>, names: &Names) -> Vec<Panel> {
        picture::panels(table, insider, names)
    }

    fn form_boxes(form: &Form) -> Box<dyn DynTemplate + '_> {
        Box::new(form::BattleshipBoxes { form })
    }

    fn read_form(form: &Form) -> Result<TypedGame, Refusal> {
        form::read(form)
    }

    fn in_form_words(message: &Message) -> Option<Message> {
        form::in_form_words(message)
    }

    fn possible_slip(finding: &Finding, _: Option<&Sketch>) -> Option<PossibleSlip> {
        form::possible_slip(finding)
    }
}
