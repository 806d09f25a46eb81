//! The shots and the rules of Battleship, in words for the game's page.

use serde_json::Value;

use crate::api::games::MoveWords;
use crate::games::battleship::BattleshipRules;

pub fn narrate(event: &Value) -> MoveWords {
    let cell = event["cell"].as_str().unwrap_or_default();
    MoveWords {
        action: format!("fires at {cell}"),
        played: cell.to_owned(),
        answer: event["answer"].as_str().map(str::to_owned),
    }
}

pub fn rule_phrases(rules: BattleshipRules) -> Vec<&'static str> {
    let phrases = [
        rules.corner_touch.then_some("ships may touch by a corner"),
        rules.square_ships.then_some("square ships"),
        rules.bent_ships.then_some("bent ships"),
    ];
    phrases.into_iter().flatten().collect()
}
