//! The rematch: a challenge with the same rules, which either player of a finished game can ask for.

use std::sync::Arc;

use super::messages::MatchmakingRefusal;
use super::{JoinRequest, Matchmaking};
use crate::base::GameId;
use crate::games::{Choice, Seat};
use crate::referee::{Status, Terms};
use crate::service::accounts::{Caller, Scope};
use crate::service::common::Result;
use crate::service::engine::{LiveGame, Setup};
use crate::store::games::CreationCause;

impl Matchmaking {
    pub async fn rematch(&self, caller: &Caller, id: GameId) -> Result<Arc<LiveGame>> {
        let player = caller.require(Scope::Play)?;
        let last = self.engine.game(id).await?;
        let seat = last.lifecycle().player_seat(player)?;
        if last.lifecycle().status != Status::Finished {
            return Err(MatchmakingRefusal::NotFinished.into());
        }
        // Offers form a chain: after one has been declined or has expired, the other player may make the next.
        let (mut from, mut lapsed) = (id, None::<Arc<LiveGame>>);
        loop {
            if let Some(next) = self.store.rematch_of(from).await? {
                let offer = self.engine.game(next).await?;
                let lifecycle = offer.lifecycle();
                match (lifecycle.status, lifecycle.players.0.contains(&None)) {
                    (Status::Open, _) if lifecycle.creator != seat => {
                        // Whoever asks for a rematch has played these rules.
                        let request = JoinRequest { accepts_rules: true, ..JoinRequest::default() };
                        return self.join(caller, next, request).await;
                    }
                    (Status::Aborted, true) => (from, lapsed) = (next, Some(offer)),
                    _ => return Ok(offer),
                }
                continue;
            }
            if let Some(own) = lapsed.as_ref().filter(|offer| offer.lifecycle().creator == seat) {
                return Ok(own.clone());
            }
            let draft = self.draft_by(&caller.account, seat, rematch_setup(&last, seat)).await?;
            if let Some(next) = self.insert_game(draft, &CreationCause::RematchOf(from)).await? {
                return Ok(next);
            }
        }
    }
}

/// The players keep their seats, and the first move is drawn by lot. If only one player holds a sheet, the winner holds
/// the next one; with no winner the roles stay. They also stay if the built-in player cannot play the other one.
fn rematch_setup(last: &LiveGame, asker: Seat) -> Setup {
    let (lifecycle, rules) = (last.lifecycle(), last.table.rules());
    let opponent = lifecycle.players[asker.other()].filter(|_| lifecycle.terms.house.is_none());
    let terms = Terms {
        first_move: Choice::Lot,
        opponent,
        opponents: None,
        invite: false,
        paired: false,
        tournament: None,
        ..lifecycle.terms
    };
    let setter = lifecycle
        .result
        .and_then(|result| result.winner)
        .map_or(last.table.holds_sheet(Seat::Zero), |winner| winner == Seat::Zero);
    let setter = if setter { Choice::Creator } else { Choice::Opponent };
    let next = if rules.lone_owner().is_some() { rules.with_lone_owner(setter) } else { rules };
    Setup { terms, rules: if terms.house.is_some() && next.check(&terms).is_err() { rules } else { next } }
}
