//! A real Postgres on loopback, with passwords and certificates.

use std::fs::{self, Permissions};
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;

use diesel::dsl::sql;
use diesel::sql_types::Bool;
use diesel_async::{RunQueryDsl, SimpleAsyncConnection};
use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};
use tempfile::TempDir;

use super::super::{ConnectError, Target};
use crate::postgres::private::tests::{HandStarted, copy_cluster, open_temp_dir};

const ACCESS: &str = "
    local     all referee             trust
    host      all ann       127.0.0.1/32 scram-sha-256
    hostssl   all tls_only  127.0.0.1/32 trust
    hostnossl all no_tls    127.0.0.1/32 trust
    hostssl   all certified 127.0.0.1/32 cert
";
const ROLES: &str =
    "CREATE USER ann PASSWORD 'open:sesame'; CREATE USER tls_only; CREATE USER no_tls; CREATE USER certified";

/// What the server shows its clients.
#[derive(Clone, Copy, PartialEq)]
pub enum ServerCertificate {
    NoTls,
    /// For `localhost`, signed by `authority.crt`.
    Signed,
    Expired,
    /// As Postgres's manual makes one: its own authority, with only a common name.
    SelfSigned,
}

pub struct TlsPostgres {
    _postgres: HandStarted,
    dir: TempDir,
    pub port: u16,
}

impl TlsPostgres {
    pub async fn start(identity: ServerCertificate) -> Self {
        let dir = open_temp_dir();
        let data = copy_cluster(dir.path());
        for (name, pem) in certificates(identity) {
            fs::write(data.join(name), pem).unwrap();
            fs::set_permissions(data.join(name), Permissions::from_mode(0o600)).unwrap();
        }
        fs::write(data.join("pg_hba.conf"), ACCESS).unwrap();
        // Someone else may take the port between our look and Postgres's start.
        let started = (0..5).find_map(|_| {
            let (port, ssl) = (free_port(), identity != ServerCertificate::NoTls);
            let settings = format!(
                "listen_addresses='127.0.0.1'\nport={port}\nssl={ssl}\nssl_ca_file='authority.crt'\n\
                 password_encryption='scram-sha-256'\n"
            );
            fs::write(data.join("postgresql.auto.conf"), settings).unwrap();
            Some((HandStarted::start(dir.path())?, port))
        });
        let (postgres, port) = started.unwrap();
        let server = Self { _postgres: postgres, dir, port };
        let mut admin = server.target("host=FILES/.. user=referee sslmode=require").unwrap().connect().await.unwrap();
        admin.batch_execute(ROLES).await.unwrap();
        server
    }

    /// Replaces `FILES` with the folder of the certificates.
    pub fn with_files(&self, text: &str) -> String {
        text.replace("FILES", self.dir.path().join("postgres/data").to_str().unwrap())
    }

    /// `parameters` override a sign-in as `ann`.
    pub fn url(&self, parameters: &str) -> String {
        let defaults = "host=localhost dbname=postgres user=ann password=open:sesame connect_timeout=120";
        format!("{defaults} port={} {}", self.port, self.with_files(parameters))
    }

    pub fn target(&self, parameters: &str) -> Result<Target, ConnectError> {
        Target::parse(&self.url(parameters))
    }

    pub async fn is_encrypted(&self, parameters: &str) -> bool {
        let mut connection = self.target(parameters).unwrap().connect().await.unwrap_or_else(|error| panic!("{error}"));
        let ssl = sql::<Bool>("(SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid())");
        diesel::select(ssl).get_result(&mut connection).await.unwrap()
    }

    pub async fn refusal(&self, parameters: &str) -> String {
        let outcome = async { self.target(parameters)?.connect().await }.await;
        outcome.err().unwrap_or_else(|| panic!("{parameters} was let in")).to_string()
    }

    pub fn write_file(&self, name: &str, contents: &str) {
        fs::write(self.dir.path().join("postgres/data").join(name), contents).unwrap();
    }
}

fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

fn named(common_name: &str, other_names: &[&str]) -> CertificateParams {
    let mut params = CertificateParams::new(other_names.iter().map(|&name| name.into()).collect::<Vec<_>>()).unwrap();
    params.distinguished_name.push(DnType::CommonName, common_name);
    params
}

fn authority(name: &str) -> CertifiedIssuer<'static, KeyPair> {
    let mut params = named(name, &[]);
    params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    CertifiedIssuer::self_signed(params, KeyPair::generate().unwrap()).unwrap()
}

fn certificates(identity: ServerCertificate) -> [(&'static str, String); 6] {
    let (ours, stranger) = (authority("ours"), authority("stranger"));
    let signed = |params: CertificateParams| {
        let key = KeyPair::generate().unwrap();
        (params.signed_by(&key, &ours).unwrap().pem(), key.serialize_pem())
    };
    let mut server = named("common.example", &["localhost"]);
    if identity == ServerCertificate::Expired {
        server.not_after = rcgen::date_time_ymd(2001, 1, 1);
    }
    let (server_certificate, server_key) = if identity == ServerCertificate::SelfSigned {
        let itself = authority("localhost");
        (itself.pem(), itself.key().serialize_pem())
    } else {
        signed(server)
    };
    let (client_certificate, client_key) = signed(named("certified", &[]));
    [
        ("authority.crt", ours.pem()),
        ("stranger.crt", stranger.pem()),
        ("server.crt", server_certificate),
        ("server.key", server_key),
        ("client.crt", client_certificate),
        ("client.key", client_key),
    ]
}
