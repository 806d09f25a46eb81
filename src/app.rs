//! Wiring: from settings to a running server, and back down.

use std::io::ErrorKind;
use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;

use actix_web::HttpServer;
use actix_web::dev::ServerHandle;
use actix_web::web::Data;
use tokio::task::{JoinSet, spawn_blocking};

use crate::api::{self, Delivery, Issuer, Rates};
use crate::base::Refusal;
use crate::config::{DatabaseConfig, ServerConfig, Switch};
use crate::postgres::backup::BackupError;
use crate::postgres::connect::{ConnectError, Target};
use crate::postgres::private::{self, PrivateError, PrivatePostgres};
use crate::postgres::shard::ShardError;
use crate::postgres::{self, MigrateError};
use crate::service::common::{Clock, Limits, OwnCores, Shutdown};
use crate::service::{self, Settings};
use crate::store::{Store, StoreError};

/// How long requests under way get when the server stops.
const DRAIN_SECONDS: u64 = 10;
const BACKLOG: u32 = 4096;
/// This is higher than the cap on open streams, so that streams always leave connections free for moves. Further
/// connections wait in the backlog.
const MOST_CONNECTIONS: usize = 60_000;

/// Why the program cannot start. Each message is one line that says what to do.
#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("{0} is in use; stop what listens there, or choose another port with --listen or REFEREE_LISTEN")]
    PortTaken(String),
    #[error("cannot listen on {0:?}: {1}; give --listen or REFEREE_LISTEN an address like 127.0.0.1:8080")]
    Listen(String, std::io::Error),
    #[error("the signing key is not 64 hex digits; make one with `openssl rand -hex 32`, or leave it unset")]
    SigningKey,
    #[error(transparent)]
    Private(#[from] PrivateError),
    #[error(transparent)]
    Connect(#[from] ConnectError),
    #[error(transparent)]
    Migrate(#[from] MigrateError),
    #[error(transparent)]
    Backup(#[from] BackupError),
    #[error(transparent)]
    Shard(#[from] ShardError),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Task(#[from] tokio::task::JoinError),
}

/// The Postgres that the settings name. A private one runs for as long as this lives.
pub struct Database {
    pub target: Target,
    _private: Option<PrivatePostgres>,
}

impl Database {
    /// For a server, which must be the only one in its data folder.
    pub async fn own(config: &DatabaseConfig) -> Result<Self, StartError> {
        if let Some(url) = config.url() {
            let target = Target::parse(url)?;
            let target = if config.pooler == Switch::On { target.through_pooler() } else { target };
            return Ok(Self { target, _private: None });
        }
        let (folder, programs) = (config.folder(), config.postgres_bin.clone());
        let postgres = spawn_blocking(move || PrivatePostgres::start(&folder, programs.as_deref())).await??;
        Ok(Self { target: Target::parse(&postgres.url())?, _private: Some(postgres) })
    }

    /// For an operator's command, which uses a running server's private Postgres if there is one.
    pub async fn share(config: &DatabaseConfig) -> Result<Self, StartError> {
        match config.url().is_none().then(|| private::running_url(&config.folder())).flatten() {
            Some(url) => Ok(Self { target: Target::parse(&url)?, _private: None }),
            None => Self::own(config).await,
        }
    }
}

impl DatabaseConfig {
    /// An empty setting is an unset one.
    fn url(&self) -> Option<&str> {
        self.database_url.as_deref().filter(|url| !url.trim().is_empty())
    }

    fn folder(&self) -> std::path::PathBuf {
        self.data_dir.clone().unwrap_or_else(private::default_data_dir)
    }
}

/// Migrates the database to this release's schema, and opens a store on it.
pub async fn open_store(target: &Target, connections: usize) -> Result<Store, StartError> {
    postgres::migrate(target).await?;
    postgres::shard::keep_sharded(target).await?;
    Ok(Store::new(target.clone(), connections)?)
}

/// Binds the port. Call this first, so that a port in use is reported before a database is started.
pub fn listen(config: &ServerConfig) -> Result<TcpListener, StartError> {
    let bind = |address: SocketAddr| {
        let socket = if address.is_ipv4() { tokio::net::TcpSocket::new_v4() } else { tokio::net::TcpSocket::new_v6() }?;
        socket.set_reuseaddr(cfg!(unix))?;
        // Connections inherit this. It closes one whose reader has taken nothing for that long.
        #[cfg(target_os = "linux")]
        socket2::SockRef::from(&socket).set_tcp_user_timeout(Some(std::time::Duration::from_secs(30)))?;
        socket.bind(address)?;
        socket.listen(BACKLOG)?.into_std()
    };
    let addresses = std::net::ToSocketAddrs::to_socket_addrs(&config.listen);
    let first =
        addresses.and_then(|addresses| addresses.min_by_key(SocketAddr::is_ipv6).ok_or(ErrorKind::NotFound.into()));
    first.and_then(bind).map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => StartError::PortTaken(config.listen.clone()),
        _ => StartError::Listen(config.listen.clone(), error),
    })
}

/// A running instance.
pub struct Server {
    pub address: SocketAddr,
    shutdown: Shutdown,
    http: ServerHandle,
    background: JoinSet<()>,
}

impl Server {
    pub async fn start(
        config: &ServerConfig,
        listener: TcpListener,
        target: &Target,
        clock: Clock,
    ) -> Result<Self, StartError> {
        let seed = |text: &str| {
            hex::decode(text.trim()).ok().and_then(|seed| seed.try_into().ok()).ok_or(StartError::SigningKey)
        };
        let signing_seed = config.given_key().map(seed).transpose()?;
        let store = open_store(target, config.pool_size.into()).await?;
        let limited = config.rate_limits == Switch::On;
        let origin = config.origin.clone().filter(|origin| !origin.is_empty());
        let (limits, webhook_networks) = (Limits { enforced: limited }, config.webhook_networks.clone());
        let settings = Settings { clock, limits, signing_seed, origin, webhook_networks };
        let (components, mut background) = service::start(store, settings).await?;
        let shutdown = components.shutdown.clone();
        background.spawn(components.webhooks.clone().run_announcements(api::views(&components)));

        let unusable = |error| StartError::Listen(config.listen.clone(), error);
        let address = listener.local_addr().map_err(unusable)?;
        let rates = Data::new(Rates::new(limited, config.trusted_proxies.clone()));
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let (workers, connection_limits) = (config.workers.map_or_else(cores, usize::from), rates.clone());
        let delivery = Data::new(Delivery::new(components.workers.clone()));
        let issuer = Data::new(Issuer(config.public_url.clone().filter(|url| !url.is_empty())));
        let own_cores = Arc::new(OwnCores::for_threads(workers));
        // Each HTTP thread calls this once.
        let app = move || {
            own_cores.take_one();
            api::app(&components, rates.clone(), delivery.clone(), issuer.clone())
        };
        let http = HttpServer::new(app)
            .on_connect(move |connection, held| connection_limits.admit_connection(connection, held))
            .workers(workers)
            .max_connections(MOST_CONNECTIONS.div_ceil(workers))
            .disable_signals()
            .shutdown_timeout(DRAIN_SECONDS)
            // Longer than clients and proxies keep a connection, so that they are the ones to close it.
            .keep_alive(std::time::Duration::from_secs(120))
            // Close the connection as soon as the client hangs up, so that its stream is freed at once.
            .h1_allow_half_closed(false)
            .tcp_nodelay(true);
        let running = http.listen(listener).map_err(unusable)?.run();
        let http = running.handle();
        background
            .spawn(async { running.await.unwrap_or_else(|error| tracing::error!(%error, "the HTTP server failed")) });
        Ok(Self { address, shutdown, http, background })
    }

    /// Returns only if a part of the server has died.
    pub async fn failure(&mut self) {
        self.background.join_next().await;
    }

    /// Lets the requests under way finish.
    pub async fn stop(mut self) {
        self.shutdown.begin();
        self.http.stop(true).await;
        self.background.shutdown().await;
    }
}
