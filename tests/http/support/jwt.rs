//! Verifies a token as an outsider would, from the published keys alone.

use aws_lc_rs::signature::{ED25519, UnparsedPublicKey};
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use serde_json::Value;

use super::Client;

pub async fn verified_claims(client: &Client, token: &Value) -> Value {
    let bytes = |text: &str| BASE64_URL_SAFE_NO_PAD.decode(text).unwrap();
    let object = |text: &str| serde_json::from_slice::<Value>(&bytes(text)).unwrap();
    let (signed, signature) = token.as_str().unwrap().rsplit_once('.').unwrap();
    let (header, claims) = signed.split_once('.').unwrap();
    assert_eq!(object(header)["alg"], "EdDSA");
    let published = client.get("/.well-known/jwks.json").await.ok();
    let key = published["keys"].as_array().unwrap().iter().find(|key| key["kid"] == object(header)["kid"]).unwrap();
    let key = UnparsedPublicKey::new(&ED25519, bytes(key["x"].as_str().unwrap()));
    key.verify(signed.as_bytes(), &bytes(signature)).unwrap();
    object(claims)
}
