//! Giving a game up for players who are gone.

use super::live_game::LiveGame;
use super::row;
use crate::base::AccountId;
use crate::games::Seat;
use crate::referee::{Act, Status, Time};
use crate::service::common::Result;

/// The first of `absent` gives the game up. Once play has ended there is nothing to give up, and a dispute goes on.
pub fn forfeit(game: &mut LiveGame, absent: &[AccountId], now: Time) -> Result<()> {
    let Some(&first) = absent.first() else { return Ok(()) };
    let act = match game.lifecycle().status {
        Status::Open if game.lifecycle().seat_of(first).is_none() => Some(Act::Decline),
        Status::Open | Status::Setup | Status::Playing => {
            Some(Act::Forfeit { opponent_gone_too: absent.iter().any(|&other| other != first) })
        }
        Status::Review | Status::Finished | Status::Aborted => None,
    };
    act.map_or(Ok(()), |act| game.table.act(first, act, now))?;
    // Letting the deadline pass counts as inspecting. A tournament should not wait for that, so inspect for them now.
    for _ in Seat::BOTH {
        if let Some(inspector) = row::tournament_inspector(&game.table).filter(|player| absent.contains(player)) {
            game.table.act(inspector, Act::Claim, now)?;
        }
    }
    Ok(())
}
