//! Changing a game. A remembered game is only a guess, which a commit or a look at the row confirms.

use std::sync::Arc;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use uuid::Uuid;

use super::workers::Workers;
use super::{Answer, LiveGame, Service, live};
use crate::base::Code;
use crate::referee::Time;
use crate::referee::kinds::with_table;

/// Each lost race means that another request got through, so this many in a row is a flood.
const MOST_ATTEMPTS: usize = 100;

/// The outcome of a command.
pub struct Changed {
    pub game: Arc<LiveGame>,
    /// It had taken effect before, and nothing was logged.
    pub repeated: bool,
}

/// A command, which may be tried more than once, each time on a fresh copy of the game.
enum Decision<'a> {
    Quick(&'a (dyn Fn(&mut LiveGame, Time) -> Answer<()> + Sync)),
    Slow(&'a Workers, Arc<SlowDecision>),
}

type SlowDecision = dyn Fn(&mut LiveGame, Time) -> Answer<()> + Send + Sync;

impl Decision<'_> {
    /// The changed copy, or nothing if the command logs nothing.
    async fn try_on(&self, game: &Arc<LiveGame>, now: Time) -> Answer<Option<Arc<LiveGame>>> {
        match self {
            Self::Quick(decide) => draft(game, |game| decide(game, now)),
            Self::Slow(workers, decide) => {
                let (game, decide) = (game.clone(), decide.clone());
                Box::pin(workers.run(move || draft(&game, |game| decide(game, now)))).await
            }
        }
    }
}

fn draft(game: &Arc<LiveGame>, change: impl FnOnce(&mut LiveGame) -> Answer<()>) -> Answer<Option<Arc<LiveGame>>> {
    let mut draft = game.clone();
    let copy = Arc::make_mut(&mut draft);
    change(copy)?;
    Ok((!copy.table.changes().events.is_empty()).then_some(draft))
}

impl Service {
    /// The game as it stands, with whatever time has brought about.
    pub async fn game(&self, id: Uuid) -> Answer<Arc<LiveGame>> {
        Ok(self.change(id, |_, _| Ok(())).await?.game)
    }

    /// The game at `seq` or later, from memory if possible.
    pub(super) async fn game_from(&self, id: Uuid, seq: i32) -> Answer<Arc<LiveGame>> {
        match self.games.get(&id).filter(|game| game.lifecycle().seq as i32 >= seq) {
            Some(game) => Ok(game),
            None => self.game(id).await,
        }
    }

    pub(super) async fn change(
        &self,
        id: Uuid,
        decide: impl Fn(&mut LiveGame, Time) -> Answer<()> + Sync,
    ) -> Answer<Changed> {
        self.carry_out(id, Decision::Quick(&decide)).await
    }

    /// For a decision that takes long.
    pub(super) async fn change_on(
        &self,
        workers: &Workers,
        id: Uuid,
        decide: impl Fn(&mut LiveGame, Time) -> Answer<()> + Send + Sync + 'static,
    ) -> Answer<Changed> {
        self.carry_out(id, Decision::Slow(workers, Arc::new(decide))).await
    }

    async fn carry_out(&self, id: Uuid, decision: Decision<'_>) -> Answer<Changed> {
        let (mut game, mut confirmed) = match self.games.get(&id) {
            Some(remembered) => (remembered, false),
            None => (self.reread(id, None).await?, true),
        };
        for _ in 0..MOST_ATTEMPTS {
            let (now, outages) = self.moment(game.lifecycle().deadline).await?;
            // What time has brought about is committed first, even if the command is then refused.
            let is_due = with_table!(&game.table, table => table.is_due(now, &outages));
            let tried = match is_due {
                true => draft(&game, |game| with_table!(&mut game.table, table => table.tick(now, &outages))),
                false => decision.try_on(&game, now).await,
            };
            game = match tried {
                Ok(Some(changed)) => match self.commit(changed).await? {
                    Some(game) if !is_due => return Ok(Changed { game, repeated: false }),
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
        Err(Code::Unavailable.because("Too many requests are changing this game. Send yours again.").retry_after(1))
    }

    /// Boxed, like every query that a move seldom makes, so that a move's future stays small.
    fn reread<'a>(&'a self, id: Uuid, known: Option<&'a Arc<LiveGame>>) -> BoxFuture<'a, Answer<Arc<LiveGame>>> {
        async move {
            let game = live::read(&self.store, id, known).await?;
            if known.is_none_or(|known| !Arc::ptr_eq(known, &game)) {
                self.games.insert(id, game.clone());
            }
            Ok(game)
        }
        .boxed()
    }
}
