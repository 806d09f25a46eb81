use std::error::Error;
use std::io;
use std::path::{Path, PathBuf};

use rustls::CertificateError;
use tokio_postgres::error::SqlState;

use super::host::Host;

/// Each message is one line with the cause and what to do, and never holds the password.
#[derive(Debug, thiserror::Error)]
pub enum ConnectError {
    #[error("DATABASE_URL is not valid: {0}; write it as postgres://user:password@host:5432/database")]
    Invalid(String),
    #[error("cannot use {path:?}: {cause}; correct `{parameter}` in DATABASE_URL")]
    File { parameter: &'static str, path: PathBuf, cause: String },
    #[error("cannot reach Postgres at {target}: {cause}; start it, or correct the host and port in DATABASE_URL")]
    Unreachable { target: String, cause: String },
    #[error(
        "Postgres at {target} did not answer in {seconds} s; \
         check the host, the port and any firewall, or raise connect_timeout in DATABASE_URL"
    )]
    TimedOut { target: String, seconds: u64 },
    #[error("Postgres at {target} is not taking connections: {cause}; try again shortly")]
    Busy { target: String, cause: String },
    #[error(
        "Postgres at {target} did not let us in: {cause}; \
         check the user, the password and sslmode in DATABASE_URL, and the server's pg_hba.conf"
    )]
    Denied { target: String, cause: String },
    #[error("Postgres at {target} says: {cause}; create it with `createdb`, or correct the name in DATABASE_URL")]
    NoDatabase { target: String, cause: String },
    #[error("no secure connection to Postgres at {target}: {cause}; {advice}")]
    Tls { target: String, cause: String, advice: &'static str },
    #[error("cannot connect to Postgres at {target}: {cause}; check DATABASE_URL and the server's log")]
    Other { target: String, cause: String },
    #[error("Postgres at {target} says: {cause}; {POOLER_ADVICE}")]
    Pooler { target: String, cause: String },
    #[error("none of the hosts can be used: {}", .0.iter().map(Self::to_string).collect::<Vec<_>>().join(". "))]
    Several(Vec<ConnectError>),
}

pub const POOLER_ADVICE: &str = "if DATABASE_URL names a pooler such as PgBouncer, set REFEREE_POOLER=on";

/// Whether an error's message shows that two queries of one connection reached different sessions.
pub fn shows_pooler(cause: &str) -> bool {
    cause.contains("prepared statement")
}

impl ConnectError {
    pub(super) fn invalid(reason: &str) -> Self {
        Self::Invalid(one_line(reason))
    }

    /// The server let us in, but the first statements failed.
    pub(super) fn set_up(host: &Host, error: &dyn Error) -> Self {
        let (target, cause) = (host.to_string(), root_cause(error));
        if shows_pooler(&cause) { Self::Pooler { target, cause } } else { Self::Other { target, cause } }
    }

    pub(super) fn file(parameter: &'static str, path: &Path, cause: impl ToString) -> Self {
        Self::File { parameter, path: path.to_owned(), cause: one_line(&cause.to_string()) }
    }
}

pub(super) fn explain(host: &Host, error: &tokio_postgres::Error) -> ConnectError {
    let target = host.to_string();
    if let Some(refusal) = error.as_db_error() {
        let cause = one_line(refusal.message());
        return match *refusal.code() {
            SqlState::INVALID_PASSWORD | SqlState::INVALID_AUTHORIZATION_SPECIFICATION => {
                ConnectError::Denied { target, cause }
            }
            SqlState::INVALID_CATALOG_NAME => ConnectError::NoDatabase { target, cause },
            SqlState::CANNOT_CONNECT_NOW | SqlState::TOO_MANY_CONNECTIONS => ConnectError::Busy { target, cause },
            _ => ConnectError::Other { target, cause },
        };
    }
    let cause = root_cause(error);
    let io_error = error.source().and_then(|source| source.downcast_ref::<io::Error>());
    if let Some(tls_error) = io_error.and_then(|error| error.get_ref()?.downcast_ref()) {
        ConnectError::Tls { target, cause, advice: tls_advice(tls_error) }
    } else if is_handshake_failure(error) {
        ConnectError::Tls { target, cause, advice: "turn TLS on in the server, or lower sslmode in DATABASE_URL" }
    } else if io_error.is_some() {
        ConnectError::Unreachable { target, cause }
    } else if cause == "password missing" {
        ConnectError::Denied { target, cause }
    } else {
        ConnectError::Other { target, cause }
    }
}

fn tls_advice(error: &rustls::Error) -> &'static str {
    use CertificateError::{Expired, ExpiredContext, NotValidForName, NotValidForNameContext, Other};
    match error {
        rustls::Error::InvalidCertificate(NotValidForName | NotValidForNameContext { .. }) => {
            "use a host name that the certificate lists, or sslmode=verify-ca"
        }
        rustls::Error::InvalidCertificate(Expired | ExpiredContext { .. }) => "renew the server's certificate",
        rustls::Error::InvalidCertificate(Other(_)) => {
            "give the server an X.509 v3 certificate of its own, and set sslrootcert to the authority that signed it"
        }
        rustls::Error::InvalidCertificate(_) => {
            "set sslrootcert in DATABASE_URL to the certificate of the authority that signed the server's"
        }
        _ => "check sslcert and sslkey in DATABASE_URL, and the server's TLS settings",
    }
}

/// The driver tells the kinds of its errors apart in their text only.
pub(super) fn is_handshake_failure(error: &tokio_postgres::Error) -> bool {
    error.to_string().contains("TLS handshake")
}

pub fn root_cause(mut error: &dyn Error) -> String {
    while let Some(source) = error.source() {
        error = source;
    }
    one_line(&error.to_string())
}

pub(super) fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}
