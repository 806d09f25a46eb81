//! Receipts: the server's signature on the head of a log.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use ed25519_dalek::{Signature, Verifier, VerifyingKey};
use jsonwebtoken::dangerous::{insecure_decode, insecure_decode_claims};
use jsonwebtoken::{Algorithm, Header};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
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

    /// Whether the token's last part is this key's signature on the rest.
    fn has_signed(&self, token: &str) -> bool {
        let decode = |text| BASE64_URL_SAFE_NO_PAD.decode(text).ok();
        let Some((message, signature)) = token.rsplit_once('.') else { return false };
        let key = decode(self.x.as_str()).and_then(|bytes| VerifyingKey::try_from(bytes.as_slice()).ok());
        let signature = decode(signature).and_then(|bytes| Signature::from_slice(&bytes).ok());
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
    /// `jsonwebtoken` only parses the token here. Its own check needs a crypto backend, which would bring C code or
    /// RSA into every program that uses this library.
    pub(crate) fn check<Claims: DeserializeOwned>(&self, token: &str) -> TokenCheck<Claims> {
        let Ok(parsed) = insecure_decode::<Claims>(token) else { return TokenCheck::Forged };
        let (Algorithm::EdDSA, Some(kid)) = (parsed.header.alg, &parsed.header.kid) else { return TokenCheck::Forged };
        match self.keys.iter().find(|key| key.kid == *kid) {
            None => TokenCheck::UnknownKey(parsed.claims),
            Some(key) if key.has_signed(token) && is_understood(&parsed.header) && has_no_audience(token) => {
                TokenCheck::Signed(parsed.claims)
            }
            Some(_) => TokenCheck::Forged,
        }
    }
}

/// RFC 7515 refuses a token that depends on an extension which the reader lacks. The only one allowed here is `b64`
/// with its default value, which changes nothing.
fn is_understood(header: &Header) -> bool {
    match (header.extras.get::<bool>("b64"), header.crit.as_deref()) {
        (Ok(None | Some(true)), None) => true,
        (Ok(Some(true)), Some(critical)) => critical == ["b64"],
        _ => false,
    }
}

/// A token with an `aud` claim was made for some other service, as this server never writes one.
fn has_no_audience(token: &str) -> bool {
    #[derive(Deserialize)]
    struct Audience {
        aud: Option<IgnoredAny>,
    }
    insecure_decode_claims::<Audience>(token).is_ok_and(|claims| claims.aud.is_none())
}

#[cfg(all(test, feature = "server"))]
mod tests {
    use ed25519_dalek::{Signer, SigningKey};
    use jsonwebtoken::{DecodingKey, Validation};
    use serde_json::{Value, json};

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
