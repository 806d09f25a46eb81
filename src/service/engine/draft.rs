//! A new game that is not stored yet.

use std::sync::Arc;

use super::live_game::LiveGame;
use super::messages::EngineRefusal;
use super::row::Setup;
use crate::base::{AccountId, GameId};
use crate::games::Seat;
use crate::referee::Time;
use crate::referee::kinds::AnyTable;
use crate::service::common::{Clock, Result, secrets, to_text};
use crate::store::append::Append;
use crate::store::games::GameRow;

pub struct Draft {
    pub game: LiveGame,
    /// In a challenge, the accounts that act for its creator and for the challenged player.
    pub challenge_owners: Option<[AccountId; 2]>,
    lot_secret: String,
}

impl Draft {
    pub fn new(Setup { terms, rules }: Setup, seat: Seat, player: AccountId, clock: &Clock) -> Result<Self> {
        // The time of creation is read from the id, so that a list can filter by time on ids alone.
        let id = GameId(clock.new_id());
        let created_at = id.0.get_timestamp().and_then(|time| {
            let (seconds, nanos) = time.to_unix();
            chrono::DateTime::from_timestamp(seconds as i64, nanos)
        });
        let lot_secret = secrets::hex();
        let table = AnyTable::create(
            id,
            (seat, player),
            terms,
            rules,
            lot_secret.clone(),
            created_at.map_or_else(|| clock.now(), Time::from),
        )?;
        Ok(Self { game: LiveGame::new(table, terms.invite.then(secrets::hex)), challenge_owners: None, lot_secret })
    }

    /// Returns the append that creates the game, and the game as it will then stand.
    pub fn finish(self, round: Option<i32>) -> Result<(Append, Arc<LiveGame>)> {
        let Self { mut game, challenge_owners, lot_secret } = self;
        let first = game.take_append().ok_or(EngineRefusal::EmptyDraft)?;
        let (lifecycle, terms) = (game.lifecycle(), game.lifecycle().terms);
        let row = GameRow {
            id: lifecycle.id,
            kind: game.table.kind(),
            setup: to_text(&Setup { terms, rules: game.table.rules() }),
            lot_secret,
            invite_code: game.invite_code.clone(),
            challenged: terms.opponent,
            group_id: terms.group,
            tournament_id: terms.tournament,
            round,
            created_at: lifecycle.created_at.into(),
            creator_owner: challenge_owners.map(|[creator, _]| creator),
            challenged_owner: challenge_owners.map(|[_, challenged]| challenged),
            paired: terms.paired,
        };
        Ok((Append { new_game: Some(Box::new(row)), ..first }, Arc::new(game)))
    }
}
