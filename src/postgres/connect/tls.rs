//! `sslmode`, `sslrootcert`, `sslcert` and `sslkey`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustls::ClientConfig;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio_postgres::config::SslMode;
use tokio_postgres::error::SqlState;
use tokio_postgres::tls::MakeTlsConnect;
use tokio_postgres::{Client, Config, Connection, Socket};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::error::{ConnectError, is_handshake_failure};
use super::parameters::Parameters;
use super::verifier::{Authorities, Verifier};

pub(super) type Stream = <MakeRustlsConnect as MakeTlsConnect<Socket>>::Stream;

#[derive(Clone, Copy, PartialEq)]
enum TlsMode {
    Disable,
    Allow,
    Prefer,
    Require,
    VerifyCa,
    VerifyFull,
}

impl TlsMode {
    fn parse(name: Option<&str>, root: Option<&str>) -> Result<Self, ConnectError> {
        match (name, root) {
            (None | Some("verify-full"), Some("system")) => Ok(Self::VerifyFull),
            // Anyone can get a certificate from a public authority, so only the name in it proves anything.
            (_, Some("system")) => Err(ConnectError::invalid("sslrootcert=system needs sslmode=verify-full")),
            (Some("disable"), _) => Ok(Self::Disable),
            (Some("allow"), _) => Ok(Self::Allow),
            (Some("prefer") | None, _) => Ok(Self::Prefer),
            (Some("require"), _) => Ok(Self::Require),
            (Some("verify-ca"), _) => Ok(Self::VerifyCa),
            (Some("verify-full"), _) => Ok(Self::VerifyFull),
            _ => {
                Err(ConnectError::invalid("sslmode is one of disable, allow, prefer, require, verify-ca, verify-full"))
            }
        }
    }
}

#[derive(Clone)]
pub(super) struct Tls {
    mode: TlsMode,
    connector: MakeRustlsConnect,
}

impl Tls {
    pub fn take_from(parameters: &mut Parameters) -> Result<Self, ConnectError> {
        let [mode, mut root, mut cert, mut key] =
            ["sslmode", "sslrootcert", "sslcert", "sslkey"].map(|name| parameters.take(name));
        let mut mode = TlsMode::parse(mode.as_deref(), root.as_deref())?;
        let only_sockets = parameters.get("hostaddr").is_none()
            && parameters.get("host").is_some_and(|hosts| hosts.split(',').all(|host| host.starts_with('/')));
        if only_sockets || mode == TlsMode::Disable {
            (mode, root, cert, key) = (TlsMode::Disable, None, None, None);
        }

        let provider = Arc::new(rustls::crypto::aws_lc_rs::default_provider());
        let verifier = Verifier {
            authorities: authorities(mode, root.as_deref())?,
            check_name: mode == TlsMode::VerifyFull,
            algorithms: provider.signature_verification_algorithms,
        };
        let builder = ClientConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()
            .map_err(|error| ConnectError::invalid(&error.to_string()))?
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(verifier));
        let mut config = match (cert.map(PathBuf::from), key.map(PathBuf::from)) {
            (None, None) => builder.with_no_client_auth(),
            (Some(cert), Some(key)) => builder
                .with_client_auth_cert(read_certificates("sslcert", &cert)?, read_key(&key)?)
                .map_err(|error| ConnectError::file("sslkey", &key, format!("it does not go with sslcert: {error}")))?,
            _ => return Err(ConnectError::invalid("sslcert and sslkey must be given together")),
        };
        // `sslnegotiation=direct` requires it.
        config.alpn_protocols = vec![b"postgresql".to_vec()];
        Ok(Self { mode, connector: MakeRustlsConnect::new(config) })
    }

    /// `allow` and `prefer` try the other way too, if the server turns the first one down.
    pub async fn connect(
        &self,
        mut config: Config,
    ) -> Result<(Client, Connection<Socket, Stream>), tokio_postgres::Error> {
        let (first, second) = match self.mode {
            TlsMode::Disable => (SslMode::Disable, None),
            TlsMode::Allow => (SslMode::Disable, Some(SslMode::Prefer)),
            TlsMode::Prefer => (SslMode::Prefer, Some(SslMode::Disable)),
            TlsMode::Require | TlsMode::VerifyCa | TlsMode::VerifyFull => (SslMode::Require, None),
        };
        match (config.ssl_mode(first).connect(self.connector.clone()).await, second) {
            (Err(first_error), Some(second)) if is_turned_down(&first_error) || is_handshake_failure(&first_error) => {
                let outcome = config.ssl_mode(second).connect(self.connector.clone()).await;
                outcome.map_err(|second_error| if is_turned_down(&second_error) { first_error } else { second_error })
            }
            (outcome, _) => outcome,
        }
    }
}

/// Whether the server refused the connection because `pg_hba.conf` does not allow its kind, with or without TLS.
fn is_turned_down(error: &tokio_postgres::Error) -> bool {
    error.code() == Some(&SqlState::INVALID_AUTHORIZATION_SPECIFICATION)
}

/// Who must have signed the server's certificate. As in libpq, naming a file turns the check on in the lower modes.
fn authorities(mode: TlsMode, root: Option<&str>) -> Result<Option<Authorities>, ConnectError> {
    let default_file = || Some(std::env::home_dir()?.join(".postgresql/root.crt")).filter(|path| path.is_file());
    let file = match (root, mode) {
        (Some("system"), _) => None,
        (Some(path), _) => Some(PathBuf::from(path)),
        (None, TlsMode::VerifyCa | TlsMode::VerifyFull) => default_file(),
        (None, _) => return Ok(None),
    };
    let certificates = match file {
        Some(path) => read_certificates("sslrootcert", &path)?,
        None if mode == TlsMode::VerifyFull => rustls_native_certs::load_native_certs().certs,
        None => return Err(ConnectError::invalid("sslmode=verify-ca needs sslrootcert, the authority's certificate")),
    };
    Ok(Some(Authorities::new(certificates)))
}

fn read_certificates(parameter: &'static str, path: &Path) -> Result<Vec<CertificateDer<'static>>, ConnectError> {
    let pem = std::fs::read(path).map_err(|error| ConnectError::file(parameter, path, error))?;
    let certificates = CertificateDer::pem_slice_iter(&pem).collect::<Result<Vec<_>, _>>().ok();
    certificates
        .filter(|certificates| !certificates.is_empty())
        .ok_or_else(|| ConnectError::file(parameter, path, "it holds no PEM certificate"))
}

fn read_key(path: &Path) -> Result<PrivateKeyDer<'static>, ConnectError> {
    let pem = std::fs::read(path).map_err(|error| ConnectError::file("sslkey", path, error))?;
    PrivateKeyDer::from_pem_slice(&pem)
        .map_err(|_| ConnectError::file("sslkey", path, "it holds no unencrypted PEM key"))
}
