//! The routes about fleets that need no game.

use super::messages::BattleshipRequestRefusal;
use crate::api::prelude::*;
use crate::games::battleship::{BattleshipRules, Fleet, FleetCheck, one_text};

/// `grid` or `ships`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"ships": ["А1-А4", "В1-В3", "Д1-Д3", "Ж1-Ж2", "И1-И2", "А6-А7", "В6", "Д6", "Ж6", "И6"]})))]
struct FleetToCheck {
    rules: Option<BattleshipRules>,
    #[serde(default, deserialize_with = "one_text")]
    grid: Option<String>,
    ships: Option<Vec<String>>,
}

policy!(check_fleet, Policy::optional_token().errors(&[InvalidCell, WrongAlphabet]));
/// Check a fleet
#[utoipa::path(tag = "Checks", request_body = FleetToCheck, responses((status = 200, description = "The verdict", body = FleetCheck)))]
#[post("/v1/fleets/check", wrap = "Self::POLICY")]
pub async fn check_fleet(lang: Lang, Body(fleet): Body<FleetToCheck>) -> ApiResult<Json<FleetCheck>> {
    let rules = fleet.rules.unwrap_or_default();
    let reading = match (fleet.grid, fleet.ships) {
        (Some(grid), None) => Fleet::read_grid(&rules, &grid),
        (None, Some(ships)) => Fleet::read_ships(&rules, &ships)?,
        _ => Err(BattleshipRequestRefusal::NoFleetToCheck)?,
    };
    Ok(Json(FleetCheck::from(reading).translated(lang.locale)))
}

/// One fleet, written both ways.
#[derive(Serialize, ToSchema)]
struct RandomFleet {
    ships: Vec<String>,
    grid: String,
}

policy!(get_random_fleet, Policy::optional_token());
/// Draw a random fleet
///
/// Uniform over all legal fleets.
#[utoipa::path(tag = "Checks",
    params(("alphabet" = Option<crate::games::battleship::Alphabet>, Query), ("corner_touch" = Option<bool>, Query),
        ("square_ships" = Option<bool>, Query), ("bent_ships" = Option<bool>, Query)),
    responses((status = 200, description = "The fleet", body = RandomFleet)))]
#[get("/v1/fleets/random", wrap = "Self::POLICY")]
pub async fn get_random_fleet(Params(rules): Params<BattleshipRules>) -> Json<RandomFleet> {
    let fleet = Fleet::random(&rules, &mut rand::rng());
    Json(RandomFleet { ships: fleet.ship_names(&rules), grid: fleet.grid() })
}
