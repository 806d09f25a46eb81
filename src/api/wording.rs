//! Where a game stands, in words for people.

use crate::games::{Action, BySeat, GameResult, Outcome, Reason};
use crate::referee::{Awaited, Status};

/// What each seat is called.
pub type Names = BySeat<String>;

pub fn name(username: Option<&str>) -> String {
    username.unwrap_or("a deleted player").to_owned()
}

pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

pub fn result(result: GameResult, names: &Names) -> String {
    let how = match result.reason {
        Reason::FleetSunk => "by sinking the fleet",
        Reason::WordGuessed => "by guessing the word",
        Reason::Hanged => "as the guesser is hanged",
        Reason::Attempts => "on attempts",
        Reason::Resignation => "by resignation",
        Reason::MissedTurn => "on a missed turn",
        Reason::Violation => "on a violation",
        Reason::CrossCheck => "after the cross-check",
    };
    match (result.winner, result.outcome) {
        (Some(winner), _) => format!("{} wins {how}.", names[winner]),
        (None, Outcome::Draw) => format!("A draw {how}."),
        (None, _) => "Void: both broke the rules, and both have lost.".to_owned(),
    }
}

pub const fn task(action: Action) -> &'static str {
    match action {
        Action::Join => "join",
        Action::Fleet => "place a fleet",
        Action::Word => "set a word",
        Action::Shot => "fire",
        Action::Guess => "guess",
        Action::Answer => "answer",
        Action::Claim => "inspect or accept",
        Action::Reveal => "open the sheet",
        Action::Tracking => "hand in a tracking sheet",
        Action::Decision => "admit or deny peeking",
    }
}

pub fn state(status: Status, outcome: Option<GameResult>, awaiting: &[Awaited], names: &Names) -> String {
    let waits: Vec<String> =
        awaiting.iter().map(|wait| format!("{} to {}", names[wait.seat], task(wait.action))).collect();
    let waiting = format!("Waiting for {}.", waits.join(" and "));
    match (status, outcome) {
        (Status::Aborted, _) => "Aborted before play.".to_owned(),
        (Status::Open, _) => "Waiting for a second player.".to_owned(),
        (Status::Finished, Some(outcome)) => result(outcome, names),
        (Status::Review, Some(outcome)) if !waits.is_empty() => {
            format!("For now: {} {waiting}", result(outcome, names))
        }
        (_, Some(outcome)) => format!("For now: {} The result is not final.", result(outcome, names)),
        // Between two events of one request nobody is waited for.
        _ if waits.is_empty() => "The referee has the turn.".to_owned(),
        _ => waiting,
    }
}
