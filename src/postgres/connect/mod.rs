//! Turns a connection string into connections, with libpq's meanings.

mod error;
mod parameters;
mod passfile;
#[cfg(test)]
#[cfg(unix)]
mod tests;
mod tls;
mod verifier;

use std::fmt;
use std::path::{Path, PathBuf};

use diesel_async::AsyncPgConnection;
use tokio_postgres::config::Host;
use tokio_postgres::{Client, Config, Connection, Socket};

pub use error::ConnectError;
pub(super) use error::root_cause;
use parameters::Parameters;
use tls::Tls;

const DEFAULT_PORT: u16 = 5432;
const DEFAULT_TIMEOUT_SECONDS: &str = "5";
/// A connection whose other end has vanished is given up within a minute, not after the system's two hours.
const DEFAULT_KEEPALIVES: [(&str, &str); 4] = [
    ("keepalives_idle", "30"),
    ("keepalives_interval", "5"),
    ("keepalives_retries", "4"),
    ("tcp_user_timeout", "50000"),
];

/// A database, and how to connect to it. Neither `Display` nor `Debug` shows the password.
#[derive(Clone)]
pub struct Target {
    config: Config,
    tls: Tls,
    passfile: Option<PathBuf>,
}

impl Target {
    /// Takes a `postgres://` URL or `key=value` pairs, and reads the certificates that they name.
    pub fn parse(url: &str) -> Result<Self, ConnectError> {
        let mut parameters = Parameters::parse(url)?;
        let passfile = parameters.take("passfile").map(PathBuf::from);
        if passfile.is_none()
            && let Ok(password) = std::env::var("PGPASSWORD")
        {
            parameters.set_default("password", &password);
        }
        // TLS needs a host name even where only an address is given.
        let host = parameters.get("hostaddr").unwrap_or(default_host()).to_owned();
        parameters.set_default("host", &host);
        parameters.set_default("connect_timeout", DEFAULT_TIMEOUT_SECONDS);
        parameters.set_default("application_name", "paper-referee");
        DEFAULT_KEEPALIVES.iter().for_each(|(key, value)| parameters.set_default(key, value));
        let tls = Tls::take_from(&mut parameters)?;
        Ok(Self { config: parameters.into_config()?, tls, passfile })
    }

    /// Another database on the same server.
    pub fn with_database(&self, name: &str) -> Self {
        let mut other = self.clone();
        other.config.dbname(name);
        other
    }

    pub async fn connect(&self) -> Result<AsyncPgConnection, ConnectError> {
        // Without the box, this large future would be part of the future of every query, and overflow the stack in a
        // debug build.
        Box::pin(self.in_time(async {
            let (client, connection) = self.establish().await?;
            AsyncPgConnection::try_from_client_and_connection(client, connection)
                .await
                .map_err(|error| ConnectError::Other { target: self.to_string(), cause: root_cause(&error) })
        }))
        .await
    }

    /// A plain `tokio_postgres` client. Backups need it for COPY, which diesel's connection lacks.
    pub(super) async fn connect_driver(&self) -> Result<Client, ConnectError> {
        let (client, connection) = self.in_time(self.establish()).await?;
        // The task's error can be dropped, as the client's next query then fails too.
        tokio::spawn(connection);
        Ok(client)
    }

    async fn in_time<T>(&self, connecting: impl Future<Output = Result<T, ConnectError>>) -> Result<T, ConnectError> {
        let Some(&each_host) = self.config.get_connect_timeout() else { return connecting.await };
        // The driver's own limit ends with the TCP handshake, and a server may fall silent after that.
        let limit = each_host.saturating_mul(self.config.get_hosts().len() as u32);
        let timed_out = |_| ConnectError::TimedOut { target: self.to_string(), seconds: limit.as_secs() };
        tokio::time::timeout(limit, connecting).await.map_err(timed_out)?
    }

    async fn establish(&self) -> Result<(Client, Connection<Socket, tls::Stream>), ConnectError> {
        let mut config = self.config.clone();
        if let (None, Some(path)) = (config.get_password(), &self.passfile)
            && let Some(password) = passfile::look_up(path, &self.passfile_key())?
        {
            config.password(password);
        }
        self.tls.connect(config).await.map_err(|error| error::explain(self, &error))
    }

    fn passfile_key(&self) -> [String; 4] {
        let (host, port) = self.addresses().next().unwrap_or_default();
        let host = if host.starts_with('/') { "localhost".to_owned() } else { host };
        [host, port.to_string(), self.database().to_owned(), self.config.get_user().unwrap_or_default().to_owned()]
    }

    fn database(&self) -> &str {
        self.config.get_dbname().or(self.config.get_user()).unwrap_or_default()
    }

    fn addresses(&self) -> impl Iterator<Item = (String, u16)> {
        let ports = self.config.get_ports();
        self.config.get_hosts().iter().enumerate().map(move |(index, host)| {
            let host = match host {
                Host::Tcp(name) => name.clone(),
                #[cfg(unix)]
                Host::Unix(dir) => dir.display().to_string(),
            };
            (host, ports.get(index).or(ports.first()).copied().unwrap_or(DEFAULT_PORT))
        })
    }
}

/// Where the usual builds of libpq look for the socket.
fn default_host() -> &'static str {
    ["/var/run/postgresql", "/tmp"].into_iter().find(|dir| cfg!(unix) && Path::new(dir).is_dir()).unwrap_or("localhost")
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let address = |(host, port): (String, u16)| match host.contains(':') {
            true => format!("[{host}]:{port}"),
            false => format!("{host}:{port}"),
        };
        let addresses = self.addresses().map(address).collect::<Vec<_>>().join(",");
        f.write_str(&error::one_line(&format!("{addresses}/{}", self.database())))
    }
}

impl fmt::Debug for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Target({self})")
    }
}
