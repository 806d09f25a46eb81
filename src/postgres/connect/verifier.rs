//! Checks as much of the server's certificate as `sslmode` asks for.
//!
//! The recipes in Postgres's manual make certificates that libpq takes and the web's rules do not: self-signed ones
//! marked as authorities, ones with only a common name, and X.509 version 1.

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{WebPkiSupportedAlgorithms, verify_tls12_signature, verify_tls13_signature_with_raw_key};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{CertificateError, DigitallySignedStruct, Error, RootCertStore, SignatureScheme};
use x509_cert::Certificate;
use x509_cert::der::oid::db::{rfc4519::COMMON_NAME, rfc5280::ID_CE_SUBJECT_ALT_NAME};
use x509_cert::der::{Decode, Encode};

#[derive(Debug)]
pub(super) struct Authorities {
    store: RootCertStore,
    certificates: Vec<CertificateDer<'static>>,
}

impl Authorities {
    pub fn new(certificates: Vec<CertificateDer<'static>>) -> Self {
        let mut store = RootCertStore::empty();
        store.add_parsable_certificates(certificates.iter().cloned());
        Self { store, certificates }
    }

    /// Whether the server's own certificate is among the trusted ones, and in date.
    fn include(&self, certificate: &CertificateDer<'_>, now: UnixTime) -> bool {
        self.certificates.iter().any(|trusted| trusted.as_ref() == certificate.as_ref())
            && Certificate::from_der(certificate).is_ok_and(|certificate| {
                let validity = certificate.tbs_certificate.validity;
                let [from, until] = [validity.not_before, validity.not_after].map(|t| t.to_unix_duration().as_secs());
                (from..=until).contains(&now.as_secs())
            })
    }
}

#[derive(Debug)]
pub(super) struct Verifier {
    /// With none, the connection is encrypted but the server may be anyone.
    pub authorities: Option<Authorities>,
    pub check_name: bool,
    pub algorithms: WebPkiSupportedAlgorithms,
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        host: &ServerName<'_>,
        _ocsp_response: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        if let Some(authorities) = &self.authorities
            && !authorities.include(certificate, now)
        {
            let (parsed, roots) = (ParsedCertificate::try_from(certificate)?, &authorities.store);
            verify_server_cert_signed_by_trust_anchor(&parsed, roots, intermediates, now, self.algorithms.all)?;
        }
        if self.check_name && !is_named_by_common_name_alone(certificate, host) {
            verify_server_name(&ParsedCertificate::try_from(certificate)?, host)?;
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        verify_tls12_signature(message, certificate, signature, &self.algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        let key = Certificate::from_der(certificate)
            .and_then(|certificate| certificate.tbs_certificate.subject_public_key_info.to_der())
            .map_err(|_| CertificateError::BadEncoding)?;
        verify_tls13_signature_with_raw_key(message, &key.into(), signature, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}

/// The common name counts only in a certificate that lists no other names.
fn is_named_by_common_name_alone(certificate: &CertificateDer<'_>, host: &ServerName<'_>) -> bool {
    let Ok(Certificate { tbs_certificate: fields, .. }) = Certificate::from_der(certificate) else { return false };
    let lists_names = fields.extensions.iter().flatten().any(|extension| extension.extn_id == ID_CE_SUBJECT_ALT_NAME);
    let common_name = fields.subject.0.iter().flat_map(|part| part.0.iter()).find(|part| part.oid == COMMON_NAME);
    !lists_names && common_name.is_some_and(|name| name.value.value().eq_ignore_ascii_case(host.to_str().as_bytes()))
}
