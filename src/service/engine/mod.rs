//! The game engine: it caches games, decides commands on them, and commits the events.

mod arrival;
pub(super) mod bot;
mod cache;
mod change;
mod commit;
mod draft;
mod failures;
mod forfeit;
mod give_time;
mod lanes;
mod live_game;
mod messages;
mod news;
mod play;
pub(super) mod row;
mod summary;
mod tickets;
mod time_back;

use std::sync::Arc;

use tokio::sync::{mpsc, oneshot};

use crate::base::GameId;
use crate::referee::Time;
use crate::service::accounts::Accounts;
use crate::service::common::{Clock, Context, Metrics, Workers};
use crate::service::events::Events;
use crate::service::heartbeat::Heartbeat;
use crate::store::Store;
use cache::GameCache;
use commit::Job;
pub(super) use draft::Draft;
use failures::Failures;
pub(super) use forfeit::forfeit;
use lanes::Lanes;
pub use live_game::{LiveGame, RemarkKind};
pub(super) use live_game::{events_of, load_game, no_such_game};
pub(super) use news::seat_bit;
pub use play::{LoggedMove, SheetInput};
pub use row::Setup;
pub use summary::Summary;
use tickets::Tickets;

pub struct Engine {
    store: Store,
    /// A connection for each lane of commits, so that slow reads do not hold up a move.
    commit_stores: Vec<Store>,
    clock: Clock,
    metrics: Arc<Metrics>,
    accounts: Arc<Accounts>,
    events: Arc<Events>,
    heartbeat: Arc<Heartbeat>,
    judging: Workers,
    games: GameCache,
    commits: Lanes<Job>,
    failures: Failures,
    tickets: Tickets,
    bot_turns: mpsc::UnboundedSender<GameId>,
    ended_games: mpsc::UnboundedSender<EndedGame>,
}

/// The work that commits leave to the background jobs. It is sent over channels, so that the engine does not depend on
/// the jobs.
pub(super) struct FollowUps {
    /// The games in which it is the built-in player's turn.
    pub bot_turns: mpsc::UnboundedReceiver<GameId>,
    pub ended_games: mpsc::UnboundedReceiver<EndedGame>,
}

/// A game that has just ended, and is still to be rated or to advance its tournament.
pub(super) struct EndedGame {
    pub game: Arc<LiveGame>,
    /// The request that ended the game waits for this.
    pub done: oneshot::Sender<()>,
}

impl Engine {
    pub(super) fn new(
        Context { store, clock, metrics, .. }: Context,
        accounts: Arc<Accounts>,
        events: Arc<Events>,
        heartbeat: Arc<Heartbeat>,
        judging: Workers,
        commit_stores: Vec<Store>,
    ) -> (Self, FollowUps) {
        let (bot_turns, bot_turn_receiver) = mpsc::unbounded_channel();
        let (ended_games, ended_game_receiver) = mpsc::unbounded_channel();
        let engine = Self {
            commits: Lanes::new(commit_stores.len()),
            commit_stores,
            store,
            clock,
            metrics,
            accounts,
            events,
            heartbeat,
            judging,
            games: cache::new(),
            failures: Failures::default(),
            tickets: Tickets::default(),
            bot_turns,
            ended_games,
        };
        (engine, FollowUps { bot_turns: bot_turn_receiver, ended_games: ended_game_receiver })
    }

    /// The time by which the games' clocks run.
    pub fn now(&self) -> Time {
        self.clock.now()
    }

    pub(super) fn request_bot_turn(&self, game: GameId) {
        self.bot_turns.send(game).ok();
    }
}
