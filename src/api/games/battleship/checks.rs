//! The routes about fleets that need no game.

use super::messages::BattleshipRequestRefusal;
use crate::api::prelude::*;
use crate::base::{Refusal, json};
use crate::games::Game;
use crate::games::battleship::{
    Alphabet, Battleship, BattleshipRules, FieldSize, Fleet, FleetCheck, Preset, StatedRules, one_text,
};
use crate::service::common::{Party, WorkerPools};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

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
    Battleship::check_rules(&rules)?;
    let reading = match (fleet.grid, fleet.ships) {
        (Some(grid), None) => Fleet::read_grid(&rules, &grid),
        (None, Some(ships)) => Fleet::read_ships(&rules, &ships)?,
        _ => Err(BattleshipRequestRefusal::NoFleetToCheck)?,
    };
    Ok(Json(FleetCheck::new(&rules, reading).translated(lang.locale)))
}

/// One fleet, written both ways.
#[derive(Serialize, ToSchema)]
struct RandomFleet {
    ships: Vec<String>,
    grid: String,
}

/// The rules of a game of Battleship, as a query.
#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct RulesParams {
    alphabet: Option<Alphabet>,
    corner_touch: Option<bool>,
    square_ships: Option<bool>,
    bent_ships: Option<bool>,
    #[param(value_type = Option<u8>, minimum = 6, maximum = 10)]
    size: Option<FieldSize>,
    /// The ships' lengths, like `5,4,3,3,2`.
    fleet: Option<String>,
    side_touch: Option<bool>,
    extra_shot: Option<bool>,
    preset: Option<Preset>,
}

impl RulesParams {
    fn into_rules(self) -> Result<BattleshipRules, Refusal> {
        let Self { alphabet, corner_touch, square_ships, bent_ships, size, fleet, side_touch, extra_shot, preset } =
            self;
        let StatedRules { fleet, .. } =
            json::shape(&serde_json::json!({"fleet": fleet.as_deref().map(super::form::lengths)}))?;
        Ok(StatedRules {
            alphabet,
            corner_touch,
            square_ships,
            bent_ships,
            size,
            fleet,
            side_touch,
            extra_shot,
            preset,
        }
        .into())
    }
}

policy!(get_random_fleet, Policy::optional_token());
/// Draw a random fleet
///
/// Uniform over all legal fleets.
#[utoipa::path(tag = "Checks", params(RulesParams), responses((status = 200, description = "The fleet", body = RandomFleet)))]
#[get("/v1/fleets/random", wrap = "Self::POLICY")]
pub async fn get_random_fleet(
    workers: Data<WorkerPools>,
    Asker(party): Asker,
    Params(params): Params<RulesParams>,
) -> ApiResult<Json<RandomFleet>> {
    let rules = params.into_rules()?;
    let fleet = draw_fleet(&workers, party, rules).await?;
    Ok(Json(RandomFleet { ships: fleet.ship_names(&rules), grid: fleet.grid(&rules) }))
}

/// A crowded field takes millions of tries, so any but the traditional one is drawn on the workers.
pub async fn draw_fleet(workers: &WorkerPools, party: Party, rules: BattleshipRules) -> Result<Fleet, Refusal> {
    let draw = move || {
        Battleship::check_rules(&rules)?;
        Battleship::check_hostable(&rules)?;
        // A draw takes thousands of numbers. A fast generator will do: its seed is secret, and serves this draw alone.
        Ok(Fleet::random(&rules, &mut Xoshiro256PlusPlus::from_rng(&mut rand::rng())))
    };
    if rules.has_traditional_sheet() { draw() } else { workers.thinking.run(party, draw).await }
}
