//! The settings. Each is a flag and an environment variable.

use std::net::IpAddr;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use ipnet::IpNet;

/// Where the data is.
#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Data")]
pub struct DatabaseConfig {
    /// The Postgres to use. Unset, a private one is run in the data folder
    #[arg(long, env = "DATABASE_URL", hide_env_values = true, value_name = "URL", global = true)]
    pub database_url: Option<String>,

    /// `on` if DATABASE_URL names a pooler in transaction mode, such as PgBouncer
    #[arg(long, env = "REFEREE_POOLER", default_value = "off", ignore_case = true, global = true)]
    pub pooler: Switch,

    /// The folder of the private Postgres [default: the platform's data folder]
    #[arg(long, env = "REFEREE_DATA_DIR", value_name = "FOLDER", global = true)]
    pub data_dir: Option<PathBuf>,

    /// The folder with `postgres` and `initdb` [default: look for them, else fetch them]
    #[arg(long, env = "REFEREE_POSTGRES_BIN", value_name = "FOLDER", global = true)]
    pub postgres_bin: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Switch {
    On,
    Off,
}

/// How to serve.
#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Serving")]
pub struct ServerConfig {
    /// The address and port to listen on
    #[arg(long, env = "REFEREE_LISTEN", default_value = "127.0.0.1:8080", value_name = "ADDRESS", global = true)]
    pub listen: String,

    /// `off` lifts rate limits and per-account quotas, not size limits
    #[arg(long, env = "REFEREE_RATE_LIMITS", default_value = "on", ignore_case = true, global = true)]
    pub rate_limits: Switch,

    /// The proxies whose X-Forwarded-For counts: addresses or networks, parted by commas
    #[arg(long, env = "REFEREE_TRUSTED_PROXIES", value_delimiter = ',', value_parser = network, value_name = "NETWORKS", global = true)]
    pub trusted_proxies: Vec<IpNet>,

    /// The most pooled database connections. The instance opens four more
    #[arg(long, env = "REFEREE_POOL_SIZE", default_value_t = 10, value_parser = clap::value_parser!(u16).range(2..), global = true)]
    pub pool_size: u16,

    /// The threads that serve HTTP [default: one for each core]
    #[arg(long, env = "REFEREE_WORKERS", value_parser = clap::value_parser!(u16).range(1..), global = true)]
    pub workers: Option<u16>,

    /// The Ed25519 seed that signs, as 64 hex digits [default: one is generated and kept in the database]
    #[arg(long, env = "REFEREE_SIGNING_KEY", hide_env_values = true, value_name = "HEX", global = true)]
    pub signing_key: Option<String>,

    /// The public archive's name, such as `games.example.org/v1/archive`. It counts only on the first start [default: one is made up]
    #[arg(long, env = "REFEREE_ORIGIN", value_parser = origin, value_name = "NAME", global = true)]
    pub origin: Option<String>,

    /// Where people reach this server, as in `https://games.example.org`. OAuth names it as the issuer [default: the request's Host]
    #[arg(long, env = "REFEREE_PUBLIC_URL", value_parser = public_url, value_name = "URL", global = true)]
    pub public_url: Option<String>,

    /// Where webhooks may be sent besides public addresses, also in plain http: addresses or networks, parted by commas
    #[arg(long, env = "REFEREE_WEBHOOK_NETWORKS", value_delimiter = ',', value_parser = network, value_name = "NETWORKS", global = true)]
    pub webhook_networks: Vec<IpNet>,

    /// How much to log, as in `debug` or `warn,paper_referee=debug`
    #[arg(long, env = "REFEREE_LOG", default_value = "warn,paper_referee=info", value_name = "FILTER", global = true)]
    pub log: String,
}

impl ServerConfig {
    /// An empty setting is an unset one.
    pub fn given_key(&self) -> Option<&str> {
        self.signing_key.as_deref().filter(|key| !key.is_empty())
    }
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    let text = text.trim();
    text.parse()
        .or_else(|_| text.parse::<IpAddr>().map(IpNet::from))
        .map_err(|_| "write it like 10.0.0.1 or 10.0.0.0/8")
}

fn origin(text: &str) -> Result<String, &'static str> {
    let is_usable = text.is_empty() || crate::referee::tlog::is_origin(text);
    is_usable.then(|| text.to_owned()).ok_or("write up to 200 characters, with no space and no plus")
}

fn public_url(text: &str) -> Result<String, &'static str> {
    let is_bare =
        |url: &url::Url| ["http", "https"].contains(&url.scheme()) && url.path() == "/" && url.query().is_none();
    match url::Url::parse(text).ok().filter(is_bare) {
        Some(url) => Ok(url.origin().ascii_serialization()),
        None if text.is_empty() => Ok(String::new()),
        None => Err("write it like https://games.example.org, with no path"),
    }
}
