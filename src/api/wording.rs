//! Where a game stands, in words for people.

use super::views::Player;
use crate::base::{Locale, Message, text};
use crate::games::{Action, BySeat, GameResult, Outcome, Reason, Seat};
use crate::referee::{AbortReason, Aborted, DeclineReason, Status};
use crate::service::engine::Summary;

/// What each seat is called.
pub type Names = BySeat<String>;

/// A display name never stands without the username after it, so that nobody can pass for another player.
pub fn name(player: &Player, locale: Locale) -> String {
    match (&player.username, &player.display_name) {
        (Some(username), Some(display_name)) => format!("{display_name} (@{username})"),
        (Some(username), None) => username.clone(),
        (None, _) => text!("player-deleted").render(&locale),
    }
}

/// For a picture, whose heading shrinks to fit. The display name is cut, so that the username stays readable.
pub fn short_name(mut player: Player, locale: Locale) -> String {
    const LONGEST: usize = 20;
    if let Some(shown) = player.display_name.as_mut().filter(|shown| shown.chars().count() > LONGEST) {
        *shown = shown.chars().take(LONGEST - 1).chain(['…']).collect();
    }
    name(&player, locale)
}

/// For a seat whose player is not known.
pub fn seat_name(seat: Seat, locale: Locale) -> String {
    text!("player-of-seat", number = u8::from(seat)).render(&locale)
}

/// `forfeited` says that a resignation was made for a player who had left.
pub fn result(result: GameResult, forfeited: bool, names: &Names) -> Message {
    let how = match result.reason {
        Reason::FleetSunk => text!("how-fleet-sunk"),
        Reason::WordGuessed => text!("how-word-guessed"),
        Reason::Hanged => text!("how-hanged"),
        Reason::Attempts => text!("how-attempts"),
        Reason::Resignation if forfeited => text!("how-forfeit"),
        Reason::Resignation => text!("how-resignation"),
        Reason::MissedTurn => text!("how-missed-turn"),
        Reason::Violation => text!("how-violation"),
        Reason::CrossCheck => text!("how-cross-check"),
    };
    match (result.winner, result.outcome) {
        (Some(winner), _) => text!("result-win", who = names[winner], how = how),
        (None, Outcome::Draw) => text!("result-draw", how = how),
        (None, _) => text!("result-void"),
    }
}

pub fn task(action: Action) -> Message {
    match action {
        Action::Join => text!("task-join"),
        Action::Fleet => text!("task-fleet"),
        Action::Word => text!("task-word"),
        Action::Shot => text!("task-shot"),
        Action::Guess => text!("task-guess"),
        Action::Answer => text!("task-answer"),
        Action::Claim => text!("task-claim"),
        Action::Reveal => text!("task-reveal"),
        Action::Tracking => text!("task-tracking"),
        Action::Decision => text!("task-decision"),
    }
}

/// An aborted game has a winner only if a group's owner or a tournament paired it, and then only in the standings.
pub fn aborted(Aborted { seat, reason }: Aborted, paired: bool, names: &Names) -> Message {
    let what = match (reason, seat.map(|seat| &names[seat])) {
        (AbortReason::Abort, Some(who)) => text!("aborted-by", who = who),
        (AbortReason::Declined, Some(who)) => text!("aborted-declined", who = who),
        (AbortReason::Forfeit, Some(who)) => text!("aborted-forfeit", who = who),
        (AbortReason::Forfeit, None) => text!("aborted-both-forfeit"),
        (AbortReason::Timeout, _) => text!("aborted-timeout"),
        (AbortReason::Abort | AbortReason::Declined, None) => text!("aborted-by-nobody"),
    };
    let counts_as = match (paired, seat) {
        (true, Some(loser)) => text!("aborted-winner", who = names[loser.other()]),
        (true, None) => text!("aborted-both-lose"),
        (false, _) => text!("aborted-no-winner"),
    };
    Message::sentences([what, counts_as])
}

pub fn decline_reason(reason: DeclineReason) -> Message {
    match reason {
        DeclineReason::Later => text!("declined-later"),
        DeclineReason::Rules => text!("declined-rules"),
        DeclineReason::Time => text!("declined-time"),
        DeclineReason::NoBots => text!("declined-no-bots"),
        DeclineReason::Other => text!("declined-other"),
    }
}

pub fn state(game: &Summary, names: &Names) -> Message {
    let waits = game.awaiting.iter().map(|wait| text!("state-wait", who = names[wait.seat], task = task(wait.action)));
    let waiting = both(waits).map(|waits| text!("state-waiting", waits = waits));
    let result = game.result.map(|outcome| result(outcome, game.forfeited, names));
    let paired = game.setup.terms.paired;
    match (game.status, result, waiting) {
        (Status::Aborted, ..) => match game.aborted.filter(|how| paired || how.reason == AbortReason::Forfeit) {
            Some(how) => text!("state-aborted-because", how = aborted(how, paired, names)),
            None => text!("state-aborted"),
        },
        (Status::Open, ..) if game.setup.terms.opponent.is_some() => text!("state-challenge"),
        (Status::Open, ..) => text!("state-open"),
        (Status::Finished, Some(result), _) => result,
        (Status::Review, Some(result), Some(waiting)) => Message::sentences([for_now(result), waiting]),
        (_, Some(result), _) => Message::sentences([for_now(result), text!("state-not-final")]),
        (_, None, Some(waiting)) => waiting,
        // This happens only in a view of a past event that lies between two events of the same request.
        (_, None, None) => text!("state-referee"),
    }
}

pub fn for_now(result: Message) -> Message {
    text!("state-for-now", result = result)
}

/// Joins the items with "and".
pub fn both(items: impl Iterator<Item = Message>) -> Option<Message> {
    items.reduce(|first, second| text!("phrase-and", first = first, second = second))
}
