//! The key that signs, and the keys that are published.

use std::sync::{Arc, PoisonError, RwLock};
use std::time::Duration;

use aws_lc_rs::signature::{Ed25519KeyPair, KeyPair};
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use jsonwebtoken::{Algorithm, EncodingKey, Header};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::sync::Mutex;
use tokio::time::{Instant, sleep_until};

use super::{Answer, Service, secrets};
use crate::base::{Code, Refusal};
use crate::referee::receipt::{Checked, Jwk, Jwks};
use crate::store::Store;
use crate::store::keys::SigningKey;

/// Anyone can make up a key id, so all such tokens share one look at the database in this time.
const LOOK_EVERY: Duration = Duration::from_millis(100);

pub struct Keyring {
    given_seed: Option<[u8; 32]>,
    keys: RwLock<Arc<Keys>>,
    /// When the last look for an unknown key began.
    looked_at: Mutex<Instant>,
}

struct Keys {
    header: Header,
    signing: EncodingKey,
    published: Arc<Jwks>,
}

fn unusable(cause: impl std::fmt::Display) -> Refusal {
    Code::Internal.because(format!("The signing key cannot be used: {cause}."))
}

/// The key's id is its RFC 7638 thumbprint.
pub fn key_from_seed(seed: &[u8]) -> Answer<SigningKey> {
    let pair = Ed25519KeyPair::from_seed_unchecked(seed).map_err(unusable)?;
    let public_key = BASE64_URL_SAFE_NO_PAD.encode(pair.public_key());
    let thumbprint = secrets::digest(format!(r#"{{"crv":"Ed25519","kty":"OKP","x":"{public_key}"}}"#));
    Ok(SigningKey { kid: BASE64_URL_SAFE_NO_PAD.encode(thumbprint), public_key, seed: Some(seed.to_vec()) })
}

impl Keys {
    async fn load(store: &Store, given_seed: Option<[u8; 32]>) -> Answer<Self> {
        let stored = store.signing_keys().await?;
        let seed = given_seed.map(Vec::from).or_else(|| stored.iter().find_map(|key| key.seed.clone()));
        let seed = seed.ok_or_else(|| unusable("the database has none"))?;
        let pair = Ed25519KeyPair::from_seed_unchecked(&seed).map_err(unusable)?;
        Ok(Self {
            header: Header { kid: Some(key_from_seed(&seed)?.kid), ..Header::new(Algorithm::EdDSA) },
            signing: EncodingKey::from_ed_der(pair.to_pkcs8v1().map_err(unusable)?.as_ref()),
            published: Arc::new(Jwks {
                keys: stored.into_iter().map(|key| Jwk::new(key.kid, key.public_key)).collect(),
            }),
        })
    }
}

impl Keyring {
    pub async fn open(store: &Store, given_seed: Option<[u8; 32]>) -> Answer<Self> {
        let key = match given_seed {
            Some(seed) => SigningKey { seed: None, ..key_from_seed(&seed)? },
            None => key_from_seed(&secrets::bytes::<32>())?,
        };
        store.offer_signing_key(&key).await?;
        let looked_at = Mutex::new(Instant::now());
        Ok(Self { given_seed, keys: RwLock::new(Arc::new(Keys::load(store, given_seed).await?)), looked_at })
    }

    fn keys(&self) -> Arc<Keys> {
        self.keys.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub async fn reload(&self, store: &Store) -> Answer<()> {
        let keys = Arc::new(Keys::load(store, self.given_seed).await?);
        *self.keys.write().unwrap_or_else(PoisonError::into_inner) = keys;
        Ok(())
    }

    /// Returns once the keys have been read by a query that began after this call.
    async fn look_for_new_keys(&self, store: &Store) -> Answer<()> {
        let asked_at = Instant::now();
        let mut looked_at = self.looked_at.lock().await;
        if *looked_at <= asked_at {
            sleep_until(*looked_at + LOOK_EVERY).await;
            let began = Instant::now();
            self.reload(store).await?;
            *looked_at = began;
        }
        Ok(())
    }

    pub fn published(&self) -> Arc<Jwks> {
        self.keys().published.clone()
    }

    /// Ed25519 is deterministic, so the same claims give the same token.
    pub fn sign(&self, claims: &impl Serialize) -> Answer<String> {
        let keys = self.keys();
        jsonwebtoken::encode(&keys.header, claims, &keys.signing).map_err(unusable)
    }

    /// Another instance may have begun to use a new key a moment before this one heard of it.
    pub async fn verify<Claims: DeserializeOwned>(&self, store: &Store, token: &str) -> Answer<Option<Claims>> {
        let mut checked = self.published().check(token);
        if matches!(checked, Checked::UnknownKey(_)) {
            self.look_for_new_keys(store).await?;
            checked = self.published().check(token);
        }
        Ok(if let Checked::Signed(claims) = checked { Some(claims) } else { None })
    }
}

impl Service {
    pub fn published_keys(&self) -> Arc<Jwks> {
        self.keyring.published()
    }
}
