//! Following a tournament. Its games end on any instance, so the stream looks for changes at intervals.

use std::sync::Arc;

use tokio::time::{Instant, sleep};

use super::Streams;
use super::reader::{KEEP_ALIVE, Reader};
use crate::base::{Code, TournamentId};
use crate::service::accounts::Caller;
use crate::service::common::{Result, while_available};
use crate::service::leagues::{FRESH_FOR, TournamentReport};

pub struct TournamentStream {
    reader: Reader,
    id: TournamentId,
    /// The version that the client has.
    sent: Option<i64>,
}

/// Whether the client has the tournament as it will stay.
fn has_had_all(report: &TournamentReport, sent: Option<i64>) -> bool {
    let tournament = &report.tournament;
    sent == Some(tournament.version()) && !tournament.is_open() && !tournament.draw.has_running_games()
}

impl TournamentStream {
    /// The tournament once it has changed. An empty list means that it is time for a keep-alive, and `None` that the
    /// stream has ended.
    pub async fn next(&mut self) -> Option<Vec<Arc<TournamentReport>>> {
        let (streams, keep_alive) = (self.reader.streams.clone(), Instant::now() + KEEP_ALIVE);
        while Instant::now() < keep_alive {
            match while_available(&streams.store, streams.leagues.shared_report(self.id)).await.flatten() {
                Ok(report) if has_had_all(&report, self.sent) => return None,
                Ok(report) if self.sent != Some(report.tournament.version()) => {
                    self.sent = Some(report.tournament.version());
                    return Some(vec![report]);
                }
                Err(refusal) if refusal.code != Code::Unavailable => return None,
                _ => self.reader.wait(sleep(FRESH_FOR), keep_alive).await.then_some(())?,
            }
        }
        Some(Vec::new())
    }
}

impl Streams {
    /// `sent` is the version that the client has. Returns nothing if that is the last.
    pub async fn follow_tournament(
        self: &Arc<Self>,
        viewer: Option<&Caller>,
        id: TournamentId,
        sent: Option<i64>,
    ) -> Result<Option<TournamentStream>> {
        let reader = Reader::admit(self, viewer)?;
        let report = self.leagues.shared_report(id).await?;
        Ok((!has_had_all(&report, sent)).then_some(TournamentStream { reader, id, sent }))
    }
}
