//! The shots and the rules of Battleship, in words for the game's page.

use serde_json::Value;

use crate::api::games::MoveWords;
use crate::base::{Message, text};
use crate::games::battleship::BattleshipRules;

pub fn narrate(event: &Value) -> MoveWords {
    let cell = event["cell"].as_str().unwrap_or_default();
    MoveWords {
        action: text!("event-fires", cell = cell),
        played: cell.to_owned(),
        answer: event["answer"].as_str().map(Message::of_code),
    }
}

pub fn rule_phrases(rules: BattleshipRules) -> Vec<Message> {
    let lengths: Vec<String> = rules.fleet.iter().map(|length| length.to_string()).collect();
    let phrases = [
        (!rules.size.is_largest()).then(|| text!("rule-size", side = rules.size.side())),
        (!rules.fleet.is_traditional()).then(|| text!("rule-fleet", lengths = lengths.join("-"))),
        rules.side_touch.then(|| text!("rule-side-touch")),
        (rules.corner_touch && !rules.side_touch).then(|| text!("rule-corner-touch")),
        rules.square_ships.then(|| text!("rule-square-ships")),
        rules.bent_ships.then(|| text!("rule-bent-ships")),
        (!rules.extra_shot).then(|| text!("rule-no-extra-shot")),
    ];
    phrases.into_iter().flatten().collect()
}
