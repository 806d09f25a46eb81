//! Generating random secrets, and comparing them.

use sha2::{Digest, Sha256};

pub fn bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    rand::fill(&mut bytes);
    bytes
}

/// 128 bits, for salts, lots and invite codes.
pub fn hex() -> String {
    hex::encode(bytes::<16>())
}

pub fn digest(secret: impl AsRef<[u8]>) -> Vec<u8> {
    Sha256::digest(secret).to_vec()
}

/// Compares digests instead of the codes themselves, so that the time taken reveals nothing about the right code.
pub fn code_matches(typed: &str, code: &str) -> bool {
    digest(crate::base::typed::plain(typed)) == digest(code)
}
