//! Changing a game: decide on a copy, commit, and try again if another request got there first.
//!
//! The cached game may be out of date, as another instance may have changed it. A commit succeeds only if the game was
//! current. When there is nothing to commit, the game's row is read to check that instead.

use std::sync::Arc;
use std::time::Instant;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;

use super::Engine;
use super::arrival::Moment;
use super::live_game::{LiveGame, load_game};
use super::messages::EngineRefusal;
use super::time_back::is_worth_giving_back;
use crate::base::{Code, GameId, Refusal};
use crate::referee::Time;
use crate::referee::kinds::with_table;
use crate::service::common::{Party, Result, Workers};

/// An attempt fails only when another request's succeeds, so this many failures mean that the game is being flooded.
pub(super) const MOST_ATTEMPTS: usize = 100;

/// The outcome of a command.
pub struct Changed {
    pub game: Arc<LiveGame>,
    /// True if the command had already taken effect, so that nothing was logged this time.
    pub repeated: bool,
}

/// A command, which may be tried more than once, each time on a fresh copy of the game.
enum Attempt<'a> {
    Quick(&'a (dyn Fn(&mut LiveGame, Time) -> Result<()> + Sync)),
    Slow(&'a Workers, Party, Arc<SlowAttempt>),
}

type SlowAttempt = dyn Fn(&mut LiveGame, Time) -> Result<()> + Send + Sync;

impl Attempt<'_> {
    /// The changed copy, or nothing if the command logs nothing.
    async fn try_on(&self, game: &Arc<LiveGame>, now: Time) -> Result<Option<Arc<LiveGame>>> {
        match self {
            Self::Quick(decide) => changed_copy(game, |game| decide(game, now)),
            Self::Slow(workers, party, decide) => {
                let (game, decide) = (game.clone(), decide.clone());
                Box::pin(workers.run(*party, move || changed_copy(&game, |game| decide(game, now)))).await
            }
        }
    }
}

fn changed_copy(
    game: &Arc<LiveGame>,
    change: impl FnOnce(&mut LiveGame) -> Result<()>,
) -> Result<Option<Arc<LiveGame>>> {
    let mut shared = game.clone();
    let copy = Arc::make_mut(&mut shared);
    change(copy)?;
    Ok((!copy.table.changes().events.is_empty()).then_some(shared))
}

impl Engine {
    /// The current state of the game. If a deadline has passed, the resulting time-out is committed first.
    pub async fn game(&self, id: GameId) -> Result<Arc<LiveGame>> {
        Ok(self.change(id, |_, _| Ok(())).await?.game)
    }

    /// Some state of the game, perhaps an old one. That is enough to read what never changes, such as its rules.
    pub async fn any_state(&self, id: GameId) -> Result<Arc<LiveGame>> {
        self.game_from(id, 0).await
    }

    /// The game at `seq` or later, from memory if possible.
    pub(in crate::service) async fn game_from(&self, id: GameId, seq: i32) -> Result<Arc<LiveGame>> {
        match self.games.get(&id).filter(|game| game.lifecycle().seq as i32 >= seq) {
            Some(game) => Ok(game),
            None => self.game(id).await,
        }
    }

    pub(in crate::service) async fn change(
        &self,
        id: GameId,
        decide: impl Fn(&mut LiveGame, Time) -> Result<()> + Sync,
    ) -> Result<Changed> {
        self.carry_out(id, Attempt::Quick(&decide)).await
    }

    /// Like `change`, for a slow decision, which runs on `workers`.
    pub(in crate::service) async fn change_on(
        &self,
        workers: &Workers,
        party: Party,
        id: GameId,
        decide: impl Fn(&mut LiveGame, Time) -> Result<()> + Send + Sync + 'static,
    ) -> Result<Changed> {
        self.carry_out(id, Attempt::Slow(workers, party, Arc::new(decide))).await
    }

    async fn carry_out(&self, id: GameId, attempt: Attempt<'_>) -> Result<Changed> {
        let mut arrival = self.arrive(id);
        let (mut game, mut confirmed) = match self.games.get(&id) {
            Some(remembered) => (remembered, false),
            None => (self.reread(id, None).await?, true),
        };
        for _ in 0..MOST_ATTEMPTS {
            let Moment { now, outages, behind } = self.moment_of(&mut arrival, &game).await?;
            // A passed deadline or an outage is committed first, even if the command is then refused.
            let is_due = with_table!(&game.table, table => table.is_due(now, &outages));
            let started = Instant::now();
            let tried = if is_due {
                let lost = Box::pin(self.lost_time(&game, now, outages)).await?;
                changed_copy(&game, |game| with_table!(&mut game.table, table => table.tick(now, &lost)))
            } else {
                attempt.try_on(&game, now).await
            };
            game = match tried {
                Ok(Some(changed)) => match self.commit(changed).await? {
                    Some(mut changed) if !is_due => {
                        let waited = behind + started.elapsed();
                        if is_worth_giving_back(waited, game.lifecycle(), changed.lifecycle()) {
                            changed = Box::pin(self.give_back_wait(changed, waited)).await;
                        }
                        return Ok(Changed { game: changed, repeated: false });
                    }
                    Some(ticked) => ticked,
                    None => self.reread(id, Some(&game)).await?,
                },
                unchanged => {
                    let current = if confirmed { game.clone() } else { self.reread(id, Some(&game)).await? };
                    if Arc::ptr_eq(&current, &game) {
                        return unchanged.map(|_| Changed { game, repeated: true });
                    }
                    current
                }
            };
            confirmed = true;
        }
        Err(Refusal::from(EngineRefusal::Flooded).retry_after(1))
    }

    /// Brings the game up to date from the database, and caches it. The future is boxed because a move seldom needs it,
    /// and unboxed it would enlarge the future of every move.
    fn reread<'a>(&'a self, id: GameId, known: Option<&'a Arc<LiveGame>>) -> BoxFuture<'a, Result<Arc<LiveGame>>> {
        async move {
            let game = load_game(&self.store, id, known).await.inspect_err(|refusal| {
                // A fail-over can lose a whole game.
                if refusal.code == Code::NotFound {
                    self.games.remove(&id);
                }
            })?;
            if known.is_none_or(|known| !Arc::ptr_eq(known, &game)) {
                self.games.insert(id, game.clone());
            }
            Ok(game)
        }
        .boxed()
    }
}
