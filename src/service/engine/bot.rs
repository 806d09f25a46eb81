//! The built-in player's moves. It uses the same commands as any player. The API calls it `house`.

use uuid::Uuid;

use super::live_game::LiveGame;
use super::play;
use super::play::SheetInput;
use crate::base::AccountId;
use crate::games::{Level, Seat};
use crate::referee::kinds::{AnyTable, HostedGame, with_kind};
use crate::referee::{Command, CommonCommand, Exclusions, Status, Time};
use crate::service::common::Result;

const SEAT: Seat = Seat::One;

/// The built-in player's account for a level. The first migration creates these accounts.
const fn account(level: Level) -> AccountId {
    AccountId(Uuid::from_u128(0x4000_8000_0000_0000_0001 + level as u128))
}

pub fn is_built_in(id: AccountId) -> bool {
    Level::ALL.iter().any(|&level| account(level) == id)
}

pub fn is_awaited(table: &AnyTable) -> bool {
    table.lifecycle().terms.house.is_some() && table.awaiting().iter().any(|awaited| awaited.seat == SEAT)
}

/// Seats the built-in player, and hands in its sheet if its role has one.
pub fn take_seat(game: &mut LiveGame, level: Level) -> Result<()> {
    let now = game.lifecycle().at;
    game.table.act(account(level), CommonCommand::Join { nonce: None, counting: Exclusions::default() }, now)?;
    take_turn(game, now)
}

/// Hands in its sheet or makes one move, if the game waits for that.
pub fn take_turn(game: &mut LiveGame, now: Time) -> Result<()> {
    match game.lifecycle().terms.house.filter(|_| is_awaited(&game.table)) {
        Some(level) => with_kind!(game.table.kind(), G => take_turn_in::<G>(game, level, now)),
        None => Ok(()),
    }
}

fn take_turn_in<G: HostedGame>(game: &mut LiveGame, level: Level, now: Time) -> Result<()> {
    let Some(table) = G::within_mut(&mut game.table) else { return Ok(()) };
    let (player, rng) = (account(level), &mut rand::rng());
    if table.state.lifecycle.status == Status::Setup {
        let sheet = G::choose_sheet(&table.state.ruleset.rules, level, rng);
        return play::hand_in::<G>(game, player, SheetInput::Random(sheet.text, sheet.hint), None, now);
    }
    let chosen = table.state.play.as_ref().and_then(|play| G::choose_move(&play.board, SEAT, level, rng));
    table.decide(player, chosen.map_or(Command::Common(CommonCommand::Resign), Command::Move), now)
}
