//! A log's events and a game's terms, in words. The words for moves and rules come from the game.

use serde_json::Value;

use crate::api::games::{ApiGame, MoveWords};
use crate::api::views::GameFacts;
use crate::api::wording::{self, Names};
use crate::games::Seat;
use crate::referee::kinds::{AnyTable, with_table};
use crate::referee::{Aborted, Pattern};

/// A caption for each event of a log.
pub fn events<G: ApiGame>(log: &[Value], names: &Names) -> Vec<String> {
    let started = log.iter().find(|event| event["type"] == "started");
    let facts = LogFacts {
        names,
        patterns: started.and_then(|started| field(started, "patterns")).unwrap_or_default(),
        paired: log.first().is_some_and(|created| created["paired"] == true),
        forfeited: log.iter().any(|event| event["forfeit"] == true),
    };
    log.iter().map(|event| caption::<G>(event, &facts)).collect()
}

/// What a caption needs to know from the rest of the log.
struct LogFacts<'a> {
    names: &'a Names,
    patterns: Vec<Pattern>,
    paired: bool,
    forfeited: bool,
}

fn field<T: serde::de::DeserializeOwned>(event: &Value, name: &str) -> Option<T> {
    T::deserialize(&event[name]).ok()
}

fn caption<G: ApiGame>(event: &Value, &LogFacts { names, ref patterns, paired, forfeited }: &LogFacts<'_>) -> String {
    let who = field::<Seat>(event, "seat").map_or("Someone", |seat| &names[seat]);
    let text = |name: &str| event[name].as_str().unwrap_or_default().replace('_', " ");
    let result = || field(event, "result").map(|result| wording::result(result, forfeited, names)).unwrap_or_default();
    let MoveWords { action, played, answer } = G::narrate(event, patterns);
    let answer = answer.map(|answer| format!(": {answer}")).unwrap_or_default();
    match event["type"].as_str().unwrap_or_default() {
        "created" => format!("{who} creates the game."),
        "joined" => format!("{who} joins."),
        "lot_drawn" => format!("The lot falls to {who}."),
        "sealed" => format!("{who} seals a sheet."),
        "started" => format!("Play starts, and {who} moves first."),
        name if name == G::MOVE.as_str() => format!("{who} {action}{answer}."),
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

/// The mode, the rating, and the rules that differ from game to game.
pub fn terms(facts: &GameFacts, table: &AnyTable) -> String {
    let mut terms = vec![facts.mode.as_str(), if facts.rated { "rated" } else { "unrated" }];
    terms.extend(with_table!(table, table => ApiGame::rule_phrases(table)));
    terms.join(" · ")
}
