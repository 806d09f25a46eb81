//! What the server does in a game by itself. All of it is safe to do twice, and on any instance.

use futures_util::StreamExt;
use uuid::Uuid;

use super::{Answer, LiveGame, Service, house, index, now};
use crate::base::Code;
use crate::games::Seat;
use crate::referee::{Act, Status, Time};

const SWEEP_BATCH: i64 = 200;
/// A game that the sweep took is offered again after this long, unless it has been dealt with.
const LEASE_SECONDS: u32 = 2;
const AT_ONCE: usize = 8;

impl Service {
    pub(super) async fn sweep(&self) -> Answer<()> {
        // Attending to a game would beat, and so pass a draining instance off as one that serves.
        if *self.stopping.borrow() {
            return Ok(());
        }
        let started = std::time::Instant::now();
        loop {
            let now = now();
            let (due, more) =
                self.store.take_due_games(now.into(), now.plus_seconds(LEASE_SECONDS).into(), SWEEP_BATCH).await?;
            self.attend_all(due).await;
            if !more {
                self.metrics.sweeps.observe(started.elapsed().as_secs_f64());
                return Ok(());
            }
        }
    }

    /// A game that fails stays due.
    pub(super) async fn attend_all(&self, games: Vec<Uuid>) {
        let attend = |game| async move {
            if let Err(refusal) = self.attend(game).await {
                tracing::warn!(%game, code = %refusal.code, "a due game has to wait");
            }
        };
        futures_util::stream::iter(games).for_each_concurrent(AT_ONCE, attend).await;
    }

    async fn attend(&self, id: Uuid) -> Answer<()> {
        let mut game = self.game(id).await?;
        let absent = self.absent_players(&game).await?;
        if !absent.is_empty() {
            // Who counts as absent depends on the status, so a game that has moved on is looked at afresh.
            let status = game.lifecycle().status;
            let give_up = |game: &mut LiveGame, now| match game.lifecycle().status == status {
                true => forfeit(game, &absent, now),
                false => Err(Code::Unavailable.because("The game has moved on.")),
            };
            game = self.change(id, give_up).await?.game;
        }
        if game.lifecycle().is_over() {
            return self.settle(&game).await;
        }
        if house::is_awaited(&game.table) {
            self.house_turns.send(id).ok();
            return Ok(());
        }
        Ok(self.store.set_due(id, game.lifecycle().seq as i32, game.lifecycle().deadline.map(Into::into)).await?)
    }

    /// The players who forfeit the game: those whose account is deleted, and those who are out of its tournament.
    async fn absent_players(&self, game: &LiveGame) -> Answer<Vec<Uuid>> {
        let lifecycle = game.lifecycle();
        if lifecycle.is_over() {
            return Ok(Vec::new());
        }
        let players: Vec<Uuid> = lifecycle.accounts().collect();
        let accounts = self.store.accounts(&players).await?;
        let mut present: Vec<Uuid> =
            accounts.into_iter().filter(|account| account.username.is_some()).map(|account| account.id).collect();
        match lifecycle.terms.group.filter(|_| lifecycle.terms.tournament.is_some()) {
            Some(group) if lifecycle.status == Status::Setup => {
                present = self.store.members_among(group, &present).await?
            }
            // A removal by the group's owner ends no game in play, or the owner could decide its result.
            Some(group) => {
                let departed = self.store.departed_among(group, &present).await?;
                present.retain(|player| !departed.contains(player));
            }
            None => {}
        }
        Ok(players.into_iter().filter(|player| !present.contains(player)).collect())
    }

    /// What follows the end of a game. It stays due until all of that is done.
    pub(super) async fn settle(&self, game: &LiveGame) -> Answer<()> {
        let lifecycle = game.lifecycle();
        if index::counts_for_rating(lifecycle) {
            self.rate(game).await?;
        }
        if let Some(tournament) = lifecycle.terms.tournament {
            self.advance_tournament(tournament).await?;
        }
        Ok(self.store.set_due(lifecycle.id, lifecycle.seq as i32, None).await?)
    }
}

/// The first of `absent` gives the game up. In review the absent are only silent, which counts as inspecting.
pub fn forfeit(game: &mut LiveGame, absent: &[Uuid], now: Time) -> Answer<()> {
    let Some(&first) = absent.first() else { return Ok(()) };
    let act = match game.lifecycle().status {
        Status::Open if game.lifecycle().seat_of(first).is_none() => Some(Act::Decline),
        Status::Open | Status::Setup | Status::Playing => {
            Some(Act::Forfeit { opponent_gone_too: absent.iter().any(|&other| other != first) })
        }
        Status::Review | Status::Finished | Status::Aborted => None,
    };
    act.map_or(Ok(()), |act| game.table.act(first, act, now))?;
    // A tournament does not wait that silence out. Each seat inspects at most once.
    for _ in Seat::BOTH {
        if let Some(inspector) = index::tournament_inspector(&game.table).filter(|player| absent.contains(player)) {
            game.table.act(inspector, Act::Claim, now)?;
        }
    }
    Ok(())
}
