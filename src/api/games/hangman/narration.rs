//! The guesses and the rules of Hangman, in words for the game's page.

use serde::Deserialize;
use serde_json::Value;

use crate::api::games::MoveWords;
use crate::base::{Message, text};
use crate::games::Seat;
use crate::games::hangman::pattern::BLANK;
use crate::games::hangman::{HangmanRules, Language, Scoring};
use crate::referee::Pattern;

pub fn narrate(event: &Value, patterns: &[Pattern]) -> MoveWords {
    let guess = event["letter"].as_str().or(event["word"].as_str()).unwrap_or_default();
    MoveWords {
        action: text!("event-guesses", guess = guess),
        played: guess.to_owned(),
        answer: answer(event, patterns),
    }
}

fn answer(event: &Value, patterns: &[Pattern]) -> Option<Message> {
    if let Some(correct) = event["correct"].as_bool() {
        return Some(if correct { text!("guess-right") } else { text!("guess-wrong") });
    }
    // Only an `answered` event holds the setter's own answer. The answer inside a `guess` event is the server's.
    let setter = Seat::deserialize(&event["seat"]).ok().filter(|_| event["type"] == "answered");
    let mask = patterns.iter().find(|pattern| Some(pattern.seat) == setter).map_or("", |pattern| &pattern.pattern);
    Vec::deserialize(&event["positions"]).ok().map(|places| letter_places(places, mask))
}

/// The log includes the places where the opening mask shows the letter, whether or not the setter named them. So the
/// caption mentions those separately from the setter's answer.
fn letter_places(places: Vec<usize>, opening_mask: &str) -> Message {
    let is_shown = |&place: &usize| (1..).zip(opening_mask.chars()).any(|(at, mark)| at == place && mark != BLANK);
    let (shown, named): (Vec<usize>, Vec<usize>) = places.into_iter().partition(is_shown);
    match (named.is_empty(), shown.is_empty()) {
        (true, true) => text!("guess-absent"),
        (true, false) => text!("guess-only-shown"),
        (false, true) => text!("guess-at", places = named),
        (false, false) => text!("guess-at-and-shown", places = named),
    }
}

pub fn rule_phrases(rules: HangmanRules) -> Vec<Message> {
    let phrases = [
        Some(
            rules
                .alphabet
                .map_or_else(|| language(rules.language), |_| text!("rule-alphabet", letters = rules.letters())),
        ),
        rules.phrases.then(|| text!("rule-phrases")),
        (rules.scoring == Scoring::Attempts).then(|| text!("rule-attempts")),
        (!rules.show_ends).then(|| text!("rule-hidden-ends")),
        (!rules.dictionary).then(|| text!("rule-no-dictionary")),
    ];
    phrases.into_iter().flatten().collect()
}

fn language(language: Language) -> Message {
    match language {
        Language::Ukrainian => text!("language-ukrainian"),
        Language::Russian => text!("language-russian"),
        Language::English => text!("language-english"),
    }
}
