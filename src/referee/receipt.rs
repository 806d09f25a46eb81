//! Receipts: the server's signature on the head of a log.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use ed25519_dalek::{Signature, Verifier, VerifyingKey};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};
use utoipa::ToSchema;

use crate::base::GameId;

/// The claims of a receipt.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Head {
    pub game_id: GameId,
    pub seq: u32,
    pub hash: String,
    #[serde(rename = "final")]
    pub is_final: bool,
}

/// The claims with which a key vouches for the one that replaces it.
#[derive(Serialize, Deserialize)]
pub struct Succession {
    /// The new public key, as a JWK's `x`.
    pub successor: String,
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

    /// The key's id is its RFC 7638 thumbprint.
    pub fn of_public_key(bytes: &[u8]) -> Self {
        let x = BASE64_URL_SAFE_NO_PAD.encode(bytes);
        let thumbprint = Sha256::digest(format!(r#"{{"crv":"Ed25519","kty":"OKP","x":"{x}"}}"#));
        Self::new(BASE64_URL_SAFE_NO_PAD.encode(thumbprint), x)
    }

    pub fn public_key(&self) -> Option<Vec<u8>> {
        BASE64_URL_SAFE_NO_PAD.decode(&self.x).ok()
    }

    /// Whether the token's last part is this key's signature on the rest.
    fn has_signed(&self, token: &str) -> bool {
        let Some((message, signature)) = token.rsplit_once('.') else { return false };
        let key = self.public_key().and_then(|bytes| VerifyingKey::try_from(bytes.as_slice()).ok());
        let signature =
            BASE64_URL_SAFE_NO_PAD.decode(signature).ok().and_then(|bytes| Signature::from_slice(&bytes).ok());
        key.zip(signature).is_some_and(|(key, signature)| key.verify(message.as_bytes(), &signature).is_ok())
    }
}

/// The result of checking a token's signature.
pub enum TokenCheck<Claims> {
    Signed(Claims),
    /// Well formed, but its key id is not among the known keys.
    UnknownKey(Claims),
    Forged,
}

impl Jwks {
    /// Checks the signature and the shape of the claims. An expiry is the caller's to check.
    ///
    /// The server signs with `jsonwebtoken`. Checking with it too would bring C code or RSA into every program that
    /// uses this library, and JavaScript glue into its WebAssembly.
    pub(crate) fn check<Claims: DeserializeOwned>(&self, token: &str) -> TokenCheck<Claims> {
        let parts: Vec<&str> = token.split('.').collect();
        let [header, payload, _signature] = parts[..] else { return TokenCheck::Forged };
        let (Some(header), Some(claims)) = (decode::<Header>(header), decode(payload)) else {
            return TokenCheck::Forged;
        };
        let ("EdDSA", Some(kid)) = (header.alg.as_str(), &header.kid) else { return TokenCheck::Forged };
        match self.keys.iter().find(|key| key.kid == *kid) {
            None => TokenCheck::UnknownKey(claims),
            Some(key) if key.has_signed(token) && header.is_understood() && has_no_audience(payload) => {
                TokenCheck::Signed(claims)
            }
            Some(_) => TokenCheck::Forged,
        }
    }
}

fn decode<T: DeserializeOwned>(part: &str) -> Option<T> {
    serde_json::from_slice(&BASE64_URL_SAFE_NO_PAD.decode(part).ok()?).ok()
}

#[derive(Deserialize)]
struct Header {
    alg: String,
    kid: Option<String>,
    crit: Option<Vec<String>>,
    #[serde(flatten)]
    extensions: serde_json::Map<String, Value>,
}

impl Header {
    /// RFC 7515 refuses a token that depends on an extension which the reader lacks. The only one allowed here is
    /// `b64` with its default value, which changes nothing.
    fn is_understood(&self) -> bool {
        match (self.extensions.get("b64"), self.crit.as_deref()) {
            (None | Some(Value::Bool(true)), None) => true,
            (Some(Value::Bool(true)), Some(critical)) => critical == ["b64"],
            _ => false,
        }
    }
}

/// A token with an `aud` claim was made for some other service, as this server never writes one.
fn has_no_audience(payload: &str) -> bool {
    #[derive(Deserialize)]
    struct Audience {
        aud: Option<IgnoredAny>,
    }
    decode::<Audience>(payload).is_some_and(|claims| claims.aud.is_none())
}

#[cfg(all(test, feature = "server"))]
mod tests {
    use ed25519_dalek::{Signer, SigningKey};
    use jsonwebtoken::{Algorithm, DecodingKey, Validation};
    use serde_json::json;

    use super::*;

    #[test]
    fn a_token_is_signed_exactly_when_jsonwebtoken_accepts_it() {
        let signer = SigningKey::from_bytes(&[1; 32]);
        let jwk = Jwk::new("key".to_owned(), BASE64_URL_SAFE_NO_PAD.encode(signer.verifying_key()));
        let sign = |mut header: Value, claims: Value| {
            (header["alg"], header["kid"]) = (json!("EdDSA"), json!("key"));
            let message = [header, claims].map(|part| BASE64_URL_SAFE_NO_PAD.encode(part.to_string())).join(".");
            format!("{message}.{}", BASE64_URL_SAFE_NO_PAD.encode(signer.sign(message.as_bytes()).to_bytes()))
        };
        let good = sign(json!({"typ": "JWT"}), json!({"seq": 1}));
        let mut tokens = vec![good.clone(), format!("{good}="), format!("{good}AA"), format!("{good}.")];
        for at in 0..good.len() {
            tokens.push(good[..at].to_owned());
            tokens.extend(["A", "_", "."].map(|other| format!("{}{other}{}", &good[..at], &good[at + 1..])));
        }
        for b64 in [json!(true), json!(false), json!(1), json!(null)] {
            for crit in [json!(null), json!([]), json!(["b64"]), json!(["b64", "b64"]), json!(["exp"])] {
                tokens.push(sign(json!({"b64": b64, "crit": crit}), json!({})));
                tokens.push(sign(json!({"crit": crit}), json!({})));
            }
        }
        tokens.extend([json!("x"), json!([]), json!(1), json!(null)].map(|aud| sign(json!({}), json!({"aud": aud}))));

        let key = DecodingKey::from_ed_components(&jwk.x).unwrap();
        let mut validation = Validation::new(Algorithm::EdDSA);
        validation.required_spec_claims.clear();
        let keys = Jwks { keys: vec![jwk] };
        let is_signed = |token: &str| matches!(keys.check::<Value>(token), TokenCheck::Signed(_));
        assert!(is_signed(&good));
        for token in tokens {
            assert_eq!(is_signed(&token), jsonwebtoken::decode::<Value>(&token, &key, &validation).is_ok(), "{token}");
        }
    }
}
