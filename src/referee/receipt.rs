//! Receipts: the server's signature on the head of a log.

use jsonwebtoken::{Algorithm, DecodingKey, Validation};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

/// The claims of a receipt.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Head {
    pub game_id: Uuid,
    pub seq: u32,
    pub hash: String,
    #[serde(rename = "final")]
    pub is_final: bool,
}

/// A server's public keys, as `/.well-known/jwks.json` gives them.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
pub struct Jwks {
    pub(crate) keys: Vec<Jwk>,
}

/// An Ed25519 public key.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(default)]
pub struct Jwk {
    #[schema(required)]
    pub kty: String,
    #[schema(required)]
    pub crv: String,
    #[schema(required)]
    pub alg: String,
    #[serde(rename = "use")]
    #[schema(required)]
    pub usage: String,
    #[schema(required)]
    pub kid: String,
    #[schema(required)]
    pub x: String,
}

impl Jwk {
    pub fn new(kid: String, x: String) -> Self {
        Self { kty: "OKP".into(), crv: "Ed25519".into(), alg: "EdDSA".into(), usage: "sig".into(), kid, x }
    }
}

/// What a token turns out to be.
pub enum Checked<Claims> {
    Signed(Claims),
    /// Well formed, but signed with a key that is not at hand.
    UnknownKey(Claims),
    Forged,
}

impl Jwks {
    /// Checks the signature and the shape of the claims. An expiry is the caller's to check.
    pub(crate) fn check<Claims: serde::de::DeserializeOwned>(&self, token: &str) -> Checked<Claims> {
        let Ok(unchecked) = jsonwebtoken::dangerous::insecure_decode::<Claims>(token) else { return Checked::Forged };
        let (Algorithm::EdDSA, Some(kid)) = (unchecked.header.alg, &unchecked.header.kid) else {
            return Checked::Forged;
        };
        let Some(jwk) = self.keys.iter().find(|key| key.kid == *kid) else {
            return Checked::UnknownKey(unchecked.claims);
        };
        let mut validation = Validation::new(Algorithm::EdDSA);
        validation.required_spec_claims.clear();
        validation.validate_exp = false;
        let verified =
            DecodingKey::from_ed_components(&jwk.x).and_then(|key| jsonwebtoken::decode(token, &key, &validation));
        verified.map_or(Checked::Forged, |token| Checked::Signed(token.claims))
    }
}
