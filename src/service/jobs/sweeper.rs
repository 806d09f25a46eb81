//! The sweeper does what is due in a game without any request: time-outs, forfeits, ratings and next rounds.
//!
//! A game's row says when something is next due. Every step is safe to do twice, and on any instance.

use std::sync::Arc;

use futures_util::StreamExt;

use crate::base::{AccountId, Code, GameId, messages};
use crate::referee::Status;
use crate::service::common::{Clock, Context, DueGames, Metrics, Result, Shutdown};
use crate::service::engine::{Engine, LiveGame, bot, forfeit, row};
use crate::service::leagues::Leagues;
use crate::service::ratings::Ratings;
use crate::store::Store;

const SWEEP_BATCH: i64 = 200;
/// A game that the sweep took is offered again after this long, unless it has been dealt with.
const LEASE_SECONDS: u32 = 2;
const AT_ONCE: usize = 8;

pub struct Sweeper {
    store: Store,
    clock: Clock,
    metrics: Arc<Metrics>,
    shutdown: Shutdown,
    engine: Arc<Engine>,
    leagues: Arc<Leagues>,
    ratings: Arc<Ratings>,
}

impl Sweeper {
    pub(in crate::service) fn new(
        Context { store, clock, metrics, shutdown, .. }: Context,
        engine: Arc<Engine>,
        leagues: Arc<Leagues>,
        ratings: Arc<Ratings>,
    ) -> Self {
        Self { store, clock, metrics, shutdown, engine, leagues, ratings }
    }

    pub(super) async fn sweep(&self) -> Result<()> {
        // Skip the sweep while shutting down: it writes a heartbeat, which would hide the outage.
        if self.shutdown.has_begun() {
            return Ok(());
        }
        let started = std::time::Instant::now();
        loop {
            let now = self.clock.now();
            let (due, more) =
                self.store.take_due_games(now.into(), now.plus_seconds(LEASE_SECONDS).into(), SWEEP_BATCH).await?;
            self.handle(DueGames(due)).await;
            if !more {
                self.metrics.sweeps.observe(started.elapsed().as_secs_f64());
                return Ok(());
            }
        }
    }

    /// Does what is due in each game. If that fails, the game stays due, and a later sweep tries again.
    pub async fn handle(&self, DueGames(games): DueGames) {
        let handle = |game| async move {
            if let Err(refusal) = self.handle_one(game).await {
                tracing::warn!(%game, code = %refusal.code, "a due game has to wait");
            }
        };
        futures_util::stream::iter(games).for_each_concurrent(AT_ONCE, handle).await;
    }

    async fn handle_one(&self, id: GameId) -> Result<()> {
        let mut game = self.engine.game(id).await?;
        let absent = self.absent_players(&game).await?;
        if !absent.is_empty() {
            // Who counts as absent depends on the status. If that has changed meanwhile, leave the game to a later
            // sweep.
            let status = game.lifecycle().status;
            let give_up = |game: &mut LiveGame, now| match game.lifecycle().status == status {
                true => forfeit(game, &absent, now),
                false => Err(SweepRefusal::MovedOn.into()),
            };
            game = self.engine.change(id, give_up).await?.game;
        }
        if game.lifecycle().is_over() {
            return self.settle(&game).await;
        }
        if bot::is_awaited(&game.table) {
            self.engine.request_bot_turn(id);
            return Ok(());
        }
        Ok(self.store.set_due(id, game.lifecycle().seq as i32, game.lifecycle().deadline.map(Into::into)).await?)
    }

    /// The players who forfeit the game: those whose account is deleted, and those who are out of its tournament.
    async fn absent_players(&self, game: &LiveGame) -> Result<Vec<AccountId>> {
        let lifecycle = game.lifecycle();
        if lifecycle.is_over() {
            return Ok(Vec::new());
        }
        let players: Vec<AccountId> = lifecycle.accounts().collect();
        let accounts = self.store.accounts(&players).await?;
        let mut present: Vec<AccountId> =
            accounts.into_iter().filter(|account| account.username.is_some()).map(|account| account.id).collect();
        match lifecycle.terms.group.filter(|_| lifecycle.terms.tournament.is_some()) {
            Some(group) if lifecycle.status == Status::Setup => {
                present = self.store.members_among(group, &present).await?
            }
            // Once play has begun, only a player who left the group by choice forfeits. Otherwise the group's owner
            // could decide a game by removing a player.
            Some(group) => {
                let departed = self.store.departed_among(group, &present).await?;
                present.retain(|player| !departed.contains(player));
            }
            None => {}
        }
        Ok(players.into_iter().filter(|player| !present.contains(player)).collect())
    }

    /// Rates a game that has ended, and advances its tournament. The game stays due until both have succeeded.
    pub(super) async fn settle(&self, game: &LiveGame) -> Result<()> {
        let lifecycle = game.lifecycle();
        if row::counts_for_rating(lifecycle) {
            self.ratings.rate(game).await?;
        }
        if let Some(tournament) = lifecycle.terms.tournament {
            self.leagues.advance_tournament(tournament).await?;
        }
        Ok(self.store.set_due(lifecycle.id, lifecycle.seq as i32, None).await?)
    }
}

messages! {
    SweepRefusal: Code {
        MovedOn => Unavailable, "The game has moved on.";
    }
}
