//! Forfeiting a game for players who deleted their account or are out of its tournament.

use super::live_game::LiveGame;
use super::row;
use crate::base::AccountId;
use crate::games::Seat;
use crate::referee::{CommonCommand, Status, Time};
use crate::service::common::Result;

/// The first player in `absent` forfeits the game, or declines it if it is an open challenge to them. After play has
/// ended nothing is forfeited, and a dispute continues.
pub fn forfeit(game: &mut LiveGame, absent: &[AccountId], now: Time) -> Result<()> {
    let Some(&first) = absent.first() else { return Ok(()) };
    let act = match game.lifecycle().status {
        Status::Open if game.lifecycle().seat_of(first).is_none() => Some(CommonCommand::Decline(None)),
        Status::Open | Status::Setup | Status::Playing => {
            Some(CommonCommand::Forfeit { opponent_gone_too: absent.iter().any(|&other| other != first) })
        }
        Status::Review | Status::Finished | Status::Aborted => None,
    };
    act.map_or(Ok(()), |act| game.table.act(first, act, now))?;
    // A player who lets the deadline pass is treated as having inspected the opponent's sheet. A tournament should not
    // wait that long for an absent player, so inspect on their behalf now.
    for _ in Seat::BOTH {
        if let Some(inspector) = row::tournament_inspector(&game.table).filter(|player| absent.contains(player)) {
            game.table.act(inspector, CommonCommand::Claim, now)?;
        }
    }
    Ok(())
}
