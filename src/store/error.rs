//! What a query can fail with, and what the client is told.

use diesel::result::{Error, SqlState};

use crate::base::{Code, Refusal, messages};
use crate::postgres::connect::ConnectError;

pub type StoreResult<T> = Result<T, StoreError>;

/// How the SQLSTATE of an error that may pass begins: a lost connection, a read-only server, a deadlock, a lack of disk
/// or memory, a lock that is held, a shutdown or cancelled statement, and an I/O error.
const TRANSIENT_STATES: [&str; 7] = ["08", "25006", "40", "53", "55P03", "57", "58"];

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("the database does not answer")]
    Away,
    #[error(transparent)]
    Connect(#[from] ConnectError),
    #[error(transparent)]
    Query(#[from] Error),
}

impl StoreError {
    /// Whether trying again later can help, as opposed to a fault in this program or in the database's schema.
    pub fn is_transient(&self) -> bool {
        match (self, self.sqlstate()) {
            (_, Some(state)) => TRANSIENT_STATES.iter().any(|start| state.as_str().starts_with(start)),
            (Self::Query(error), None) => matches!(
                error,
                Error::DatabaseError(..)
                    | Error::RollbackErrorOnCommit { .. }
                    | Error::BrokenTransactionManager
                    | Error::RollbackTransaction
            ),
            (Self::Away | Self::Connect(_), None) => true,
        }
    }

    /// Whether the statement is known to have had no effect. If a connection is lost, it may have been committed.
    pub fn was_rolled_back(&self) -> bool {
        self.sqlstate().is_some_and(|state| !["08", "57P"].iter().any(|start| state.as_str().starts_with(start)))
    }

    /// Whether the statement gave up waiting for a lock.
    pub fn was_locked_out(&self) -> bool {
        self.sqlstate().is_some_and(|state| ["55P03", "40P01"].contains(&state.as_str()))
    }

    fn sqlstate(&self) -> Option<SqlState> {
        match self {
            Self::Query(Error::DatabaseError(_, details)) => details.sqlstate(),
            _ => None,
        }
    }
}

/// The cause goes to the log, and never to the caller.
impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Self {
        if !error.is_transient() {
            tracing::error!(%error, "a database query failed");
            return StoreRefusal::QueryFailed.into();
        }
        if !matches!(error, StoreError::Away) {
            tracing::warn!(%error, "the database did not answer");
        }
        Refusal::from(StoreRefusal::Unreachable).retry_after(1)
    }
}

messages! {
    StoreRefusal: Code {
        QueryFailed => Internal;
        Unreachable => Unavailable;
    }
}
