//! Turns a connection string into connections, with libpq's meanings.

mod connection;
mod error;
mod host;
mod parameters;
mod passfile;
#[cfg(test)]
#[cfg(unix)]
mod tests;
mod tls;
mod verifier;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use diesel_async::AsyncPgConnection;
use tokio_postgres::Client;

pub use connection::Connection;
pub(super) use connection::DURABLE;
pub(super) use error::root_cause;
pub use error::{ConnectError, POOLER_ADVICE, shows_pooler};
use host::Host;
use parameters::Parameters;
use tls::Tls;

const DEFAULT_TIMEOUT_SECONDS: &str = "5";
/// A connection whose other end has vanished is given up within a minute, not after the system's two hours.
const DEFAULT_KEEPALIVES: [(&str, &str); 4] = [
    ("keepalives_idle", "30"),
    ("keepalives_interval", "5"),
    ("keepalives_retries", "4"),
    ("tcp_user_timeout", "50000"),
];

/// The environment variables of libpq that stand in for a parameter which the connection string leaves out.
const VARIABLES: [(&str, &str); 2] = [("sslmode", "PGSSLMODE"), ("sslrootcert", "PGSSLROOTCERT")];

/// What is at the other end of a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    Direct,
    /// A pooler that may give each transaction a different session.
    Pooler,
}

/// A database, and how to connect to it. Neither `Display` nor `Debug` shows the password.
#[derive(Clone)]
pub struct Target {
    /// Never empty.
    hosts: Vec<Host>,
    /// The index of the host that answered last. It is tried first, so that a dead one delays only one connection.
    preferred: Arc<AtomicUsize>,
    route: Route,
}

impl Target {
    /// Takes a `postgres://` URL or `key=value` pairs, and reads the certificates that they name.
    pub fn parse(url: &str) -> Result<Self, ConnectError> {
        Self::parse_with(url, |name| std::env::var(name).ok())
    }

    fn parse_with(url: &str, variable: impl Fn(&str) -> Option<String>) -> Result<Self, ConnectError> {
        let mut parameters = Parameters::parse(url)?;
        if parameters.get("passfile").is_none() {
            parameters.set_default("password", &variable("PGPASSWORD").unwrap_or_default());
        }
        VARIABLES.iter().for_each(|(key, name)| parameters.set_default(key, &variable(name).unwrap_or_default()));
        // TLS needs a host name even where only an address is given.
        let host = parameters.get("hostaddr").unwrap_or(default_host()).to_owned();
        parameters.set_default("host", &host);
        parameters.set_default("connect_timeout", DEFAULT_TIMEOUT_SECONDS);
        parameters.set_default("application_name", "paper-referee");
        DEFAULT_KEEPALIVES.iter().for_each(|(key, value)| parameters.set_default(key, value));

        let route = if parameters.take("pgbouncer").as_deref() == Some("true") { Route::Pooler } else { Route::Direct };
        let passfile = parameters.take("passfile").map(PathBuf::from);
        let tls = Tls::take_from(&mut parameters)?;
        let host = |config| Host { config, tls: tls.clone(), passfile: passfile.clone() };
        Ok(Self { hosts: parameters.into_configs()?.into_iter().map(host).collect(), preferred: Arc::default(), route })
    }

    /// Another database on the same server.
    pub fn with_database(&self, name: &str) -> Self {
        let mut other = self.clone();
        for host in &mut other.hosts {
            host.config.dbname(name);
        }
        other
    }

    pub fn through_pooler(self) -> Self {
        Self { route: Route::Pooler, ..self }
    }

    pub fn route(&self) -> Route {
        self.route
    }

    pub async fn connect(&self) -> Result<Connection, ConnectError> {
        // Without the box, this large future would be part of the future of every query, and overflow the stack in a
        // debug build.
        Box::pin(self.first_to_answer(|host| self.connect_to(host))).await
    }

    async fn connect_to(&self, host: &Host) -> Result<Connection, ConnectError> {
        let (client, mut socket) = host.establish().await?;
        if self.route == Route::Pooler {
            // diesel prepares statements while it sets a connection up.
            tokio::select! {
                begun = client.batch_execute(&connection::POOLED_BEGIN) => begun,
                closed = &mut socket => closed,
            }
            .map_err(|error| error::explain(host, &error))?;
        }
        let inner = AsyncPgConnection::try_from_client_and_connection(client, socket).await;
        let inner = inner.map_err(|error| ConnectError::set_up(host, &error))?;
        Connection::prepare(inner, self.route).await.map_err(|error| ConnectError::set_up(host, &error))
    }

    /// A plain `tokio_postgres` client. Backups need it for COPY, which diesel's connection lacks.
    pub(super) async fn connect_driver(&self) -> Result<Client, ConnectError> {
        let (client, socket) = self.first_to_answer(Host::establish).await?;
        // The task's error can be dropped, as the client's next query then fails too.
        tokio::spawn(socket);
        Ok(client)
    }

    async fn first_to_answer<'a, T, F>(&'a self, attempt: impl Fn(&'a Host) -> F) -> Result<T, ConnectError>
    where
        F: Future<Output = Result<T, ConnectError>>,
    {
        let first = self.preferred.load(Ordering::Relaxed);
        let mut errors = Vec::new();
        for index in (first..self.hosts.len()).chain(0..first) {
            let host = &self.hosts[index];
            // The choice moves on at once, since the caller may give up before this host's time is over.
            self.preferred.store((index + 1) % self.hosts.len(), Ordering::Relaxed);
            match host.in_time(attempt(host)).await {
                Ok(connected) => {
                    self.preferred.store(index, Ordering::Relaxed);
                    return Ok(connected);
                }
                Err(error) => errors.push(error),
            }
        }
        Err(if errors.len() == 1 { errors.remove(0) } else { ConnectError::Several(errors) })
    }
}

/// Where the usual builds of libpq look for the socket.
fn default_host() -> &'static str {
    ["/var/run/postgresql", "/tmp"].into_iter().find(|dir| cfg!(unix) && Path::new(dir).is_dir()).unwrap_or("localhost")
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let addresses = self.hosts.iter().map(Host::address).collect::<Vec<_>>().join(",");
        f.write_str(&error::one_line(&format!("{addresses}/{}", self.hosts[0].database())))
    }
}

impl fmt::Debug for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Target({self})")
    }
}
