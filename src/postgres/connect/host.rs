//! One of the servers that a connection string names.

use std::fmt;
use std::path::PathBuf;

use tokio_postgres::{Client, Config, Connection, Socket, config};

use super::error::{ConnectError, explain, one_line};
use super::passfile;
use super::tls::{self, Tls};

const DEFAULT_PORT: u16 = 5432;

#[derive(Clone)]
pub(super) struct Host {
    /// It names exactly one host.
    pub config: Config,
    pub tls: Tls,
    pub passfile: Option<PathBuf>,
}

impl Host {
    pub async fn establish(&self) -> Result<(Client, Connection<Socket, tls::Stream>), ConnectError> {
        let mut config = self.config.clone();
        if let (None, Some(path)) = (config.get_password(), &self.passfile)
            && let Some(password) = passfile::look_up(path, &self.passfile_key())?
        {
            config.password(password);
        }
        self.tls.connect(config).await.map_err(|error| explain(self, &error))
    }

    /// The driver's own limit ends with the TCP handshake, and a server may fall silent after that.
    pub async fn in_time<T>(
        &self,
        connecting: impl Future<Output = Result<T, ConnectError>>,
    ) -> Result<T, ConnectError> {
        let Some(&limit) = self.config.get_connect_timeout() else { return connecting.await };
        let timed_out = |_| ConnectError::TimedOut { target: self.to_string(), seconds: limit.as_secs() };
        tokio::time::timeout(limit, connecting).await.map_err(timed_out)?
    }

    pub fn address(&self) -> String {
        let (name, port) = (self.name(), self.port());
        if name.contains(':') { format!("[{name}]:{port}") } else { format!("{name}:{port}") }
    }

    pub fn database(&self) -> &str {
        self.config.get_dbname().or(self.config.get_user()).unwrap_or_default()
    }

    fn passfile_key(&self) -> [String; 4] {
        let name = Some(self.name()).filter(|name| !name.starts_with('/')).unwrap_or_else(|| "localhost".to_owned());
        let user = self.config.get_user().unwrap_or_default();
        [name, self.port().to_string(), self.database().to_owned(), user.to_owned()]
    }

    fn name(&self) -> String {
        match self.config.get_hosts().first() {
            Some(config::Host::Tcp(name)) => name.clone(),
            #[cfg(unix)]
            Some(config::Host::Unix(dir)) => dir.display().to_string(),
            None => String::new(),
        }
    }

    fn port(&self) -> u16 {
        self.config.get_ports().first().copied().unwrap_or(DEFAULT_PORT)
    }
}

impl fmt::Display for Host {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&one_line(&format!("{}/{}", self.address(), self.database())))
    }
}
