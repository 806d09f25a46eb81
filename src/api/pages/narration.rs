//! A log's events and a game's terms, in words. The words for moves and rules come from the game.

use serde_json::Value;

use crate::api::games::{ApiGame, MoveWords};
use crate::api::views::{ClockView, GameFacts};
use crate::api::wording::{self, Names};
use crate::base::{Message, Violation, text};
use crate::games::Seat;
use crate::referee::kinds::{AnyTable, with_table};
use crate::referee::{Aborted, Pattern};

/// A caption for each event of a log.
pub fn events<G: ApiGame>(log: &[Value], names: &Names) -> Vec<Message> {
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

fn caption<G: ApiGame>(event: &Value, &LogFacts { names, ref patterns, paired, forfeited }: &LogFacts<'_>) -> Message {
    let who = field::<Seat>(event, "seat").map_or("", |seat| &names[seat]);
    let violation = || field::<Violation>(event, "code").map(|code| Message::of_code(code.as_str()));
    let result = || field(event, "result").map(|result| wording::result(result, forfeited, names));
    let MoveWords { action, played, answer } = G::narrate(event, patterns);
    let with_answer = |action: Message| match answer {
        Some(answer) => text!("event-move-answered", who = who, action = action, answer = answer),
        None => text!("event-move", who = who, action = action),
    };
    let kind = event["type"].as_str().unwrap_or_default();
    let caption = || {
        Some(match kind {
            "created" => text!("event-created", who = who),
            "joined" => text!("event-joined", who = who),
            "lot_drawn" => text!("event-lot-drawn", who = who),
            "sealed" => text!("event-sealed", who = who),
            "started" => text!("event-started", who = who),
            name if name == G::MOVE.as_str() => with_answer(action),
            "answered" => with_answer(text!("event-answers", played = played)),
            "resigned" if forfeited => text!("event-left", who = who),
            "resigned" => text!("event-resigned", who = who),
            "timed_out" => text!("event-timed-out", who = who, task = wording::task(field(event, "action")?)),
            "aborted" if event.get("declined_reason").is_some() => {
                let declined = wording::aborted(
                    Aborted { seat: field(event, "seat"), reason: field(event, "reason")? },
                    paired,
                    names,
                );
                Message::sentences([declined, wording::decline_reason(field(event, "declined_reason")?)])
            }
            "aborted" => {
                wording::aborted(Aborted { seat: field(event, "seat"), reason: field(event, "reason")? }, paired, names)
            }
            "deadline_extended" => text!("event-deadline-extended"),
            "time_given" => {
                let (giver, seconds) = (field::<Seat>(event, "seat")?.other(), field::<u32>(event, "seconds")?);
                text!("event-time-given", giver = names[giver], who = who, time = clock_face(seconds.into()))
            }
            "inspected" => text!("event-inspected", who = who),
            "accepted" => text!("event-accepted", who = who),
            "tracking_filed" => text!("event-tracking-filed", who = who),
            "opened" => text!("event-opened", who = who),
            "peeking_claimed" => text!("event-peeking-claimed", who = who),
            "peeking_answered" if event["admitted"] == true => text!("event-peeking-admitted", who = who),
            "peeking_answered" => text!("event-peeking-denied", who = who),
            "peeking_decided" if event["upheld"] == true => text!("event-peeking-upheld", who = who),
            "peeking_decided" => text!("event-peeking-dismissed", who = who),
            "violation_found" => text!("event-violation-found", who = who, violation = violation()?),
            "violation_withdrawn" => text!("event-violation-withdrawn", who = who, violation = violation()?),
            "ruled" => wording::for_now(result()?),
            "finished" => text!("event-finished", result = result()?),
            _ => return None,
        })
    };
    caption().unwrap_or_else(|| Message::verbatim(kind))
}

/// The mode, the rating, the clock, and the rules that differ from game to game.
pub fn terms(facts: &GameFacts, table: &AnyTable) -> Vec<Message> {
    let rated = if facts.rated { text!("rule-rated") } else { text!("rule-unrated") };
    let mut terms = vec![Message::of_code(facts.mode.as_str()), rated];
    terms.extend(facts.clock.map(|ClockView { seconds, increment, .. }| match increment {
        0 => text!("rule-clock", time = clock_face(seconds.into())),
        _ => text!("rule-clock-increment", time = clock_face(seconds.into()), increment = increment),
    }));
    terms.extend(with_table!(table, table => ApiGame::rule_phrases(table)));
    terms
}

/// What each seat's clock shows, in a game that has one.
pub fn clocks(facts: &GameFacts, names: &Names) -> Option<Message> {
    let [left0, left1] = facts.clock?.remaining_ms.0.map(|millis| clock_face(millis.unsigned_abs().div_ceil(1000)));
    Some(text!("game-clocks", who0 = names[Seat::Zero], left0 = left0, who1 = names[Seat::One], left1 = left1))
}

/// Such as `4:05` or `1:00:00`.
fn clock_face(seconds: u64) -> String {
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}
