//! The sweeper does what is due in a game without any request: time-outs, forfeits, ratings and next rounds.
//!
//! A game's row says when something is next due, and the backlog lists the games that something else has affected.
//! Every step is safe to do twice, and on any instance.

use std::future::ready;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::{FutureExt, StreamExt, stream};

use crate::base::{AccountId, Code, GameId, messages};
use crate::referee::{CommonCommand, Status};
use crate::service::common::{Clock, Context, DueGames, Metrics, Result, Shutdown};
use crate::service::engine::{Engine, LiveGame, bot, forfeit};
use crate::service::leagues::Leagues;
use crate::service::ratings::Ratings;
use crate::store::Store;

const SWEEP_BATCH: i64 = 200;
/// A game that the sweep took is offered again after this long, unless it has been dealt with.
const LEASE_SECONDS: u32 = 2;
const AT_ONCE: usize = 8;
const BACKLOG_BATCH: i64 = 20;
const BACKLOG_LEASE_SECONDS: u32 = 10;
/// The backlog is not urgent, so it leaves most of the pool's connections free.
const BACKLOG_AT_ONCE: usize = 2;
/// A request starts on no further game after this long, and leaves the rest to the backlog.
const REQUEST_PATIENCE: Duration = Duration::from_secs(1);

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
        let started = Instant::now();
        loop {
            let now = self.clock.now();
            let (due, more) =
                self.store.take_due_games(now.into(), now.plus_seconds(LEASE_SECONDS).into(), SWEEP_BATCH).await?;
            stream::iter(due).for_each_concurrent(AT_ONCE, |game| self.try_to_handle(game).map(drop)).await;
            if !more {
                self.metrics.sweeps.observe(started.elapsed().as_secs_f64());
                return Ok(());
            }
        }
    }

    pub(super) async fn work_off_backlog(&self) -> Result<()> {
        while !self.shutdown.has_begun() {
            let now = self.clock.now();
            let lease = now.plus_seconds(BACKLOG_LEASE_SECONDS);
            let entries = self.store.take_backlog(now.into(), lease.into(), BACKLOG_BATCH).await?;
            if entries.is_empty() {
                break;
            }
            let handle = |(entry, game)| self.try_to_handle(game).map(move |handled| handled.then_some(entry));
            let handled = stream::iter(entries).map(handle).buffer_unordered(BACKLOG_AT_ONCE);
            self.store.remove_from_backlog(&handled.filter_map(ready).collect::<Vec<_>>().await).await?;
        }
        Ok(())
    }

    pub(super) async fn start_tournaments(&self) -> Result<()> {
        if self.shutdown.has_begun() { Ok(()) } else { self.leagues.start_due_tournaments().await }
    }

    /// Sees to games of the backlog for a request, so that in all but large cases its answer comes after the work.
    pub async fn handle(&self, DueGames(games): DueGames) {
        let started = Instant::now();
        let in_time = stream::iter(games).take_while(|_| ready(started.elapsed() < REQUEST_PATIENCE));
        in_time.for_each_concurrent(AT_ONCE, |game| self.try_to_handle(game).map(drop)).await;
    }

    /// Returns false if that failed. The game then stays due or queued, and is tried again.
    async fn try_to_handle(&self, game: GameId) -> bool {
        let failure = self.handle_one(game).await.err();
        failure.inspect(|refusal| tracing::warn!(%game, code = %refusal.code, "a due game has to wait")).is_none()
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
        if let Some((player, command)) = self.blocked_challenge(&game).await? {
            let end = |game: &mut LiveGame, now| match game.lifecycle().status {
                Status::Open => game.table.act(player, command.clone(), now),
                _ => Ok(()),
            };
            game = self.engine.change(id, end).await?.game;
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

    /// If the game is a challenge across a block: the player on whose side the block is, and how that player ends it.
    async fn blocked_challenge(&self, game: &LiveGame) -> Result<Option<(AccountId, CommonCommand)>> {
        let lifecycle = game.lifecycle();
        let Some(challenged) = lifecycle.terms.opponent.filter(|_| lifecycle.status == Status::Open) else {
            return Ok(None);
        };
        let accounts = self.store.accounts(&lifecycle.accounts().collect::<Vec<_>>()).await?;
        let [one, other] = &accounts[..] else { return Ok(None) };
        let command = |player| if player == challenged { CommonCommand::Decline(None) } else { CommonCommand::Abort };
        Ok(self.store.blocking_side(one, other).await?.map(|player| (player, command(player))))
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
        if lifecycle.counts_for_rating() {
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
        MovedOn => Unavailable;
    }
}
