//! The key that signs tokens, receipts and checkpoints, and the public keys that are published to verify them.

use std::sync::{Arc, PoisonError, RwLock};
use std::time::Duration;

use aws_lc_rs::signature::{Ed25519KeyPair, KeyPair};
use jsonwebtoken::{Algorithm, EncodingKey, Header};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::sync::Mutex;
use tokio::time::{Instant, sleep_until};

use super::messages::AccountRefusal;
use crate::base::Refusal;
use crate::referee::receipt::{Jwk, Jwks, Succession, TokenCheck};
use crate::referee::tlog::{SignedCheckpoint, TreeHead};
use crate::service::common::{Result, secrets};
use crate::store::Store;
use crate::store::keys::SigningKey;

/// A token with an unknown key id makes us reload the keys. Anyone can send one, so reloads are at least this far apart.
const LOOK_EVERY: Duration = Duration::from_millis(100);

pub struct Keyring {
    store: Store,
    given_seed: Option<[u8; 32]>,
    keys: RwLock<Arc<Keys>>,
    /// When the last reload for an unknown key id began.
    looked_at: Mutex<Instant>,
}

struct Keys {
    signer: Signer,
    published: Arc<Jwks>,
}

/// One key, in the form that each library takes. A checkpoint has line breaks and a token has none, so a signature on
/// one can never pass for a signature on the other.
struct Signer {
    public: Jwk,
    header: Header,
    for_tokens: EncodingKey,
    for_notes: ed25519_dalek::SigningKey,
}

fn unusable(cause: impl std::fmt::Display) -> Refusal {
    AccountRefusal::UnusableKey { cause: cause.to_string() }.into()
}

/// The new key, vouched for by whichever stored key still has its seed.
pub async fn successor_key(store: &Store, seed: &[u8]) -> Result<SigningKey> {
    let Jwk { kid, x, .. } = Signer::new(seed)?.public;
    let predecessor = store.signing_keys().await?.into_iter().find_map(|key| key.seed);
    let voucher = predecessor.map(|seed| Signer::new(&seed)?.sign(&Succession { successor: x.clone() }));
    Ok(SigningKey { kid, public_key: x, seed: Some(seed.to_vec()), voucher: voucher.transpose()? })
}

impl Signer {
    fn new(seed: &[u8]) -> Result<Self> {
        let pair = Ed25519KeyPair::from_seed_unchecked(seed).map_err(unusable)?;
        let public = Jwk::of_public_key(pair.public_key().as_ref());
        Ok(Self {
            header: Header { kid: Some(public.kid.clone()), ..Header::new(Algorithm::EdDSA) },
            for_tokens: EncodingKey::from_ed_der(pair.to_pkcs8v1().map_err(unusable)?.as_ref()),
            for_notes: seed.try_into().map_err(unusable)?,
            public,
        })
    }

    fn sign(&self, claims: &impl Serialize) -> Result<String> {
        jsonwebtoken::encode(&self.header, claims, &self.for_tokens).map_err(unusable)
    }
}

impl Keys {
    /// `last_seed` goes on signing if another instance has moved to a given key, and so erased the stored one.
    async fn load(store: &Store, given_seed: Option<[u8; 32]>, last_seed: Option<[u8; 32]>) -> Result<Self> {
        let stored = store.signing_keys().await?;
        let seed = given_seed.map(Vec::from).or_else(|| stored.iter().find_map(|key| key.seed.clone()));
        let seed = seed.or(last_seed.map(Vec::from));
        Ok(Self {
            signer: Signer::new(&seed.ok_or_else(|| unusable("the database has none"))?)?,
            published: Arc::new(Jwks {
                keys: stored.into_iter().map(|key| Jwk::new(key.kid, key.public_key)).collect(),
            }),
        })
    }
}

impl Keyring {
    pub(in crate::service) async fn open(store: &Store, given_seed: Option<[u8; 32]>) -> Result<Self> {
        let key = match given_seed {
            Some(seed) => SigningKey { seed: None, ..successor_key(store, &seed).await? },
            None => successor_key(store, &secrets::bytes::<32>()).await?,
        };
        match given_seed {
            Some(_) => store.rotate_signing_key(&key).await?,
            None => store.offer_signing_key(&key).await?,
        }
        let looked_at = Mutex::new(Instant::now());
        Ok(Self {
            store: store.clone(),
            given_seed,
            keys: RwLock::new(Arc::new(Keys::load(store, given_seed, None).await?)),
            looked_at,
        })
    }

    fn keys(&self) -> Arc<Keys> {
        self.keys.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub(in crate::service) async fn reload(&self) -> Result<()> {
        let last_seed = self.keys().signer.for_notes.to_bytes();
        let keys = Arc::new(Keys::load(&self.store, self.given_seed, Some(last_seed)).await?);
        *self.keys.write().unwrap_or_else(PoisonError::into_inner) = keys;
        Ok(())
    }

    /// Returns once the keys have been read by a query that began after this call.
    async fn look_for_new_keys(&self) -> Result<()> {
        let asked_at = Instant::now();
        let mut looked_at = self.looked_at.lock().await;
        if *looked_at <= asked_at {
            sleep_until(*looked_at + LOOK_EVERY).await;
            let began = Instant::now();
            self.reload().await?;
            *looked_at = began;
        }
        Ok(())
    }

    pub fn published(&self) -> Arc<Jwks> {
        self.keys().published.clone()
    }

    /// Ed25519 is deterministic, so the same claims give the same token.
    pub(in crate::service) fn sign(&self, claims: &impl Serialize) -> Result<String> {
        self.keys().signer.sign(claims)
    }

    pub(in crate::service) fn sign_checkpoint(&self, head: TreeHead) -> Result<SignedCheckpoint> {
        head.sign(&self.keys().signer.for_notes).ok_or_else(|| unusable("the archive's origin is not a valid name"))
    }

    /// Reloads the keys for an unknown key id, as another instance may already sign with a newly rotated key.
    pub(super) async fn verify<Claims: DeserializeOwned>(&self, token: &str) -> Result<Option<Claims>> {
        let mut checked = self.published().check(token);
        if matches!(checked, TokenCheck::UnknownKey(_)) {
            self.look_for_new_keys().await?;
            checked = self.published().check(token);
        }
        Ok(if let TokenCheck::Signed(claims) = checked { Some(claims) } else { None })
    }
}
