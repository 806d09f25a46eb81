//! Battleship in the API and on the pages.

mod cell_list;
mod checks;
mod form;
mod messages;
mod narration;
mod picture;
mod routes;
mod view;

use serde_json::Value;

pub use routes::read_answer;
pub use view::{BattleshipSummary, BattleshipView};

use super::{ApiGame, MoveWords};
use crate::api::forms::{Form, PossibleSlip, TypedGame};
use crate::api::pictures::Panel;
use crate::api::router::Router;
use crate::api::wording::Names;
use crate::base::Refusal;
use crate::games::battleship::Battleship;
use crate::games::{Seat, Sketch};
use crate::rating::Board;
use crate::referee::{Finding, Pattern, Table};
use crate::service::engine::LiveGame;

impl ApiGame for Battleship {
    const TITLE: &'static str = "Battleship";
    const ROUTES_SUMMARY: &'static str = "Fleets and shots";
    const BOARDS: &'static [(Board, &'static str)] = &[(Board::Battleship, "Battleship")];
    const LEGEND: Option<&'static str> = Some("A dot is a miss and a cross a hit.");

    fn add_move_route(router: &mut Router<'_, '_>) {
        router.add(routes::fire_shot);
    }

    fn add_other_routes(router: &mut Router<'_, '_>) {
        router.add(routes::place_fleet).add(routes::file_tracking).add(routes::get_luck);
        router.add(checks::check_fleet).add(checks::get_random_fleet);
    }

    fn rule_phrases(table: &Table<Self>) -> Vec<&'static str> {
        narration::rule_phrases(table.state.ruleset.rules)
    }

    fn narrate(event: &Value, _: &[Pattern]) -> MoveWords {
        narration::narrate(event)
    }

    fn panels(table: &Table<Self>, _: &LiveGame, insider: Option<Seat>, names: &Names) -> Vec<Panel> {
        picture::panels(table, insider, names)
    }

    fn form_html(form: &Form) -> String {
        form::BattleshipBoxes { form }.to_string()
    }

    fn read_form(form: &Form) -> Result<TypedGame, Refusal> {
        form::read(form)
    }

    fn possible_slip(finding: &Finding, _: Option<&Sketch>) -> Option<PossibleSlip> {
        form::possible_slip(finding)
    }
}
