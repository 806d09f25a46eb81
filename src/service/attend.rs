//! What the server does in a game by itself. All of it is safe to do twice, and on any instance.

use futures_util::StreamExt;
use uuid::Uuid;

use super::{Answer, Live, Service, house, index, now};
use crate::referee::{Act, Status};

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
        if let Some(absent) = self.absent_player(&game).await? {
            game = self.change(id, |game, now| forfeit(game, absent, now)).await?.game;
        }
        if game.course().is_over() {
            return self.settle(&game).await;
        }
        if house::is_awaited(&game.table) {
            self.house_turns.send(id).ok();
            return Ok(());
        }
        Ok(self.store.set_due(id, game.course().seq as i32, index::due_at(&game.table).map(Into::into)).await?)
    }

    /// Someone whose account is deleted, or who has left the group of the game's tournament.
    pub(super) async fn absent_player(&self, game: &Live) -> Answer<Option<Uuid>> {
        let course = game.course();
        if course.is_over() {
            return Ok(None);
        }
        let players: Vec<Uuid> = course.players.0.into_iter().chain([course.terms.opponent]).flatten().collect();
        let present = match course.terms.group.filter(|_| course.terms.tournament.is_some()) {
            Some(group) => self.store.members_among(group, &players).await?,
            None => {
                let accounts = self.store.accounts(&players).await?;
                accounts.into_iter().filter(|account| account.username.is_some()).map(|account| account.id).collect()
            }
        };
        Ok(players.into_iter().find(|player| !present.contains(player)))
    }

    /// What follows the end of a game. It stays due until all of that is done.
    pub(super) async fn settle(&self, game: &Live) -> Answer<()> {
        let course = game.course();
        if index::counts_for_rating(course) {
            self.rate(game).await?;
        }
        if let Some(tournament) = course.terms.tournament {
            self.advance_tournament(tournament).await?;
        }
        Ok(self.store.set_due(course.id, course.seq as i32, None).await?)
    }
}

/// In review an absent player is only silent, and the deadlines do the rest.
pub fn forfeit(game: &mut Live, absent: Uuid, now: crate::referee::Time) -> Answer<()> {
    let act = match game.course().status {
        Status::Open if game.course().seat_of(absent).is_none() => Act::Decline,
        Status::Open | Status::Setup => Act::Abort,
        Status::Playing => Act::Resign,
        Status::Review | Status::Finished | Status::Aborted => return Ok(()),
    };
    game.table.act(absent, act, now)
}
