//! Where a game stands, in words for people.

use crate::games::{Action, BySeat, GameResult, Outcome, Reason};
use crate::referee::{AbortReason, Aborted, Status};
use crate::service::engine::Summary;

/// What each seat is called.
pub type Names = BySeat<String>;

pub fn name(username: Option<&str>) -> String {
    username.unwrap_or("a deleted player").to_owned()
}

pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// `forfeited` says that a resignation was made for a player who had left.
pub fn result(result: GameResult, forfeited: bool, names: &Names) -> String {
    let how = match result.reason {
        Reason::FleetSunk => "by sinking the fleet",
        Reason::WordGuessed => "by guessing the word",
        Reason::Hanged => "as the guesser is hanged",
        Reason::Attempts => "on attempts",
        Reason::Resignation if forfeited => "by forfeit, as the other player has left",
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

/// An aborted game has a winner only if a group's owner or a tournament paired it, and then only in the standings.
pub fn aborted(Aborted { seat, reason }: Aborted, paired: bool, names: &Names) -> String {
    let who = seat.map(|seat| names[seat].as_str());
    let what = match (reason, who) {
        (AbortReason::Abort, Some(who)) => format!("{who} aborts the game."),
        (AbortReason::Declined, Some(who)) => format!("{who} declines."),
        (AbortReason::Forfeit, Some(who)) => format!("{who} forfeits the game."),
        (AbortReason::Forfeit, None) => "Both players forfeit the game.".to_owned(),
        (AbortReason::Timeout, _) => "The time runs out before play.".to_owned(),
        (AbortReason::Abort | AbortReason::Declined, None) => "The game is aborted.".to_owned(),
    };
    match (paired, seat) {
        (true, Some(loser)) => format!("{what} {} wins by forfeit.", names[loser.other()]),
        (true, None) => format!("{what} Both lose by forfeit."),
        (false, _) => format!("{what} Nobody wins or loses."),
    }
}

pub fn state(game: &Summary, names: &Names) -> String {
    let waits: Vec<String> =
        game.awaiting.iter().map(|wait| format!("{} to {}", names[wait.seat], task(wait.action))).collect();
    let waiting = format!("Waiting for {}.", waits.join(" and "));
    let result = game.result.map(|outcome| result(outcome, game.forfeited, names));
    let paired = game.setup.terms.paired;
    match (game.status, result) {
        (Status::Aborted, _) => match game.aborted.filter(|how| paired || how.reason == AbortReason::Forfeit) {
            Some(how) => format!("Aborted before play: {}", aborted(how, paired, names)),
            None => "Aborted before play.".to_owned(),
        },
        (Status::Open, _) => "Waiting for a second player.".to_owned(),
        (Status::Finished, Some(result)) => result,
        (Status::Review, Some(result)) if !waits.is_empty() => format!("For now: {result} {waiting}"),
        (_, Some(result)) => format!("For now: {result} The result is not final."),
        // This happens only in a view of a past event that lies between two events of the same request.
        _ if waits.is_empty() => "The referee has the turn.".to_owned(),
        _ => waiting,
    }
}
