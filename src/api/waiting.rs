//! Holding an answer back until there is news, which saves a client its next request.

use std::sync::Arc;
use std::time::Duration;

use super::prelude::*;
use crate::referee::kinds::HostedGame;
use crate::service::accounts::Caller;
use crate::service::engine::LoggedMove;
use crate::service::streams::Streams;

const LONGEST_SECONDS: u32 = 60;

pub fn patience(seconds: u32) -> Duration {
    Duration::from_secs(seconds.min(LONGEST_SECONDS).into())
}

/// Other parameters are ignored, as release 0.1.0 ignored them.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct MoveParams {
    /// Answer only once the game waits for you again or has ended, but after this many seconds at the latest. More than
    /// 60 counts as 60. The move is made at once either way.
    wait: Option<u32>,
}

impl MoveParams {
    pub async fn hold<G: HostedGame>(
        &self,
        streams: Data<Streams>,
        caller: &Caller,
        moved: LoggedMove<G>,
    ) -> LoggedMove<G> {
        let Some(seconds) = self.wait else { return moved };
        let streams: Arc<Streams> = streams.into_inner();
        let waiting = Box::pin(streams.await_turn(caller, &moved.game, moved.turn.seat, patience(seconds)));
        // The move stands even if the wait is refused, so its answer must not be lost.
        match waiting.await {
            Ok(later) => moved.seen_in(later),
            Err(_) => moved,
        }
    }
}
