//! What a query can fail with, and what the client is told.

use diesel::result::{DatabaseErrorKind, Error};

use crate::base::{Code, Refusal, messages};
use crate::postgres::connect::ConnectError;

pub type StoreResult<T> = Result<T, StoreError>;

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
    /// Whether trying again later can help, as opposed to a fault in this program.
    fn is_transient(&self) -> bool {
        use DatabaseErrorKind::{CheckViolation, ForeignKeyViolation, NotNullViolation, UniqueViolation};
        match self {
            Self::Query(Error::DatabaseError(kind, _)) => {
                !matches!(kind, UniqueViolation | ForeignKeyViolation | NotNullViolation | CheckViolation)
            }
            Self::Query(error) => matches!(
                error,
                Error::RollbackErrorOnCommit { .. } | Error::BrokenTransactionManager | Error::RollbackTransaction
            ),
            Self::Away | Self::Connect(_) => true,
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
        QueryFailed => Internal, "The server failed. Tell its operator the `X-Request-Id` of this answer.";
        Unreachable => Unavailable, "The database does not answer. Send the request again in a moment.";
    }
}
