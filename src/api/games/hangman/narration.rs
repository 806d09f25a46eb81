//! The guesses and the rules of Hangman, in words for the game's page.

use serde::Deserialize;
use serde_json::Value;

use crate::api::games::MoveWords;
use crate::games::Seat;
use crate::games::hangman::pattern::BLANK;
use crate::games::hangman::{HangmanRules, Language, Scoring};
use crate::referee::Pattern;

pub fn narrate(event: &Value, patterns: &[Pattern]) -> MoveWords {
    let guess = event["letter"].as_str().or(event["word"].as_str()).unwrap_or_default();
    MoveWords { action: format!("guesses “{guess}”"), played: guess.to_owned(), answer: answer(event, patterns) }
}

fn answer(event: &Value, patterns: &[Pattern]) -> Option<String> {
    if let Some(correct) = event["correct"].as_bool() {
        return Some(if correct { "right" } else { "wrong" }.to_owned());
    }
    // Only an `answered` event holds the setter's own answer. The answer inside a `guess` event is the server's.
    let setter = Seat::deserialize(&event["seat"]).ok().filter(|_| event["type"] == "answered");
    let mask = patterns.iter().find(|pattern| Some(pattern.seat) == setter).map_or("", |pattern| &pattern.pattern);
    Vec::deserialize(&event["positions"]).ok().map(|places| letter_places(places, mask))
}

/// The log includes the places where the opening mask shows the letter, whether or not the setter named them. So the
/// caption mentions those separately from the setter's answer.
fn letter_places(places: Vec<usize>, opening_mask: &str) -> String {
    let is_shown = |&place: &usize| (1..).zip(opening_mask.chars()).any(|(at, mark)| at == place && mark != BLANK);
    let (shown, named): (Vec<usize>, Vec<usize>) = places.into_iter().partition(is_shown);
    let named = named.iter().map(usize::to_string).collect::<Vec<_>>().join(", ");
    match (named.is_empty(), shown.is_empty()) {
        (true, true) => "not in the word".to_owned(),
        (true, false) => "in no hidden place. The opening mask shows it, so this is not counted as a miss".to_owned(),
        (false, true) => format!("at {named}"),
        (false, false) => format!("at {named}. The opening mask also shows it"),
    }
}

pub fn rule_phrases(rules: HangmanRules) -> Vec<&'static str> {
    let phrases = [
        Some(language(rules.language)),
        (rules.scoring == Scoring::Attempts).then_some("on attempts"),
        (!rules.show_ends).then_some("ends not shown"),
        (!rules.dictionary).then_some("no dictionary"),
    ];
    phrases.into_iter().flatten().collect()
}

const fn language(language: Language) -> &'static str {
    match language {
        Language::Ukrainian => "Ukrainian",
        Language::Russian => "Russian",
        Language::English => "English",
    }
}
