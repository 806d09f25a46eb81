//! A log's events and a game's rules, in words.

use serde_json::Value;

use crate::api::views::GameView;
use crate::api::wording::{self, Names};
use crate::games::Seat;
use crate::games::hangman::pattern::BLANK;
use crate::games::hangman::{Language, Scoring};
use crate::referee::{Aborted, Pattern};

/// A caption for each event of a log.
pub fn events(log: &[Value], names: &Names) -> Vec<String> {
    let started = log.iter().find(|event| event["type"] == "started");
    let patterns: Vec<Pattern> = started.and_then(|started| field(started, "patterns")).unwrap_or_default();
    let game = Context {
        names,
        patterns,
        paired: log.first().is_some_and(|created| created["paired"] == true),
        forfeited: log.iter().any(|event| event["forfeit"] == true),
    };
    log.iter().map(|event| caption(event, &game)).collect()
}

/// What a caption needs to know from the rest of the log.
struct Context<'a> {
    names: &'a Names,
    patterns: Vec<Pattern>,
    paired: bool,
    forfeited: bool,
}

fn field<T: serde::de::DeserializeOwned>(event: &Value, name: &str) -> Option<T> {
    T::deserialize(&event[name]).ok()
}

fn caption(event: &Value, &Context { names, ref patterns, paired, forfeited }: &Context<'_>) -> String {
    let who = field::<Seat>(event, "seat").map_or("Someone", |seat| &names[seat]);
    let text = |name: &str| event[name].as_str().unwrap_or_default().replace('_', " ");
    let played = ["cell", "letter", "word"].map(text).concat();
    let result = || field(event, "result").map(|result| wording::result(result, forfeited, names)).unwrap_or_default();
    let answer = answer(event, patterns).map(|answer| format!(": {answer}")).unwrap_or_default();
    match event["type"].as_str().unwrap_or_default() {
        "created" => format!("{who} creates the game."),
        "joined" => format!("{who} joins."),
        "lot_drawn" => format!("The lot falls to {who}."),
        "sealed" => format!("{who} seals a sheet."),
        "started" => format!("Play starts, and {who} moves first."),
        "shot" => format!("{who} fires at {played}{answer}."),
        "guess" => format!("{who} guesses “{played}”{answer}."),
        "answered" => format!("{who} answers “{played}”{answer}."),
        "resigned" if forfeited => format!("{who} has left, and forfeits the game."),
        "resigned" => format!("{who} resigns."),
        "timed_out" => format!("{who} does not {} in time.", field(event, "action").map_or("act", wording::task)),
        "aborted" => field(event, "reason")
            .map(|reason| wording::aborted(Aborted { seat: field(event, "seat"), reason }, paired, names))
            .unwrap_or_default(),
        "deadline_extended" => "The server was down, so the deadline is extended.".to_owned(),
        "inspected" => format!("{who} inspects the other's sheet."),
        "accepted" => format!("{who} accepts the result."),
        "tracking_filed" => format!("{who} hands in a tracking sheet."),
        "opened" => format!("The sheet of {who} is opened."),
        "peeking_claimed" => format!("{who} is accused of peeking."),
        "peeking_answered" if event["admitted"] == true => format!("{who} admits peeking."),
        "peeking_answered" => format!("{who} denies peeking."),
        "peeking_decided" if event["upheld"] == true => format!("The claim that {who} peeked is upheld."),
        "peeking_decided" => format!("The claim that {who} peeked is not upheld."),
        "violation_found" => format!("A violation by {who} is found: {}.", text("code")),
        "violation_withdrawn" => format!("A violation by {who} stops counting: {}.", text("code")),
        "ruled" => format!("For now: {}", result()),
        "finished" => format!("The game is finished: {}", result()),
        _ => text("type"),
    }
}

fn answer(event: &Value, patterns: &[Pattern]) -> Option<String> {
    let correct = event["correct"].as_bool().map(|correct| if correct { "right" } else { "wrong" });
    // Only `answered` holds a player's own words. The answer inside a guess is the server's.
    let setter = field(event, "seat").filter(|_| event["type"] == "answered");
    let mask = patterns.iter().find(|pattern| Some(pattern.seat) == setter).map_or("", |pattern| &pattern.pattern);
    let places = || field(event, "positions").map(|places| letter_places(places, mask));
    event["answer"].as_str().or(correct).map(str::to_owned).or_else(places)
}

/// The log adds the places where the opening mask shows the letter, whether or not the setter named them. So they are
/// told apart from the answer.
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

/// The mode, the rating, and the rules that differ from game to game.
pub fn terms(game: &GameView) -> String {
    let mut terms = vec![game.facts.mode.as_str(), if game.facts.rated { "rated" } else { "unrated" }];
    let mut add = |flags: &[(bool, &'static str)]| terms.extend(flags.iter().filter(|flag| flag.0).map(|flag| flag.1));
    if let Some(rules) = game.battleship.as_ref().map(|view| view.rules) {
        add(&[
            (rules.corner_touch, "ships may touch by a corner"),
            (rules.square_ships, "square ships"),
            (rules.bent_ships, "bent ships"),
        ]);
    }
    if let Some(rules) = game.hangman.as_ref().map(|view| view.rules) {
        add(&[
            (true, language(rules.language)),
            (rules.scoring == Scoring::Attempts, "on attempts"),
            (!rules.show_ends, "ends not shown"),
            (!rules.dictionary, "no dictionary"),
        ]);
    }
    terms.join(" · ")
}

const fn language(language: Language) -> &'static str {
    match language {
        Language::Ukrainian => "Ukrainian",
        Language::Russian => "Russian",
        Language::English => "English",
    }
}
